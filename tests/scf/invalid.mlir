func.func @yield_in_a_function() {
  // expected-error @below {{expects parent op to be one of 'scf.execute_region, scf.for, scf.if, scf.index_switch, scf.while'}}
  scf.yield
  return
}

// -----

func.func @condition_in_a_function(%c: i1) {
  // expected-error @below {{expects parent op 'scf.while'}}
  scf.condition(%c)
  return
}

// -----

func.func @execute_region_with_no_block() {
  // expected-error @below {{region needs to have at least one block}}
  scf.execute_region {}
  return
}

// -----

func.func @execute_region_yields_another_type(%f: f32) {
  // expected-error @below {{along control flow edge from Operation scf.yield to parent: successor operand type #0 'f32' should match successor input type #0 'i32'}}
  %0 = scf.execute_region -> i32 {
    // expected-note @below {{region branch point}}
    scf.yield %f : f32
  }
  return
}

// -----

func.func @if_with_a_result_and_no_else(%c: i1, %a: i32) {
  // expected-error @below {{must have an else block if defining values}}
  %0 = scf.if %c -> i32 {
    scf.yield %a : i32
  }
  return
}

// -----

func.func @if_yields_too_much(%c: i1, %a: i32) {
  // expected-error @below {{along control flow edge from Operation scf.yield to parent: region branch point has 1 operands, but region successor needs 0 inputs}}
  scf.if %c {
    // expected-note @below {{region branch point}}
    scf.yield %a : i32
  }
  return
}

// -----

func.func @index_switch_repeats_a_case(%i: index) {
  // expected-error @below {{has duplicate case value: 1}}
  scf.index_switch %i case 1 { scf.yield } case 1 { scf.yield } default {}
  return
}

// -----

func.func @index_switch_yields_another_type(%i: index, %f: f32) {
  // expected-error @below {{expected result #0 of each region to be 'i32'}}
  %0 = scf.index_switch %i -> i32
  default {
    // expected-note @below {{default region returns 'f32' here}}
    scf.yield %f : f32
  }
  return
}

// -----

func.func @for_with_a_spare_type(%i: index, %a: i32) {
  // expected-error @below {{mismatch in number of loop-carried values and defined values}}
  %0:2 = scf.for %k = %i to %i step %i iter_args(%x = %a) -> (i32, i32) {}
  return
}

// -----

func.func @for_over_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless integer or index, but got 'f32'}}
  scf.for %k = %f to %f step %f : f32 {}
  return
}

// -----

func.func @for_yields_another_type(%i: index, %a: i32, %f: f32) {
  // expected-error @below {{0-th region iter_arg and 0-th yielded value have different type: 'i32' != 'f32'}}
  %0 = scf.for %k = %i to %i step %i iter_args(%x = %a) -> i32 {
    scf.yield %f : f32
  }
  return
}

// -----

func.func @for_yields_nothing(%i: index, %a: i32) {
  // expected-note @below {{region branch point}}
  // expected-error @below {{along control flow edge from Operation scf.yield to Region #0: region branch point has 0 operands, but region successor needs 1 inputs}}
  %0 = scf.for %k = %i to %i step %i iter_args(%x = %a) -> i32 {}
  return
}

// -----

func.func @for_with_no_induction_variable(%i: index) {
  // expected-error @below {{expected induction variable to be same type as bounds and step}}
  "scf.for"(%i, %i, %i) ({ scf.yield }) : (index, index, index) -> ()
  return
}

// -----

func.func @while_with_too_few_types(%a: i32) {
  // expected-error @below {{expected as many input types as operands (expected 1 got 0)}}
  scf.while (%x = %a) : () -> () {} do {}
  return
}

// -----

func.func @while_with_no_condition() {
  // expected-error @below {{expects the 'before' region to terminate with 'scf.condition'}}
  scf.while : () -> () {
    // expected-note @below {{terminator here}}
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @while_hands_over_too_much(%c: i1, %a: i32) {
  // expected-error @below {{along control flow edge from Operation scf.condition to parent: region branch point has 1 operands, but region successor needs 0 inputs}}
  scf.while : () -> () {
    // expected-note @below {{region branch point}}
    scf.condition(%c) %a : i32
  } do {
    scf.yield
  }
  return
}

// -----

func.func @parallel_with_a_missing_bound(%i: index) {
  // expected-error @below {{expected 2 operands}}
  scf.parallel (%x, %y) = (%i, %i) to (%i) step (%i, %i) {}
  return
}

// -----

func.func @parallel_that_stands_still(%i: index) {
  %zero = arith.constant 0 : index
  // expected-error @below {{constant step operand must be positive}}
  scf.parallel (%k) = (%i) to (%i) step (%zero) {}
  return
}

// -----

func.func @parallel_with_no_reduction(%i: index, %a: i32) {
  // expected-error @below {{expects number of results: 1 to be the same as number of reductions: 0}}
  %0 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%a) -> i32 {}
  return
}

// -----

func.func @reduce_with_one_argument(%i: index, %a: i32) {
  %0 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%a) -> i32 {
    // expected-error @below {{expected two block arguments with type 'i32' in the 0-th reduction region}}
    scf.reduce(%a : i32) {
    ^bb0(%x: i32):
      scf.reduce.return %x : i32
    }
  }
  return
}

// -----

func.func @reduce_returns_another_type(%i: index, %a: i32, %f: f32) {
  %0 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%a) -> i32 {
    scf.reduce(%a : i32) {
    ^bb0(%x: i32, %y: i32):
      // expected-error @below {{must have type 'i32' (the type of the reduction inputs)}}
      scf.reduce.return %f : f32
    }
  }
  return
}

// -----

func.func @forall_with_a_missing_bound() {
  // expected-error @below {{expected 2 upper bound values, got 1}}
  scf.forall (%x, %y) in (4) {}
  return
}

// -----

func.func @forall_mapped_to_a_number() {
  // expected-error @below {{attribute 'mapping' failed to satisfy constraint: Device Mapping array attribute}}
  scf.forall (%x) in (4) {} {mapping = [1]}
  return
}

// -----

func.func @in_parallel_with_arithmetic() {
  scf.forall (%x) in (4) {
    // expected-error @below {{expected only ParallelCombiningOpInterface ops}}
    scf.forall.in_parallel {
      %0 = arith.addi %x, %x : index
    }
  }
  return
}
