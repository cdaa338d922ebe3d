func.func @if(%a: tensor<i1>, %b: tensor<2xf32>, %c: tensor<?xf32, #stablehlo.bounds<8>>) {
  %0 = "stablehlo.if"(%a) ({
    stablehlo.return %b : tensor<2xf32>
  }, {
    stablehlo.return %c : tensor<?xf32, #stablehlo.bounds<8>>
  }) : (tensor<i1>) -> tensor<?xf32, #stablehlo.bounds<8>>
  return
}

func.func @case(%a: tensor<i32>) {
  "stablehlo.case"(%a) ({
    stablehlo.return
  }) : (tensor<i32>) -> ()
  return
}

func.func @while(%a: tensor<i1>) {
  %0 = stablehlo.while(%x = %a) : tensor<i1> attributes {note}
  cond {
    stablehlo.return %x : tensor<i1>
  } do {
    stablehlo.return %x : tensor<i1>
  }
  return
}

func.func @optimization_barrier(%a: tensor<f32>, %b: !stablehlo.token) {
  %0:2 = stablehlo.optimization_barrier {note} %a, %b : tensor<f32>, !stablehlo.token
  return
}

func.func @optimization_barrier_2() {
  stablehlo.optimization_barrier()
  return
}

func.func @tuple(%a: tensor<f32>, %b: !stablehlo.token) {
  %0 = stablehlo.tuple %a, %b : tuple<tensor<f32>, !stablehlo.token>
  return
}

func.func @get_tuple_element(%a: tuple<tensor<f32>, tensor<i32>>) {
  %0 = stablehlo.get_tuple_element %a[1] : (tuple<tensor<f32>, tensor<i32>>) -> tensor<i32>
  return
}
