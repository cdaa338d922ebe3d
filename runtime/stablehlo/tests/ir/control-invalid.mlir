func.func @if(%a: tensor<i1>, %b: tensor<2xf32>, %c: tensor<3xf32>) {
  // expected-error @below {{branch 0 and branch 1 have mismatched return types: 'tensor<2xf32>' vs 'tensor<3xf32>'}}
  %0 = "stablehlo.if"(%a) ({
    stablehlo.return %b : tensor<2xf32>
  }, {
    stablehlo.return %c : tensor<3xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return
}

// -----

func.func @case(%a: tensor<i32>) {
  // expected-error @below {{branch 0 must have 0 arguments, but found 2}}
  %0 = "stablehlo.case"(%a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %sum = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<i32>) -> tensor<f32>
  return
}

// -----

func.func @case_2(%a: tensor<i32>, %b: tensor<2xindex>) {
  "stablehlo.case"(%a) ({
    // expected-error @below {{operand #0 must be}}
    stablehlo.return %b : tensor<2xindex>
  }) : (tensor<i32>) -> ()
  return
}

// -----

func.func @while(%a: tensor<i32>) {
  // expected-error @below {{expect condition block return a zero-ranked tensor of i1 but got 'tensor<i32>'}}
  %0 = stablehlo.while(%x = %a) : tensor<i32>
  cond {
    stablehlo.return %x : tensor<i32>
  } do {
    stablehlo.return %x : tensor<i32>
  }
  return
}

// -----

func.func @while_2(%a: tensor<i1>) {
  // expected-error @below {{expect operands to be compatible with body block return types but got 'tensor<i1>' vs }}
  %0 = stablehlo.while(%x = %a) : tensor<i1>
  cond {
    stablehlo.return %x : tensor<i1>
  } do {
    stablehlo.return
  }
  return
}

// -----

func.func @optimization_barrier(%a: tensor<f32>) {
  // expected-error @below {{'stablehlo.optimization_barrier' op requires the same type for operand and result at index 0}}
  %0 = "stablehlo.optimization_barrier"(%a) : (tensor<f32>) -> tensor<i32>
  return
}

// -----

func.func @optimization_barrier_2(%a: tensor<f32>) {
  // expected-error @below {{'stablehlo.optimization_barrier' op requires the same number of operands and results}}
  %0 = "stablehlo.optimization_barrier"(%a, %a) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @tuple(%a: tensor<f32>) {
  // expected-error @below {{custom op 'stablehlo.tuple' expected tuple type}}
  %0 = stablehlo.tuple %a : tensor<f32>
  return
}

// -----

func.func @tuple_2(%a: tensor<f32>) {
  // expected-error @below {{'stablehlo.tuple' op inferred type(s) 'tuple<tensor<f32>>' are incompatible with return type(s) of operation 'tuple<tensor<i32>>'}}
  %0 = "stablehlo.tuple"(%a) : (tensor<f32>) -> tuple<tensor<i32>>
  return
}

// -----

func.func @get_tuple_element(%a: tuple<tensor<f32>, tensor<i32>>) {
  // expected-error @below {{index 2 is out of bounds of operand with size 2}}
  %0 = stablehlo.get_tuple_element %a[2] : (tuple<tensor<f32>, tensor<i32>>) -> tensor<i32>
  return
}
