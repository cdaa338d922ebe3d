// RUN: --load declared.ops --declared

// A rule's results are built from the converted operands.
func.func @f(%a: index, %b: index) -> index {
  %0 = arith.muli %a, %b : index
  %1 = arith.muli %0, %a : index
  return %1 : index
}
