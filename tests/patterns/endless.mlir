// RUN: --load endless.ops --apply-patterns

// expected-error @+2 {{the patterns do not converge}}
// expected-note @+1 {{--trace-patterns}}
module {
  func.func @f(%a: f32) -> f32 {
    %0 = toy.neg %a : f32
    return %0 : f32
  }
}
