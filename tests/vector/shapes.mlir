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
