func.func @holds(%input: tensor<2xi7>, %tile: !sample.tile<f32[1]>) {
  "sample.odd"(%input, %tile) <{limits = [1 : i32]}> : (tensor<2xi7>, !sample.tile<f32[1]>) -> ()
  return
}

// -----

func.func @element(%input: tensor<2xi8>) {
  // expected-error @+1 {{operand #0 must be tensor of a type of odd width values, but got 'tensor<2xi8>'}}
  "sample.odd"(%input) <{limits = []}> : (tensor<2xi8>) -> ()
  return
}

// -----

func.func @interface(%input: tensor<i1>, %token: !sample.token) {
  // expected-error @+1 {{operand #1 must be variadic of Bytes instance, but got '!sample.token'}}
  "sample.odd"(%input, %token) <{limits = [1 : i32]}> : (tensor<i1>, !sample.token) -> ()
  return
}

// -----

func.func @whole_op(%input: tensor<i1>) {
  // expected-error @+1 {{failed to verify that there is a limit for each extra}}
  "sample.odd"(%input) <{limits = [1 : i32]}> : (tensor<i1>) -> ()
  return
}

// -----

func.func @elements() {
  // expected-error @+1 {{property 'all' failed to satisfy constraint}}
  "sample.round"()[^last] <{all = array<f64: 1.0, 1.5>}> : () -> ()
^last:
  return
}

// -----

func.func @successor(%even: !sample.even<2>) {
  "sample.round"()[^last] <{all = array<f64: 1.0>}> : () -> ()
^middle:
  // expected-error @+1 {{successor #0 ('to') failed to verify constraint: the last}}
  "sample.round"()[^middle] <{all = array<f64>}> : () -> ()
^last:
  return
}

// -----

// expected-error @+1 {{failed to verify that it is even}}
func.func private @trait_of_a_type(!sample.even<3>)
