func.func @contract(%a: vector<2x3xi8>, %b: vector<3x[4]xi8>, %c: vector<2x[4]xi32>) {
  %0 = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxsi>} %a, %b, %c : vector<2x3xi8>, vector<3x[4]xi8> into vector<2x[4]xi32>
  return
}

// -----

func.func @dot(%a: vector<3xf32>, %b: f32) {
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %a, %b : vector<3xf32>, vector<3xf32> into f32
  return
}

// -----

func.func @outerproduct(%a: vector<2xf32>, %b: vector<[3]xf32>, %c: vector<2x[3]xf32>, %d: f32) {
  %0 = vector.outerproduct %a, %b : vector<2xf32>, vector<[3]xf32>
  %1 = vector.outerproduct %a, %b, %c {kind = #vector.kind<maximumf>} : vector<2xf32>, vector<[3]xf32>
  %2 = vector.outerproduct %a, %d, %a : vector<2xf32>, f32
  return
}

// -----

func.func @fma(%a: vector<f16>, %b: vector<2x3xf32>) {
  %0 = vector.fma %a, %a, %a : vector<f16>
  %1 = vector.fma %b, %b, %b : vector<2x3xf32>
  return
}

// -----

func.func @reduction(%a: vector<[4]xf32>, %b: f32, %c: vector<i8>) {
  %0 = vector.reduction <mul>, %a, %b fastmath<nnan> : vector<[4]xf32> into f32
  %1 = vector.reduction <xor>, %c : vector<i8> into i8
  return
}

// -----

func.func @multi_reduction(%a: vector<2x[3]x4xi8>, %b: vector<[3]xi8>, %c: i8) {
  %0 = vector.multi_reduction <or>, %a, %b [2, 0] : vector<2x[3]x4xi8> to vector<[3]xi8>
  %1 = vector.multi_reduction <add>, %a, %c [0, 1, 2] : vector<2x[3]x4xi8> to i8
  return
}

// -----

func.func @scan(%a: vector<3xf32>, %b: vector<f32>) {
  %0:2 = vector.scan <add>, %a, %b {inclusive = false, reduction_dim = 0} : vector<3xf32>, vector<f32>
  return
}

// -----

func.func @step_and_vscale() {
  %0 = vector.step : vector<[2]xindex>
  %1 = vector.vscale
  return
}

// -----

func.func @extract(%a: vector<2x3xf32>, %b: vector<i1>, %i: index) {
  %0 = vector.extract %a[%i, -1] : f32 from vector<2x3xf32>
  %1 = vector.extract %a[1] : vector<3xf32> from vector<2x3xf32>
  %2 = vector.extract %b[] : i1 from vector<i1>
  return
}

// -----

func.func @insert(%a: vector<2x3xf32>, %b: f32, %c: vector<3xf32>, %i: index) {
  %0 = vector.insert %b, %a[1, %i] : f32 into vector<2x3xf32>
  %1 = vector.insert %c, %a[0] : vector<3xf32> into vector<2x3xf32>
  return
}

// -----

func.func @elements(%a: vector<1x2xi8>) {
  %0:2 = vector.to_elements %a : vector<1x2xi8>
  %1 = vector.from_elements %0#1, %0#0, %0#1 : vector<3xi8>
  return
}

// -----

func.func @strided(%a: vector<4x[2]xi8>) {
  %0 = vector.extract_strided_slice %a {offsets = [1], sizes = [3], strides = [1]} : vector<4x[2]xi8> to vector<3x[2]xi8>
  %1 = vector.insert_strided_slice %0, %a {offsets = [0, 0], strides = [1, 1]} : vector<3x[2]xi8> into vector<4x[2]xi8>
  return
}

// -----

func.func @scalable(%a: vector<[8]xi8>) {
  %0 = vector.scalable.extract %a[4] : vector<[2]xi8> from vector<[8]xi8>
  %1 = vector.scalable.insert %0, %a[6] : vector<[2]xi8> into vector<[8]xi8>
  return
}

// -----

func.func @print(%a: vector<2xi8>) {
  vector.print %a : vector<2xi8> punctuation <open>
  vector.print str "done"
  vector.print punctuation <close>
  return
}

// -----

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

// -----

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

// -----

func.func @element(%a: vector<4xf32>, %b: i8, %c: vector<f32>) {
  %0 = vector.extractelement %a[%b : i8] : vector<4xf32>
  %1 = vector.insertelement %0, %c[] : vector<f32>
  return
}

// -----

func.func @map(%a: vector<32x8xf32>, %i: index) {
  %0 = vector.extract_map %a[%i] : vector<32x8xf32> to vector<2x8xf32>
  %1 = vector.insert_map %0, %a[%i] : vector<2x8xf32> into vector<32x8xf32>
  return
}

// -----

func.func @reshape_with_two_fixed_sizes(%a: vector<5x2x3xf32>, %i: index) {
  %0 = vector.reshape %a, [%i], [%i, %i], [2, 3] : vector<5x2x3xf32> to vector<1x5x2x3xf32>
  return
}

// -----

func.func @matrix(%a: vector<6xf32>) {
  %0 = vector.flat_transpose %a {rows = 2 : i32, columns = 3 : i32} : vector<6xf32> -> vector<6xf32>
  %1 = vector.matrix_multiply %a, %0 {lhs_rows = 2 : i32, lhs_columns = 3 : i32, rhs_columns = 2 : i32} : (vector<6xf32>, vector<6xf32>) -> vector<4xf32>
  return
}

// -----

func.func @broadcast(%a: f32, %b: vector<1x3xf32>) {
  %0 = vector.broadcast %a : f32 to vector<f32>
  %1 = vector.broadcast %b : vector<1x3xf32> to vector<2x[4]x3xf32>
  return
}

// -----

func.func @shape_cast(%a: vector<2x[6]xi8>) {
  %0 = vector.shape_cast %a : vector<2x[6]xi8> to vector<[12]xi8>
  return
}

// -----

func.func @transpose(%a: vector<2x3x[4]xi8>) {
  %0 = vector.transpose %a, [2, 0, 1] : vector<2x3x[4]xi8> to vector<[4]x2x3xi8>
  return
}

// -----

func.func @bitcast(%a: vector<3x8xi4>, %b: vector<f32>) {
  %0 = vector.bitcast %a : vector<3x8xi4> to vector<3x1xf32>
  %1 = vector.bitcast %b : vector<f32> to vector<i32>
  return
}

// -----

func.func @shuffle(%a: vector<2x3xi8>, %b: vector<1x3xi8>, %c: vector<i8>) {
  %0 = vector.shuffle %a, %b [2, -1, 0] : vector<2x3xi8>, vector<1x3xi8>
  %1 = vector.shuffle %c, %c [1] : vector<i8>, vector<i8>
  return
}

// -----

func.func @interleave(%a: vector<2x[3]xi8>, %b: vector<i8>) {
  %0 = vector.interleave %a, %a : vector<2x[3]xi8> -> vector<2x[6]xi8>
  %1 = vector.interleave %b, %b : vector<i8> -> vector<2xi8>
  %2:2 = vector.deinterleave %0 : vector<2x[6]xi8> -> vector<2x[3]xi8>
  return
}
