func.func @constant() {
  %0 = stablehlo.constant {note} dense<[1, 2]> : tensor<2xi32>
  return
}

func.func @constant_2() {
  %0 = stablehlo.constant() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  return
}

func.func @iota() {
  %0 = stablehlo.iota dim = 0 : tensor<3xf32>
  return
}

func.func @dynamic_iota() {
  %sizes = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  %0 = stablehlo.dynamic_iota %sizes, dim = 1 : (tensor<2xi64>) -> tensor<2x?xi8>
  return
}

func.func @rng(%a: tensor<i32>) {
  %sizes = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  %0 = stablehlo.rng %a, %a, %sizes, distribution = UNIFORM : (tensor<i32>, tensor<i32>, tensor<2xi64>) -> tensor<2x3xi32>
  return
}

func.func @rng_bit_generator(%a: tensor<3xui64>) {
  %0:2 = stablehlo.rng_bit_generator %a, algorithm = PHILOX : (tensor<3xui64>) -> (tensor<3xui64>, tensor<5xf32>)
  return
}
