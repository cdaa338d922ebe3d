func.func @slice(%a: tensor<9xf32>) {
  // expected-error @below {{negative start index -1 in dimension 0}}
  %0 = stablehlo.slice %a [-1:8] : (tensor<9xf32>) -> tensor<9xf32>
  return
}

// -----

func.func @slice_2(%a: tensor<?xf32, #stablehlo.bounds<8>>) {
  // expected-error @below {{limit index 9 is larger than dimension bound 8 in dimension 0}}
  %0 = stablehlo.slice %a [0:9] : (tensor<?xf32, #stablehlo.bounds<8>>) -> tensor<9xf32>
  return
}

// -----

func.func @slice_3(%a: tensor<9xf32>) {
  // expected-error @below {{stride must be positive but got 0 in dimension 0}}
  %0 = stablehlo.slice %a [0:8:0] : (tensor<9xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @slice_4(%a: tensor<9xf32>) {
  // expected-error @below {{'stablehlo.slice' op failed to verify that all of {start_indices, limit_indices, strides} have same size}}
  %0 = "stablehlo.slice"(%a) <{start_indices = array<i64: 0>, limit_indices = array<i64: 1, 1>, strides = array<i64: 1>}> : (tensor<9xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @dynamic_slice(%a: tensor<2x3xf32>, %b: tensor<i32>, %c: tensor<i64>) {
  // expected-error @below {{start indices must have same element type}}
  %0 = stablehlo.dynamic_slice %a, %b, %c, sizes = [1, 2] : (tensor<2x3xf32>, tensor<i32>, tensor<i64>) -> tensor<1x2xf32>
  return
}

// -----

func.func @dynamic_slice_2(%a: tensor<2x3xf32>, %b: tensor<i32>) {
  // expected-error @below {{has mismatched number of start indices (1) and the rank of operand (2)}}
  %0 = stablehlo.dynamic_slice %a, %b, sizes = [1] : (tensor<2x3xf32>, tensor<i32>) -> tensor<1xf32>
  return
}

// -----

func.func @dynamic_update_slice(%a: tensor<2xf32>, %b: tensor<9xf32>, %c: tensor<i32>) {
  // expected-error @below {{expects size at dimension 0 of update to be in range [0, 2]. Got: 9.}}
  %0 = stablehlo.dynamic_update_slice %a, %b, %c : (tensor<2xf32>, tensor<9xf32>, tensor<i32>) -> tensor<2xf32>
  return
}

// -----

func.func @dynamic_update_slice_2(%a: tensor<2xf32>, %b: tensor<f32>, %c: tensor<i32>) {
  // expected-error @below {{update rank does not match operand rank: 0 vs 1.}}
  %0 = stablehlo.dynamic_update_slice %a, %b, %c : (tensor<2xf32>, tensor<f32>, tensor<i32>) -> tensor<2xf32>
  return
}

// -----

func.func @real_dynamic_slice(%a: tensor<9xf32>, %b: tensor<2xi64>) {
  // expected-error @below {{has mismatched number of operand rank (1) and start_indices size (2)}}
  %0 = stablehlo.real_dynamic_slice %a, %b, %b, %b : (tensor<9xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<3xf32>
  return
}

// -----

func.func @pad(%a: tensor<3xf32>, %b: tensor<f32>) {
  // expected-error @below {{Padding result in negative size for dimension 0}}
  %0 = stablehlo.pad %a, %b, low = [-4], high = [0], interior = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<?xf32>
  return
}

// -----

func.func @pad_2(%a: tensor<3xf32>, %b: tensor<f32>) {
  // expected-error @below {{edge_padding_low length (0) must match operand rank (1)}}
  %0 = stablehlo.pad %a, %b, low = [], high = [], interior = [] : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----

func.func @pad_3(%a: tensor<3xf32>, %b: tensor<f32>) {
  // expected-error @below {{a size does not fit in 64 bits}}
  %0 = stablehlo.pad %a, %b, low = [1], high = [0], interior = [9223372036854775807] : (tensor<3xf32>, tensor<f32>) -> tensor<?xf32>
  return
}

// -----

func.func @dynamic_pad(%a: tensor<3xf32>, %b: tensor<f32>) {
  %sizes = stablehlo.constant dense<[1]> : tensor<1xi64>
  // expected-error @below {{expected output dimension at index 0 to equal 7, but got 6}}
  %0 = stablehlo.dynamic_pad %a, %b, %sizes, %sizes, %sizes : (tensor<3xf32>, tensor<f32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<6xf32>
  return
}
