include "mlir/IR/OpBase.td"

def Partly_Dialect : Dialect { let name = "partly"; }

def Partly_PlainOp : Op<Partly_Dialect, "plain", [SameOperandsAndResultType]> {
  let arguments = (ins AnyInteger:$input);
  let results = (outs AnyInteger:$result);
  let assemblyFormat = "$input attr-dict `:` type($result)";
  let hasFolder = 1;
}

def Lucky : Type<And<[AnyInteger.predicate, CPred<"::partly::isLucky($_self)">]>, "a lucky integer">;

def Partly_GuessOp : Op<Partly_Dialect, "guess"> {
  let results = (outs Lucky:$result);
  let assemblyFormat = "custom<Luck>(type($result)) attr-dict";
  let hasVerifier = 1;
}

def Partly_CheckOp : Op<Partly_Dialect, "check"> {
  let hasVerifier = 1;
}
