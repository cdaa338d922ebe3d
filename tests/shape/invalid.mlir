func.func @add_loses_an_error(%i: index, %z: !shape.size) {
  // expected-error @below {{if at least one of the operands can hold error values then the result must be of type `size` to propagate them}}
  %0 = shape.add %z, %i : !shape.size, index -> index
  return
}

// -----

func.func @mul_loses_an_error(%i: index, %z: !shape.size) {
  // expected-error @below {{if at least one of the operands can hold error values then the result must be of type `size` to propagate them}}
  %0 = shape.mul %z, %i : !shape.size, index -> index
  return
}

// -----

func.func @div_loses_an_error(%i: index, %z: !shape.size) {
  // expected-error @below {{if at least one of the operands can hold error values then the result must be of type `size` to propagate them}}
  %0 = shape.div %z, %i : !shape.size, index -> index
  return
}

// -----

func.func @rank_loses_an_error(%s: !shape.shape) {
  // expected-error @below {{if at least one of the operands can hold error values then the result must be of type `size` to propagate them}}
  %0 = shape.rank %s : !shape.shape -> index
  return
}

// -----

func.func @num_elements_loses_an_error(%s: !shape.shape) {
  // expected-error @below {{if at least one of the operands can hold error values then the result must be of type `size` to propagate them}}
  %0 = shape.num_elements %s : !shape.shape -> index
  return
}

// -----

func.func @shape_eq_of_an_index(%i: index) {
  // expected-error @below {{operand #0 must be variadic of shape or extent tensor, but got 'index'}}
  %0 = shape.shape_eq %i, %i : index, index
  return
}

// -----

func.func @is_broadcastable_of_an_index(%i: index) {
  // expected-error @below {{operand #0 must be variadic of shape or extent tensor, but got 'index'}}
  %0 = shape.is_broadcastable %i, %i : index, index
  return
}

// -----

func.func @cstr_eq_of_an_index(%i: index) {
  // expected-error @below {{operand #0 must be variadic of shape or extent tensor, but got 'index'}}
  %0 = shape.cstr_eq %i, %i : index, index
  return
}

// -----

func.func @get_extent_loses_an_error(%i: index, %s: !shape.shape) {
  // expected-error @below {{if at least one of the operands can hold error values then the result must be of type `size` to propagate them}}
  %0 = shape.get_extent %s, %i : !shape.shape, index -> index
  return
}

// -----

func.func @broadcast_loses_an_error(%s: !shape.shape, %e: tensor<?xindex>) {
  // expected-error @below {{if at least one of the operands can hold error values then the result must be of type `shape` to propagate them}}
  %0 = shape.broadcast %s, %e : !shape.shape, tensor<?xindex> -> tensor<?xindex>
  return
}

// -----

func.func @shape_of_loses_an_error(%p: !shape.value_shape) {
  // expected-error @below {{if at least one of the operands can hold error values then the result must be of type `shape` to propagate them}}
  %0 = shape.shape_of %p : !shape.value_shape -> tensor<?xindex>
  return
}

// -----

func.func @shape_of_with_another_rank(%t: tensor<4xf32>) {
  // expected-error @below {{inferred type(s) 'tensor<1xindex>' are incompatible with return type(s) of operation 'tensor<2xindex>'}}
  %0 = shape.shape_of %t : tensor<4xf32> -> tensor<2xindex>
  return
}

// -----

func.func @const_size_of_a_string() {
  // expected-error @below {{invalid kind of attribute specified}}
  %0 = shape.const_size "3"
  return
}

// -----

func.func @const_shape_with_another_rank() {
  // expected-error @below {{inferred type(s) 'tensor<2xindex>' are incompatible with return type(s) of operation 'tensor<3xindex>'}}
  %0 = shape.const_shape [1, 2] : tensor<3xindex>
  return
}

// -----

func.func @const_shape_of_floats() {
  // expected-error @below {{expected a list of integers}}
  %0 = shape.const_shape [1.5] : !shape.shape
  return
}

// -----

func.func @const_shape_of_billions() {
  // expected-error @below {{exceeds the limit of 65536 dimensions}}
  %0 = "shape.const_shape"() <{shape = dense<1> : tensor<2000000000xindex>}> : () -> !shape.shape
  return
}

// -----

func.func @const_witness_of_a_number() {
  // expected-error @below {{attribute 'passing' failed to satisfy constraint: bool attribute}}
  %0 = "shape.const_witness"() {passing = 2} : () -> !shape.witness
  return
}

// -----

func.func @index_to_size_of_a_size(%z: !shape.size) {
  // expected-error @below {{operand #0 must be index, but got '!shape.size'}}
  %0 = "shape.index_to_size"(%z) : (!shape.size) -> !shape.size
  return
}

// -----

func.func @size_to_index_of_a_shape(%s: !shape.shape) {
  // expected-error @below {{operand #0 must be size or index, but got '!shape.shape'}}
  %0 = shape.size_to_index %s : !shape.shape
  return
}

// -----

func.func @from_extents_of_a_shape(%s: !shape.shape) {
  // expected-error @below {{operand #0 must be variadic of size or index, but got '!shape.shape'}}
  %0 = shape.from_extents %s : !shape.shape
  return
}

// -----

func.func @from_extent_tensor_of_floats(%t: tensor<4xf32>) {
  // expected-error @below {{operand #0 must be 1D tensor of index values, but got 'tensor<4xf32>'}}
  %0 = shape.from_extent_tensor %t : tensor<4xf32>
  return
}

// -----

func.func @to_extent_tensor_of_integers(%s: !shape.shape) {
  // expected-error @below {{result #0 must be tensor of index values, but got 'tensor<2xi32>'}}
  %0 = shape.to_extent_tensor %s : !shape.shape -> tensor<2xi32>
  return
}

// -----

func.func @value_as_shape_of_floats(%t: tensor<4xf32>) {
  // expected-error @below {{operand #0 must be 1D tensor of integer or index values or , but got 'tensor<4xf32>'}}
  %0 = shape.value_as_shape %t : tensor<4xf32> -> !shape.shape
  return
}

// -----

func.func @with_shape_of_a_scalar(%f: f32, %s: !shape.shape) {
  // expected-error @below {{operand #0 must be shaped of any type values or , but got 'f32'}}
  %0 = shape.with_shape %f, %s : f32, !shape.shape
  return
}

// -----

func.func @value_of_as_a_scalar(%p: !shape.value_shape) {
  // expected-error @below {{invalid kind of type specified}}
  %0 = shape.value_of %p : f32
  return
}

// -----

func.func @dim_of_a_shape(%i: index, %s: !shape.shape) {
  // expected-error @below {{invalid kind of type specified}}
  %0 = shape.dim %s, %i : !shape.shape, index -> index
  return
}

// -----

func.func @debug_print_of_an_index(%i: index) {
  // expected-error @below {{operand #0 must be shape or size, but got 'index'}}
  %0 = "shape.debug_print"(%i) : (index) -> !shape.size
  return
}

// -----

func.func @concat_of_sizes(%z: !shape.size) {
  // expected-error @below {{operand #0 must be shape or extent tensor, but got '!shape.size'}}
  %0 = shape.concat %z, %z : !shape.size, !shape.size -> !shape.shape
  return
}

// -----

func.func @split_at_with_one_result(%i: index, %s: !shape.shape) {
  // expected-error @below {{expected 2 results}}
  %0 = "shape.split_at"(%s, %i) : (!shape.shape, index) -> !shape.shape
  return
}

// -----

func.func @max_of_sizes_as_a_shape(%z: !shape.size) {
  // expected-error @below {{inferred type(s) '!shape.size' are incompatible with return type(s) of operation '!shape.shape'}}
  %0 = shape.max %z, %z : !shape.size, !shape.size -> !shape.shape
  return
}

// -----

func.func @min_of_shapes_as_a_size(%s: !shape.shape) {
  // expected-error @below {{inferred type(s) '!shape.shape' are incompatible with return type(s) of operation '!shape.size'}}
  %0 = shape.min %s, %s : !shape.shape, !shape.shape -> !shape.size
  return
}

// -----

func.func @meet_of_a_shape_and_a_size(%s: !shape.shape, %z: !shape.size) {
  // expected-error @below {{requires all sizes or shapes}}
  %0 = shape.meet %s, %z : !shape.shape, !shape.size -> !shape.shape
  return
}

// -----

func.func @meet_of_two_ranks(%e2: tensor<2xindex>, %e3: tensor<3xindex>) {
  // expected-error @below {{unequal shape cardinality}}
  %0 = shape.meet %e2, %e3 : tensor<2xindex>, tensor<3xindex> -> tensor<?xindex>
  return
}

// -----

func.func @any_of_a_size(%z: !shape.size) {
  // expected-error @below {{operand #0 must be variadic of shape or extent tensor, but got '!shape.size'}}
  %0 = shape.any %z : !shape.size -> !shape.shape
  return
}

// -----

func.func @reduce_with_an_index_for_a_size(%s: !shape.shape) {
  // expected-error @below {{argument 1 of ReduceOp body is expected to be of SizeType if the ReduceOp operates on a ShapeType}}
  shape.reduce(%s) : !shape.shape {
    ^bb0(%dim: index, %extent: index):
    shape.yield
  }
  return
}

// -----

func.func @reduce_yields_too_much(%e: tensor<?xindex>) {
  shape.reduce(%e) : tensor<?xindex> {
    ^bb0(%dim: index, %extent: index):
    // expected-error @below {{number of operands does not match number of results of its parent}}
    shape.yield %dim : index
  }
  return
}

// -----

func.func @cstr_broadcastable_of_one(%s: !shape.shape) {
  // expected-error @below {{required at least 2 input shapes}}
  %0 = shape.cstr_broadcastable %s : !shape.shape
  return
}

// -----

func.func @cstr_require_with_no_message(%c: i1) {
  // expected-error @below {{requires attribute 'msg'}}
  %0 = "shape.cstr_require"(%c) : (i1) -> !shape.witness
  return
}

// -----

func.func @assuming_all_of_nothing() {
  // expected-error @below {{no operands specified}}
  %0 = shape.assuming_all
  return
}

// -----

func.func @assuming_yields_another_type(%f: f32, %w: !shape.witness) {
  // expected-error @below {{along control flow edge from Operation shape.assuming_yield to parent: successor operand type #0 'f32' should match successor input type #0 'i32'}}
  %0 = shape.assuming %w -> i32 {
    // expected-note @below {{region branch point}}
    shape.assuming_yield %f : f32
  }
  return
}

// -----

func.func @assuming_yield_in_a_function() {
  // expected-error @below {{expects parent op 'shape.assuming'}}
  shape.assuming_yield
  return
}

// -----

func.func @return_in_a_function() {
  // expected-error @below {{expects parent op 'shape.func'}}
  shape.return
  return
}

// -----

// expected-error @below {{symbol declaration cannot have public visibility}}
shape.func @public_declaration()

// -----

// expected-error @below {{requires attribute 'mapping'}}
"shape.function_library"() <{sym_name = "library"}> ({}) : () -> ()

// -----

// expected-error @below {{shape function library @missing not found}}
module attributes {shape.lib = @missing} {}

// -----

// expected-error @below {{only one op to shape mapping allowed, found multiple for `"arith.negf"`}}
module attributes {shape.lib = [@first, @second]} {
  shape.function_library @first { func private @f() } mapping {arith.negf = @f}
  shape.function_library @second { func private @f() } mapping {arith.negf = @f}
}
