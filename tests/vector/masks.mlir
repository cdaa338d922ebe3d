func.func @masks(%i: index) {
  %0 = vector.constant_mask [2, 4] : vector<3x[4]xi1>
  %1 = vector.constant_mask [1] : vector<i1>
  %2 = vector.create_mask %i, %i : vector<2x[2]xi1>
  return
}

// -----

func.func @mask(%a: vector<4xi1>, %b: vector<4xf32>, %c: memref<?xf32>, %d: f32, %i: index) {
  %0 = vector.mask %a, %b { vector.transfer_read %c[%i], %d : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %a { vector.transfer_write %0, %c[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  %1 = vector.mask %a { vector.yield %b : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}
