func.func @main() {
  %a = stablehlo.constant dense<[[[1, 2], [3, 4], [5, 6]], [[100, 100], [-1, 0], [2, 7]]]> : tensor<2x3x2xi8>
  %b = stablehlo.constant dense<[[100, 1], [100, -2]]> : tensor<2x2xi8>
  %0 = stablehlo.dot_general %a, %b, batching_dims = [0] x [1], contracting_dims = [2] x [0] : (tensor<2x3x2xi8>, tensor<2x2xi8>) -> tensor<2x3xi32>
  %want_0 = stablehlo.constant dense<[[300, 700, 1100], [-100, -1, -12]]> : tensor<2x3xi32>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<2x3xi32>, tensor<2x3xi32>) -> ()
  %1 = stablehlo.einsum %b, %b, config = "ij,kj->ki" : (tensor<2x2xi8>, tensor<2x2xi8>) -> tensor<2x2xi32>
  %want_1 = stablehlo.constant dense<[[10001, 9998], [9998, 10004]]> : tensor<2x2xi32>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<2x2xi32>, tensor<2x2xi32>) -> ()
  %2 = stablehlo.unary_einsum %b, config = "ii->" : (tensor<2x2xi8>) -> tensor<i8>
  %want_2 = stablehlo.constant dense<98> : tensor<i8>
  stablehlo.custom_call @check.expect_eq(%2, %want_2) : (tensor<i8>, tensor<i8>) -> ()
  return
}

// -----

// Enough products for the fast routine, and more ones than a bf16 can count.
func.func @main() {
  %a = stablehlo.iota dim = 0 : tensor<3x512xbf16>
  %b = stablehlo.constant dense<1.0> : tensor<512x2xbf16>
  %0 = stablehlo.dot %a, %b : (tensor<3x512xbf16>, tensor<512x2xbf16>) -> tensor<3x2xbf16>
  %want_0 = stablehlo.constant dense<[[0.0, 0.0], [512.0, 512.0], [1024.0, 1024.0]]> : tensor<3x2xbf16>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<3x2xbf16>, tensor<3x2xbf16>) -> ()
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<[[[1, 2, 3, 4], [5, 6, 7, 8]], [[-1, 0, 2, 1], [3, 1, 0, 2]]]> : tensor<2x2x4xi32>
  %k = stablehlo.constant dense<[[[1, 10]], [[100, -1]]]> : tensor<2x1x2xi32>
  %0 = stablehlo.convolution(%a, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[f, 0, b],
    window = {stride = [2], pad = [[-1, 2]], lhs_dilate = [2], rhs_dilate = [3], reverse = [true]}
    {batch_group_count = 1, feature_group_count = 2} : (tensor<2x2x4xi32>, tensor<2x1x2xi32>) -> tensor<2x3x2xi32>
  %want_0 = stablehlo.constant dense<[[[3, 2], [4, 1], [0, 0]], [[700, 0], [800, 200], [0, 0]]]> : tensor<2x3x2xi32>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<2x3x2xi32>, tensor<2x3x2xi32>) -> ()
  %1 = stablehlo.convolution(%a, %k) dim_numbers = [b, f, 0]x[i, 0, o]->[b, f, 0], window = {}
    {batch_group_count = 2, feature_group_count = 1} : (tensor<2x2x4xi32>, tensor<2x1x2xi32>) -> tensor<1x2x4xi32>
  %want_1 = stablehlo.constant dense<[[[501, 602, 703, 804], [-13, -1, 20, 8]]]> : tensor<1x2x4xi32>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<1x2x4xi32>, tensor<1x2x4xi32>) -> ()
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<[[1.0, 2.0, 0.0, 5.0], [3.0, -1.0, 4.0, 2.0]]> : tensor<2x4xf32>
  %0 = stablehlo.fft %a, type = RFFT, length = [2, 4] : (tensor<2x4xf32>) -> tensor<2x3xcomplex<f32>>
  %want_0 = stablehlo.constant dense<[[(16.0, 0.0), (0.0, 6.0), (0.0, 0.0)], [(0.0, 0.0), (2.0, 0.0), (-12.0, 0.0)]]> : tensor<2x3xcomplex<f32>>
  stablehlo.custom_call @check.expect_almost_eq(%0, %want_0) : (tensor<2x3xcomplex<f32>>, tensor<2x3xcomplex<f32>>) -> ()
  %1 = stablehlo.fft %0, type = IRFFT, length = [2, 4] : (tensor<2x3xcomplex<f32>>) -> tensor<2x4xf32>
  stablehlo.custom_call @check.expect_almost_eq(%1, %a) : (tensor<2x4xf32>, tensor<2x4xf32>) -> ()
  return
}

// -----

// Only one triangle is read.
func.func @main() {
  %a = stablehlo.constant dense<[[(4.0, 0.0), (2.0, 2.0)], [(99.0, 99.0), (11.0, 0.0)]]> : tensor<2x2xcomplex<f32>>
  %0 = stablehlo.cholesky %a, lower = false : tensor<2x2xcomplex<f32>>
  %want_0 = stablehlo.constant dense<[[(2.0, 0.0), (1.0, 1.0)], [(0.0, 0.0), (3.0, 0.0)]]> : tensor<2x2xcomplex<f32>>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<2x2xcomplex<f32>>, tensor<2x2xcomplex<f32>>) -> ()
  %b = stablehlo.constant dense<[[(4.0, -2.0), (6.0, 0.0)]]> : tensor<1x2xcomplex<f32>>
  %1 = "stablehlo.triangular_solve"(%0, %b) <{left_side = false, lower = false, unit_diagonal = false,
    transpose_a = #stablehlo<transpose ADJOINT>}> : (tensor<2x2xcomplex<f32>>, tensor<1x2xcomplex<f32>>) -> tensor<1x2xcomplex<f32>>
  %want_1 = stablehlo.constant dense<[[(1.0, 0.0), (2.0, 0.0)]]> : tensor<1x2xcomplex<f32>>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<1x2xcomplex<f32>>, tensor<1x2xcomplex<f32>>) -> ()
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<[[9.0, 99.0], [2.0, 9.0]]> : tensor<2x2xf64>
  %b = stablehlo.constant dense<[[1.0, 0.0], [5.0, 1.0]]> : tensor<2x2xf64>
  %0 = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = true,
    transpose_a = #stablehlo<transpose NO_TRANSPOSE>}> : (tensor<2x2xf64>, tensor<2x2xf64>) -> tensor<2x2xf64>
  %want_0 = stablehlo.constant dense<[[1.0, 0.0], [3.0, 1.0]]> : tensor<2x2xf64>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<2x2xf64>, tensor<2x2xf64>) -> ()
  %1 = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = true,
    transpose_a = #stablehlo<transpose TRANSPOSE>}> : (tensor<2x2xf64>, tensor<2x2xf64>) -> tensor<2x2xf64>
  %want_1 = stablehlo.constant dense<[[-9.0, -2.0], [5.0, 1.0]]> : tensor<2x2xf64>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<2x2xf64>, tensor<2x2xf64>) -> ()
  %2 = stablehlo.cholesky %b, lower = true : tensor<2x2xf64>
  %want_2 = stablehlo.constant dense<0x7FF8000000000000> : tensor<2x2xf64>
  stablehlo.custom_call @check.expect_eq(%2, %want_2) : (tensor<2x2xf64>, tensor<2x2xf64>) -> ()
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<[[[1], [2], [3]]]> : tensor<1x3x1xi32>
  %k = stablehlo.constant dense<[[[10]], [[1]]]> : tensor<2x1x1xi32>
  %pad = stablehlo.constant dense<[[1, 0]]> : tensor<1x2xi64>
  %0 = "stablehlo.dynamic_conv"(%a, %k, %pad) <{dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>,
    batch_group_count = 1, feature_group_count = 1}> : (tensor<1x3x1xi32>, tensor<2x1x1xi32>, tensor<1x2xi64>) -> tensor<1x3x1xi32>
  %want_0 = stablehlo.constant dense<[[[1], [12], [23]]]> : tensor<1x3x1xi32>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<1x3x1xi32>, tensor<1x3x1xi32>) -> ()
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<[[1.0, 10.0], [3.0, 30.0]]> : tensor<2x2xf32>
  %scale = stablehlo.constant dense<[2.0, 3.0]> : tensor<2xf32>
  %0:3 = "stablehlo.batch_norm_training"(%a, %scale, %scale) <{epsilon = 3.0 : f32, feature_index = 1}>
    : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
  %want_0_0 = stablehlo.constant dense<[[1.0, 0.04401], [3.0, 5.95599]]> : tensor<2x2xf32>
  stablehlo.custom_call @check.expect_almost_eq(%0#0, %want_0_0) : (tensor<2x2xf32>, tensor<2x2xf32>) -> ()
  %want_0_2 = stablehlo.constant dense<[1.0, 100.0]> : tensor<2xf32>
  stablehlo.custom_call @check.expect_eq(%0#2, %want_0_2) : (tensor<2xf32>, tensor<2xf32>) -> ()
  %1:3 = "stablehlo.batch_norm_grad"(%a, %scale, %0#1, %0#2, %a) <{epsilon = 3.0 : f32, feature_index = 1}>
    : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>)
  %want_1_0 = stablehlo.constant dense<[[-0.75, -0.0861], [0.75, 0.0861]]> : tensor<2x2xf32>
  stablehlo.custom_call @check.expect_almost_eq(%1#0, %want_1_0) : (tensor<2x2xf32>, tensor<2x2xf32>) -> ()
  %want_1_1 = stablehlo.constant dense<[1.0, 19.70659]> : tensor<2xf32>
  stablehlo.custom_call @check.expect_almost_eq(%1#1, %want_1_1) : (tensor<2xf32>, tensor<2xf32>) -> ()
  %2 = "stablehlo.batch_norm_inference"(%a, %scale, %scale, %0#1, %0#2) <{epsilon = 3.0 : f32, feature_index = 0}>
    : (tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %want_2 = stablehlo.constant dense<[[1.0, 10.0], [-2.02518, 5.95599]]> : tensor<2x2xf32>
  stablehlo.custom_call @check.expect_almost_eq(%2, %want_2) : (tensor<2x2xf32>, tensor<2x2xf32>) -> ()
  return
}

// -----

// The answers for a key and counter of zeros, as published with the two generators.
func.func @main() {
  %two = stablehlo.constant dense<0> : tensor<2xui64>
  %three = stablehlo.constant dense<0> : tensor<3xui64>
  %0:2 = stablehlo.rng_bit_generator %two, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<2xui32>)
  %want_0_1 = stablehlo.constant dense<[0x6B200159, 0x99BA4EFE]> : tensor<2xui32>
  stablehlo.custom_call @check.expect_eq(%0#1, %want_0_1) : (tensor<2xui32>, tensor<2xui32>) -> ()
  %1:2 = stablehlo.rng_bit_generator %three, algorithm = PHILOX : (tensor<3xui64>) -> (tensor<3xui64>, tensor<4xui32>)
  %want_1_1 = stablehlo.constant dense<[0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]> : tensor<4xui32>
  stablehlo.custom_call @check.expect_eq(%1#1, %want_1_1) : (tensor<4xui32>, tensor<4xui32>) -> ()
  %want_1_0 = stablehlo.constant dense<[0, 1, 0]> : tensor<3xui64>
  stablehlo.custom_call @check.expect_eq(%1#0, %want_1_0) : (tensor<3xui64>, tensor<3xui64>) -> ()
  return
}

// -----

// A hundred draws reach both ends of the range, and nothing beyond.
func.func @main() {
  %low = stablehlo.constant dense<-1> : tensor<i32>
  %high = stablehlo.constant dense<2> : tensor<i32>
  %shape = stablehlo.constant dense<100> : tensor<1xi64>
  %0 = stablehlo.rng %low, %high, %shape, distribution = UNIFORM : (tensor<i32>, tensor<i32>, tensor<1xi64>) -> tensor<100xi32>
  %1 = stablehlo.reduce(%0 init: %low) applies stablehlo.maximum across dimensions = [0] : (tensor<100xi32>, tensor<i32>) -> tensor<i32>
  %want_1 = stablehlo.constant dense<1> : tensor<i32>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<i32>, tensor<i32>) -> ()
  %2 = stablehlo.reduce(%0 init: %high) applies stablehlo.minimum across dimensions = [0] : (tensor<100xi32>, tensor<i32>) -> tensor<i32>
  %want_2 = stablehlo.constant dense<-1> : tensor<i32>
  stablehlo.custom_call @check.expect_eq(%2, %want_2) : (tensor<i32>, tensor<i32>) -> ()
  return
}
