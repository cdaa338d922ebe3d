func.func @transfer(%a: memref<?x?xf32>, %b: f32, %c: vector<2x3xi1>, %d: tensor<?xvector<2xf32>>, %e: vector<2xf32>, %i: index) {
  %0 = vector.transfer_read %a[%i, %i], %b, %c {permutation_map = affine_map<(i, j) -> (j, 0, i)>, in_bounds = [false, true, false]} : memref<?x?xf32>, vector<3x5x2xf32>
  %1 = vector.transfer_read %d[%i], %e : tensor<?xvector<2xf32>>, vector<4x2xf32>
  %2 = vector.transfer_write %1, %d[%i] : vector<4x2xf32>, tensor<?xvector<2xf32>>
  vector.transfer_write %e, %a[%i, %i] {in_bounds = [true]} : vector<2xf32>, memref<?x?xf32>
  return
}

// -----

func.func @plain(%a: memref<8x8xf32>, %i: index) {
  %0 = vector.load %a[%i, %i] {alignment = 16, nontemporal = true} : memref<8x8xf32>, vector<2x4xf32>
  vector.store %0, %a[%i, %i] : memref<8x8xf32>, vector<2x4xf32>
  return
}

// -----

func.func @masked(%a: memref<?xi8>, %b: vector<4xi1>, %c: vector<4xi8>, %i: index) {
  %0 = vector.maskedload %a[%i], %b, %c : memref<?xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  vector.maskedstore %a[%i], %b, %c : memref<?xi8>, vector<4xi1>, vector<4xi8>
  %1 = vector.expandload %a[%i], %b, %c : memref<?xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  vector.compressstore %a[%i], %b, %c : memref<?xi8>, vector<4xi1>, vector<4xi8>
  return
}

// -----

func.func @indexed(%a: tensor<?xi8>, %b: vector<4xi1>, %c: vector<4xi8>, %d: vector<4xindex>, %i: index) {
  %0 = vector.gather %a[%i] [%d], %b, %c : tensor<?xi8>, vector<4xindex>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  %1 = vector.scatter %a[%i] [%d], %b, %c : tensor<?xi8>, vector<4xindex>, vector<4xi1>, vector<4xi8> -> tensor<?xi8>
  return
}

// -----

func.func @type_cast(%a: memref<2x3xf32, 1>) {
  %0 = vector.type_cast %a : memref<2x3xf32, 1> to memref<vector<2x3xf32>, 1>
  return
}
