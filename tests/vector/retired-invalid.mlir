func.func @extractelement(%a: vector<4xf32>) {
  // expected-error @below {{'vector.extractelement' op expected position for 1-D vector}}
  %0 = vector.extractelement %a[] : vector<4xf32>
  return
}

// -----

func.func @extractelement(%a: vector<2x2xf32>, %i: index) {
  // expected-error @below {{'vector.extractelement' op unexpected >1 vector rank}}
  %0 = vector.extractelement %a[%i : index] : vector<2x2xf32>
  return
}

// -----

func.func @insertelement(%a: vector<f32>, %b: f32, %i: index) {
  // expected-error @below {{'vector.insertelement' op expected position to be empty with 0-D vector}}
  %0 = vector.insertelement %b, %a[%i : index] : vector<f32>
  return
}

// -----

func.func @extract_map(%a: vector<32xf32>, %i: index) {
  // expected-error @below {{'vector.extract_map' op source vector dimensions must be a multiple of destination vector dimensions}}
  %0 = vector.extract_map %a[%i] : vector<32xf32> to vector<5xf32>
  return
}

// -----

func.func @insert_map(%a: vector<32xf32>, %b: vector<2xf32>) {
  // expected-error @below {{'vector.insert_map' op expected number of ids must match the number of dimensions distributed}}
  %0 = vector.insert_map %b, %a[] : vector<2xf32> into vector<32xf32>
  return
}

// -----

func.func @reshape(%a: vector<5x2x3xf32>, %i: index) {
  // expected-error @below {{fixed vector size must match input vector for dim 0}}
  %0 = vector.reshape %a, [%i], [%i], [3, 2] : vector<5x2x3xf32> to vector<5x2x3xf32>
  return
}

// -----

func.func @reshape(%a: vector<5x2xf32>, %i: index) {
  // expected-error @below {{invalid input shape for vector type 'vector<5x2xf32>'}}
  %0 = vector.reshape %a, [%i, %i], [%i], [2] : vector<5x2xf32> to vector<5x2xf32>
  return
}

// -----

func.func @reshape(%a: vector<5x2xf32>) {
  %x = arith.constant 9 : index
  %y = arith.constant 10 : index
  // expected-error @below {{product of input and output shape sizes must match}}
  %0 = vector.reshape %a, [%x], [%y], [2] : vector<5x2xf32> to vector<5x2xf32>
  return
}

// -----

func.func @matrix_multiply(%a: vector<4xf32>) {
  // expected-error @below {{'vector.matrix_multiply' op failed to verify that lhs operand and result have same element type}}
  %0 = vector.matrix_multiply %a, %a {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xi32>
  return
}

// -----

func.func @flat_transpose(%a: vector<2x2xf32>) {
  // expected-error @below {{'vector.flat_transpose' op operand #0 must be vector of signless integer or signed integer or index or floating-point values of ranks 1, but got 'vector<2x2xf32>'}}
  %0 = vector.flat_transpose %a {rows = 2 : i32, columns = 2 : i32} : vector<2x2xf32> -> vector<2x2xf32>
  return
}
