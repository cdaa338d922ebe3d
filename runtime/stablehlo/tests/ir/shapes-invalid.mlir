func.func @broadcast(%a: tensor<2xf32>) {
  // expected-error @below {{Broadcast with negative dimension size -1}}
  %0 = stablehlo.broadcast %a, sizes = [-1] : (tensor<2xf32>) -> tensor<?x2xf32>
  return
}

// -----

func.func @broadcast_in_dim(%a: tensor<2xf32>) {
  // expected-error @below {{size of operand dimension 0 (2) is not equal to 1 or size of result dimension 1 (3)}}
  %0 = stablehlo.broadcast_in_dim %a, dims = [1] : (tensor<2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @broadcast_in_dim_2(%a: tensor<2xf32>) {
  // expected-error @below {{broadcast_dimensions contains invalid value 2 for result with rank 2}}
  %0 = stablehlo.broadcast_in_dim %a, dims = [2] : (tensor<2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @broadcast_in_dim_3(%a: tensor<2xf32>) {
  // expected-error @below {{broadcast_dimensions size (0) does not match operand rank (1)}}
  %0 = stablehlo.broadcast_in_dim %a, dims = [] : (tensor<2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @broadcast_in_dim_4(%a: tensor<1x2xf32>) {
  // expected-error @below {{broadcast_dimensions should not have duplicates}}
  %0 = stablehlo.broadcast_in_dim %a, dims = [0, 0] : (tensor<1x2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @broadcast_in_dim_5(%a: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.broadcast_in_dim' op requires compatible element types for all operands and results}}
  %0 = stablehlo.broadcast_in_dim %a, dims = [0] : (tensor<2xf32>) -> tensor<2x3xf64>
  return
}

// -----

func.func @broadcast_in_dim_6(%a: tensor<2xf32>) {
  // expected-error @below {{result #0 must be}}
  %0 = stablehlo.broadcast_in_dim %a, dims = [0] : (tensor<2xf32>) -> tensor<2x?xf32>
  return
}

// -----

func.func @dynamic_broadcast_in_dim(%a: tensor<?xf32>, %b: tensor<2xi64>) {
  // expected-error @below {{hint for expanding dimension 1 does not refer to a valid operand dimension}}
  %0 = stablehlo.dynamic_broadcast_in_dim %a, %b, dims = [1] {known_expanding_dimensions = array<i64: 1>} : (tensor<?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @dynamic_broadcast_in_dim_2(%a: tensor<2xf32>) {
  %sizes = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  // expected-error @below {{size of operand dimension 0 (2) is not equal to 1 or value of shape at index 1 (3)}}
  %0 = stablehlo.dynamic_broadcast_in_dim %a, %sizes, dims = [1] : (tensor<2xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @dynamic_broadcast_in_dim_3(%a: tensor<2xf32>, %b: tensor<2xi64>) {
  // expected-error @below {{expects operand and result to have compatible element type. Got: 'tensor<2xf32>' and 'tensor<?x?xf64>'}}
  %0 = stablehlo.dynamic_broadcast_in_dim %a, %b, dims = [1] : (tensor<2xf32>, tensor<2xi64>) -> tensor<?x?xf64>
  return
}

// -----

func.func @reshape(%a: tensor<2x3xf32>) {
  // expected-error @below {{number of output elements (5) doesn't match expected number of elements (6)}}
  %0 = stablehlo.reshape %a : (tensor<2x3xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @dynamic_reshape(%a: tensor<2x3xf32>) {
  %sizes = stablehlo.constant dense<[4, 2]> : tensor<2xi64>
  // expected-error @below {{output_shape is incompatible with input type of operation: input has 6 elements, but output_shape has 8}}
  %0 = stablehlo.dynamic_reshape %a, %sizes : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<?x2xf32>
  return
}

// -----

func.func @dynamic_reshape_2(%a: tensor<2x3xf32>, %b: tensor<2xi64>) {
  // expected-error @below {{result should have a rank equal to the number of elements in output_shape}}
  %0 = stablehlo.dynamic_reshape %a, %b : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<?xf32>
  return
}

// -----

func.func @bitcast_convert(%a: tensor<2x3xi8>) {
  // expected-error @below {{requires compatible bit widths. Got: 'tensor<2x3xi8>' and 'tensor<2xf32>', but 8 * 3 != 32.}}
  %0 = stablehlo.bitcast_convert %a : (tensor<2x3xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @bitcast_convert_2(%a: tensor<2xi8>) {
  // expected-error @below {{rank of smaller element type (1) should be 1 more than rank of larger element type (1), but 1 != 1 + 1.}}
  %0 = stablehlo.bitcast_convert %a : (tensor<2xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @bitcast_convert_3(%a: tensor<2xcomplex<f32>>) {
  // expected-error @below {{cannot convert between real and complex types, but got: 'tensor<2xcomplex<f32>>' and 'tensor<2xf64>'}}
  %0 = stablehlo.bitcast_convert %a : (tensor<2xcomplex<f32>>) -> tensor<2xf64>
  return
}

// -----

func.func @transpose(%a: tensor<2x3xf32>) {
  // expected-error @below {{attribute permutation must be a permutation of [0, 1] but got 1, 1}}
  %0 = stablehlo.transpose %a, dims = [1, 1] : (tensor<2x3xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @transpose_2(%a: tensor<2x3xf32>) {
  // expected-error @below {{'stablehlo.transpose' op requires compatible element types for all operands and results}}
  %0 = stablehlo.transpose %a, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf64>
  return
}

// -----

func.func @reverse(%a: tensor<2x3xf32>) {
  // expected-error @below {{dimensions should be unique. Got: 1, 1}}
  %0 = stablehlo.reverse %a, dims = [1, 1] : tensor<2x3xf32>
  return
}

// -----

func.func @reverse_2(%a: tensor<2x3xf32>) {
  // expected-error @below {{all dimensions should be between [0, 2). Got dimension: 2.}}
  %0 = stablehlo.reverse %a, dims = [2] : tensor<2x3xf32>
  return
}

// -----

func.func @concatenate(%a: tensor<?xf32, #stablehlo.bounds<8>>, %b: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.concatenate' op inferred type(s) 'tensor<?xf32, #stablehlo.bounds<10>>' are incompatible with return type(s) of operation 'tensor<11xf32>'}}
  %0 = stablehlo.concatenate %a, %b, dim = 0 : (tensor<?xf32, #stablehlo.bounds<8>>, tensor<2xf32>) -> tensor<11xf32>
  return
}

// -----

func.func @concatenate_2(%a: tensor<2x3xf32>, %b: tensor<2xf32>) {
  // expected-error @below {{operands (0) and (1) do not match rank}}
  %0 = stablehlo.concatenate %a, %b, dim = 0 : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @concatenate_3(%a: tensor<2x3xf32>, %b: tensor<1x2xf32>) {
  // expected-error @below {{shapes of operand (0) and (1) are not compatible at non-concat index 1: (2, 3) != (1, 2)}}
  %0 = stablehlo.concatenate %a, %b, dim = 0 : (tensor<2x3xf32>, tensor<1x2xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @get_dimension_size(%a: tensor<2x3xf32>) {
  // expected-error @below {{requires dimension attribute in range [0, 2); found (2)}}
  %0 = stablehlo.get_dimension_size %a, dim = 2 : (tensor<2x3xf32>) -> tensor<i32>
  return
}

// -----

func.func @set_dimension_size(%a: tensor<4xf32>, %b: tensor<i32>) {
  // expected-error @below {{'stablehlo.set_dimension_size' op inferred type(s) 'tensor<?xf32, #stablehlo.bounds<4>>' are incompatible with return type(s) of operation 'tensor<5xf32>'}}
  %0 = stablehlo.set_dimension_size %a, %b, dim = 0 : (tensor<4xf32>, tensor<i32>) -> tensor<5xf32>
  return
}

// -----

func.func @reshape_2(%a: tensor<4xf32>) {
  // expected-error @below {{Static dimension 0 cannot have a bound, use ShapedType::kDynamic to indicate a missing bound in tensor 'tensor<4xf32>'}}
  %0 = stablehlo.reshape %a : (tensor<4xf32>) -> tensor<4xf32, #stablehlo.bounds<4>>
  return
}

// -----

func.func @reshape_3(%a: tensor<4xf32>) {
  // expected-error @below {{Bounds length is 1, expected to be equal to rank(2) of the tensor 'tensor<?x2xf32>'}}
  %0 = stablehlo.reshape %a : (tensor<4xf32>) -> tensor<?x2xf32, #stablehlo.bounds<4>>
  return
}
