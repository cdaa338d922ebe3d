func.func @abs(%a: tensor<2xi32>) {
  %0 = stablehlo.abs %a : tensor<2xi32>
  return
}

func.func @real(%a: tensor<2xcomplex<f32>>) {
  %0 = stablehlo.real %a : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
  return
}

func.func @imag(%a: tensor<2xf32>) {
  %0 = stablehlo.imag %a : tensor<2xf32>
  return
}

func.func @is_finite(%a: tensor<?xf32>) {
  %0 = stablehlo.is_finite %a : (tensor<?xf32>) -> tensor<2xi1>
  return
}

func.func @convert(%a: tensor<2xi1>) {
  %0 = stablehlo.convert %a : (tensor<2xi1>) -> tensor<2xcomplex<f32>>
  return
}

func.func @reduce_precision(%a: tensor<2xf32>) {
  %0 = stablehlo.reduce_precision %a, format = e8m0 : tensor<2xf32>
  return
}

func.func @exponential(%a: tensor<2xf32>) {
  %0 = stablehlo.exponential %a {result_accuracy = #stablehlo.result_accuracy<atol = 0.5, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<2xf32>
  return
}

func.func @exponential_2(%a: tensor<2xf32>) {
  %0 = stablehlo.exponential %a {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<2xf32>
  return
}

func.func @add(%a: tensor<?xf32, #stablehlo.bounds<8>>, %b: tensor<4xf32>) {
  %0 = stablehlo.add %a, %b : (tensor<?xf32, #stablehlo.bounds<8>>, tensor<4xf32>) -> tensor<?xf32>
  return
}

func.func @complex(%a: tensor<2xf32>, %b: tensor<?xf32>) {
  %0 = stablehlo.complex %a, %b : (tensor<2xf32>, tensor<?xf32>) -> tensor<2xcomplex<f32>>
  return
}

func.func @complex_2(%a: tensor<2xf32>) {
  %0 = stablehlo.complex %a, %a : tensor<2xcomplex<f32>>
  return
}

func.func @compare(%a: tensor<2xi32>) {
  %0 = stablehlo.compare GE, %a, %a, SIGNED : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  return
}

func.func @select(%a: tensor<i1>, %b: tensor<2xf32>, %c: tensor<?xf32>) {
  %0 = stablehlo.select %a, %b, %c : (tensor<i1>, tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32>
  return
}

func.func @select_2(%a: tensor<2xi1>, %b: tensor<2xf32>) {
  %0 = stablehlo.select %a, %b, %b : tensor<2xi1>, tensor<2xf32>
  return
}

func.func @clamp(%a: tensor<f32>, %b: tensor<2xf32>) {
  %0 = stablehlo.clamp %a, %b, %b : (tensor<f32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

func.func @negate(%a: tensor<2xi32>) {
  %0 = stablehlo.negate %a : tensor<2xi32>
  return
}

func.func @sign(%a: tensor<2xi32>) {
  %0 = stablehlo.sign %a : tensor<2xi32>
  return
}

func.func @not(%a: tensor<2xi8>) {
  %0 = stablehlo.not %a : tensor<2xi8>
  return
}

func.func @count_leading_zeros(%a: tensor<2xi8>) {
  %0 = stablehlo.count_leading_zeros %a : tensor<2xi8>
  return
}

func.func @popcnt(%a: tensor<2xi8>) {
  %0 = stablehlo.popcnt %a : tensor<2xi8>
  return
}

func.func @ceil(%a: tensor<2xbf16>) {
  %0 = stablehlo.ceil %a : tensor<2xbf16>
  return
}

func.func @floor(%a: tensor<2xbf16>) {
  %0 = stablehlo.floor %a : tensor<2xbf16>
  return
}

func.func @round_nearest_afz(%a: tensor<2xbf16>) {
  %0 = stablehlo.round_nearest_afz %a : tensor<2xbf16>
  return
}

func.func @round_nearest_even(%a: tensor<2xbf16>) {
  %0 = stablehlo.round_nearest_even %a : tensor<2xbf16>
  return
}

func.func @sqrt(%a: tensor<2xcomplex<f32>>) {
  %0 = stablehlo.sqrt %a : tensor<2xcomplex<f32>>
  return
}

func.func @rsqrt(%a: tensor<2xcomplex<f32>>) {
  %0 = stablehlo.rsqrt %a : tensor<2xcomplex<f32>>
  return
}

func.func @cbrt(%a: tensor<2xcomplex<f32>>) {
  %0 = stablehlo.cbrt %a : tensor<2xcomplex<f32>>
  return
}

func.func @exponential_minus_one(%a: tensor<2xcomplex<f32>>) {
  %0 = stablehlo.exponential_minus_one %a : tensor<2xcomplex<f32>>
  return
}

func.func @log(%a: tensor<2xcomplex<f32>>) {
  %0 = stablehlo.log %a : tensor<2xcomplex<f32>>
  return
}

func.func @log_plus_one(%a: tensor<2xcomplex<f32>>) {
  %0 = stablehlo.log_plus_one %a : tensor<2xcomplex<f32>>
  return
}

func.func @logistic(%a: tensor<2xcomplex<f32>>) {
  %0 = stablehlo.logistic %a : tensor<2xcomplex<f32>>
  return
}

func.func @sine(%a: tensor<2xcomplex<f32>>) {
  %0 = stablehlo.sine %a : tensor<2xcomplex<f32>>
  return
}

func.func @cosine(%a: tensor<2xcomplex<f32>>) {
  %0 = stablehlo.cosine %a : tensor<2xcomplex<f32>>
  return
}

func.func @tan(%a: tensor<2xcomplex<f32>>) {
  %0 = stablehlo.tan %a : tensor<2xcomplex<f32>>
  return
}

func.func @tanh(%a: tensor<2xcomplex<f32>>) {
  %0 = stablehlo.tanh %a : tensor<2xcomplex<f32>>
  return
}

func.func @subtract(%a: tensor<2xui8>) {
  %0 = stablehlo.subtract %a, %a : tensor<2xui8>
  return
}

func.func @divide(%a: tensor<2xui8>) {
  %0 = stablehlo.divide %a, %a : tensor<2xui8>
  return
}

func.func @remainder(%a: tensor<2xui8>) {
  %0 = stablehlo.remainder %a, %a : tensor<2xui8>
  return
}

func.func @power(%a: tensor<2xui8>) {
  %0 = stablehlo.power %a, %a : tensor<2xui8>
  return
}

func.func @atan2(%a: tensor<2xf64>) {
  %0 = stablehlo.atan2 %a, %a : tensor<2xf64>
  return
}

func.func @multiply(%a: tensor<2xi1>) {
  %0 = stablehlo.multiply %a, %a : tensor<2xi1>
  return
}

func.func @maximum(%a: tensor<2xi1>) {
  %0 = stablehlo.maximum %a, %a : tensor<2xi1>
  return
}

func.func @minimum(%a: tensor<2xi1>) {
  %0 = stablehlo.minimum %a, %a : tensor<2xi1>
  return
}

func.func @and(%a: tensor<2xi4>) {
  %0 = stablehlo.and %a, %a : tensor<2xi4>
  return
}

func.func @or(%a: tensor<2xi4>) {
  %0 = stablehlo.or %a, %a : tensor<2xi4>
  return
}

func.func @xor(%a: tensor<2xi4>) {
  %0 = stablehlo.xor %a, %a : tensor<2xi4>
  return
}

func.func @shift_left(%a: tensor<2xi4>) {
  %0 = stablehlo.shift_left %a, %a : tensor<2xi4>
  return
}

func.func @shift_right_arithmetic(%a: tensor<2xi4>) {
  %0 = stablehlo.shift_right_arithmetic %a, %a : tensor<2xi4>
  return
}

func.func @shift_right_logical(%a: tensor<2xi4>) {
  %0 = stablehlo.shift_right_logical %a, %a : tensor<2xi4>
  return
}
