func.func private @callee(tensor<f32>) -> tensor<f32>
func.func @composite(%a: tensor<f32>) {
  // expected-error @below {{name must be a valid namespaced op name, i.e. it must match the following regular expression: ^[a-zA-Z][a-zA-Z0-9_]*([.][a-zA-Z0-9_$]+)+$ e.g. "my_namespace.my_op"}}
  %0 = stablehlo.composite "op" %a {decomposition = @callee} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @composite_2(%a: tensor<f32>) {
  // expected-error @below {{'missing' does not reference a valid function}}
  %0 = stablehlo.composite "my.op" %a {decomposition = @missing} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func private @callee(tensor<f32>) -> tensor<f32>
func.func @composite_3(%a: tensor<i32>) {
  // expected-error @below {{operand at index 0 has type 'tensor<i32>', but decomposition has type 'tensor<f32>'}}
  %0 = stablehlo.composite "my.op" %a {decomposition = @callee} : (tensor<i32>) -> tensor<f32>
  return
}

// -----

func.func private @callee(tensor<f32>) -> tensor<f32>
func.func @composite_4(%a: tensor<f32>) {
  // expected-error @below {{has 0 result(s), but decomposition has 1}}
  stablehlo.composite "my.op" %a {decomposition = @callee} : (tensor<f32>) -> ()
  return
}

// -----

func.func @custom_call(%a: memref<2xf32>) {
  // expected-error @below {{'stablehlo.custom_call' op Unpin custom_call should have compatible input and output types}}
  %0 = stablehlo.custom_call @Unpin(%a) : (memref<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @custom_call_2() {
  // expected-error @below {{'stablehlo.custom_call' op buffer output [] is not used in output_operand_alias}}
  %0 = stablehlo.custom_call @make() : () -> memref<2xf32>
  return
}

// -----

func.func @custom_call_3(%a: tensor<f32>) {
  // expected-error @below {{'stablehlo.custom_call' op Layout attributes should be specified for either both operands and results or none.}}
  %0 = stablehlo.custom_call @f(%a) {operand_layouts = []} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @custom_call_4(%a: tensor<f32>) {
  // expected-error @below {{'stablehlo.custom_call' op backend_config for api_version API_VERSION_TYPED_FFI must be a dictionary attribute.}}
  %0 = stablehlo.custom_call @f(%a) {api_version = 4 : i32, backend_config = "text"} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @custom_call_5(%a: tuple<tensor<f32>, tensor<i32>>) {
  // expected-error @below {{'stablehlo.custom_call' op shapes mismatch in the output_operand_alias attribute: operand part has type 'tensor<i32>' and output part has type 'tensor<f32>'}}
  %0 = stablehlo.custom_call @f(%a) {output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = [1]>]} : (tuple<tensor<f32>, tensor<i32>>) -> tensor<f32>
  return
}
