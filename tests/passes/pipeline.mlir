// RUN: --pass-pipeline=builtin.module(builtin.module(func.func(cse)),func.func(canonicalize{top-down=false}))

// Each pipeline takes only the ops directly inside the one around it.
func.func @canonicalized(%a: i32) -> (i32, i32, i32) {
  %0 = arith.subi %a, %a : i32
  %1 = arith.muli %a, %a : i32
  %2 = arith.muli %a, %a : i32
  return %0, %1, %2 : i32, i32, i32
}
module {
  func.func @merged(%a: i32) -> (i32, i32, i32) {
    %0 = arith.subi %a, %a : i32
    %1 = arith.muli %a, %a : i32
    %2 = arith.muli %a, %a : i32
    return %0, %1, %2 : i32, i32, i32
  }
}
