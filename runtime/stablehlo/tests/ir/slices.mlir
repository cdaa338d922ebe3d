func.func @slice(%a: tensor<9xf32>) {
  %0 = stablehlo.slice %a [1:8:3] : (tensor<9xf32>) -> tensor<3xf32>
  return
}

func.func @slice_2(%a: tensor<f32>) {
  %0 = stablehlo.slice %a [] : (tensor<f32>) -> tensor<f32>
  return
}

func.func @dynamic_slice(%a: tensor<2x3xf32>, %b: tensor<i32>) {
  %0 = stablehlo.dynamic_slice %a, %b, %b, sizes = [1, 2] : (tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
  return
}

func.func @dynamic_slice_2(%a: tensor<f32>) {
  %0 = stablehlo.dynamic_slice %a, sizes = [] : (tensor<f32>) -> tensor<f32>
  return
}

func.func @dynamic_update_slice(%a: tensor<9xf32>, %b: tensor<?xf32>, %c: tensor<i32>) {
  %0 = stablehlo.dynamic_update_slice %a, %b, %c : (tensor<9xf32>, tensor<?xf32>, tensor<i32>) -> tensor<9xf32>
  return
}

func.func @real_dynamic_slice(%a: tensor<9xf32>, %b: tensor<1xi64>) {
  %0 = stablehlo.real_dynamic_slice %a, %b, %b, %b : (tensor<9xf32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<3xf32>
  return
}

func.func @pad(%a: tensor<3xf32>, %b: tensor<f32>) {
  %0 = stablehlo.pad %a, %b, low = [-1], high = [2], interior = [2] : (tensor<3xf32>, tensor<f32>) -> tensor<8xf32>
  return
}

func.func @dynamic_pad(%a: tensor<3xf32>, %b: tensor<f32>) {
  %sizes = stablehlo.constant dense<[1]> : tensor<1xi64>
  %0 = stablehlo.dynamic_pad %a, %b, %sizes, %sizes, %sizes : (tensor<3xf32>, tensor<f32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<7xf32>
  return
}
