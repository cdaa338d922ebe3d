func.func @create_token() {
  %0 = stablehlo.create_token : !stablehlo.token
  return
}

func.func @after_all(%a: !stablehlo.token) {
  %0 = stablehlo.after_all %a, %a : !stablehlo.token
  return
}

func.func @after_all_2() {
  %0 = stablehlo.after_all : !stablehlo.token
  return
}

func.func @infeed(%a: !stablehlo.token) {
  %0:2 = "stablehlo.infeed"(%a) <{layout = [[1, 0]]}> : (!stablehlo.token) -> (tensor<2x3xf32>, !stablehlo.token)
  return
}

func.func @outfeed(%a: tensor<2xf32>, %b: !stablehlo.token) {
  %0 = "stablehlo.outfeed"(%a, %b) <{outfeed_config = "log"}> : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token
  return
}

func.func @send(%a: tensor<2xf32>, %b: !stablehlo.token) {
  %0 = "stablehlo.send"(%a, %b) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token
  return
}

func.func @recv(%a: !stablehlo.token) {
  %0:2 = "stablehlo.recv"(%a) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}> : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
  return
}
