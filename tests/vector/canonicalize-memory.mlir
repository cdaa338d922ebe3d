// RUN: --canonicalize

func.func @known_masks(%a: memref<?xi8>, %b: vector<4xi8>, %i: index) -> (vector<4xi8>, vector<4xi8>) {
  %on = arith.constant dense<true> : vector<4xi1>
  %off = vector.constant_mask [0] : vector<4xi1>
  %0 = vector.maskedload %a[%i], %on, %b {alignment = 4} : memref<?xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  %1 = vector.expandload %a[%i], %off, %b : memref<?xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  vector.maskedstore %a[%i], %off, %b : memref<?xi8>, vector<4xi1>, vector<4xi8>
  vector.compressstore %a[%i], %on, %b : memref<?xi8>, vector<4xi1>, vector<4xi8>
  return %0, %1 : vector<4xi8>, vector<4xi8>
}

// -----

func.func @consecutive(%a: memref<?xi8>, %b: vector<4xi8>, %c: vector<4xi1>, %d: memref<?xi8, strided<[2]>>, %i: index) -> vector<4xi8> {
  %at = vector.step : vector<4xindex>
  %0 = vector.gather %a[%i] [%at], %c, %b : memref<?xi8>, vector<4xindex>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  vector.scatter %a[%i] [%at], %c, %b : memref<?xi8>, vector<4xindex>, vector<4xi1>, vector<4xi8>
  vector.scatter %d[%i] [%at], %c, %b : memref<?xi8, strided<[2]>>, vector<4xindex>, vector<4xi1>, vector<4xi8>
  return %0 : vector<4xi8>
}

// -----

func.func @bounds(%a: memref<8x8xf32>, %b: f32) -> vector<3x4xf32> {
  %k = arith.constant 5 : index
  %0 = vector.transfer_read %a[%k, %k], %b : memref<8x8xf32>, vector<3x4xf32>
  return %0 : vector<3x4xf32>
}

// -----

func.func @read_after_write(%a: tensor<8xf32>, %b: vector<2xf32>, %c: f32) -> (vector<2xf32>, vector<2xf32>) {
  %lo = arith.constant 0 : index
  %hi = arith.constant 2 : index
  %mid = arith.constant 1 : index
  %0 = vector.transfer_write %b, %a[%lo] : vector<2xf32>, tensor<8xf32>
  %1 = vector.transfer_write %b, %0[%hi] : vector<2xf32>, tensor<8xf32>
  %2 = vector.transfer_read %1[%lo], %c : tensor<8xf32>, vector<2xf32>
  %3 = vector.transfer_read %1[%mid], %c : tensor<8xf32>, vector<2xf32>
  return %2, %3 : vector<2xf32>, vector<2xf32>
}

// -----

func.func @padding_blocks_forwarding(%a: tensor<?xf32>, %b: vector<2xf32>, %c: f32, %i: index) -> vector<2xf32> {
  %0 = vector.transfer_write %b, %a[%i] : vector<2xf32>, tensor<?xf32>
  %1 = vector.transfer_read %0[%i], %c : tensor<?xf32>, vector<2xf32>
  return %1 : vector<2xf32>
}

// -----

func.func @write_after_read(%a: tensor<?xf32>, %b: f32, %i: index) -> tensor<?xf32> {
  %0 = vector.transfer_read %a[%i], %b : tensor<?xf32>, vector<2xf32>
  %1 = vector.transfer_write %0, %a[%i] : vector<2xf32>, tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

func.func @write_after_write(%a: tensor<?xf32>, %b: vector<2xf32>, %c: vector<2xf32>, %i: index) -> tensor<?xf32> {
  %0 = vector.transfer_write %b, %a[%i] : vector<2xf32>, tensor<?xf32>
  %1 = vector.transfer_write %c, %0[%i] : vector<2xf32>, tensor<?xf32>
  return %1 : tensor<?xf32>
}

// -----

func.func @read_with_repeat(%t: tensor<4x4xf32>, %v: vector<2x3xf32>, %pad: f32) -> vector<3x5x2xf32> {
  %at = arith.constant 1 : index
  %0 = vector.transfer_write %v, %t[%at, %at] : vector<2x3xf32>, tensor<4x4xf32>
  %1 = vector.transfer_read %0[%at, %at], %pad {permutation_map = affine_map<(i, j) -> (j, 0, i)>}
      : tensor<4x4xf32>, vector<3x5x2xf32>
  return %1 : vector<3x5x2xf32>
}

// -----

// A plain store would write all lanes, and not just the four of the mask.
func.func @compress_under_a_shorter_mask(%m: memref<?xf32>, %i: index, %v: vector<[4]xf32>) {
  %all = arith.constant dense<true> : vector<4xi1>
  vector.compressstore %m[%i], %all, %v : memref<?xf32>, vector<4xi1>, vector<[4]xf32>
  return
}
