// RUN: --allow-unregistered-dialect

func.func @quantize(%a: tensor<2xf32>) {
  // expected-error @below {{it has no quantized type, since those are not supported}}
  %0 = stablehlo.uniform_quantize %a : (tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}

func.func @dequantize(%a: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @below {{it has no quantized type, since those are not supported}}
  %0 = stablehlo.uniform_dequantize %a : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2xf32>
  return
}

func.func @in_tuple(%a: tuple<tensor<i1>, tensor<!quant.uniform<i8:f32, 0.5>>>) {
  // expected-error @below {{it has no quantized type, since those are not supported}}
  %0 = stablehlo.get_tuple_element %a[0] : (tuple<tensor<i1>, tensor<!quant.uniform<i8:f32, 0.5>>>) -> tensor<i1>
  return
}
