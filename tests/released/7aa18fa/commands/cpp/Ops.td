class Old_Op<string mnemonic, list<OpTrait> traits = []> : Op<Old_Dialect, mnemonic, traits>;

def Old_LoopOp : Old_Op<"loop", [NoSideEffect, RecursiveSideEffects]> {
  let arguments = (ins Confined<I32Attr, [IntPositive]>:$count);
  let verifier = [{ return ::verify(*this); }];
  let parser = [{ return ::parseLoopOp(parser, result); }];
  let printer = [{ return ::print(p, *this); }];
}
