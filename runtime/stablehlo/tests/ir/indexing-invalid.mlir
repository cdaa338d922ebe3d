func.func @gather(%a: tensor<2x9xf32>, %b: tensor<2x5xi32>) {
  // expected-error @below {{operand_batching_dims[0] and start_indices_batching_dims[0] must have compatible sizes, but got 2 and 5}}
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [1], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1>}> : (tensor<2x9xf32>, tensor<2x5xi32>) -> tensor<2x5xf32>
  return
}

// -----

func.func @gather_2(%a: tensor<2x9xf32>, %b: tensor<2x1xi32>) {
  // expected-error @below {{expects start_indices_batching_dims not to include index_vector_dim 1}}
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>}> : (tensor<2x9xf32>, tensor<2x1xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @gather_3(%a: tensor<2x9xf32>, %b: tensor<2x1xi32>) {
  // expected-error @below {{operand_batching_dims and start_indices_batching_dims should have the same size}}
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>}> : (tensor<2x9xf32>, tensor<2x1xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @gather_4(%a: tensor<9xf32>, %b: tensor<2x1xi32>) {
  // expected-error @below {{slice size (10) is out of bounds for operand dimension (9) at index 0}}
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 10>}> : (tensor<9xf32>, tensor<2x1xi32>) -> tensor<2x10xf32>
  return
}

// -----

func.func @gather_5(%a: tensor<9xf32>, %b: tensor<2x1xi32>) {
  // expected-error @below {{slice_sizes size (2) not equal to operand rank (1)}}
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>}> : (tensor<9xf32>, tensor<2x1xi32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @gather_6(%a: tensor<9xf32>, %b: tensor<2x1xi32>) {
  // expected-error @below {{expected one of: `offset_dims`, `collapsed_slice_dims`, `operand_batching_dims`, `start_indices_batching_dims`, `start_index_map`, `index_vector_dim`}}
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offsets = [1]>, slice_sizes = array<i64: 1>}> : (tensor<9xf32>, tensor<2x1xi32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @dynamic_gather(%a: tensor<9xf32>, %b: tensor<2x1xi32>) {
  %sizes = stablehlo.constant dense<[3]> : tensor<1xi64>
  // expected-error @below {{'stablehlo.dynamic_gather' op inferred type(s) 'tensor<2x3xf32>' are incompatible with return type(s) of operation 'tensor<2x4xf32>'}}
  %0 = "stablehlo.dynamic_gather"(%a, %b, %sizes) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>}> : (tensor<9xf32>, tensor<2x1xi32>, tensor<1xi64>) -> tensor<2x4xf32>
  return
}

// -----

func.func @scatter(%a: tensor<2xf32>, %b: tensor<2x1xi32>, %c: tensor<2x3xf32>) {
  // expected-error @below {{expects bounds of the window dimensions of updates to not exceed the bounds of the corresponding dimensions of operand. For dimension 1, updates bound is 3, operand bound is 2.}}
  %0 = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %sum = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<2xf32>, tensor<2x1xi32>, tensor<2x3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @scatter_2(%a: tensor<9xf32>, %b: tensor<2x1xi32>, %c: tensor<2x3xf32>) {
  // expected-error @below {{The element-type of reduction-region's result type at index 0 is expected to be promotable from the op's corresponding init-value element-type: 'tensor<i32>' vs 'tensor<f32>'}}
  %0 = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %sum = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) : (tensor<9xf32>, tensor<2x1xi32>, tensor<2x3xf32>) -> tensor<9xi32>
  return
}

// -----

func.func @scatter_3(%a: tensor<3x9xf32>, %b: tensor<2x1xi32>, %c: tensor<2xf32>) {
  // expected-error @below {{input_batching_dims[0] and scatter_indices_batching_dims[0] must have compatible sizes, but got 3 and 2.}}
  %0 = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %sum = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<3x9xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<3x9xf32>
  return
}

// -----

func.func @torch_index_select(%a: tensor<2x9xf32>, %b: tensor<2x5xi32>) {
  // expected-error @below {{'stablehlo.torch_index_select' op requires attribute 'batch_dims'}}
  %0 = "stablehlo.torch_index_select"(%a, %b) <{dim = 1}> : (tensor<2x9xf32>, tensor<2x5xi32>) -> tensor<2x5xf32>
  return
}
