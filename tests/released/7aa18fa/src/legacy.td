include "mlir/IR/OpBase.td"

def Legacy_Dialect : Dialect {
  let name = "legacy";
  let cppNamespace = "::legacy";
}

def Ticket : TypeDef<Legacy_Dialect, "Ticket"> {
  let mnemonic = "ticket";
  let parameters = (ins "unsigned":$number, "std::string":$owner, "::mlir::Type":$prize);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Narrow : Type<CPred<"isNarrow($_self)">, "a narrow integer">;

def PackOp : Op<Legacy_Dialect, "pack", [
    TypesMatchWith<"the result is a tuple of the input", "input", "result", "tupleOf($_self)">,
    PredOpTrait<"it has no extra attributes", CPred<"isBare($_op)">>]> {
  let arguments = (ins Narrow:$input);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

#ifdef WITH_SHOUT
def ShoutOp : Op<Legacy_Dialect, "shout"> {
  let arguments = (ins Type<CPred<"isOffset($_self)">, "an offset">:$input);
}
#endif
