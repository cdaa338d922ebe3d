// RUN: --poly-to-arith --inline
func.func private @twice(%p: !poly.poly<2>) -> !poly.poly<2> {
  %sum = poly.add %p, %p : !poly.poly<2>
  return %sum : !poly.poly<2>
}
func.func @at(%p: !poly.poly<2>, %x: i32) -> i32 {
  %q = call @twice(%p) : (!poly.poly<2>) -> !poly.poly<2>
  %y = poly.eval %q at %x : !poly.poly<2>, i32
  return %y : i32
}
