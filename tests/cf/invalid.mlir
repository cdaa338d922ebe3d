func.func @assert_of_an_integer(%a: i32) {
  // expected-error @below {{operand #0 must be 1-bit signless integer, but got 'i32'}}
  "cf.assert"(%a) <{msg = "no"}> : (i32) -> ()
  return
}

// -----

func.func @br_with_too_few() {
  // expected-error @below {{branch has 0 operands for successor #0, but target block has 1}}
  cf.br ^next
^next(%x: i32):
  return
}

// -----

func.func @br_with_another_type(%f: f32) {
  // expected-error @below {{type mismatch for bb argument #0 of successor #0}}
  cf.br ^next(%f : f32)
^next(%x: i32):
  return
}

// -----

func.func @cond_br_with_one_successor(%c: i1) {
  // expected-error @below {{requires 2 successors but found 1}}
  "cf.cond_br"(%c)[^next] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
^next:
  return
}

// -----

func.func @cond_br_with_three_weights(%c: i1) {
  // expected-error @below {{expects number of branch weights to match number of successors: 3 vs 2}}
  cf.cond_br %c weights([1, 2, 3]), ^next, ^next
^next:
  return
}

// -----

func.func @cond_br_with_no_weight(%c: i1) {
  // expected-error @below {{branch weights cannot all be zero}}
  cf.cond_br %c weights([0, 0]), ^next, ^next
^next:
  return
}

// -----

func.func @switch_on_a_float(%f: f32) {
  // expected-error @below {{invalid kind of type specified: expected builtin.integer, but found 'f32'}}
  cf.switch %f : f32, [default: ^next]
^next:
  return
}

// -----

func.func @switch_with_no_default(%a: i32) {
  // expected-error @below {{expected 'default'}}
  cf.switch %a : i32, [1: ^next]
^next:
  return
}

// -----

func.func @switch_with_a_wrong_case_operand(%a: i32, %f: f32) {
  // expected-error @below {{type mismatch for bb argument #0 of successor #1}}
  cf.switch %a : i32, [default: ^next(%a : i32), 1: ^next(%f : f32)]
^next(%x: i32):
  return
}

// -----

func.func @switch_with_other_values(%a: i32) {
  // expected-error @below {{'flag' type ('i32') should match case value type ('i8')}}
  "cf.switch"(%a)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @switch_with_a_spare_value(%a: i32) {
  // expected-error @below {{number of case values (1) should match number of case destinations (0)}}
  "cf.switch"(%a)[^next] <{case_operand_segments = array<i32>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}
