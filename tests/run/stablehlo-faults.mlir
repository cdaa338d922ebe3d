func.func @main() {
  %a = stablehlo.constant dense<[[1, 2], [200, 4]]> : tensor<2x2xui8>
  %b = stablehlo.constant dense<[[1, 2], [3, 5]]> : tensor<2x2xui8>
  stablehlo.custom_call @check.expect_eq(%a, %b) : (tensor<2x2xui8>, tensor<2x2xui8>) -> () // fails: @check.expect_eq at [1, 0]: got 200, but expected 3
  return
}

// -----

// Three floats apart is close, and four is not.
func.func @main() {
  %a = stablehlo.constant dense<[0x3F800003, 0x3F800004]> : tensor<2xf32>
  %b = stablehlo.constant dense<1.0> : tensor<2xf32>
  stablehlo.custom_call @check.expect_close(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> () // fails: at [1]: got 1.0000005, but expected 1.0
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<[(1.0009, 0.0), (1.0, 0.002)]> : tensor<2xcomplex<f64>>
  %b = stablehlo.constant dense<(1.0, 0.0)> : tensor<2xcomplex<f64>>
  stablehlo.custom_call @check.expect_almost_eq(%a, %b) : (tensor<2xcomplex<f64>>, tensor<2xcomplex<f64>>) -> () // fails: at [1]: got (1.0, 0.002)
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<0x7F7FFFFF> : tensor<f32>
  %b = stablehlo.constant dense<0x7F800000> : tensor<f32>
  stablehlo.custom_call @check.expect_close(%a, %b) : (tensor<f32>, tensor<f32>) -> () // fails: but expected inf
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<1.0> : tensor<f32>
  %0 = stablehlo.custom_call @lapack(%a) : (tensor<f32>) -> tensor<f32> // fails: calls @lapack, which has no body here or in the host
  return
}

// -----

func.func @main() {
  %no = stablehlo.constant dense<false> : tensor<i1>
  %size = stablehlo.constant dense<3> : tensor<i32>
  stablehlo.custom_call @shape_assertion(%no, %size) {error_message = "{0} is odd"} : (tensor<i1>, tensor<i32>) -> () // fails: 3 is odd
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<1.0> : tensor<2xf32>
  %0 = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32> // fails: it needs other processes
  return
}

// -----

func.func @main() {
  %token = stablehlo.create_token : !stablehlo.token
  %0:2 = "stablehlo.infeed"(%token) : (!stablehlo.token) -> (tensor<f32>, !stablehlo.token) // fails: no queue or channel
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<1.0> : tensor<2xf32>
  %b = stablehlo.constant dense<1.0> : tensor<3xf32>
  %0 = stablehlo.convert %a : (tensor<2xf32>) -> tensor<?xf32>
  %1 = stablehlo.add %0, %b : (tensor<?xf32>, tensor<3xf32>) -> tensor<3xf32> // fails: needs operands of one shape, but got [2] and [3]
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<1.0> : tensor<2xf32>
  %0 = stablehlo.convert %a : (tensor<2xf32>) -> tensor<?xf32>
  %1 = stablehlo.negate %0 : (tensor<?xf32>) -> tensor<3xf32> // fails: gives an array of shape [2], which is no 'tensor<3xf32>'
  return
}

// -----

func.func @main() {
  %z = stablehlo.constant dense<(1.0, 1.0)> : tensor<complex<f32>>
  %0 = stablehlo.remainder %z, %z : tensor<complex<f32>> // fails: is not defined for elements of 'complex<f32>'
  return
}

// -----

func.func @main() {
  %0 = stablehlo.iota dim = 0 : tensor<1000000000000x1000xf32> // fails: needs more memory than the limit
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<1> : tensor<400x400xi8>
  %0 = stablehlo.dot %a, %a : (tensor<400x400xi8>, tensor<400x400xi8>) -> tensor<400x400xi8> // fails: is past the limit of 100000 steps
  return
}

// -----

func.func @main() {
  %x = stablehlo.constant dense<1.0> : tensor<f32>
  %half = stablehlo.constant dense<4611686018427387904> : tensor<1xi64>
  %least = stablehlo.add %half, %half : tensor<1xi64>
  %0 = stablehlo.dynamic_broadcast_in_dim %x, %least, dims = [] : (tensor<f32>, tensor<1xi64>) -> tensor<?xf32> // fails: needs sizes that are not negative
  return
}
