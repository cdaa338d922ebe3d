// RUN: --canonicalize --cse

func.func @f(%a: tensor<f32>, %token: !stablehlo.token) -> tensor<f32> {
  %one = stablehlo.constant dense<1.0> : tensor<f32>
  %again = stablehlo.constant dense<1.0> : tensor<f32>
  %unused = stablehlo.negate %a : tensor<f32>
  %gone = stablehlo.custom_call @pure(%a) {has_side_effect = false} : (tensor<f32>) -> tensor<f32>
  %kept = stablehlo.custom_call @unknown(%a) : (tensor<f32>) -> tensor<f32>
  %sent = "stablehlo.outfeed"(%a, %token) : (tensor<f32>, !stablehlo.token) -> !stablehlo.token
  %0 = stablehlo.subtract %one, %again : tensor<f32>
  return %0 : tensor<f32>
}
