func.func @gather(%a: tensor<2x9x4xf32>, %b: tensor<2x5xi32>) {
  %0 = "stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, slice_sizes = array<i64: 1, 1, 3>}> : (tensor<2x9x4xf32>, tensor<2x5xi32>) -> tensor<3x2x5xf32>
  return
}

func.func @dynamic_gather(%a: tensor<9xf32>, %b: tensor<2x1xi32>) {
  %sizes = stablehlo.constant dense<[3]> : tensor<1xi64>
  %0 = "stablehlo.dynamic_gather"(%a, %b, %sizes) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], start_index_map = [0], index_vector_dim = 1>}> : (tensor<9xf32>, tensor<2x1xi32>, tensor<1xi64>) -> tensor<2x3xf32>
  return
}

func.func @scatter(%a: tensor<9xf32>, %b: tensor<2x1xi32>, %c: tensor<2x3xf32>) {
  %0 = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%x: tensor<f64>, %y: tensor<f64>):
    %sum = stablehlo.add %x, %y : tensor<f64>
    stablehlo.return %sum : tensor<f64>
  }) : (tensor<9xf32>, tensor<2x1xi32>, tensor<2x3xf32>) -> tensor<9xf64>
  return
}

func.func @torch_index_select(%a: tensor<2x9xf32>, %b: tensor<2x5xi32>) {
  %0 = "stablehlo.torch_index_select"(%a, %b) <{dim = 1, batch_dims = 1}> : (tensor<2x9xf32>, tensor<2x5xi32>) -> tensor<2x5xf32>
  return
}
