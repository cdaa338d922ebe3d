func.func @ops(%a: i32, %x: i32) -> (i32, i32) {
  %p = poly.constant [1, 2] : !poly.poly<2>
  %q = poly.from_coeffs %a, %a : !poly.poly<2>
  %sum = poly.add %p, %q : !poly.poly<2>
  %y = poly.eval %sum at %x using naive : !poly.poly<2>, i32
  %total = poly.reduce %sum, %x : !poly.poly<2>, i32 {
  ^bb0(%so_far: i32, %coeff: i32):
    %next = arith.addi %so_far, %coeff : i32
    poly.yield %next : i32
  }
  return %y, %total : i32, i32
}
