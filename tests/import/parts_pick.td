include "parts_base.td"

def PickOp : Op<Parts_Dialect, "pick"> {
  let arguments = (ins Variadic<Index>:$indices, DenseI64ArrayAttr:$static_indices);
  let assemblyFormat = "custom<DynamicIndexList>($indices, $static_indices) attr-dict";
}
