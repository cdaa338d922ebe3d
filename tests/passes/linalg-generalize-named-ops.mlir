// RUN: --linalg-generalize-named-ops

func.func @loops(%a: tensor<2x3xi8>, %b: tensor<3x4xf16>, %c: tensor<2x4xf32>, %i: memref<1x9x2xf32>, %k: memref<3xf32>, %o: memref<1x3x2xf32>) {
  %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<2x3xi8>, tensor<3x4xf16>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%i, %k : memref<1x9x2xf32>, memref<3xf32>) outs(%o : memref<1x3x2xf32>)
  return
}

// -----

func.func @numbers(%flags: memref<4xi1>, %flag: memref<i1>, %z: memref<4xcomplex<f32>>, %w: memref<4xcomplex<f64>>, %i: memref<4xi64>, %j: memref<4xi8>, %x: f32, %f: memref<4xf32>) {
  linalg.dot ins(%flags, %flags : memref<4xi1>, memref<4xi1>) outs(%flag : memref<i1>)
  linalg.div ins(%z, %z : memref<4xcomplex<f32>>, memref<4xcomplex<f32>>) outs(%z : memref<4xcomplex<f32>>)
  linalg.copy ins(%z : memref<4xcomplex<f32>>) outs(%w : memref<4xcomplex<f64>>)
  linalg.copy ins(%i : memref<4xi64>) outs(%z : memref<4xcomplex<f32>>)
  linalg.copy ins(%i : memref<4xi64>) outs(%j : memref<4xi8>)
  linalg.reciprocal ins(%x : f32) outs(%f : memref<4xf32>)
  return
}

// -----

func.func @implied_maps(%a: memref<2x3x4xf32>, %b: memref<4x2x3xf32>, %v: memref<3xf32>) {
  linalg.transpose ins(%a : memref<2x3x4xf32>) outs(%b : memref<4x2x3xf32>) permutation = [2, 0, 1]
  linalg.broadcast ins(%v : memref<3xf32>) outs(%a : memref<2x3x4xf32>) dimensions = [0, 2]
  linalg.reduce { arith.subf } ins(%a : memref<2x3x4xf32>) outs(%v : memref<3xf32>) dimensions = [0, 2]
  linalg.map { math.exp } ins(%v : memref<3xf32>) outs(%v : memref<3xf32>)
  linalg.elementwise kind=#linalg.elementwise_kind<square> ins(%v : memref<3xf32>) outs(%v : memref<3xf32>)
  return
}
