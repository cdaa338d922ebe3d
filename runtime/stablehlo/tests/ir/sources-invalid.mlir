func.func @constant() {
  // expected-error @below {{'stablehlo.constant' op inferred type(s) 'tensor<f32>' are incompatible with return type(s) of operation 'tensor<f64>'}}
  %0 = "stablehlo.constant"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f64>
  return
}

// -----

func.func @iota() {
  // expected-error @below {{iota dimension cannot go beyond the output rank.}}
  %0 = stablehlo.iota dim = 1 : tensor<3xf32>
  return
}

// -----

func.func @iota_2() {
  // expected-error @below {{does not support scalars.}}
  %0 = stablehlo.iota dim = 0 : tensor<f32>
  return
}

// -----

func.func @dynamic_iota() {
  %sizes = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  // expected-error @below {{output shape [2, 3] is incompatible with return type of operation 'tensor<3x?xi8>'}}
  %0 = stablehlo.dynamic_iota %sizes, dim = 1 : (tensor<2xi64>) -> tensor<3x?xi8>
  return
}

// -----

func.func @dynamic_iota_2(%a: tensor<2xi64>) {
  // expected-error @below {{iota dimension cannot go beyond the output rank.}}
  %0 = stablehlo.dynamic_iota %a, dim = 2 : (tensor<2xi64>) -> tensor<?x?xi8>
  return
}

// -----

func.func @rng(%a: tensor<i32>) {
  %sizes = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  // expected-error @below {{mu and sigma must be floats}}
  %0 = stablehlo.rng %a, %a, %sizes, distribution = NORMAL : (tensor<i32>, tensor<i32>, tensor<2xi64>) -> tensor<2x3xi32>
  return
}

// -----

func.func @rng_2(%a: tensor<f32>) {
  %sizes = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  // expected-error @below {{'stablehlo.rng' op inferred type(s) 'tensor<2x3xf32>' are incompatible with return type(s) of operation 'tensor<2x4xf32>'}}
  %0 = stablehlo.rng %a, %a, %sizes, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<2xi64>) -> tensor<2x4xf32>
  return
}

// -----

func.func @rng_bit_generator(%a: tensor<3xui64>) {
  // expected-error @below {{output state shape must be compatible with initial state shape. Got: 'tensor<3xui64>' and 'tensor<2xui64>'}}
  %0:2 = stablehlo.rng_bit_generator %a, algorithm = PHILOX : (tensor<3xui64>) -> (tensor<2xui64>, tensor<5xf32>)
  return
}
