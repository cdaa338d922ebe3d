// RUN: --load locations.ops --apply-patterns --mlir-print-debuginfo --mlir-print-local-scope

func.func @f(%a: i32 loc("a"), %b: i32 loc("b")) -> i32 {
  %0 = toy.neg %a : i32 loc("neg")
  %1 = toy.sub %0, %b : i32 loc("sub")
  return %1 : i32
}
