// RUN: --canonicalize

#id = affine_map<(i) -> (i)>
#diagonal = affine_map<(i) -> (i, i)>

func.func @copies(%a: tensor<4xf32>, %b: tensor<?xf32>, %m: memref<4xf32>, %n: memref<4xf32>, %empty: memref<0xf32>) -> (tensor<4xf32>, tensor<?xf32>) {
  %0 = linalg.copy ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : tensor<?xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  linalg.copy ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  linalg.exp ins(%empty : memref<0xf32>) outs(%empty : memref<0xf32>)
  // This one stays.
  linalg.copy ins(%m : memref<4xf32>) outs(%n : memref<4xf32>)
  return %0, %1 : tensor<4xf32>, tensor<?xf32>
}

// The elements off the diagonal are those of the init.
func.func @no_copy(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]} ins(%a : tensor<4x4xf32>) outs(%b : tensor<4x4xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<4x4xf32>
  return %0 : tensor<4x4xf32>
}

func.func @counter_of_one_round(%a: memref<1x4xindex>) {
  linalg.map outs(%a : memref<1x4xindex>) (%old: index) {
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %0 = arith.addi %i, %j : index
    linalg.yield %0 : index
  }
  return
}

// -----

func.func @casts(%a: tensor<4x8xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>, %m: memref<4xf32>, %n: memref<?xf32>) -> tensor<?x2xf32> {
  %0 = tensor.cast %a : tensor<4x8xf32> to tensor<?x?xf32>
  %1 = linalg.matmul ins(%0, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %2 = tensor.cast %1 : tensor<?x?xf32> to tensor<?x2xf32>
  %3 = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.exp ins(%3 : memref<?xf32>) outs(%n : memref<?xf32>)
  // Its operands must have one shape.
  linalg.map { math.exp } ins(%3 : memref<?xf32>) outs(%n : memref<?xf32>)
  return %2 : tensor<?x2xf32>
}

func.func @casts_that_disagree(%a: tensor<4xf32>, %b: tensor<5xf32>) -> tensor<5xf32> {
  %0 = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %1 = linalg.exp ins(%0 : tensor<?xf32>) outs(%b : tensor<5xf32>) -> tensor<5xf32>
  return %1 : tensor<5xf32>
}

func.func @size_of_a_result(%a: tensor<?xf32>, %b: tensor<?xf32>) -> index {
  %zero = arith.constant 0 : index
  %0 = linalg.exp ins(%a : tensor<?xf32>) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  %1 = tensor.dim %0, %zero : tensor<?xf32>
  return %1 : index
}

// -----

func.func @transposes(%a: tensor<2x3x4xf32>, %b: tensor<3x4x2xf32>, %c: tensor<3x2x4xf32>) -> (tensor<3x2x4xf32>, tensor<2x3x4xf32>) {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x4x2xf32>) outs(%c : tensor<3x2x4xf32>) permutation = [0, 2, 1]
  %2 = linalg.transpose ins(%0 : tensor<3x4x2xf32>) outs(%a : tensor<2x3x4xf32>) permutation = [2, 0, 1]
  return %1, %2 : tensor<3x2x4xf32>, tensor<2x3x4xf32>
}

func.func @broadcasts(%a: tensor<3xf32>, %b: tensor<3x4xf32>, %c: tensor<2x3x4xf32>, %d: tensor<4x3xf32>) -> (tensor<2x3x4xf32>, tensor<4x3xf32>) {
  %0 = linalg.broadcast ins(%a : tensor<3xf32>) outs(%b : tensor<3x4xf32>) dimensions = [1]
  %1 = linalg.broadcast ins(%0 : tensor<3x4xf32>) outs(%c : tensor<2x3x4xf32>) dimensions = [0]
  %2 = linalg.transpose ins(%0 : tensor<3x4xf32>) outs(%d : tensor<4x3xf32>) permutation = [1, 0]
  return %1, %2 : tensor<2x3x4xf32>, tensor<4x3xf32>
}

// -----

func.func @fills(%x: f32, %i: index, %a: tensor<2x4xf32>, %b: tensor<4x2xf32>, %c: tensor<2x2x2xf32>, %d: tensor<2x4xf32>)
    -> (f32, tensor<8xf32>, tensor<2x2x2xf32>, tensor<4x4xf32>, tensor<4x2xf32>, tensor<2x2x2xf32>, tensor<2x4xf32>, tensor<2x4xf32>) {
  %f = linalg.fill ins(%x : f32) outs(%a : tensor<2x4xf32>) -> tensor<2x4xf32>
  %0 = tensor.extract %f[%i, %i] : tensor<2x4xf32>
  %1 = tensor.collapse_shape %f [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  %2 = tensor.expand_shape %f [[0], [1, 2]] output_shape [2, 2, 2] : tensor<2x4xf32> into tensor<2x2x2xf32>
  %3 = tensor.concat dim(0) %f, %f : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<4x4xf32>
  %4 = linalg.transpose ins(%f : tensor<2x4xf32>) outs(%b : tensor<4x2xf32>) permutation = [1, 0]
  %5 = linalg.pack %f inner_dims_pos = [1] inner_tiles = [2] into %c : tensor<2x4xf32> -> tensor<2x2x2xf32>
  %6 = linalg.copy ins(%f : tensor<2x4xf32>) outs(%d : tensor<2x4xf32>) -> tensor<2x4xf32>
  %7 = linalg.copy ins(%d : tensor<2x4xf32>) outs(%f : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7
      : f32, tensor<8xf32>, tensor<2x2x2xf32>, tensor<4x4xf32>, tensor<4x2xf32>, tensor<2x2x2xf32>, tensor<2x4xf32>, tensor<2x4xf32>
}

func.func @padded_fills(%x: f32, %y: f32, %n: index, %a: tensor<3xf32>, %b: tensor<2x2xf32>)
    -> (tensor<?xf32>, tensor<4xf32>, tensor<2x2xf32>, tensor<2x2xf32>) {
  %f = linalg.fill ins(%x : f32) outs(%a : tensor<3xf32>) -> tensor<3xf32>
  %0 = tensor.pad %f low[1] high[%n] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<3xf32> to tensor<?xf32>
  %1 = tensor.pad %f low[1] high[0] { ^bb0(%i: index): tensor.yield %y : f32 } : tensor<3xf32> to tensor<4xf32>
  %2 = linalg.pack %f padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<3xf32> -> tensor<2x2xf32>
  %3 = linalg.pack %f padding_value(%y : f32) inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<3xf32> -> tensor<2x2xf32>
  return %0, %1, %2, %3 : tensor<?xf32>, tensor<4xf32>, tensor<2x2xf32>, tensor<2x2xf32>
}

// The second insertion misses the first, and the third does not.
func.func @padding_into_a_fill(%x: f32, %a: tensor<2xf32>, %b: tensor<16xf32>) -> tensor<16xf32> {
  %f = linalg.fill ins(%x : f32) outs(%b : tensor<16xf32>) -> tensor<16xf32>
  %p = tensor.pad %a low[1] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<2xf32> to tensor<4xf32>
  %0 = tensor.insert_slice %p into %f[0] [4] [1] : tensor<4xf32> into tensor<16xf32>
  %1 = tensor.insert_slice %p into %0[6] [4] [2] : tensor<4xf32> into tensor<16xf32>
  %2 = tensor.insert_slice %p into %1[2] [4] [1] : tensor<4xf32> into tensor<16xf32>
  return %2 : tensor<16xf32>
}

// -----

func.func @round_trips(%a: tensor<8xf32>, %b: tensor<2x4xf32>, %c: tensor<8xf32>, %zero: f32) -> (tensor<8xf32>, tensor<2x4xf32>, tensor<2x4xf32>) {
  %0 = linalg.pack %a padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8xf32> -> tensor<2x4xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<2x4xf32> -> tensor<8xf32>
  %2 = linalg.unpack %b inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<2x4xf32> -> tensor<8xf32>
  %3 = linalg.pack %2 inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8xf32> -> tensor<2x4xf32>
  return %1, %3, %0 : tensor<8xf32>, tensor<2x4xf32>, tensor<2x4xf32>
}

// The destination may be shorter than what was packed, and what was unpacked has lost an element.
func.func @no_round_trips(%a: tensor<?xf32>, %b: tensor<?x4xf32>, %c: tensor<?xf32>, %d: tensor<2x4xf32>, %e: tensor<7xf32>, %zero: f32) -> (tensor<?xf32>, tensor<2x4xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<?xf32> -> tensor<?x4xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<?x4xf32> -> tensor<?xf32>
  %2 = linalg.unpack %d inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<2x4xf32> -> tensor<7xf32>
  %3 = linalg.pack %2 padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<7xf32> -> tensor<2x4xf32>
  return %1, %3 : tensor<?xf32>, tensor<2x4xf32>
}

func.func @constant_tiles(%b: tensor<2x4xf32>, %c: tensor<7xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>, tensor<7xf32>) {
  %ones = arith.constant dense<1.0> : tensor<7xf32>
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %0 = linalg.pack %ones padding_value(%one : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> tensor<2x4xf32>
  %1 = linalg.pack %ones padding_value(%two : f32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> tensor<2x4xf32>
  %2 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<2x4xf32> -> tensor<7xf32>
  return %0, %1, %2 : tensor<2x4xf32>, tensor<2x4xf32>, tensor<7xf32>
}

func.func @tiles_through_casts(%a: tensor<8xf32>, %b: tensor<2x4xf32>, %n: index, %x: f32) -> (tensor<?x?xf32>, tensor<8xf32>) {
  %dest = tensor.cast %b : tensor<2x4xf32> to tensor<?x?xf32>
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %dest : tensor<8xf32> -> tensor<?x?xf32>
  %filled = linalg.fill ins(%x : f32) outs(%a : tensor<8xf32>) -> tensor<8xf32>
  %1 = linalg.unpack %dest inner_dims_pos = [0] inner_tiles = [%n] into %filled : tensor<?x?xf32> -> tensor<8xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<8xf32>
}
