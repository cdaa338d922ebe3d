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
