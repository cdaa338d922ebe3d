func.func @dot(%a: tensor<2xi8>, %b: tensor<2x3xi8>) {
  %0 = stablehlo.dot %a, %b, precision = [HIGH, DEFAULT] : (tensor<2xi8>, tensor<2x3xi8>) -> tensor<3xi32>
  return
}

func.func @dot_general(%a: tensor<2x3xf32>, %b: tensor<2x9xf32>) {
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<2x3xf32>, tensor<2x9xf32>) -> tensor<3x9xf32>
  return
}

func.func @dot_general_2(%a: tensor<2x3xf32>, %b: tensor<2x9xf32>) {
  %0 = stablehlo.dot_general %a, %b, batching_dims = [0] x [0], contracting_dims = [] x [] : (tensor<2x3xf32>, tensor<2x9xf32>) -> tensor<2x3x9xf64>
  return
}

func.func @einsum(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  %0 = stablehlo.einsum %a, %b, config = "a,b->ab" : (tensor<2xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}

func.func @unary_einsum(%a: tensor<2xf32>) {
  %0 = stablehlo.unary_einsum %a, config = "a->" : (tensor<2xf32>) -> tensor<f32>
  return
}

func.func @convolution(%a: tensor<2x9x4xf32>, %b: tensor<6x2x3xf32>) {
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, 0, f]x[o, i, 0]->[0, f, b], window = {reverse = [true], rhs_dilate = [2], stride = [2], pad = [[1, -1]], lhs_dilate = [1]} {batch_group_count = 1, feature_group_count = 2} : (tensor<2x9x4xf32>, tensor<6x2x3xf32>) -> tensor<3x6x2xf32>
  return
}

func.func @convolution_2(%a: tensor<2x3xf32>, %b: tensor<3x9xf32>) {
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, f]x[i, o]->[b, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x3xf32>, tensor<3x9xf32>) -> tensor<2x9xf32>
  return
}

func.func @dynamic_conv(%a: tensor<2x9x4xf32>, %b: tensor<3x4x5xf32>, %c: tensor<1x2xi64>) {
  %0 = "stablehlo.dynamic_conv"(%a, %b, %c) <{dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, batch_group_count = 1, feature_group_count = 1}> : (tensor<2x9x4xf32>, tensor<3x4x5xf32>, tensor<1x2xi64>) -> tensor<2x9x5xf32>
  return
}

func.func @fft(%a: tensor<2x3xcomplex<f32>>) {
  %0 = stablehlo.fft %a, type = IRFFT, length = [2, 5] : (tensor<2x3xcomplex<f32>>) -> tensor<2x5xf32>
  return
}

func.func @fft_2(%a: tensor<0xf32>) {
  %0 = stablehlo.fft %a, type = RFFT, length = [0] : (tensor<0xf32>) -> tensor<0xcomplex<f32>>
  return
}

func.func @cholesky(%a: tensor<5x2x2xcomplex<f32>>) {
  %0 = stablehlo.cholesky %a : tensor<5x2x2xcomplex<f32>>
  return
}

func.func @triangular_solve(%a: tensor<3x3xf32>, %b: tensor<2x3xf32>) {
  %0 = "stablehlo.triangular_solve"(%a, %b) <{left_side = false, lower = true, unit_diagonal = true, transpose_a = #stablehlo<transpose ADJOINT>}> : (tensor<3x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

func.func @batch_norm_inference(%a: tensor<2x3xf32>, %b: tensor<2xf32>, %c: tensor<?xf32>) {
  %0 = "stablehlo.batch_norm_inference"(%a, %b, %b, %c, %b) <{epsilon = 0.5 : f32, feature_index = 0}> : (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>, tensor<?xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  return
}

func.func @batch_norm_training(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  %0:3 = "stablehlo.batch_norm_training"(%a, %b, %b) <{epsilon = 0.5 : f32, feature_index = 1}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  return
}

func.func @batch_norm_grad(%a: tensor<3xf32>) {
  %0:3 = "stablehlo.batch_norm_grad"(%a, %a, %a, %a, %a) <{epsilon = 0.5 : f32, feature_index = 0}> : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
  return
}
