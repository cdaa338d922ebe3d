func.func @empty(%p: !poly.poly<0>, %x: i32) {
  // expected-error @+1 {{'poly.eval' op cannot evaluate an empty polynomial}}
  %y = poly.eval %p at %x : !poly.poly<0>, i32
  return
}

// -----

func.func @float(%p: !poly.poly<2>, %x: f32) {
  // expected-error @+1 {{expected builtin.integer, but found 'f32'}}
  %y = poly.eval %p at %x : !poly.poly<2>, f32
  return
}

// -----

func.func @wrong_yield(%p: !poly.poly<2>, %x: i32, %wide: i64) {
  // expected-error @+1 {{'poly.reduce' op must yield 'i32'}}
  %y = poly.reduce %p, %x : !poly.poly<2>, i32 {
  ^bb0(%so_far: i32, %coeff: i32):
    poly.yield %wide : i64
  }
  return
}
