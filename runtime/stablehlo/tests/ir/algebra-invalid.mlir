func.func @dot(%a: tensor<3xi8>, %b: tensor<2x3xi8>) {
  // expected-error @below {{expected both lhs/rhs ranks to be either 1 or 2}}
  %0 = stablehlo.dot %a, %b : (tensor<3xi8>, tensor<2x3xi8>) -> tensor<3xi32>
  return
}

// -----

func.func @dot_2(%a: tensor<i8>, %b: tensor<2x3xi8>) {
  // expected-error @below {{expected both lhs/rhs ranks to be either 1 or 2}}
  %0 = stablehlo.dot %a, %b : (tensor<i8>, tensor<2x3xi8>) -> tensor<3xi32>
  return
}

// -----

func.func @dot_3(%a: tensor<2xi8>) {
  // expected-error @below {{custom op 'stablehlo.dot' expected ::mlir::stablehlo::Precision to be one of: DEFAULT, HIGH, HIGHEST}}
  %0 = stablehlo.dot %a, %a, precision = [LOW] : (tensor<2xi8>, tensor<2xi8>) -> tensor<i8>
  return
}

// -----

func.func @dot_general(%a: tensor<2x3xf32>, %b: tensor<2x9xf32>) {
  // expected-error @below {{custom op 'stablehlo.dot_general' dot algorithm not known to be supported on any hardware: {lhs:'f32', rhs:'f32', accum:'f32', lhs_components:1, rhs_components:1, primitive_ops:3, imprecise:0}}
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0], algorithm = <lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<2x3xf32>, tensor<2x9xf32>) -> tensor<3x9xf32>
  return
}

// -----

func.func @dot_general_2(%a: tensor<2x3xf32>, %b: tensor<2x9xf32>) {
  // expected-error @below {{contracting dimension sizes must match for lhs/rhs}}
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [1] x [1] : (tensor<2x3xf32>, tensor<2x9xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @dot_general_3(%a: tensor<2x3xf32>, %b: tensor<2x9xf32>) {
  // expected-error @below {{inferred shape '[3, 9]' is incompatible with return type of operation 'tensor<9x3xf32>'}}
  %0 = stablehlo.dot_general %a, %b, contracting_dims = [0] x [0] : (tensor<2x3xf32>, tensor<2x9xf32>) -> tensor<9x3xf32>
  return
}

// -----

func.func @einsum(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{'stablehlo.einsum' op requires attribute 'einsum_config'}}
  %0 = "stablehlo.einsum"(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @unary_einsum(%a: tensor<2xindex>) {
  // expected-error @below {{operand #0 must be}}
  %0 = stablehlo.unary_einsum %a, config = "a->" : (tensor<2xindex>) -> tensor<f32>
  return
}

// -----

func.func @convolution(%a: tensor<2x3xf32>, %b: tensor<3x9xf32>) {
  // expected-error @below {{expects output feature dimension size (9) to be a multiple of batch_group_count. Got batch_group_count = 2.}}
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, f]x[i, o]->[b, f], window = {} {batch_group_count = 2, feature_group_count = 1} : (tensor<2x3xf32>, tensor<3x9xf32>) -> tensor<1x9xf32>
  return
}

// -----

func.func @convolution_2(%a: tensor<2x3xf32>, %b: tensor<3x9xf32>) {
  // expected-error @below {{custom op 'stablehlo.convolution' Expected spatial dimensions 0 not specified}}
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, 1, f]x[i, o]->[b, f], window = {} : (tensor<2x3xf32>, tensor<3x9xf32>) -> tensor<2x9xf32>
  return
}

// -----

func.func @convolution_3(%a: tensor<2x3xf32>, %b: tensor<3x9xf32>) {
  // expected-error @below {{custom op 'stablehlo.convolution' Expected dimensions f not specified}}
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b]x[i, o]->[b, f], window = {} : (tensor<2x3xf32>, tensor<3x9xf32>) -> tensor<2x9xf32>
  return
}

// -----

func.func @convolution_4(%a: tensor<2x3xf32>, %b: tensor<3x9xf16>) {
  // expected-error @below {{expects lhs and rhs to have compatible element type. Got: 'f32' and 'f16'}}
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, f]x[i, o]->[b, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x3xf32>, tensor<3x9xf16>) -> tensor<2x9xf32>
  return
}

// -----

func.func @convolution_5(%a: tensor<2x3xf32>, %b: tensor<3x9xi32>) {
  // expected-error @below {{expects lhs and rhs to have compatible element type. Got: 'f32' and 'i32'}}
  %0 = stablehlo.convolution(%a, %b) dim_numbers = [b, f]x[i, o]->[b, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x3xf32>, tensor<3x9xi32>) -> tensor<2x9xf32>
  return
}

// -----

func.func @dynamic_conv(%a: tensor<2x9x4xf32>, %b: tensor<3x4x5xf32>, %c: tensor<2x2xi64>) {
  // expected-error @below {{expects padding to be of shape [1, 2], but got [2, 2]}}
  %0 = "stablehlo.dynamic_conv"(%a, %b, %c) <{dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, batch_group_count = 1, feature_group_count = 1}> : (tensor<2x9x4xf32>, tensor<3x4x5xf32>, tensor<2x2xi64>) -> tensor<2x9x5xf32>
  return
}

// -----

func.func @fft(%a: tensor<2xcomplex<f32>>) {
  // expected-error @below {{rank must be between 1 and 3, but got 0.}}
  %0 = stablehlo.fft %a, type = FFT, length = [] : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return
}

// -----

func.func @fft_2(%a: tensor<2xcomplex<f32>>) {
  // expected-error @below {{operand rank must not be less than fft rank of 2 for operand of type 'tensor<2xcomplex<f32>>'.}}
  %0 = stablehlo.fft %a, type = FFT, length = [2, 2] : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return
}

// -----

func.func @fft_3(%a: tensor<2xcomplex<f32>>) {
  // expected-error @below {{IRFFT requires innermost dimension to be compatible with fft_length[-1]/2+1. Got: 2 but fft_length is 8.}}
  %0 = stablehlo.fft %a, type = IRFFT, length = [8] : (tensor<2xcomplex<f32>>) -> tensor<8xf32>
  return
}

// -----

func.func @cholesky(%a: tensor<2x3xf32>) {
  // expected-error @below {{minor dimensions of 'a' must have equal size, got shape 2, 3.}}
  %0 = stablehlo.cholesky %a : tensor<2x3xf32>
  return
}

// -----

func.func @triangular_solve(%a: tensor<3x3xf32>, %b: tensor<2x3xf32>) {
  // expected-error @below {{shared dimension of operands 'a' and 'b' must be compatible, but got 'tensor<3x3xf32>' and 'tensor<2x3xf32>'}}
  %0 = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = true, transpose_a = #stablehlo<transpose ADJOINT>}> : (tensor<3x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @triangular_solve_2(%a: tensor<2x3xf32>) {
  // expected-error @below {{two minor dimensions of operand 'a' must be compatible, but got 'tensor<2x3xf32>'}}
  %0 = "stablehlo.triangular_solve"(%a, %a) <{left_side = true, lower = true, unit_diagonal = true, transpose_a = #stablehlo<transpose ADJOINT>}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @triangular_solve_3(%a: tensor<3x3xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{operands must have equal rank, but got 'tensor<3x3xf32>' and 'tensor<3xf32>'}}
  %0 = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, unit_diagonal = true, transpose_a = #stablehlo<transpose ADJOINT>}> : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @batch_norm_inference(%a: tensor<2x3xf32>, %b: tensor<2xf32>) {
  // expected-error @below {{expects the size of single-dimensional operands to be compatible with feature count, but the size of single-dimensional operands is 2 and the feature count is 3.}}
  %0 = "stablehlo.batch_norm_inference"(%a, %b, %b, %b, %b) <{epsilon = 0.5 : f32, feature_index = 1}> : (tensor<2x3xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @batch_norm_training(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{expects featureIndex to be smaller than the rank of multi-dimensional operands; got featureIndex 2, and rank 2.}}
  %0:3 = "stablehlo.batch_norm_training"(%a, %b, %b) <{epsilon = 0.5 : f32, feature_index = 2}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
  return
}

// -----

func.func @batch_norm_grad(%a: tensor<3xf32>, %b: tensor<2xf32>) {
  // expected-error @below {{expects multi-dimensional operands to have compatible shapes.}}
  %0:3 = "stablehlo.batch_norm_grad"(%a, %a, %a, %a, %b) <{epsilon = 0.5 : f32, feature_index = 0}> : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<2xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
  return
}
