// expected-error @below {{quantized types are not supported}}
func.func private @f(tensor<2x!quant.uniform<i8:f32, 0.5>>)

// -----

func.func @f(%a: tensor<2xf32>) {
  // expected-error @below {{CHLO is not supported}}
  %0 = chlo.erf %a : tensor<2xf32> -> tensor<2xf32>
  return
}

// -----

// expected-error @below {{VHLO is not supported}}
"vhlo.return_v1"() : () -> ()

// -----

// expected-error @below {{VHLO is not supported}}
func.func private @f(!vhlo.f32_v1)
