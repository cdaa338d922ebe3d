// RUN: --canonicalize --allow-unregistered-dialect

func.func @elements_are_followed(%x: i32, %y: i32, %t: tensor<4xi32>, %i: index) -> (i32, i32, i32, i32, index, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %table = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %pair = tensor.from_elements %x, %y : tensor<2xi32>
  %all = tensor.splat %x : tensor<4xi32>
  %changed = tensor.insert %y into %t[%i] : tensor<4xi32>
  %squares = tensor.generate {
  ^bb0(%j: index):
    %square = arith.muli %j, %j : index
    tensor.yield %square : index
  } : tensor<4xindex>
  %0 = tensor.extract %table[%c1, %c0] : tensor<2x2xi32>
  %1 = tensor.extract %pair[%c1] : tensor<2xi32>
  %2 = tensor.extract %all[%i] : tensor<4xi32>
  %3 = tensor.extract %changed[%i] : tensor<4xi32>
  %4 = tensor.extract %squares[%i] : tensor<4xindex>
  %out_of_bounds = tensor.extract %pair[%c5] : tensor<2xi32>
  return %0, %1, %2, %3, %4, %out_of_bounds : i32, i32, i32, i32, index, i32
}

func.func @a_body_that_reads_is_not_run_later(%m: memref<4xi32>, %i: index, %x: i32) -> i32 {
  %before = tensor.generate {
  ^bb0(%j: index):
    %0 = memref.load %m[%j] : memref<4xi32>
    tensor.yield %0 : i32
  } : tensor<4xi32>
  memref.store %x, %m[%i] : memref<4xi32>
  %old = tensor.extract %before[%i] : tensor<4xi32>
  return %old : i32
}

func.func @sizes_are_followed(%t: tensor<?x?xf32>, %n: index, %x: f32, %shape: tensor<2xi32>) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty(%n) : tensor<?xf32>
  %row = tensor.extract_slice %t[0, 0] [1, %n] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
  %changed = tensor.insert %x into %t[%n, %n] : tensor<?x?xf32>
  %reshaped = tensor.reshape %t(%shape) : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %0 = tensor.dim %empty, %c0 : tensor<?xf32>
  %1 = tensor.dim %row, %c0 : tensor<?xf32>
  %2 = tensor.dim %changed, %c0 : tensor<?x?xf32>
  %3 = tensor.dim %reshaped, %c0 : tensor<?x?xf32>
  return %0, %1, %2, %3 : index, index, index, index
}

func.func @casts(%t: tensor<?x?xf32>, %n: index) -> (tensor<4x?xf32>, tensor<?x8xf32>, tensor<4xf32>) {
  %unranked = tensor.cast %t : tensor<?x?xf32> to tensor<*xf32>
  %0 = tensor.cast %unranked : tensor<*xf32> to tensor<4x?xf32>
  // The middle one states a size that neither end does.
  %1 = tensor.cast %0 : tensor<4x?xf32> to tensor<?x8xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %2 = tensor.cast %empty : tensor<?xf32> to tensor<4xf32>
  return %0, %1, %2 : tensor<4x?xf32>, tensor<?x8xf32>, tensor<4xf32>
}

func.func @slices(%t: tensor<8xf32>, %a: tensor<2xf32>, %b: tensor<?xf32>, %i: index) -> (tensor<2xf32>, tensor<8xf32>, tensor<?xf32>, tensor<?xf32>) {
  %c2 = arith.constant 2 : index
  %first = tensor.insert_slice %a into %t[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %same = tensor.extract_slice %first[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %second = tensor.insert_slice %b into %first[%i] [%c2] [1] : tensor<?xf32> into tensor<8xf32>
  %vague = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %part = tensor.extract_slice %vague[%c2] [%c2] [%c2] : tensor<?xf32> to tensor<?xf32>
  %into_vague = tensor.insert_slice %a into %vague[0] [2] [1] : tensor<2xf32> into tensor<?xf32>
  return %same, %second, %part, %into_vague : tensor<2xf32>, tensor<8xf32>, tensor<?xf32>, tensor<?xf32>
}

func.func @reshapes_join(%t: tensor<?x?xf32>, %u: tensor<2x?x4xf32>, %n: index, %m: index) -> (tensor<?x?xf32>, tensor<2x?xf32>, tensor<?x?x?xf32>) {
  // Nothing says that the new sizes are the old ones.
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %other = tensor.expand_shape %flat [[0, 1]] output_shape [%n, %m] : tensor<?xf32> into tensor<?x?xf32>
  %0 = tensor.collapse_shape %u [[0, 1, 2]] : tensor<2x?x4xf32> into tensor<?xf32>
  %rows = tensor.expand_shape %0 [[0, 1]] output_shape [2, %n] : tensor<?xf32> into tensor<2x?xf32>
  %1 = tensor.expand_shape %t [[0, 1, 2], [3]] output_shape [%n, 4, %m, %m] : tensor<?x?xf32> into tensor<?x4x?x?xf32>
  %finer = tensor.collapse_shape %1 [[0, 1], [2], [3]] : tensor<?x4x?x?xf32> into tensor<?x?x?xf32>
  return %other, %rows, %finer : tensor<?x?xf32>, tensor<2x?xf32>, tensor<?x?x?xf32>
}

func.func @constants() -> (tensor<2x2xi32>, tensor<3xi32>, tensor<2xi32>) {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %list = tensor.from_elements %c1, %c2, %c2, %c1 : tensor<4xi32>
  %square = tensor.expand_shape %list [[0, 1]] output_shape [2, 2] : tensor<4xi32> into tensor<2x2xi32>
  %ones = tensor.splat %c1 : tensor<8xi32>
  %some = tensor.extract_slice %ones[1] [3] [2] : tensor<8xi32> to tensor<3xi32>
  %pair = tensor.from_elements %c1, %c2 : tensor<2xi32>
  %alone = tensor.concat dim(0) %pair : (tensor<2xi32>) -> tensor<2xi32>
  return %square, %some, %alone : tensor<2x2xi32>, tensor<3xi32>, tensor<2xi32>
}

func.func @padding(%t: tensor<4xf32>, %x: f32, %y: f32) -> (tensor<?xf32>, tensor<8xf32>, tensor<8xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %none = tensor.pad %t low[%c0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  %once = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  %twice = tensor.pad %once low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<6xf32> to tensor<8xf32>
  %with_another = tensor.pad %once low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %y : f32
  } : tensor<6xf32> to tensor<8xf32>
  %kept = tensor.pad %t nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<4xf32>
  return %none, %twice, %with_another, %kept : tensor<?xf32>, tensor<8xf32>, tensor<8xf32>, tensor<4xf32>
}
