func.func private @callee(tensor<f32>) -> tensor<f32>
func.func @composite(%a: tensor<f32>) {
  %0 = stablehlo.composite "my.op" %a {decomposition = @callee, version = 2 : i32} : (tensor<f32>) -> tensor<f32>
  return
}

func.func @custom_call(%a: tensor<2x3xf32>) {
  %0 = stablehlo.custom_call @"a b"(%a) {api_version = 4 : i32, backend_config = {n = 1}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<> : tensor<0xindex>]} : (tensor<2x3xf32>) -> tensor<f32>
  return
}

func.func @custom_call_2(%a: tensor<2xf32>) {
  %0 = stablehlo.custom_call @Pin(%a) {api_version = 4 : i32} : (tensor<2xf32>) -> memref<2xf32>
  return
}

func.func @custom_call_3(%a: memref<2xf32>) {
  %0 = stablehlo.custom_call @fill(%a) {output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (memref<2xf32>) -> memref<2xf32>
  return
}

func.func @custom_call_4(%a: memref<2xf32>) {
  %0 = stablehlo.custom_call @read(%a) : (memref<2xf32>) -> tensor<2xf32>
  return
}
