// RUN: --canonicalize

func.func @square_transpose_stays(%a: vector<1x4x4xi8>) -> vector<4x4xi8> {
  %0 = vector.shape_cast %a : vector<1x4x4xi8> to vector<4x4xi8>
  %1 = vector.transpose %0, [1, 0] : vector<4x4xi8> to vector<4x4xi8>
  return %1 : vector<4x4xi8>
}

// -----

func.func @transposes_cancel(%a: vector<2x[3]xi8>) -> vector<2x[3]xi8> {
  %0 = vector.transpose %a, [1, 0] : vector<2x[3]xi8> to vector<[3]x2xi8>
  %1 = vector.transpose %0, [1, 0] : vector<[3]x2xi8> to vector<2x[3]xi8>
  return %1 : vector<2x[3]xi8>
}

// -----

func.func @dynamic_extract_of_broadcast(%a: vector<3xi8>, %i: index) -> i8 {
  %0 = vector.broadcast %a : vector<3xi8> to vector<[2]x3xi8>
  %1 = vector.extract %0[%i, 2] : i8 from vector<[2]x3xi8>
  return %1 : i8
}

// -----

func.func @dynamic_insert_is_not_looked_through(%a: vector<3xi8>, %b: i8, %i: index) -> (i8, i8) {
  %0 = vector.insert %b, %a[%i] : i8 into vector<3xi8>
  %1 = vector.extract %0[1] : i8 from vector<3xi8>
  %2 = vector.extract %0[%i] : i8 from vector<3xi8>
  return %1, %2 : i8, i8
}

// -----

func.func @poison_index(%a: vector<3xi8>) -> i8 {
  %0 = vector.extract %a[-1] : i8 from vector<3xi8>
  return %0 : i8
}

// -----

func.func @constant_index(%a: vector<3xi8>) -> (i8, i8) {
  %in = arith.constant 2 : index
  %out = arith.constant 3 : index
  %0 = vector.extract %a[%in] : i8 from vector<3xi8>
  %1 = vector.extract %a[%out] : i8 from vector<3xi8>
  return %0, %1 : i8, i8
}

// -----

func.func @huge_splat_is_not_expanded() -> (vector<2000000000xi8>, i8) {
  %z = arith.constant dense<0> : vector<2000000000xi8>
  %x = arith.constant 1 : i8
  %0 = vector.insert %x, %z[7] : i8 into vector<2000000000xi8>
  %1 = vector.extract %0[8] : i8 from vector<2000000000xi8>
  return %0, %1 : vector<2000000000xi8>, i8
}

// -----

func.func @bitcast(%a: vector<2xi16>) -> (vector<1xi32>, vector<2xi16>) {
  %k = arith.constant dense<1> : vector<4xi8>
  %0 = vector.bitcast %k : vector<4xi8> to vector<1xi32>
  %1 = vector.bitcast %a : vector<2xi16> to vector<4xi8>
  %2 = vector.bitcast %1 : vector<4xi8> to vector<2xi16>
  return %0, %2 : vector<1xi32>, vector<2xi16>
}

// -----

func.func @one_element(%a: vector<1xf32>, %b: f32, %c: vector<1x2xf32>, %d: vector<2xf32>) -> (f32, vector<2xf32>) {
  %0 = vector.reduction <mul>, %a, %b : vector<1xf32> into f32
  %1 = vector.multi_reduction <add>, %c, %d [0] : vector<1x2xf32> to vector<2xf32>
  return %0, %1 : f32, vector<2xf32>
}

// -----

func.func @contract_absorbs_sum(%a: vector<3xi32>, %b: i32) -> i32 {
  %z = arith.constant 0 : i32
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %a, %z : vector<3xi32>, vector<3xi32> into i32
  %1 = arith.muli %b, %b : i32
  %2 = arith.addi %0, %1 : i32
  return %2 : i32
}

// -----

func.func @share(%a: vector<2xf32>, %b: vector<8xf32>, %i: index) -> vector<2xf32> {
  %0 = vector.insert_map %a, %b[%i] : vector<2xf32> into vector<8xf32>
  %1 = vector.extract_map %0[%i] : vector<8xf32> to vector<2xf32>
  return %1 : vector<2xf32>
}

// -----

// MLIR's lowering takes a dynamic position only in the last place.
func.func @dynamic_position_stays_last(%a: vector<3x2xi8>, %i: index) -> i8 {
  %0 = vector.transpose %a, [1, 0] : vector<3x2xi8> to vector<2x3xi8>
  %1 = vector.extract %0[1, %i] : i8 from vector<2x3xi8>
  return %1 : i8
}
