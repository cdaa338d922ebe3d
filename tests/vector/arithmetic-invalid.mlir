func.func @contract(%a: vector<3xf32>, %b: f32) {
  // expected-error @below {{custom op 'vector.contract' unexpected iterator_type (serial)}}
  %0 = vector.contract {indexing_maps = [], iterator_types = ["serial"]} %a, %a, %b : vector<3xf32>, vector<3xf32> into f32
  return
}

// -----

func.func @contract(%a: vector<3xf32>, %b: f32) {
  // expected-error @below {{'vector.contract' op expected an indexing map for each vector operand}}
  %0 = vector.contract {indexing_maps = [], iterator_types = []} %a, %a, %b : vector<3xf32>, vector<3xf32> into f32
  return
}

// -----

func.func @contract(%a: vector<3xf32>, %b: f32) {
  // expected-error @below {{'vector.contract' op expected indexing map 1 to be a projected permutation of its inputs}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k + 1)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %a, %b : vector<3xf32>, vector<3xf32> into f32
  return
}

// -----

func.func @contract(%a: vector<3xf32>, %b: f32) {
  // expected-error @below {{'vector.contract' op expected at least one contracting dimension pair}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["parallel"]} %a, %a, %b : vector<3xf32>, vector<3xf32> into f32
  return
}

// -----

func.func @contract(%a: vector<3xf32>, %b: vector<4xf32>, %c: f32) {
  // expected-error @below {{'vector.contract' op invalid contracting dimension map}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c : vector<3xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @contract(%a: vector<2x3xf32>, %b: vector<3xf32>) {
  // expected-error @below {{'vector.contract' op invalid accumulator/result vector shape, expected: 'vector<2xf32>'}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %a, %b, %b : vector<2x3xf32>, vector<3xf32> into vector<3xf32>
  return
}

// -----

func.func @outerproduct(%a: vector<2x2xf32>, %b: vector<2xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected 1-d vector for operand #1}}
  %0 = vector.outerproduct %a, %b : vector<2x2xf32>, vector<2xf32>
  return
}

// -----

func.func @outerproduct(%a: vector<[2]xf32>, %b: vector<2xf32>) {
  // expected-error @below {{'vector.outerproduct' op expected either both or only #2 operand dim to be scalable}}
  %0 = vector.outerproduct %a, %b : vector<[2]xf32>, vector<2xf32>
  return
}

// -----

func.func @outerproduct(%a: vector<2xf32>) {
  // expected-error @below {{custom op 'vector.outerproduct' expected at least 2 operands}}
  %0 = vector.outerproduct %a : vector<2xf32>, vector<2xf32>
  return
}

// -----

func.func @outerproduct(%a: vector<2xf32>) {
  // expected-error @below {{'vector.outerproduct' op unsupported outerproduct type}}
  %0 = vector.outerproduct %a, %a {kind = #vector.kind<and>} : vector<2xf32>, vector<2xf32>
  return
}

// -----

func.func @fma(%a: vector<2xi32>) {
  // expected-error @below {{'vector.fma' op operand #0 must be vector of floating-point values, but got 'vector<2xi32>'}}
  %0 = vector.fma %a, %a, %a : vector<2xi32>
  return
}

// -----

func.func @reduction(%a: vector<2x2xf32>) {
  // expected-error @below {{'vector.reduction' op unsupported reduction rank: 2}}
  %0 = vector.reduction <add>, %a : vector<2x2xf32> into f32
  return
}

// -----

func.func @reduction(%a: vector<2xi32>) {
  // expected-error @below {{'vector.reduction' op unsupported reduction type ''i32'' for kind 'minimumf'}}
  %0 = vector.reduction <minimumf>, %a : vector<2xi32> into i32
  return
}

// -----

func.func @reduction(%a: vector<2xi32>) {
  // expected-error @below {{'vector.reduction' op failed to verify that source operand and result have same element type}}
  %0 = vector.reduction <add>, %a : vector<2xi32> into i64
  return
}

// -----

func.func @reduction(%a: vector<2xi32>) {
  // expected-error @below {{custom op 'vector.reduction' expected ::mlir::vector::CombiningKind to be one of: add, mul, minui, minsi, minnumf, maxui, maxsi, maxnumf, and, or, xor, maximumf, minimumf}}
  %0 = vector.reduction <sum>, %a : vector<2xi32> into i32
  return
}

// -----

func.func @multi_reduction(%a: vector<2x3xf32>, %b: vector<2xf32>) {
  // expected-error @below {{'vector.multi_reduction' op destination type 'vector<2xf32>' is incompatible with source type 'vector<2x3xf32>'}}
  %0 = vector.multi_reduction <add>, %a, %b [0] : vector<2x3xf32> to vector<2xf32>
  return
}

// -----

func.func @scan(%a: vector<2x3xf32>, %b: vector<2xf32>) {
  // expected-error @below {{'vector.scan' op reduction dimension 2 has to be less than 2}}
  %0:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 2} : vector<2x3xf32>, vector<2xf32>
  return
}

// -----

func.func @scan(%a: vector<2x3xf32>, %b: vector<2xf32>) {
  // expected-error @below {{'vector.scan' op incompatible input/initial value shapes}}
  %0:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 0} : vector<2x3xf32>, vector<2xf32>
  return
}

// -----

func.func @step() {
  // expected-error @below {{'vector.step' op result #0 must be vector of index values of ranks 1, but got 'vector<2x2xindex>'}}
  %0 = vector.step : vector<2x2xindex>
  return
}

// -----

func.func @vscale() {
  // expected-error @below {{'vector.vscale' op result #0 must be index, but got 'i32'}}
  %0 = "vector.vscale"() : () -> i32
  return
}
