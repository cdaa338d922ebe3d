include "parts_base.td"

def DropOp : Op<Parts_Dialect, "drop"> {
  let arguments = (ins Token:$input);
  let assemblyFormat = "$input attr-dict";
}
