// RUN: --load cpp.td --apply-patterns

func.func @f(%a: i32) {
  %0 = "toy.cast"(%a) : (i32) -> i32
  %1 = "toy.cast"(%a) : (i32) -> i8
  %neg = toy.neg %a : i32
  %2 = toy.shift %neg {amount = 3} : i32
  %copy = toy.copy %a : i32
  %3 = toy.shift %copy {amount = 3} : i32
  %4 = toy.mul %a, %a : i32
  "toy.emit"(%0, %1, %2, %3, %4) : (i32, i8, i32, i32, i32) -> ()
  return
}
