#row = affine_map<(i, j) -> (i)>
#all = affine_map<(i, j) -> (i, j)>
#none = affine_map<(i, j) -> ()>

func.func @generic(%a: tensor<4x?xf32>, %scale: f32, %b: tensor<4xf32>, %c: tensor<4xindex>) {
  %0:2 = linalg.generic {
    doc = "the greatest of each row, and its place", library_call = "arg_max", unrelated = 1,
    indexing_maps = [#all, #none, #row, #row], iterator_types = ["parallel", "reduction"]
  } ins(%a, %scale : tensor<4x?xf32>, f32) outs(%b, %c : tensor<4xf32>, tensor<4xindex>) attrs = {other} {
  ^bb0(%x: f32, %s: f32, %best: f32, %place: index):
    %j = linalg.index 1 : index
    %scaled = arith.mulf %x, %s : f32
    %wins = arith.cmpf ogt, %scaled, %best : f32
    %1 = arith.select %wins, %scaled, %best : f32
    %2 = arith.select %wins, %j, %place : index
    linalg.yield %1, %2 {marked} : f32, index
  } -> (tensor<4xf32>, tensor<4xindex>)
  return
}

func.func @generic_with_no_init(%a: memref<4x4xvector<2xf32>>) {
  linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<4x4xvector<2xf32>>) {
  ^bb0(%x: vector<2xf32>):
    linalg.yield
  }
  return
}

// -----

func.func @map(%a: tensor<?xf32>, %m: memref<8xi32>) {
  %0 = linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} }
      ins(%a, %a : tensor<?xf32>, tensor<?xf32>) outs(%a : tensor<?xf32>) {marked}
  %1 = linalg.map ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) (%x: f32, %old: f32) {
    %2 = math.exp %x : f32
    linalg.yield %2 : f32
  }
  linalg.map ins(%m : memref<8xi32>) outs(%m : memref<8xi32>) (%x: i32, %old: i32) {
    %2 = arith.subi %x, %old : i32
    linalg.yield %2 : i32
  }
  return
}

func.func @reduce(%a: tensor<2x3x4xf32>, %b: tensor<3xf32>) {
  %0 = linalg.reduce { arith.maximumf } ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3xf32>) dimensions = [0, 2]
  %1:2 = linalg.reduce ins(%a, %a : tensor<2x3x4xf32>, tensor<2x3x4xf32>) outs(%b, %b : tensor<3xf32>, tensor<3xf32>)
      dimensions = [0, 2] {marked} (%x: f32, %y: f32, %sum: f32, %product: f32) {
    %2 = arith.addf %x, %sum : f32
    %3 = arith.mulf %y, %product : f32
    linalg.yield %2, %3 : f32, f32
  }
  return
}

func.func @rearrange(%a: tensor<2x?x4xf32>, %b: tensor<4x2x?xf32>, %m: memref<3xi8>, %n: memref<2x3x4xi8>) {
  %0 = linalg.transpose ins(%a : tensor<2x?x4xf32>) outs(%b : tensor<4x2x?xf32>) permutation = [2, 0, 1]
  linalg.broadcast ins(%m : memref<3xi8>) outs(%n : memref<2x3x4xi8>) dimensions = [2, 0] {marked}
  return
}

// -----

func.func @elementwise(%a: tensor<4x8xf32>, %v: tensor<8xf32>, %flags: tensor<4x8xi1>) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<tanh> ins(%a : tensor<4x8xf32>) outs(%a : tensor<4x8xf32>) -> tensor<4x8xf32>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<sub>
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>]
      ins(%a, %v : tensor<4x8xf32>, tensor<8xf32>) outs(%a : tensor<4x8xf32>) -> tensor<4x8xf32>
  %2 = linalg.elementwise kind=#linalg.elementwise_kind<select>
      ins(%flags, %0, %1 : tensor<4x8xi1>, tensor<4x8xf32>, tensor<4x8xf32>) outs(%a : tensor<4x8xf32>) -> tensor<4x8xf32>
  return
}

func.func @fill_and_scalars(%x: f32, %m: memref<?xf32>, %t: tensor<f32>) {
  linalg.fill ins(%x : f32) outs(%m : memref<?xf32>)
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<f32>) -> tensor<f32>
  linalg.mul ins(%m, %x : memref<?xf32>, f32) outs(%m : memref<?xf32>)
  return
}

// -----

func.func @given_maps(%a: memref<5x3xi8>, %v: memref<5xi8>, %c: memref<3x7xi32>, %b: memref<2x3x7xi32>, %s: memref<2x7x5xi8>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (m, n)>]
      {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %v : memref<5x3xi8>, memref<5xi8>) outs(%c : memref<3x7xi32>)
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (k)>, affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%v, %s : memref<5xi8>, memref<2x7x5xi8>) outs(%b : memref<2x3x7xi32>)
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(b, m, n, k) -> (k)>, affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (m, n)>]
      ins(%v, %s : memref<5xi8>, memref<2x7x5xi8>) outs(%c : memref<3x7xi32>)
  linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (k, m)>, affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %s : memref<5x3xi8>, memref<2x7x5xi8>) outs(%b : memref<2x3x7xi32>)
  return
}

// -----

func.func @tiles(%a: tensor<7x16xf32>, %b: tensor<8x2x4x2xf32>, %c: tensor<?x16x?xf32>, %zero: f32, %n: index) {
  %0 = linalg.pack %a padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, 2]
      into %b : tensor<7x16xf32> -> tensor<8x2x4x2xf32>
  %1 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [%n] into %c {marked} : tensor<7x16xf32> -> tensor<?x16x?xf32>
  %2 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, 2]
      into %a : tensor<8x2x4x2xf32> -> tensor<7x16xf32>
  return
}

func.func @softmax(%a: tensor<2x?xf32>, %m: memref<8xf16>) {
  %0 = linalg.softmax dimension(1) ins(%a : tensor<2x?xf32>) outs(%a : tensor<2x?xf32>) -> tensor<2x?xf32>
  linalg.softmax dimension(0) ins(%m : memref<8xf16>) outs(%m : memref<8xf16>)
  return
}

func.func @winograd(%f: tensor<2x5x1x3xf32>, %g: tensor<6x1x3x2xf32>, %i: tensor<1x8x1x3xf32>, %t: tensor<6x1x2x1x1x3xf32>, %o: tensor<1x4x1x3xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_2_5) ins(%f : tensor<2x5x1x3xf32>) outs(%g : tensor<6x1x3x2xf32>) -> tensor<6x1x3x2xf32>
  %1 = linalg.winograd_input_transform fmr(F_2_5) ins(%i : tensor<1x8x1x3xf32>) outs(%t : tensor<6x1x2x1x1x3xf32>) -> tensor<6x1x2x1x1x3xf32>
  %2 = linalg.winograd_output_transform fmr(F_2_5) ins(%1 : tensor<6x1x2x1x1x3xf32>) outs(%o : tensor<1x4x1x3xf32>) -> tensor<1x4x1x3xf32>
  return
}

// -----

func.func private @attributes() attributes {
  all = [#linalg.unary_fn<erf>, #linalg.binary_fn<max_unsigned>, #linalg.ternary_fn<select>, #linalg.iterator_type<reduction>]
}
