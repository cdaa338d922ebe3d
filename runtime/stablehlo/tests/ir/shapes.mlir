func.func @broadcast(%a: tensor<?xf32, #stablehlo.bounds<8>>) {
  %0 = stablehlo.broadcast %a, sizes = [3] : (tensor<?xf32, #stablehlo.bounds<8>>) -> tensor<3x?xf32>
  return
}

func.func @broadcast_in_dim(%a: tensor<1x2xf32>) {
  %0 = stablehlo.broadcast_in_dim %a, dims = [2, 0] : (tensor<1x2xf32>) -> tensor<2x3x4xf32>
  return
}

func.func @dynamic_broadcast_in_dim(%a: tensor<?xf32>, %b: tensor<2xi64>) {
  %0 = stablehlo.dynamic_broadcast_in_dim %a, %b, dims = [1] {known_expanding_dimensions = array<i64: 0>} : (tensor<?xf32>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

func.func @reshape(%a: tensor<2x3xf32>) {
  %0 = stablehlo.reshape %a : (tensor<2x3xf32>) -> tensor<3x1x2xf32>
  return
}

func.func @dynamic_reshape(%a: tensor<2x3xf32>) {
  %sizes = stablehlo.constant dense<[3, 2]> : tensor<2xi64>
  %0 = stablehlo.dynamic_reshape %a, %sizes : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<?x2xf32>
  return
}

func.func @bitcast_convert(%a: tensor<2x4xi8>) {
  %0 = stablehlo.bitcast_convert %a : (tensor<2x4xi8>) -> tensor<2xf32>
  return
}

func.func @transpose(%a: tensor<2x3xf32>) {
  %0 = stablehlo.transpose %a, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

func.func @reverse(%a: tensor<2x3xf32>) {
  %0 = stablehlo.reverse %a, dims = [1, 0] : tensor<2x3xf32>
  return
}

func.func @concatenate(%a: tensor<?xf32, #stablehlo.bounds<8>>, %b: tensor<2xf32>) {
  %0 = stablehlo.concatenate %a, %b, dim = 0 : (tensor<?xf32, #stablehlo.bounds<8>>, tensor<2xf32>) -> tensor<10xf32>
  return
}

func.func @get_dimension_size(%a: tensor<2x3xf32>) {
  %0 = stablehlo.get_dimension_size %a, dim = 1 : (tensor<2x3xf32>) -> tensor<i32>
  return
}

func.func @set_dimension_size(%a: tensor<4xf32>, %b: tensor<i32>) {
  %0 = stablehlo.set_dimension_size %a, %b, dim = 0 : (tensor<4xf32>, tensor<i32>) -> tensor<?xf32, #stablehlo.bounds<4>>
  return
}
