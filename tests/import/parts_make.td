include "parts_base.td"

def MakeOp : Op<Parts_Dialect, "make"> {
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}
