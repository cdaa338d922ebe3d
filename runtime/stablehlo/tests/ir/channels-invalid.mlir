func.func @create_token() {
  // expected-error @below {{'stablehlo.create_token' op result #0 must be token, but got 'tensor<f32>'}}
  %0 = "stablehlo.create_token"() : () -> tensor<f32>
  return
}

// -----

func.func @after_all(%a: tensor<f32>) {
  // expected-error @below {{'stablehlo.after_all' op operand #0 must be variadic of token, but got 'tensor<f32>'}}
  %0 = stablehlo.after_all %a : tensor<f32>
  return
}

// -----

func.func @infeed(%a: !stablehlo.token) {
  // expected-error @below {{layout-attribute size must be 1 (which is the number of op-results - 1 (for token result)), but got 0}}
  %0:2 = "stablehlo.infeed"(%a) <{layout = []}> : (!stablehlo.token) -> (tensor<2x3xf32>, !stablehlo.token)
  return
}

// -----

func.func @infeed_2(%a: !stablehlo.token) {
  // expected-error @below {{last element of result types is expected to be of token type, but got 'tensor<2xf32>'}}
  %0 = "stablehlo.infeed"(%a) : (!stablehlo.token) -> tensor<2xf32>
  return
}

// -----

func.func @outfeed(%a: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.outfeed' op operand #0 must be token, but got 'tensor<2xf32>'}}
  %0 = "stablehlo.outfeed"(%a) : (tensor<2xf32>) -> !stablehlo.token
  return
}

// -----

func.func @send(%a: tensor<2xf32>, %b: !stablehlo.token) {
  // expected-error @below {{channel_type should be DEVICE_TO_HOST when is_host_transfer is true}}
  %0 = "stablehlo.send"(%a, %b) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, is_host_transfer = true}> : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token
  return
}

// -----

func.func @recv(%a: !stablehlo.token) {
  // expected-error @below {{everything but the last element of result types is expected to be of tensor type, but got '!stablehlo.token'}}
  %0:2 = "stablehlo.recv"(%a) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}> : (!stablehlo.token) -> (!stablehlo.token, !stablehlo.token)
  return
}
