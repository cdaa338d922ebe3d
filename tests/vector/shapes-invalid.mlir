func.func @broadcast(%a: vector<2x3xf32>) {
  // expected-error @below {{'vector.broadcast' op source rank higher than destination rank}}
  %0 = vector.broadcast %a : vector<2x3xf32> to vector<3xf32>
  return
}

// -----

func.func @broadcast(%a: vector<[1]xf32>) {
  // expected-error @below {{'vector.broadcast' op dimension mismatch ([1] vs. [4])}}
  %0 = vector.broadcast %a : vector<[1]xf32> to vector<[4]xf32>
  return
}

// -----

func.func @shape_cast(%a: vector<2x3xi8>) {
  // expected-error @below {{'vector.shape_cast' op has different number of elements at source (6) and result (5)}}
  %0 = vector.shape_cast %a : vector<2x3xi8> to vector<5xi8>
  return
}

// -----

func.func @shape_cast(%a: vector<[6]xi8>) {
  // expected-error @below {{'vector.shape_cast' op has different number of scalable dims at source (1) and result (0)}}
  %0 = vector.shape_cast %a : vector<[6]xi8> to vector<6xi8>
  return
}

// -----

func.func @transpose(%a: vector<2x2xi8>) {
  // expected-error @below {{'vector.transpose' op duplicate position index: 1}}
  %0 = vector.transpose %a, [1, 1] : vector<2x2xi8> to vector<2x2xi8>
  return
}

// -----

func.func @transpose(%a: vector<2x3xi8>) {
  // expected-error @below {{'vector.transpose' op dimension size mismatch at: 1}}
  %0 = vector.transpose %a, [1, 0] : vector<2x3xi8> to vector<2x3xi8>
  return
}

// -----

func.func @bitcast(%a: vector<3xi8>) {
  // expected-error @below {{'vector.bitcast' op source/result bitwidth of the minor 1-D vectors must be equal}}
  %0 = vector.bitcast %a : vector<3xi8> to vector<1xi16>
  return
}

// -----

func.func @bitcast(%a: vector<2x2xi8>) {
  // expected-error @below {{'vector.bitcast' op dimension size mismatch at: 0}}
  %0 = vector.bitcast %a : vector<2x2xi8> to vector<1x2xi16>
  return
}

// -----

func.func @shuffle(%a: vector<2xi8>) {
  // expected-error @below {{'vector.shuffle' op mask index #1 out of range}}
  %0 = vector.shuffle %a, %a [4] : vector<2xi8>, vector<2xi8>
  return
}

// -----

func.func @shuffle(%a: vector<2x2xi8>, %b: vector<2x3xi8>) {
  // expected-error @below {{'vector.shuffle' op dimension mismatch}}
  %0 = vector.shuffle %a, %b [0] : vector<2x2xi8>, vector<2x3xi8>
  return
}

// -----

func.func @interleave(%a: vector<2xi8>) {
  // expected-error @below {{'vector.interleave' op failed to verify that type of 'result' is double the width of the inputs}}
  %0 = vector.interleave %a, %a : vector<2xi8> -> vector<3xi8>
  return
}

// -----

func.func @deinterleave(%a: vector<3xi8>) {
  // expected-error @below {{'vector.deinterleave' op failed to verify that the trailing dimension of the source vector has an even number of elements}}
  %0:2 = vector.deinterleave %a : vector<3xi8> -> vector<1xi8>
  return
}
