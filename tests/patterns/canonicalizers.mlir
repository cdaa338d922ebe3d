// RUN: --load sources.ops --canonicalize

// The dialect's canonicalizer runs, and the rules of the file that includes it do not.
func.func @f(%a: f32) -> f32 {
  %0 = toy.neg %a : f32
  %1 = toy.neg %0 : f32
  %2 = toy.copy %1 : f32
  return %2 : f32
}
