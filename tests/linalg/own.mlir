// RUN: --load own.ops --convert-linalg-to-loops

func.func @own_named_ops(%a: memref<4x3xf16>, %d: memref<4x4xf32>, %s: memref<9xi32>, %k: memref<3xi32>, %o: memref<4xi32>, %t: tensor<2x2xf64>) {
  own.distances ins(%a, %a : memref<4x3xf16>, memref<4x3xf16>) outs(%d : memref<4x4xf32>)
  own.erode {strides = dense<2> : tensor<1xi64>} ins(%s, %k : memref<9xi32>, memref<3xi32>) outs(%o : memref<4xi32>)
  %0 = own.relu ins(%t : tensor<2x2xf64>) outs(%t : tensor<2x2xf64>) -> tensor<2x2xf64>
  return
}

// -----

func.func @too_short(%s: memref<8xi32>, %k: memref<3xi32>, %o: memref<4xi32>) {
  // expected-error @+1 {{operand #0 has shape's dimension #0 to be greater than or equal to 9, but found 8}}
  own.erode {strides = dense<2> : tensor<1xi64>} ins(%s, %k : memref<8xi32>, memref<3xi32>) outs(%o : memref<4xi32>)
  return
}
