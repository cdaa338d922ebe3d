func.func @abs(%a: tensor<2xcomplex<f32>>) {
  // expected-error @below {{'stablehlo.abs' op inferred type(s) 'tensor<2xf32>' are incompatible with return type(s) of operation 'tensor<2xf64>'}}
  %0 = stablehlo.abs %a : (tensor<2xcomplex<f32>>) -> tensor<2xf64>
  return
}

// -----

func.func @real(%a: tensor<2xi32>) {
  // expected-error @below {{'stablehlo.real' op operand #0 must be ranked tensor of 4/6/8/16/32/64-bit float or complex type with 32/64-bit float elements values, but got 'tensor<2xi32>'}}
  %0 = stablehlo.real %a : tensor<2xi32>
  return
}

// -----

func.func @imag(%a: tensor<2xcomplex<f32>>) {
  // expected-error @below {{'stablehlo.imag' op all non-scalar operands/results must have the same shape and base type}}
  %0 = stablehlo.imag %a : (tensor<2xcomplex<f32>>) -> tensor<3xf32>
  return
}

// -----

func.func @is_finite(%a: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.is_finite' op all non-scalar operands/results must have the same shape and base type}}
  %0 = stablehlo.is_finite %a : (tensor<2xf32>) -> tensor<3xi1>
  return
}

// -----

func.func @convert(%a: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.convert' op requires the same shape for all operands and results}}
  %0 = stablehlo.convert %a : (tensor<2xf32>) -> tensor<3xi8>
  return
}

// -----

func.func @reduce_precision(%a: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.reduce_precision' op attribute 'exponent_bits' failed to satisfy constraint: 32-bit signless integer attribute whose value is positive}}
  %0 = stablehlo.reduce_precision %a, format = e0m3 : tensor<2xf32>
  return
}

// -----

func.func @reduce_precision_2(%a: tensor<2xf32>) {
  // expected-error @below {{custom op 'stablehlo.reduce_precision' expected exponent mantissa in format e#m#, saw e5}}
  %0 = stablehlo.reduce_precision %a, format = e5 : tensor<2xf32>
  return
}

// -----

func.func @reduce_precision_3(%a: tensor<2xf32>) {
  // expected-error @below {{custom op 'stablehlo.reduce_precision' unable to parse exponent '99999999999'}}
  %0 = stablehlo.reduce_precision %a, format = e99999999999m1 : tensor<2xf32>
  return
}

// -----

func.func @exponential(%a: tensor<2xf32>) {
  // expected-error @below {{Invalid tolerances for ResultAccuracyAttr with mode DEFAULT, must be all zero.}}
  %0 = stablehlo.exponential %a {result_accuracy = #stablehlo.result_accuracy<ulps = 1, mode = #stablehlo.result_accuracy_mode<DEFAULT>>} : tensor<2xf32>
  return
}

// -----

func.func @exponential_2(%a: tensor<2xf32>) {
  // expected-error @below {{Negative tolerance}}
  %0 = stablehlo.exponential %a {result_accuracy = #stablehlo.result_accuracy<atol = -1.0, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<2xf32>
  return
}

// -----

func.func @add(%a: tensor<?xf32, #stablehlo.bounds<2>>, %b: tensor<4xf32>) {
  // expected-error @below {{Mismatched dimension size 4 and bound 2 in dimension 0}}
  %0 = stablehlo.add %a, %b : (tensor<?xf32, #stablehlo.bounds<2>>, tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @add_2(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  // expected-error @below {{op requires the same element type for all operands and results}}
  %0 = stablehlo.add %a, %b : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @add_3(%a: tensor<2xf32>) {
  // expected-error @below {{op requires the same element type for all operands and results}}
  %0 = stablehlo.add %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf64>
  return
}

// -----

func.func @add_4(%a: tensor<2xf32>) {
  // expected-error @below {{custom op 'stablehlo.add' 2 operands present, but expected 1}}
  %0 = stablehlo.add %a, %a : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @complex(%a: tensor<2xf32>) {
  // expected-error @below {{custom op 'stablehlo.complex' expected tensor with complex element type}}
  %0 = stablehlo.complex %a, %a : tensor<2xf32>
  return
}

// -----

func.func @complex_2(%a: tensor<2xf32>, %b: tensor<2xf64>) {
  // expected-error @below {{'stablehlo.complex' op requires the same element type for all operands}}
  %0 = stablehlo.complex %a, %b : (tensor<2xf32>, tensor<2xf64>) -> tensor<2xcomplex<f32>>
  return
}

// -----

func.func @compare(%a: tensor<2xi32>, %b: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.compare' op requires compatible element types for all operands}}
  %0 = stablehlo.compare EQ, %a, %b : (tensor<2xi32>, tensor<2xf32>) -> tensor<2xi1>
  return
}

// -----

func.func @compare_2(%a: tensor<2xi32>) {
  // expected-error @below {{'stablehlo.compare' op all non-scalar operands/results must have the same shape and base type}}
  %0 = stablehlo.compare EQ, %a, %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<3xi1>
  return
}

// -----

func.func @select(%a: tensor<3xi1>, %b: tensor<2xf32>) {
  // expected-error @below {{requires the same shape for all operands}}
  %0 = stablehlo.select %a, %b, %b : tensor<3xi1>, tensor<2xf32>
  return
}

// -----

func.func @select_2(%a: tensor<i1>, %b: tensor<2xf32>, %c: tensor<2xi32>) {
  // expected-error @below {{requires compatible types for non-predicate operands}}
  %0 = stablehlo.select %a, %b, %c : (tensor<i1>, tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @clamp(%a: tensor<f32>, %b: tensor<2xf32>, %c: tensor<3xf32>) {
  // expected-error @below {{max shape [3] is not scalar and is not compatible to operand shape [2]}}
  %0 = stablehlo.clamp %a, %b, %c : (tensor<f32>, tensor<2xf32>, tensor<3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @clamp_2(%a: tensor<i32>, %b: tensor<2xf32>, %c: tensor<f32>) {
  // expected-error @below {{'stablehlo.clamp' op requires compatible element types for all operands and results}}
  %0 = stablehlo.clamp %a, %b, %c : (tensor<i32>, tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @uniform_quantize(%a: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.uniform_quantize' op result #0 must be ranked tensor of per-tensor integer quantized or per-axis integer quantized values, but got 'tensor<2xi8>'}}
  %0 = stablehlo.uniform_quantize %a : (tensor<2xf32>) -> tensor<2xi8>
  return
}

// -----

func.func @uniform_dequantize(%a: tensor<2xi8>) {
  // expected-error @below {{'stablehlo.uniform_dequantize' op operand #0 must be ranked tensor of per-tensor integer quantized or per-axis integer quantized values, but got 'tensor<2xi8>'}}
  %0 = stablehlo.uniform_dequantize %a : (tensor<2xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @negate(%a: tensor<2xi1>) {
  // expected-error @below {{operand #0 must be}}
  %0 = stablehlo.negate %a : tensor<2xi1>
  return
}

// -----

func.func @sign(%a: tensor<2xi32>) {
  // expected-error @below {{'stablehlo.sign' op requires compatible types for all operands and results}}
  %0 = stablehlo.sign %a : (tensor<2xi32>) -> tensor<3xi32>
  return
}

// -----

func.func @not(%a: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.not' op operand #0 must be ranked tensor of bool or 2/4/8/16/32/64-bit integer values, but got 'tensor<2xf32>'}}
  %0 = stablehlo.not %a : tensor<2xf32>
  return
}

// -----

func.func @count_leading_zeros(%a: tensor<2xi8>) {
  // expected-error @below {{'stablehlo.count_leading_zeros' op requires compatible types for all operands and results}}
  %0 = stablehlo.count_leading_zeros %a : (tensor<2xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @popcnt(%a: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.popcnt' op operand #0 must be ranked tensor of 2/4/8/16/32/64-bit integer values, but got 'tensor<2xf32>'}}
  %0 = stablehlo.popcnt %a : tensor<2xf32>
  return
}

// -----

func.func @ceil(%a: tensor<2xi32>) {
  // expected-error @below {{'stablehlo.ceil' op operand #0 must be ranked tensor of 4/6/8/16/32/64-bit float or per-tensor integer quantized values, but got 'tensor<2xi32>'}}
  %0 = stablehlo.ceil %a : tensor<2xi32>
  return
}

// -----

func.func @floor(%a: tensor<2xbf16>) {
  // expected-error @below {{'stablehlo.floor' op requires compatible types for all operands and results}}
  %0 = stablehlo.floor %a : (tensor<2xbf16>) -> tensor<3xbf16>
  return
}

// -----

func.func @round_nearest_afz(%a: tensor<2xi32>) {
  // expected-error @below {{'stablehlo.round_nearest_afz' op operand #0 must be ranked tensor of 4/6/8/16/32/64-bit float or per-tensor integer quantized values, but got 'tensor<2xi32>'}}
  %0 = stablehlo.round_nearest_afz %a : tensor<2xi32>
  return
}

// -----

func.func @round_nearest_even(%a: tensor<2xbf16>) {
  // expected-error @below {{'stablehlo.round_nearest_even' op requires compatible types for all operands and results}}
  %0 = stablehlo.round_nearest_even %a : (tensor<2xbf16>) -> tensor<3xbf16>
  return
}

// -----

func.func @sqrt(%a: tensor<2xi32>) {
  // expected-error @below {{operand #0 must be}}
  %0 = stablehlo.sqrt %a : tensor<2xi32>
  return
}

// -----

func.func @rsqrt(%a: tensor<2xcomplex<f32>>) {
  // expected-error @below {{'stablehlo.rsqrt' op requires compatible types for all operands and results}}
  %0 = stablehlo.rsqrt %a : (tensor<2xcomplex<f32>>) -> tensor<3xcomplex<f32>>
  return
}

// -----

func.func @cbrt(%a: tensor<2xi32>) {
  // expected-error @below {{operand #0 must be}}
  %0 = stablehlo.cbrt %a : tensor<2xi32>
  return
}

// -----

func.func @exponential_minus_one(%a: tensor<2xcomplex<f32>>) {
  // expected-error @below {{'stablehlo.exponential_minus_one' op requires compatible types for all operands and results}}
  %0 = stablehlo.exponential_minus_one %a : (tensor<2xcomplex<f32>>) -> tensor<3xcomplex<f32>>
  return
}

// -----

func.func @log(%a: tensor<2xi32>) {
  // expected-error @below {{operand #0 must be}}
  %0 = stablehlo.log %a : tensor<2xi32>
  return
}

// -----

func.func @log_plus_one(%a: tensor<2xcomplex<f32>>) {
  // expected-error @below {{'stablehlo.log_plus_one' op requires compatible types for all operands and results}}
  %0 = stablehlo.log_plus_one %a : (tensor<2xcomplex<f32>>) -> tensor<3xcomplex<f32>>
  return
}

// -----

func.func @logistic(%a: tensor<2xi32>) {
  // expected-error @below {{operand #0 must be}}
  %0 = stablehlo.logistic %a : tensor<2xi32>
  return
}

// -----

func.func @sine(%a: tensor<2xcomplex<f32>>) {
  // expected-error @below {{'stablehlo.sine' op requires compatible types for all operands and results}}
  %0 = stablehlo.sine %a : (tensor<2xcomplex<f32>>) -> tensor<3xcomplex<f32>>
  return
}

// -----

func.func @cosine(%a: tensor<2xi32>) {
  // expected-error @below {{operand #0 must be}}
  %0 = stablehlo.cosine %a : tensor<2xi32>
  return
}

// -----

func.func @tan(%a: tensor<2xcomplex<f32>>) {
  // expected-error @below {{'stablehlo.tan' op requires compatible types for all operands and results}}
  %0 = stablehlo.tan %a : (tensor<2xcomplex<f32>>) -> tensor<3xcomplex<f32>>
  return
}

// -----

func.func @tanh(%a: tensor<2xi32>) {
  // expected-error @below {{operand #0 must be}}
  %0 = stablehlo.tanh %a : tensor<2xi32>
  return
}

// -----

func.func @subtract(%a: tensor<2xi1>) {
  // expected-error @below {{operand #0 must be}}
  %0 = stablehlo.subtract %a, %a : tensor<2xi1>
  return
}

// -----

func.func @divide(%a: tensor<2xui8>, %b: tensor<3xui8>) {
  // expected-error @below {{'stablehlo.divide' op requires compatible types for all operands and results}}
  %0 = stablehlo.divide %a, %b : (tensor<2xui8>, tensor<3xui8>) -> tensor<2xui8>
  return
}

// -----

func.func @remainder(%a: tensor<2xi1>) {
  // expected-error @below {{operand #0 must be}}
  %0 = stablehlo.remainder %a, %a : tensor<2xi1>
  return
}

// -----

func.func @power(%a: tensor<2xui8>, %b: tensor<3xui8>) {
  // expected-error @below {{'stablehlo.power' op requires compatible types for all operands and results}}
  %0 = stablehlo.power %a, %b : (tensor<2xui8>, tensor<3xui8>) -> tensor<2xui8>
  return
}

// -----

func.func @atan2(%a: tensor<2xi32>) {
  // expected-error @below {{operand #0 must be}}
  %0 = stablehlo.atan2 %a, %a : tensor<2xi32>
  return
}

// -----

func.func @multiply(%a: tensor<2xindex>) {
  // expected-error @below {{operand #0 must be}}
  %0 = stablehlo.multiply %a, %a : tensor<2xindex>
  return
}

// -----

func.func @maximum(%a: tensor<2xi1>, %b: tensor<3xi1>) {
  // expected-error @below {{'stablehlo.maximum' op requires compatible types for all operands and results}}
  %0 = stablehlo.maximum %a, %b : (tensor<2xi1>, tensor<3xi1>) -> tensor<2xi1>
  return
}

// -----

func.func @minimum(%a: tensor<2xindex>) {
  // expected-error @below {{operand #0 must be}}
  %0 = stablehlo.minimum %a, %a : tensor<2xindex>
  return
}

// -----

func.func @and(%a: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.and' op operand #0 must be ranked tensor of bool or 2/4/8/16/32/64-bit integer values, but got 'tensor<2xf32>'}}
  %0 = stablehlo.and %a, %a : tensor<2xf32>
  return
}

// -----

func.func @or(%a: tensor<2xi4>, %b: tensor<3xi4>) {
  // expected-error @below {{'stablehlo.or' op requires compatible types for all operands and results}}
  %0 = stablehlo.or %a, %b : (tensor<2xi4>, tensor<3xi4>) -> tensor<2xi4>
  return
}

// -----

func.func @xor(%a: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.xor' op operand #0 must be ranked tensor of bool or 2/4/8/16/32/64-bit integer values, but got 'tensor<2xf32>'}}
  %0 = stablehlo.xor %a, %a : tensor<2xf32>
  return
}

// -----

func.func @shift_left(%a: tensor<2xi4>, %b: tensor<3xi4>) {
  // expected-error @below {{'stablehlo.shift_left' op requires compatible types for all operands and results}}
  %0 = stablehlo.shift_left %a, %b : (tensor<2xi4>, tensor<3xi4>) -> tensor<2xi4>
  return
}

// -----

func.func @shift_right_arithmetic(%a: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.shift_right_arithmetic' op operand #0 must be ranked tensor of 2/4/8/16/32/64-bit integer values, but got 'tensor<2xf32>'}}
  %0 = stablehlo.shift_right_arithmetic %a, %a : tensor<2xf32>
  return
}

// -----

func.func @shift_right_logical(%a: tensor<2xi4>, %b: tensor<3xi4>) {
  // expected-error @below {{'stablehlo.shift_right_logical' op requires compatible types for all operands and results}}
  %0 = stablehlo.shift_right_logical %a, %b : (tensor<2xi4>, tensor<3xi4>) -> tensor<2xi4>
  return
}
