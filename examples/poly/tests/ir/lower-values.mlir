// RUN: --lower-eval
// Both methods give 5 + 2 * 10 + 3 * 100.
func.func @known_point() -> (i32, i32) {
  %x = arith.constant 10 : i32
  %p = poly.constant [5, 2, 3] : !poly.poly<3>
  %horner = poly.eval %p at %x : !poly.poly<3>, i32
  %naive = poly.eval %p at %x using naive : !poly.poly<3>, i32
  return %horner, %naive : i32, i32
}

// -----

func.func @naive(%a: i32, %b: i32, %x: i32) -> i32 {
  %p = poly.from_coeffs %a, %b : !poly.poly<2>
  %y = poly.eval %p at %x using naive : !poly.poly<2>, i32
  return %y : i32
}

// -----

func.func @wide_point(%x: i64) -> i64 {
  %p = poly.constant [1] : !poly.poly<1>
  // expected-error @+1 {{can only be lowered at a point of type 'i32'}}
  %y = poly.eval %p at %x : !poly.poly<1>, i64
  return %y : i64
}
