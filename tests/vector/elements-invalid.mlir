func.func @extract(%a: vector<2x3xf32>) {
  // expected-error @below {{'vector.extract' op expected position attribute #2 to be a non-negative integer smaller than the corresponding vector dimension or poison (-1)}}
  %0 = vector.extract %a[0, 3] : f32 from vector<2x3xf32>
  return
}

// -----

func.func @extract(%a: vector<2xf32>) {
  // expected-error @below {{'vector.extract' op expected position attribute of rank no greater than vector rank}}
  %0 = vector.extract %a[0, 0] : f32 from vector<2xf32>
  return
}

// -----

func.func @extract(%a: vector<2xf32>) {
  // expected-error @below {{expected a scalar instead of a 0-d vector as the result type}}
  %0 = vector.extract %a[0] : vector<f32> from vector<2xf32>
  return
}

// -----

func.func @extract(%a: vector<2x3xf32>) {
  // expected-error @below {{'vector.extract' op inferred type(s) 'vector<3xf32>' are incompatible with return type(s) of operation 'vector<2xf32>'}}
  %0 = vector.extract %a[0] : vector<2xf32> from vector<2x3xf32>
  return
}

// -----

func.func @insert(%a: vector<2x3xf32>, %b: f32) {
  // expected-error @below {{'vector.insert' op expected position attribute rank to match the dest vector rank}}
  %0 = vector.insert %b, %a[0] : f32 into vector<2x3xf32>
  return
}

// -----

func.func @insert(%a: vector<2x3xf32>, %b: f32) {
  // expected-error @below {{'vector.insert' op expected position attribute #1 to be a non-negative integer smaller than the corresponding dest vector dimension}}
  %0 = vector.insert %b, %a[-2, 0] : f32 into vector<2x3xf32>
  return
}

// -----

func.func @to_elements(%a: vector<2xf32>) {
  // expected-error @below {{'vector.to_elements' op failed to verify that shaped type 'source' matches 'elements' element count and types}}
  %0:3 = "vector.to_elements"(%a) : (vector<2xf32>) -> (f32, f32, f32)
  return
}

// -----

func.func @from_elements(%a: f32) {
  // expected-error @below {{custom op 'vector.from_elements' number of operands and types do not match: got 1 operands and 2 types}}
  %0 = vector.from_elements %a : vector<2xf32>
  return
}

// -----

func.func @from_elements(%a: f32) {
  // expected-error @below {{custom op 'vector.from_elements' 'dest' must be fixed-length vector of any type values, but got 'vector<[1]xf32>'}}
  %0 = vector.from_elements %a : vector<[1]xf32>
  return
}

// -----

func.func @strided(%a: vector<4xi8>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected sum(offsets, sizes) dimension 0 to be confined to [1, 5)}}
  %0 = vector.extract_strided_slice %a {offsets = [3], sizes = [2], strides = [1]} : vector<4xi8> to vector<2xi8>
  return
}

// -----

func.func @strided(%a: vector<4xi8>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected strides to be confined to [1, 2)}}
  %0 = vector.extract_strided_slice %a {offsets = [0], sizes = [2], strides = [2]} : vector<4xi8> to vector<2xi8>
  return
}

// -----

func.func @strided(%a: vector<[4]xi8>) {
  // expected-error @below {{'vector.extract_strided_slice' op expected size at idx=0 to match the corresponding base size from the input vector (2 vs 4)}}
  %0 = vector.extract_strided_slice %a {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xi8> to vector<[2]xi8>
  return
}

// -----

func.func @strided(%a: vector<4x4xi8>, %b: vector<2xi8>) {
  // expected-error @below {{'vector.insert_strided_slice' op expected sum(offsets, source vector shape) dimension 1 to be confined to [1, 5)}}
  %0 = vector.insert_strided_slice %b, %a {offsets = [0, 3], strides = [1]} : vector<2xi8> into vector<4x4xi8>
  return
}

// -----

func.func @strided(%a: vector<4x4xi8>, %b: vector<[2]xi8>) {
  // expected-error @below {{'vector.insert_strided_slice' op mismatching scalable flags (at source vector idx=0)}}
  %0 = vector.insert_strided_slice %b, %a {offsets = [0, 0], strides = [1]} : vector<[2]xi8> into vector<4x4xi8>
  return
}

// -----

func.func @scalable(%a: vector<[8]xi8>) {
  // expected-error @below {{'vector.scalable.extract' op failed to verify that position is a multiple of the result length.}}
  %0 = vector.scalable.extract %a[3] : vector<2xi8> from vector<[8]xi8>
  return
}

// -----

func.func @scalable(%a: vector<8xi8>, %b: vector<2xi8>) {
  // expected-error @below {{'vector.scalable.insert' op operand #1 must be  of ranks 1, but got 'vector<8xi8>'}}
  %0 = vector.scalable.insert %b, %a[0] : vector<2xi8> into vector<8xi8>
  return
}

// -----

func.func @print(%a: i8) {
  // expected-error @below {{'vector.print' op failed to verify that `source` or `punctuation` are not set when printing strings}}
  vector.print %a : i8 str "both"
  return
}

// -----

func.func @print(%a: tensor<2xi8>) {
  // expected-error @below {{'vector.print' op operand #0 must be , but got 'tensor<2xi8>'}}
  vector.print %a : tensor<2xi8>
  return
}
