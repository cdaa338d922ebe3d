// Narrow integers wrap, and unsigned ones divide and compare as such.
func.func @main() {
  %a = stablehlo.constant dense<[7, -8, 3]> : tensor<3xi4>
  %b = stablehlo.constant dense<[1, -1, -2]> : tensor<3xi4>
  %u = stablehlo.constant dense<[255, 128, 7]> : tensor<3xui8>
  %v = stablehlo.constant dense<[2, 127, 200]> : tensor<3xui8>
  %0 = stablehlo.add %a, %b : tensor<3xi4>
  %want_0 = stablehlo.constant dense<[-8, 7, 1]> : tensor<3xi4>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<3xi4>, tensor<3xi4>) -> ()
  %1 = stablehlo.divide %u, %v : tensor<3xui8>
  %want_1 = stablehlo.constant dense<[127, 1, 0]> : tensor<3xui8>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<3xui8>, tensor<3xui8>) -> ()
  %2 = stablehlo.maximum %u, %v : tensor<3xui8>
  %want_2 = stablehlo.constant dense<[255, 128, 200]> : tensor<3xui8>
  stablehlo.custom_call @check.expect_eq(%2, %want_2) : (tensor<3xui8>, tensor<3xui8>) -> ()
  %3 = stablehlo.compare LT, %u, %v : (tensor<3xui8>, tensor<3xui8>) -> tensor<3xi1>
  %want_3 = stablehlo.constant dense<[false, false, true]> : tensor<3xi1>
  stablehlo.custom_call @check.expect_eq(%3, %want_3) : (tensor<3xi1>, tensor<3xi1>) -> ()
  %4 = stablehlo.count_leading_zeros %a : tensor<3xi4>
  %want_4 = stablehlo.constant dense<[1, 0, 2]> : tensor<3xi4>
  stablehlo.custom_call @check.expect_eq(%4, %want_4) : (tensor<3xi4>, tensor<3xi4>) -> ()
  %5 = stablehlo.popcnt %a : tensor<3xi4>
  %want_5 = stablehlo.constant dense<[3, 1, 2]> : tensor<3xi4>
  stablehlo.custom_call @check.expect_eq(%5, %want_5) : (tensor<3xi4>, tensor<3xi4>) -> ()
  %6 = stablehlo.add %3, %3 : tensor<3xi1>
  %want_6 = stablehlo.constant dense<[false, false, true]> : tensor<3xi1>
  stablehlo.custom_call @check.expect_eq(%6, %want_6) : (tensor<3xi1>, tensor<3xi1>) -> ()
  return
}

// -----

// What XLA gives where the specification leaves it open.
func.func @main() {
  %a = stablehlo.constant dense<[5, -128, -7]> : tensor<3xi8>
  %b = stablehlo.constant dense<[0, -1, 2]> : tensor<3xi8>
  %0 = stablehlo.divide %a, %b : tensor<3xi8>
  %want_0 = stablehlo.constant dense<[-1, -128, -3]> : tensor<3xi8>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<3xi8>, tensor<3xi8>) -> ()
  %1 = stablehlo.remainder %a, %b : tensor<3xi8>
  %want_1 = stablehlo.constant dense<[5, 0, -1]> : tensor<3xi8>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<3xi8>, tensor<3xi8>) -> ()
  %f = stablehlo.constant dense<[300.0, -1.5, 0x7FC00000, 2.9]> : tensor<4xf32>
  %2 = stablehlo.convert %f : (tensor<4xf32>) -> tensor<4xui8>
  %want_2 = stablehlo.constant dense<[255, 0, 0, 2]> : tensor<4xui8>
  stablehlo.custom_call @check.expect_eq(%2, %want_2) : (tensor<4xui8>, tensor<4xui8>) -> ()
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<[-100, -100, -100, 3]> : tensor<4xi8>
  %n = stablehlo.constant dense<[1, 8, -1, 7]> : tensor<4xi8>
  %0 = stablehlo.shift_left %a, %n : tensor<4xi8>
  %want_0 = stablehlo.constant dense<[56, 0, 0, -128]> : tensor<4xi8>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<4xi8>, tensor<4xi8>) -> ()
  %1 = stablehlo.shift_right_logical %a, %n : tensor<4xi8>
  %want_1 = stablehlo.constant dense<[78, 0, 0, 0]> : tensor<4xi8>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<4xi8>, tensor<4xi8>) -> ()
  %2 = stablehlo.shift_right_arithmetic %a, %n : tensor<4xi8>
  %want_2 = stablehlo.constant dense<[-50, -1, -1, 0]> : tensor<4xi8>
  stablehlo.custom_call @check.expect_eq(%2, %want_2) : (tensor<4xi8>, tensor<4xi8>) -> ()
  %base = stablehlo.constant dense<[3, -1, 2, 0, 3]> : tensor<5xi64>
  %power = stablehlo.constant dense<[4, -3, -1, 0, 4294967297]> : tensor<5xi64>
  %3 = stablehlo.power %base, %power : tensor<5xi64>
  %want_3 = stablehlo.constant dense<[81, -1, 0, 1, 7473929035676909571]> : tensor<5xi64>
  stablehlo.custom_call @check.expect_eq(%3, %want_3) : (tensor<5xi64>, tensor<5xi64>) -> ()
  return
}

// -----

// NaNs and the two zeros.
func.func @main() {
  %a = stablehlo.constant dense<[-0.0, 0x7FC00000, 1.0]> : tensor<3xf32>
  %b = stablehlo.constant dense<[0.0, 1.0, 0x7FC00000]> : tensor<3xf32>
  %0 = stablehlo.maximum %a, %b : tensor<3xf32>
  %1 = stablehlo.bitcast_convert %0 : (tensor<3xf32>) -> tensor<3xui32>
  %want_1 = stablehlo.constant dense<[0, 0x7FC00000, 0x7FC00000]> : tensor<3xui32>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<3xui32>, tensor<3xui32>) -> ()
  %2 = stablehlo.compare LT, %a, %b, TOTALORDER : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  %want_2 = stablehlo.constant dense<[true, false, true]> : tensor<3xi1>
  stablehlo.custom_call @check.expect_eq(%2, %want_2) : (tensor<3xi1>, tensor<3xi1>) -> ()
  %3 = stablehlo.compare NE, %a, %b, FLOAT : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  %want_3 = stablehlo.constant dense<[false, true, true]> : tensor<3xi1>
  stablehlo.custom_call @check.expect_eq(%3, %want_3) : (tensor<3xi1>, tensor<3xi1>) -> ()
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<[1.5, 2.5, -0.3, 440.0]> : tensor<4xf8E4M3FN>
  %0 = stablehlo.multiply %a, %a : tensor<4xf8E4M3FN>
  %want_0 = stablehlo.constant dense<[2.25, 6.0, 0.09375, 0x7F]> : tensor<4xf8E4M3FN>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<4xf8E4M3FN>, tensor<4xf8E4M3FN>) -> ()
  %1 = stablehlo.round_nearest_even %a : tensor<4xf8E4M3FN>
  %want_1 = stablehlo.constant dense<[2.0, 2.0, -0.0, 448.0]> : tensor<4xf8E4M3FN>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<4xf8E4M3FN>, tensor<4xf8E4M3FN>) -> ()
  %h = stablehlo.constant dense<[0.1, 3.0, 20.0]> : tensor<3xbf16>
  %2 = stablehlo.logistic %h : tensor<3xbf16>
  %want_2 = stablehlo.constant dense<[0.523438, 0.957031, 1.0]> : tensor<3xbf16>
  stablehlo.custom_call @check.expect_close(%2, %want_2) : (tensor<3xbf16>, tensor<3xbf16>) -> ()
  %x = stablehlo.constant dense<[1.125, 1.375, 300.0, 0.01]> : tensor<4xf64>
  %3 = stablehlo.reduce_precision %x, format = e4m2 : tensor<4xf64>
  %want_3 = stablehlo.constant dense<[1.0, 1.5, 0x7FF0000000000000, 0.0]> : tensor<4xf64>
  stablehlo.custom_call @check.expect_eq(%3, %want_3) : (tensor<4xf64>, tensor<4xf64>) -> ()
  %4 = stablehlo.round_nearest_afz %x : tensor<4xf64>
  %want_4 = stablehlo.constant dense<[1.0, 1.0, 300.0, 0.0]> : tensor<4xf64>
  stablehlo.custom_call @check.expect_eq(%4, %want_4) : (tensor<4xf64>, tensor<4xf64>) -> ()
  return
}

// -----

// Through an f64, the first would be a tie, and round down.
func.func @main() {
  %a = stablehlo.constant dense<[9007199791611905, 18446744073709551615]> : tensor<2xui64>
  %0 = stablehlo.convert %a : (tensor<2xui64>) -> tensor<2xf32>
  %want_0 = stablehlo.constant dense<[0x5A000001, 0x5F800000]> : tensor<2xf32>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<2xf32>, tensor<2xf32>) -> ()
  return
}

// -----

func.func @main() {
  %z = stablehlo.constant dense<[(1.0, 2.0), (-3.0, 0.5)]> : tensor<2xcomplex<f32>>
  %w = stablehlo.constant dense<[(1.0, -1.0), (2.0, 0.25)]> : tensor<2xcomplex<f32>>
  %0 = stablehlo.divide %z, %w : tensor<2xcomplex<f32>>
  %want_0 = stablehlo.constant dense<[(-0.5, 1.5), (-1.4461539, 0.43076923)]> : tensor<2xcomplex<f32>>
  stablehlo.custom_call @check.expect_close(%0, %want_0) : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> ()
  %1 = stablehlo.power %z, %w : tensor<2xcomplex<f32>>
  %want_1 = stablehlo.constant dense<[(6.4586554, 2.0151038), (4.389207, -0.22941035)]> : tensor<2xcomplex<f32>>
  stablehlo.custom_call @check.expect_close(%1, %want_1) : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> ()
  %2 = stablehlo.cbrt %z : tensor<2xcomplex<f32>>
  %want_2 = stablehlo.constant dense<[(1.2196165, 0.47171128), (0.792366, 1.2129816)]> : tensor<2xcomplex<f32>>
  stablehlo.custom_call @check.expect_close(%2, %want_2) : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> ()
  %3 = stablehlo.minimum %z, %w : tensor<2xcomplex<f32>>
  %want_3 = stablehlo.constant dense<[(1.0, -1.0), (-3.0, 0.5)]> : tensor<2xcomplex<f32>>
  stablehlo.custom_call @check.expect_eq(%3, %want_3) : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> ()
  %4 = stablehlo.abs %z : (tensor<2xcomplex<f32>>) -> tensor<2xf32>
  %want_4 = stablehlo.constant dense<[2.23606801, 3.04138136]> : tensor<2xf32>
  stablehlo.custom_call @check.expect_close(%4, %want_4) : (tensor<2xf32>, tensor<2xf32>) -> ()
  return
}

// -----

func.func @main() {
  %low = stablehlo.constant dense<0> : tensor<i32>
  %x = stablehlo.constant dense<[-4, 3, 9]> : tensor<3xi32>
  %high = stablehlo.constant dense<[5, 2, 5]> : tensor<3xi32>
  %0 = stablehlo.clamp %low, %x, %high : (tensor<i32>, tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  %want_0 = stablehlo.constant dense<[0, 2, 5]> : tensor<3xi32>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<3xi32>, tensor<3xi32>) -> ()
  %no = stablehlo.constant dense<false> : tensor<i1>
  %1 = stablehlo.select %no, %x, %high : tensor<i1>, tensor<3xi32>
  %want_1 = stablehlo.constant dense<[5, 2, 5]> : tensor<3xi32>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<3xi32>, tensor<3xi32>) -> ()
  return
}
