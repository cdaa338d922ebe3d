func.func @read(%a: memref<?xf32>, %b: f32, %i: index) {
  // expected-error @below {{custom op 'vector.transfer_read' expected a custom permutation_map when rank(source) != rank(destination)}}
  %0 = vector.transfer_read %a[%i], %b : memref<?xf32>, vector<2x2xf32>
  return
}

// -----

func.func @read(%a: memref<?xf32>, %b: f32, %i: index) {
  // expected-error @below {{'vector.transfer_read' op requires 1 indices}}
  %0 = vector.transfer_read %a[%i, %i], %b : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @read(%a: memref<?xf32>, %b: f32, %i: index) {
  // expected-error @below {{'vector.transfer_read' op requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the source element type}}
  %0 = vector.transfer_read %a[%i], %b : memref<?xf32>, vector<3xi8>
  return
}

// -----

func.func @read(%a: memref<?xf32>, %b: f32, %i: index) {
  // expected-error @below {{'vector.transfer_read' op expects the in_bounds attr of same rank as permutation_map results: affine_map<(d0) -> (d0)> vs inBounds of size: 0}}
  %0 = vector.transfer_read %a[%i], %b {in_bounds = []} : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @read(%a: memref<?xf32>, %b: f32, %i: index) {
  // expected-error @below {{'vector.transfer_read' op requires a permutation_map that is a permutation (found one dim used more than once)}}
  %0 = vector.transfer_read %a[%i], %b {permutation_map = affine_map<(i) -> (i, i)>} : memref<?xf32>, vector<2x2xf32>
  return
}

// -----

func.func @write(%a: memref<?xf32>, %b: vector<2xf32>, %i: index) {
  // expected-error @below {{'vector.transfer_write' op should not have broadcast dimensions}}
  vector.transfer_write %b, %a[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<2xf32>, memref<?xf32>
  return
}

// -----

func.func @write(%a: memref<?xf32>, %b: vector<2xf32>, %i: index) {
  // expected-error @below {{custom op 'vector.transfer_write' requires vector type}}
  vector.transfer_write %b, %a[%i] : memref<?xf32>, vector<2xf32>
  return
}

// -----

func.func @load(%a: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error @below {{'vector.load' op most minor memref dim must have unit stride}}
  %0 = vector.load %a[%i] : memref<8xf32, strided<[2]>>, vector<2xf32>
  return
}

// -----

func.func @load(%a: memref<8xf32>, %i: index) {
  // expected-error @below {{custom op 'vector.load' 'vector.load' op attribute 'alignment' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive and whose value is a power of two > 0}}
  %0 = vector.load %a[%i] {alignment = 3} : memref<8xf32>, vector<2xf32>
  return
}

// -----

func.func @store(%a: memref<8xf32>, %b: vector<2xi32>, %i: index) {
  // expected-error @below {{'vector.store' op base and valueToStore element type should match}}
  vector.store %b, %a[%i] : memref<8xf32>, vector<2xi32>
  return
}

// -----

func.func @maskedload(%a: memref<?xi8>, %b: vector<4xi1>, %c: vector<2xi8>, %i: index) {
  // expected-error @below {{'vector.maskedload' op expected pass_thru of same type as result type}}
  %0 = vector.maskedload %a[%i], %b, %c : memref<?xi8>, vector<4xi1>, vector<2xi8> into vector<4xi8>
  return
}

// -----

func.func @maskedstore(%a: memref<?xi8>, %b: vector<4xi1>, %c: vector<2xi8>, %i: index) {
  // expected-error @below {{'vector.maskedstore' op expected valueToStore shape to match mask shape}}
  vector.maskedstore %a[%i], %b, %c : memref<?xi8>, vector<4xi1>, vector<2xi8>
  return
}

// -----

func.func @expandload(%a: memref<?xi8>, %b: vector<[4]xi1>, %c: vector<[4]xi8>, %i: index) {
  // expected-error @below {{'vector.expandload' op operand #2 must be fixed-length vector of 1-bit signless integer values, but got 'vector<[4]xi1>'}}
  %0 = vector.expandload %a[%i], %b, %c : memref<?xi8>, vector<[4]xi1>, vector<[4]xi8> into vector<[4]xi8>
  return
}

// -----

func.func @compressstore(%a: memref<?xi8>, %b: vector<4xi1>, %c: vector<4xi16>, %i: index) {
  // expected-error @below {{'vector.compressstore' op base and valueToStore element type should match}}
  vector.compressstore %a[%i], %b, %c : memref<?xi8>, vector<4xi1>, vector<4xi16>
  return
}

// -----

func.func @gather(%a: memref<?xi8>, %b: vector<4xi1>, %c: vector<4xi8>, %d: vector<2xi32>, %i: index) {
  // expected-error @below {{'vector.gather' op expected result dim to match indices dim}}
  %0 = vector.gather %a[%i] [%d], %b, %c : memref<?xi8>, vector<2xi32>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  return
}

// -----

func.func @scatter(%a: memref<?x?xi8>, %b: vector<4xi1>, %c: vector<4xi8>, %d: vector<4xi32>, %i: index) {
  // expected-error @below {{'vector.scatter' op requires 2 indices}}
  vector.scatter %a[%i] [%d], %b, %c : memref<?x?xi8>, vector<4xi32>, vector<4xi1>, vector<4xi8>
  return
}

// -----

func.func @type_cast(%a: memref<2x3xf32>) {
  // expected-error @below {{'vector.type_cast' op expects concatenated result and operand shapes to be equal: 'memref<vector<6xf32>>'}}
  %0 = vector.type_cast %a : memref<2x3xf32> to memref<vector<6xf32>>
  return
}
