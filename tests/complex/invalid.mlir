func.func @neg_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.neg"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @conj_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.conj"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @sign_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.sign"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @sqrt_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.sqrt"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @rsqrt_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.rsqrt"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @exp_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.exp"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @expm1_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.expm1"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @log_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.log"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @log1p_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.log1p"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @sin_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.sin"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @cos_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.cos"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @tan_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.tan"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @tanh_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.tanh"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @re_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.re"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @im_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.im"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @abs_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.abs"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @angle_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.angle"(%a) : (complex<i8>) -> complex<i8>
  return
}

// -----

func.func @add_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.add"(%a, %a) : (complex<i8>, complex<i8>) -> complex<i8>
  return
}

// -----

func.func @sub_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.sub"(%a, %a) : (complex<i8>, complex<i8>) -> complex<i8>
  return
}

// -----

func.func @mul_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.mul"(%a, %a) : (complex<i8>, complex<i8>) -> complex<i8>
  return
}

// -----

func.func @div_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.div"(%a, %a) : (complex<i8>, complex<i8>) -> complex<i8>
  return
}

// -----

func.func @pow_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.pow"(%a, %a) : (complex<i8>, complex<i8>) -> complex<i8>
  return
}

// -----

func.func @atan2_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.atan2"(%a, %a) : (complex<i8>, complex<i8>) -> complex<i8>
  return
}

// -----

func.func @eq_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.eq"(%a, %a) : (complex<i8>, complex<i8>) -> complex<i8>
  return
}

// -----

func.func @neq_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.neq"(%a, %a) : (complex<i8>, complex<i8>) -> complex<i8>
  return
}

// -----

func.func @powi_of_integers(%a: complex<i8>) {
  // expected-error @below {{operand #0 must be complex type with floating-point elements, but got 'complex<i8>'}}
  %0 = "complex.powi"(%a, %a) : (complex<i8>, complex<i8>) -> complex<i8>
  return
}

// -----

func.func @create_of_another_type(%a: f64) {
  // expected-error @below {{complex element type matches real operand type}}
  %0 = "complex.create"(%a, %a) : (f64, f64) -> complex<f32>
  return
}

// -----

func.func @one_part() {
  // expected-error @below {{represented as array of two values}}
  %0 = complex.constant [1.0] : complex<f64>
  return
}

// -----

func.func @text_parts() {
  // expected-error @below {{to be float or integer attributes}}
  %0 = complex.constant ["a", 1.0] : complex<f64>
  return
}

// -----

func.func @parts_of_another_type() {
  // expected-error @below {{element types ('f32', 'f64') to match the element type of the op's return type ('f64')}}
  %0 = complex.constant [1.0 : f32, 1.0] : complex<f64>
  return
}

// -----

func.func @bitcast_of_an_index(%a: index) {
  // expected-error @below {{operand must be int/float/complex}}
  %0 = complex.bitcast %a : index to complex<f32>
  return
}

// -----

func.func @bitcast_to_an_index(%a: complex<f32>) {
  // expected-error @below {{result must be int/float/complex}}
  %0 = complex.bitcast %a : complex<f32> to index
  return
}

// -----

func.func @bitcast_of_plain_numbers(%a: i64) {
  // expected-error @below {{requires that either input or output has a complex type}}
  %0 = complex.bitcast %a : i64 to f64
  return
}

// -----

func.func @bitcast_of_two_widths(%a: i32) {
  // expected-error @below {{casting bitwidths do not match}}
  %0 = complex.bitcast %a : i32 to complex<f32>
  return
}
