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
