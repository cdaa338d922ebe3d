// CHECK fibonacci: 10 -> 55
// CHECK fibonacci: -1 -> 0
func.func @fibonacci(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r:2 = scf.for %i = %zero to %n step %one iter_args(%a = %zero, %b = %one) -> (i32, i32) : i32 {
    %sum = func.call @add(%a, %b) : (i32, i32) -> i32
    scf.yield %b, %sum : i32, i32
  }
  return %r#0 : i32
}

func.func private @add(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}

// CHECK gcd: 84, 36 -> 12
func.func @gcd(%x: i64, %y: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %r:2 = scf.while (%a = %x, %b = %y) : (i64, i64) -> (i64, i64) {
    %more = arith.cmpi ne, %b, %zero : i64
    scf.condition(%more) %a, %b : i64, i64
  } do {
  ^bb0(%a: i64, %b: i64):
    %rest = arith.remui %a, %b : i64
    scf.yield %b, %rest : i64, i64
  }
  return %r#0 : i64
}

// CHECK choose: 1, 2 -> 1.5
// CHECK choose: 1, 7 -> 2.5
// CHECK choose: 0, 2 -> -1.5
func.func @choose(%flag: i1, %case: index) -> f32 {
  %small = arith.constant 1.5 : f32
  %picked = scf.index_switch %case -> f32
  case 2 {
    scf.yield %small : f32
  }
  default {
    %large = arith.constant 2.5 : f32
    scf.yield %large : f32
  }
  %r = scf.if %flag -> f32 {
    scf.yield %picked : f32
  } else {
    %negated = arith.negf %picked : f32
    scf.yield %negated : f32
  }
  return %r : f32
}
