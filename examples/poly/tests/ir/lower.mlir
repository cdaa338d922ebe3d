// RUN: --lower-eval
func.func @horner(%x: i32) -> i32 {
  %p = poly.constant [5, 2, 3] : !poly.poly<3>
  %y = poly.eval %p at %x : !poly.poly<3>, i32
  return %y : i32
}
