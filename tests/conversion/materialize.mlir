// RUN: --materialize

func.func @both_ways(%a: index) -> index {
  %0 = arith.muli %a, %a : index
  %1 = arith.addi %0, %a : index
  return %1 : index
}
