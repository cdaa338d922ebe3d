// RUN: --canonicalize

func.func @known_sizes() -> (vector<3x4xi1>, vector<[4]xi1>) {
  %two = arith.constant 2 : index
  %nine = arith.constant 9 : index
  %0 = vector.create_mask %two, %nine : vector<3x4xi1>
  %1 = vector.create_mask %nine : vector<[4]xi1>
  return %0, %1 : vector<3x4xi1>, vector<[4]xi1>
}

// -----

func.func @whole_scalable() -> vector<[4]xi1> {
  %four = arith.constant 4 : index
  %s = vector.vscale
  %n = arith.muli %s, %four : index
  %0 = vector.create_mask %n : vector<[4]xi1>
  return %0 : vector<[4]xi1>
}

// -----

func.func @rows(%i: index) -> (vector<4xi1>, vector<4xi1>) {
  %two = arith.constant 2 : index
  %m = vector.create_mask %two, %i : vector<3x4xi1>
  %0 = vector.extract %m[1] : vector<4xi1> from vector<3x4xi1>
  %1 = vector.extract %m[2] : vector<4xi1> from vector<3x4xi1>
  return %0, %1 : vector<4xi1>, vector<4xi1>
}

// -----

func.func @all_set(%a: vector<4xf32>) -> f32 {
  %m = vector.constant_mask [4] : vector<4xi1>
  %0 = vector.mask %m { vector.reduction <add>, %a : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %0 : f32
}

// -----

func.func @no_op(%a: vector<4xi1>, %b: vector<4xf32>, %c: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.mask %a, %c { vector.yield %b : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %0 : vector<4xf32>
}

// -----

func.func @masked_op_is_left(%a: vector<1xi1>, %b: vector<1xf32>, %c: f32) -> f32 {
  %0 = vector.mask %a { vector.reduction <add>, %b, %c : vector<1xf32> into f32 } : vector<1xi1> -> f32
  return %0 : f32
}
