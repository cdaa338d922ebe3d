// RUN: --canonicalize

func.func @shared_and_own_hooks(%a: i32, %b: i32, %c: i1) -> (i32, i32, i32, i1) {
  %zero = arith.constant 0 : i32
  %true = arith.constant true
  %0 = kin.sum [%a, %a, %b] : i32
  %1 = kin.sum [%zero, %b] : i32
  %2 = kin.max of %a, %a, %zero : i32, i32, i32
  %3 = kin.max of %c, %true : i1, i1
  return %0, %1, %2, %3 : i32, i32, i32, i1
}

// -----

func.func @first_family(%a: f32, %b: i32) {
  // expected-error @+1 {{has more than 3 candidates or rivals}}
  %0 = kin.max of %a, %a, %a, %b : f32, f32, f32, i32
  return
}

// -----

func.func @second_family(%a: f32, %b: i32) {
  // expected-error @+1 {{mixes types}}
  %0 = kin.max of %a, %b : f32, i32
  return
}

// -----

func.func @own(%a: f32) {
  // expected-error @+1 {{compares only integers}}
  %0 = kin.max of %a, %a : f32, f32
  return
}
