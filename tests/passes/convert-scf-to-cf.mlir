// RUN: --convert-scf-to-cf --allow-unregistered-dialect

func.func @for(%low: i32, %high: i32, %step: i32) -> i32 {
  %0 = scf.for unsigned %i = %low to %high step %step iter_args(%sum = %low) -> i32 : i32 {
    %1 = arith.addi %sum, %i : i32
    scf.yield %1 : i32
  }
  return %0 : i32
}

// -----

func.func @if(%c: i1, %a: i32, %b: i32) -> i32 {
  %0 = scf.if %c -> i32 {
    scf.if %c { vector.print %a : i32 }
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  return %0 : i32
}

// -----

func.func @while(%c: i1, %a: i32) -> i32 {
  %0 = scf.while (%x = %a) : (i32) -> i32 {
    scf.condition(%c) %x : i32
  } do {
  ^bb0(%y: i32):
    %1 = arith.addi %y, %y : i32
    scf.yield %1 : i32
  }
  return %0 : i32
}

// -----

// The case keeps all its 64 bits.
func.func @index_switch(%key: index, %a: i32, %b: i32) -> i32 {
  %0 = scf.index_switch %key -> i32
  case 4294967296 { scf.yield %a : i32 }
  default { scf.yield %b : i32 }
  return %0 : i32
}

// -----

func.func @execute_region(%c: i1, %a: i32, %b: i32) -> i32 {
  %0 = scf.execute_region -> i32 {
    cf.cond_br %c, ^left, ^right
  ^left:
    scf.yield %a : i32
  ^right:
    scf.yield %b : i32
  }
  return %0 : i32
}

// -----

func.func @parallel(%low: index, %high: index) -> index {
  %0 = scf.parallel (%i, %j) = (%low, %low) to (%high, %high) step (%high, %high) init (%low) -> index {
    scf.reduce(%j : index) {
    ^bb0(%a: index, %b: index):
      %1 = arith.addi %a, %b : index
      scf.reduce.return %1 : index
    }
  }
  scf.forall (%i) in (4) { vector.print %i : index }
  return %0 : index
}

// -----

func.func @shared_outputs(%t: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @+2 {{failed to legalize operation 'scf.forall' that was explicitly marked illegal}}
  // expected-note @+1 {{it has shared outputs}}
  %0 = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> { scf.forall.in_parallel {} }
  return %0 : tensor<4xf32>
}

// -----

func.func @too_few_bounds(%n: index) {
  // expected-error @+2 {{failed to legalize operation 'scf.parallel'}}
  // expected-note @+1 {{it lacks a bound for each step}}
  "scf.parallel"(%n, %n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 2, 0>}> ({
  ^bb0(%i: index, %j: index):
    scf.reduce
  }) : (index, index, index, index) -> ()
  return
}

// -----

%c = arith.constant true
// expected-error @+2 {{failed to legalize operation 'scf.if'}}
// expected-note @+1 {{the op around it allows only one block}}
scf.if %c { vector.print %c : i1 }
