func.func @addi_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.addi %f, %f : f32
  return
}

// -----

func.func @subi_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.subi %f, %f : f32
  return
}

// -----

func.func @muli_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.muli %f, %f : f32
  return
}

// -----

func.func @divui_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.divui %f, %f : f32
  return
}

// -----

func.func @divsi_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.divsi %f, %f : f32
  return
}

// -----

func.func @ceildivui_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.ceildivui %f, %f : f32
  return
}

// -----

func.func @ceildivsi_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.ceildivsi %f, %f : f32
  return
}

// -----

func.func @floordivsi_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.floordivsi %f, %f : f32
  return
}

// -----

func.func @remui_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.remui %f, %f : f32
  return
}

// -----

func.func @remsi_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.remsi %f, %f : f32
  return
}

// -----

func.func @maxsi_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.maxsi %f, %f : f32
  return
}

// -----

func.func @maxui_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.maxui %f, %f : f32
  return
}

// -----

func.func @minsi_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.minsi %f, %f : f32
  return
}

// -----

func.func @minui_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.minui %f, %f : f32
  return
}

// -----

func.func @andi_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.andi %f, %f : f32
  return
}

// -----

func.func @ori_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.ori %f, %f : f32
  return
}

// -----

func.func @xori_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.xori %f, %f : f32
  return
}

// -----

func.func @shli_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.shli %f, %f : f32
  return
}

// -----

func.func @shrui_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.shrui %f, %f : f32
  return
}

// -----

func.func @shrsi_of_floats(%f: f32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'f32'}}
  %0 = arith.shrsi %f, %f : f32
  return
}

// -----

func.func @addf_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be floating-point-like, but got 'i32'}}
  %0 = arith.addf %a, %a : i32
  return
}

// -----

func.func @subf_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be floating-point-like, but got 'i32'}}
  %0 = arith.subf %a, %a : i32
  return
}

// -----

func.func @mulf_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be floating-point-like, but got 'i32'}}
  %0 = arith.mulf %a, %a : i32
  return
}

// -----

func.func @divf_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be floating-point-like, but got 'i32'}}
  %0 = arith.divf %a, %a : i32
  return
}

// -----

func.func @remf_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be floating-point-like, but got 'i32'}}
  %0 = arith.remf %a, %a : i32
  return
}

// -----

func.func @maximumf_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be floating-point-like, but got 'i32'}}
  %0 = arith.maximumf %a, %a : i32
  return
}

// -----

func.func @minimumf_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be floating-point-like, but got 'i32'}}
  %0 = arith.minimumf %a, %a : i32
  return
}

// -----

func.func @maxnumf_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be floating-point-like, but got 'i32'}}
  %0 = arith.maxnumf %a, %a : i32
  return
}

// -----

func.func @minnumf_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be floating-point-like, but got 'i32'}}
  %0 = arith.minnumf %a, %a : i32
  return
}

// -----

func.func @negf_of_an_index(%i: index) {
  // expected-error @below {{operand #0 must be floating-point-like, but got 'index'}}
  %0 = arith.negf %i : index
  return
}

// -----

func.func @addi_of_unsigned(%u: ui32) {
  // expected-error @below {{operand #0 must be signless-integer-like, but got 'ui32'}}
  %0 = arith.addi %u, %u : ui32
  return
}

// -----

func.func @addi_of_two_types(%a: i32, %l: i64) {
  // expected-error @below {{requires the same type for all operands and results}}
  %0 = "arith.addi"(%a, %l) : (i32, i64) -> i32
  return
}

// -----

func.func @unknown_flag(%a: i32) {
  // expected-error @below {{expected ::mlir::arith::IntegerOverflowFlags to be one of: none, nsw, nuw}}
  %0 = arith.addi %a, %a overflow<wrap> : i32
  return
}

// -----

func.func @addui_extended_with_one_flag(%v: vector<4xi32>) {
  // expected-error @below {{if an operand is non-scalar, then all results must be non-scalar}}
  %0:2 = arith.addui_extended %v, %v : vector<4xi32>, i1
  return
}

// -----

func.func @mulsi_extended_with_a_wide_half(%a: i32) {
  // expected-error @below {{failed to verify that all of {lhs, rhs, low, high} have same type}}
  %0:2 = "arith.mulsi_extended"(%a, %a) : (i32, i32) -> (i32, i64)
  return
}

// -----

func.func @mului_extended_with_one_result(%a: i32) {
  // expected-error @below {{expected 2 results}}
  %0 = "arith.mului_extended"(%a, %a) : (i32, i32) -> i32
  return
}

// -----

func.func @signed_constant() {
  // expected-error @below {{integer return type must be signless}}
  %0 = arith.constant 1 : si8
  return
}

// -----

func.func @string_constant() {
  // expected-error @below {{value must be an integer, float, or elements attribute}}
  %0 = arith.constant "one" : i8
  return
}

// -----

func.func @scalable_constant() {
  // expected-error @below {{intializing scalable vectors with elements attribute is not supported unless it's a vector splat}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}

// -----

func.func @constant_of_another_type() {
  // expected-error @below {{failed to verify that all of {value, result} have same type}}
  %0 = "arith.constant"() <{value = 1 : i8}> : () -> i16
  return
}

// -----

func.func @extui_narrows(%a: i32) {
  // expected-error @below {{operand type 'i32' and result type 'i8' are cast incompatible}}
  %0 = arith.extui %a : i32 to i8
  return
}

// -----

func.func @extsi_of_an_index(%i: index) {
  // expected-error @below {{operand #0 must be signless-fixed-width-integer-like, but got 'index'}}
  %0 = arith.extsi %i : index to i128
  return
}

// -----

func.func @trunci_keeps_the_width(%a: i32) {
  // expected-error @below {{operand type 'i32' and result type 'i32' are cast incompatible}}
  %0 = arith.trunci %a : i32 to i32
  return
}

// -----

func.func @extf_keeps_the_width(%h: f16) {
  // expected-error @below {{operand type 'f16' and result type 'bf16' are cast incompatible}}
  %0 = arith.extf %h : f16 to bf16
  return
}

// -----

func.func @truncf_widens(%f: f32) {
  // expected-error @below {{operand type 'f32' and result type 'f64' are cast incompatible}}
  %0 = arith.truncf %f : f32 to f64
  return
}

// -----

func.func @scaling_extf_narrows(%f: f32) {
  // expected-error @below {{operand types 'f32', 'f32' and result type 'f16' are cast incompatible}}
  %0 = arith.scaling_extf %f, %f : f32, f32 to f16
  return
}

// -----

func.func @scaling_truncf_widens(%f: f32) {
  // expected-error @below {{operand types 'f32', 'f32' and result type 'f64' are cast incompatible}}
  %0 = arith.scaling_truncf %f, %f : f32, f32 to f64
  return
}

// -----

func.func @uitofp_changes_the_shape(%v: vector<4xi32>) {
  // expected-error @below {{requires the same shape for all operands and results}}
  %0 = arith.uitofp %v : vector<4xi32> to vector<2xf32>
  return
}

// -----

func.func @sitofp_of_a_float(%f: f32) {
  // expected-error @below {{operand #0 must be signless-fixed-width-integer-like, but got 'f32'}}
  %0 = arith.sitofp %f : f32 to f32
  return
}

// -----

func.func @fptoui_changes_the_container(%t: tensor<4xf32>) {
  // expected-error @below {{failed to verify that input and output have the same tensor dimensions}}
  %0 = arith.fptoui %t : tensor<4xf32> to vector<4xi32>
  return
}

// -----

func.func @fptosi_forgets_a_size(%t: tensor<4xf32>) {
  // expected-error @below {{failed to verify that input and output have the same tensor dimensions}}
  %0 = arith.fptosi %t : tensor<4xf32> to tensor<?xi32>
  return
}

// -----

func.func @index_cast_with_no_index(%a: i32) {
  // expected-error @below {{operand type 'i32' and result type 'i64' are cast incompatible}}
  %0 = arith.index_cast %a : i32 to i64
  return
}

// -----

func.func @index_castui_of_two_indices(%i: index) {
  // expected-error @below {{operand type 'index' and result type 'index' are cast incompatible}}
  %0 = arith.index_castui %i : index to index
  return
}

// -----

func.func @bitcast_changes_the_width(%f: f32) {
  // expected-error @below {{operand type 'f32' and result type 'i64' are cast incompatible}}
  %0 = arith.bitcast %f : f32 to i64
  return
}

// -----

func.func @cmpi_with_a_float_predicate(%a: i32) {
  // expected-error @below {{expected string or keyword containing one of the following enum values for attribute 'predicate' [eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge]}}
  %0 = arith.cmpi olt, %a, %a : i32
  return
}

// -----

func.func @cmpi_of_floats(%f: f32) {
  // expected-error @below {{'lhs' must be signless-integer-like, but got 'f32'}}
  %0 = arith.cmpi eq, %f, %f : f32
  return
}

// -----

func.func @cmpf_with_one_flag(%t: tensor<4xf32>) {
  // expected-error @below {{failed to verify that result type has i1 element type and same shape as operands}}
  %0 = "arith.cmpf"(%t, %t) <{predicate = 1}> : (tensor<4xf32>, tensor<4xf32>) -> i1
  return
}

// -----

func.func @select_with_two_operands(%c: i1, %a: i32) {
  // expected-error @below {{expected 3 operands}}
  %0 = arith.select %c, %a : i32
  return
}

// -----

func.func @select_of_scalars_by_a_vector(%a: i32, %m: vector<4xi1>) {
  // expected-error @below {{failed to verify that condition is signless i1 or has matching shape}}
  %0 = arith.select %m, %a, %a : vector<4xi1>, i32
  return
}

// -----

func.func @select_with_nothing_to_infer_from() {
  // expected-error @below {{expected 3 operands, but found 0}}
  %0 = "arith.select"() : () -> i32
  return
}
