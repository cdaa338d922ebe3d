// RUN: --cse

func.func @masked_and_unmasked_differ(%a: vector<4xi1>, %b: vector<4xf32>) -> (f32, f32, f32) {
  %0 = vector.reduction <add>, %b : vector<4xf32> into f32
  %1 = vector.mask %a { vector.reduction <add>, %b : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %2 = vector.mask %a { vector.reduction <add>, %b : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %0, %1, %2 : f32, f32, f32
}
