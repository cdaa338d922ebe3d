// RUN: --allow-unregistered-dialect

func.func @a_spare_region(%f: f32) {
  // expected-error @below {{requires zero regions}}
  %0 = "arith.negf"(%f) ({}) : (f32) -> f32
  return
}

// -----

func.func @no_result(%f: f32) {
  // expected-error @below {{requires one result}}
  "arith.negf"(%f) : (f32) -> ()
  return
}

// -----

func.func @no_operand() {
  // expected-error @below {{requires a single operand}}
  %0 = "arith.negf"() : () -> f32
  return
}

// -----

func.func @too_few_operands(%i: index) {
  // expected-error @below {{expected 3 or more operands, but found 1}}
  "scf.for"(%i) ({}) : (index) -> ()
  return
}

// -----

func.func @a_missing_attribute(%a: i32) {
  // expected-error @below {{requires attribute 'predicate'}}
  %0 = "arith.cmpi"(%a, %a) : (i32, i32) -> i1
  return
}

// -----

func.func @an_attribute_out_of_range(%a: i32) {
  // expected-error @below {{attribute 'predicate' failed to satisfy constraint: allowed 64-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9}}
  %0 = "arith.cmpi"(%a, %a) {predicate = 10} : (i32, i32) -> i1
  return
}

// -----

func.func @a_property_of_another_kind(%a: i32) {
  // expected-error @below {{invalid properties {predicate = "eq"} for op arith.cmpi: Invalid attribute `predicate` in property conversion: "eq"}}
  %0 = "arith.cmpi"(%a, %a) <{predicate = "eq"}> : (i32, i32) -> i1
  return
}

// -----

func.func @properties_on_an_op_with_none(%a: i32) {
  // expected-error @below {{invalid properties {flag} for op arith.andi: this operation does not support properties}}
  %0 = "arith.andi"(%a, %a) <{flag}> : (i32, i32) -> i32
  return
}

// -----

func.func @segments_that_do_not_add_up(%c: i1) {
  // expected-error @below {{operand count (1) does not match with the total size (2) specified in attribute 'operandSegmentSizes'}}
  "cf.cond_br"(%c)[^next, ^next] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1) -> ()
^next:
  return
}

// -----

func.func @a_negative_segment(%c: i1) {
  // expected-error @below {{'operandSegmentSizes' attribute cannot have negative elements}}
  "cf.cond_br"(%c)[^next, ^next] <{operandSegmentSizes = array<i32: 1, 1, -1>}> : (i1) -> ()
^next:
  return
}

// -----

func.func @an_empty_segment_for_a_single_operand(%c: i1) {
  // expected-error @below {{operand group starting at #0 requires 1 element, but found 0}}
  "cf.cond_br"(%c)[^one, ^next] <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (i1) -> ()
^one(%x: i1):
  return
^next:
  return
}

// -----

func.func @an_empty_region(%c: i1) {
  // expected-error @below {{region #0 ('thenRegion') failed to verify constraint: region with 1 blocks}}
  "scf.if"(%c) ({}, {}) : (i1) -> ()
  return
}

// -----

func.func @two_blocks(%c: i1) {
  // expected-error @below {{expects region #0 to have 0 or 1 blocks}}
  scf.if %c {
    cf.br ^next
    ^next:
    scf.yield
  }
  return
}

// -----

func.func @another_terminator(%c: i1) {
  // expected-note @below {{in custom textual format, the absence of terminator implies 'scf.yield'}}
  // expected-error @below {{expects regions to end with 'scf.yield', found 't.end'}}
  "scf.if"(%c) ({ "t.end"() : () -> () }, {}) : (i1) -> ()
  return
}

// -----

func.func @a_result_that_is_not_the_inferred_one(%t: tensor<4xf32>) {
  // expected-error @below {{inferred type(s) 'tensor<4xf32>' are incompatible with return type(s) of operation 'tensor<?xf32>'}}
  %0 = "arith.negf"(%t) : (tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @a_branch_in_the_middle() {
  // expected-error @below {{operation with block successors must terminate its parent block}}
  "t.jump"()[^next] : () -> ()
  "t.end"() : () -> ()
^next:
  return
}

// -----

// expected-error @below {{empty block: expect at least a terminator}}
func.func @an_empty_block() {
  cf.br ^empty
^empty:
^next:
  return
}

// -----

func.func @no_terminator(%f: f32) {
  // expected-error @below {{block with no terminator, has %0 = "arith.negf"(%arg0) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32}}
  %0 = arith.negf %f : f32
}

// -----

// expected-error @below {{entry block of region may not have predecessors}}
"t.holder"() ({
^entry:
  "t.jump"()[^entry] : () -> ()
}) : () -> ()

// -----

func.func @an_op_that_its_dialect_lacks() {
  // expected-error @below {{unregistered operation 'arith.unheard_of' found in dialect ('arith') that does not allow unknown operations}}
  "arith.unheard_of"() : () -> ()
  return
}

// -----

func.func @each_function_reports(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.addi %f, %f : f32
  return
}
func.func @its_first_error(%a: i32) {
  // expected-error @below {{operand #0 must be floating-point-like, but got 'i32'}}
  %0 = arith.addf %a, %a : i32
  %1 = arith.subf %a, %a : i32
  return
}
