// RUN: --poly-to-arith
func.func @reduce(%p: !poly.poly<2>, %x: i32) -> i32 {
  // expected-error @+2 {{failed to legalize operation 'poly.reduce'}}
  // expected-note @+1 {{has no pattern for it}}
  %y = poly.reduce %p, %x : !poly.poly<2>, i32 {
  ^bb0(%sum: i32, %coeff: i32):
    poly.yield %sum : i32
  }
  return %y : i32
}
