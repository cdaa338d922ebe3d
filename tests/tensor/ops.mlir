func.func @elements(%x: f32, %n: index, %at: tensor<3x1xi32>) {
  %0 = tensor.empty(%n) : tensor<?x4xf32>
  %1 = tensor.splat %x[%n] : tensor<?xf32>
  %2 = tensor.from_elements %x : tensor<f32>
  %3 = tensor.from_elements : tensor<0xf32>
  %4 = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<2x?xf32>
  %5 = tensor.extract %2[] : tensor<f32>
  %6 = tensor.insert %x into %0[%n, %n] : tensor<?x4xf32>
  %7 = tensor.gather %0[%at] gather_dims([0]) unique : (tensor<?x4xf32>, tensor<3x1xi32>) -> tensor<3x1x4xf32>
  %8 = tensor.scatter %7 into %0[%at] scatter_dims([0]) unique : (tensor<3x1x4xf32>, tensor<?x4xf32>, tensor<3x1xi32>) -> tensor<?x4xf32>
  return
}

func.func @shapes(%t: tensor<2x?xf32>, %n: index, %shape: tensor<3xindex>) {
  %0 = tensor.cast %t : tensor<2x?xf32> to tensor<*xf32>
  %1 = tensor.bitcast %t : tensor<2x?xf32> to tensor<2x?xui32>
  %2 = tensor.collapse_shape %t [[0, 1]] : tensor<2x?xf32> into tensor<?xf32>
  %3 = tensor.expand_shape %t [[0], [1, 2]] output_shape [2, %n, 4] : tensor<2x?xf32> into tensor<2x?x4xf32>
  %4 = tensor.reshape %0(%shape) : (tensor<*xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>
  %5 = tensor.dim %0, %n : tensor<*xf32>
  %6 = tensor.rank %0 : tensor<*xf32>
  return
}

func.func @slices(%t: tensor<8x?xf32>, %n: index, %x: f32) {
  %0 = tensor.extract_slice %t[%n, 0] [1, %n] [1, 2] : tensor<8x?xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %t[7, %n] [1, %n] [1, -1] : tensor<?xf32> into tensor<8x?xf32>
  %2 = scf.forall (%i) in (8) shared_outs(%out = %t) -> tensor<8x?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %0 into %out[%i, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<8x?xf32>
    }
  }
  %3 = tensor.concat dim(0) %t, %t : (tensor<8x?xf32>, tensor<8x?xf32>) -> tensor<16x?xf32>
  %4 = tensor.pad %t nofold low[1, %n] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<8x?xf32> to tensor<9x?xf32>
  return
}
