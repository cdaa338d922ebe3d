func.func @alloc_lacks_a_size() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %m = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @alloc_lacks_a_symbol() {
  // expected-error @below {{symbol operand count does not equal memref symbol count: expected 2, got 0}}
  %m = memref.alloc() : memref<4xf32, strided<[?], offset: ?>>
  return
}

// -----

func.func @alloc_badly_aligned() {
  // expected-error @below {{'memref.alloc' op attribute 'alignment' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive and whose value is a power of two > 0}}
  %m = memref.alloc() {alignment = 3} : memref<4xf32>
  return
}

// -----

// expected-error @below {{requires an ancestor op with AutomaticAllocationScope trait}}
%m = memref.alloca() : memref<4xf32>

// -----

func.func @alloca_has_a_spare_size(%n: index) {
  // expected-error @below {{incorrect number of dynamic sizes, has 1, expected 0}}
  %m = memref.alloca(%n) : memref<4xf32>
  return
}

// -----

func.func @realloc_of_a_strided_view(%m: memref<4xf32, strided<[2]>>) {
  // expected-error @below {{unsupported layout for source memref type 'memref<4xf32, strided<[2]>>'}}
  %r = memref.realloc %m : memref<4xf32, strided<[2]>> to memref<8xf32>
  return
}

// -----

func.func @realloc_to_another_space(%m: memref<4xf32>) {
  // expected-error @below {{different memory spaces specified for source memref type 'memref<4xf32>' and result memref type 'memref<8xf32, 1>'}}
  %r = memref.realloc %m : memref<4xf32> to memref<8xf32, 1>
  return
}

// -----

func.func @realloc_to_other_elements(%m: memref<4xf32>) {
  // expected-error @below {{different element types specified for source memref type 'memref<4xf32>' and result memref type 'memref<8xi32>'}}
  %r = memref.realloc %m : memref<4xf32> to memref<8xi32>
  return
}

// -----

func.func @realloc_lacks_its_size(%m: memref<4xf32>) {
  // expected-error @below {{missing dimension operand for result type 'memref<?xf32>'}}
  %r = memref.realloc %m : memref<4xf32> to memref<?xf32>
  return
}

// -----

func.func @realloc_has_a_spare_size(%m: memref<4xf32>, %n: index) {
  // expected-error @below {{unnecessary dimension operand for result type 'memref<8xf32>'}}
  %r = memref.realloc %m(%n) : memref<4xf32> to memref<8xf32>
  return
}

// -----

func.func @dealloc_of_a_tensor(%t: tensor<4xf32>) {
  // expected-error @below {{operand #0 must be ranked or unranked memref of any type values, but got 'tensor<4xf32>'}}
  "memref.dealloc"(%t) : (tensor<4xf32>) -> ()
  return
}

// -----

func.func @scope_with_an_argument() {
  // expected-error @below {{region should have no arguments}}
  "memref.alloca_scope"() ({
  ^bb0(%x: i32):
    "memref.alloca_scope.return"() : () -> ()
  }) : () -> ()
  return
}

// -----

func.func @scope_return_astray() {
  // expected-error @below {{expects parent op 'memref.alloca_scope'}}
  memref.alloca_scope.return
}

// -----

// expected-error @below {{type should be static shaped memref, but got 'memref<?xf32>'}}
memref.global @dynamic : memref<?xf32>

// -----

// expected-error @below {{initial value should be a unit or elements attribute}}
memref.global @scalar : memref<2xf32> = "text"

// -----

// expected-error @below {{initial value element expected to be of type 'f32', but was of type 'f64'}}
"memref.global"() {sym_name = "wider", type = memref<2xf32>, initial_value = dense<1.0> : tensor<2xf64>} : () -> ()

// -----

// expected-error @below {{initial value shape expected to be 2 but was 3, 1}}
"memref.global"() {sym_name = "longer", type = memref<2xf32>, initial_value = dense<1.0> : tensor<3x1xf32>} : () -> ()

// -----

func.func @get_global_of_nothing() {
  // expected-error @below {{'missing' does not reference a valid global memref}}
  %m = memref.get_global @missing : memref<2xf32>
  return
}

// -----

memref.global @pair : memref<2xf32>
func.func @get_global_of_another_type() {
  // expected-error @below {{result type 'memref<3xf32>' does not match type 'memref<2xf32>' of the global memref @pair}}
  %m = memref.get_global @pair : memref<3xf32>
  return
}

// -----

func.func @load_lacks_an_index(%m: memref<4x4xf32>, %i: index) {
  // expected-error @below {{incorrect number of indices for load, expected 2 but got 1}}
  %x = memref.load %m[%i] : memref<4x4xf32>
  return
}

// -----

func.func @store_has_a_spare_index(%x: f32, %m: memref<f32>, %i: index) {
  // expected-error @below {{store index operand count not equal to memref rank}}
  memref.store %x, %m[%i] : memref<f32>
  return
}

// -----

func.func @copy_to_another_shape(%a: memref<4xf32>, %b: memref<5xf32>) {
  // expected-error @below {{requires the same shape for all operands}}
  memref.copy %a, %b : memref<4xf32> to memref<5xf32>
  return
}

// -----

func.func @prefetch_lacks_an_index(%m: memref<4xf32>) {
  // expected-error @below {{too few indices}}
  memref.prefetch %m[], read, locality<0>, data : memref<4xf32>
  return
}

// -----

func.func @prefetch_neither_reads_nor_writes(%m: memref<f32>) {
  // expected-error @below {{rw specifier has to be 'read' or 'write'}}
  memref.prefetch %m[], peek, locality<0>, data : memref<f32>
  return
}

// -----

func.func @prefetch_into_no_cache(%m: memref<f32>) {
  // expected-error @below {{cache type has to be 'data' or 'instr'}}
  memref.prefetch %m[], read, locality<0>, disk : memref<f32>
  return
}

// -----

func.func @atomic_float_kind_on_integers(%x: i32, %m: memref<i32>) {
  // expected-error @below {{with kind 'addf' expects a floating-point type}}
  %r = memref.atomic_rmw addf %x, %m[] : (i32, memref<i32>) -> i32
  return
}

// -----

func.func @atomic_integer_kind_on_floats(%x: f32, %m: memref<f32>) {
  // expected-error @below {{with kind 'xori' expects an integer type}}
  %r = memref.atomic_rmw xori %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @atomic_lacks_an_index(%x: f32, %m: memref<2xf32>) {
  // expected-error @below {{expects the number of subscripts to be equal to memref rank}}
  %r = memref.atomic_rmw addf %x, %m[] : (f32, memref<2xf32>) -> f32
  return
}

// -----

func.func @generic_atomic_with_an_effect(%m: memref<f32>) {
  %r = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%x: f32):
    // expected-error @below {{body of 'memref.generic_atomic_rmw' should contain only operations with no side effects}}
    memref.store %x, %m[] : memref<f32>
    memref.atomic_yield %x : f32
  }
  return
}

// -----

func.func @generic_atomic_with_another_argument(%m: memref<f32>, %y: f32) {
  // expected-error @below {{expected block argument of the same type result type}}
  %r = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%x: i32):
    memref.atomic_yield %y : f32
  }
  return
}

// -----

func.func @atomic_yield_of_another_type(%m: memref<f32>, %y: i32) {
  %r = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%x: f32):
    // expected-error @below {{types mismatch between yield op: 'i32' and its parent: 'f32'}}
    memref.atomic_yield %y : i32
  }
  return
}

// -----

func.func @dma_start_with_half_a_stride(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{expected two stride related operands}}
  memref.dma_start %m[%i], %m[%i], %i, %m[%i], %i : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @dma_start_lacks_an_index(%m: memref<4xf32>, %i: index) {
  // expected-error @below {{expected source indices to be of index type}}
  memref.dma_start %m[], %m[%i], %i, %m[%i] : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @dma_start_with_no_tag(%m: memref<f32>, %i: index) {
  // expected-error @below {{expected tag to be of memref type}}
  "memref.dma_start"(%m, %m, %i, %i) : (memref<f32>, memref<f32>, index, index) -> ()
  return
}

// -----

func.func @dma_wait_lacks_an_index(%tag: memref<1xi32>, %i: index) {
  // expected-error @below {{expected tagIndices to have the same number of elements as the tagMemRef rank, expected 1, but got 0}}
  memref.dma_wait %tag[], %i : memref<1xi32>
  return
}

// -----

func.func @cast_to_another_stride(%m: memref<4xf32>) {
  // expected-error @below {{operand type 'memref<4xf32>' and result type 'memref<4xf32, strided<[2]>>' are cast incompatible}}
  %r = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @cast_between_unranked(%m: memref<*xf32>) {
  // expected-error @below {{operand type 'memref<*xf32>' and result type 'memref<*xf32>' are cast incompatible}}
  %r = memref.cast %m : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @space_cast_to_another_shape(%m: memref<4xf32>) {
  // expected-error @below {{operand type 'memref<4xf32>' and result type 'memref<?xf32, 1>' are cast incompatible}}
  %r = memref.memory_space_cast %m : memref<4xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @subview_lacks_a_dimension(%m: memref<4x4xf32>) {
  // expected-error @below {{expected 2 offset values, got 1}}
  %r = memref.subview %m[0] [2] [1] : memref<4x4xf32> to memref<2xf32>
  return
}

// -----

func.func @subview_of_another_size(%m: memref<4xf32>) {
  // expected-error @below {{expected result type to be 'memref<2xf32, strided<[1]>>' or a rank-reduced version. (mismatch of result sizes), but got 'memref<3xf32>'}}
  %r = memref.subview %m[0] [2] [1] : memref<4xf32> to memref<3xf32>
  return
}

// -----

func.func @subview_forgets_its_offset(%m: memref<4xf32>) {
  // expected-error @below {{expected result type to be 'memref<2xf32, strided<[1], offset: 1>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<2xf32>'}}
  %r = memref.subview %m[1] [2] [1] : memref<4xf32> to memref<2xf32>
  return
}

// -----

func.func @subview_drops_the_wrong_dimension(%m: memref<4x4x4xf32>) {
  // expected-error @below {{expected result type to be 'memref<1x1x2xf32, strided<[16, 4, 1]>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<1x2xf32, strided<[2, 1]>>'}}
  %r = memref.subview %m[0, 0, 0] [1, 1, 2] [1, 1, 1] : memref<4x4x4xf32> to memref<1x2xf32, strided<[2, 1]>>
  return
}

// -----

func.func @subview_past_the_end(%m: memref<4xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 4 >= 4}}
  %r = memref.subview %m[0] [3] [2] : memref<4xf32> to memref<3xf32, strided<[2]>>
  return
}

// -----

func.func @subview_before_the_start(%m: memref<4xf32>) {
  // expected-error @below {{expected offsets to be non-negative, but got -1}}
  %r = memref.subview %m[-1] [1] [1] : memref<4xf32> to memref<1xf32, strided<[1], offset: -1>>
  return
}

// -----

func.func @reinterpret_with_two_offsets(%m: memref<4xf32>) {
  // expected-error @below {{expected 1 offset values, got 2}}
  %r = memref.reinterpret_cast %m to offset: [0, 0], sizes: [2, 2], strides: [2, 1] : memref<4xf32> to memref<2x2xf32>
  return
}

// -----

func.func @reinterpret_with_another_stride(%m: memref<4xf32>, %n: index) {
  // expected-error @below {{expected result type with stride = dynamic instead of 2 in dim = 0}}
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [2, 2], strides: [%n, 1] : memref<4xf32> to memref<2x2xf32>
  return
}

// -----

func.func @view_with_a_layout(%m: memref<16xi8>, %i: index) {
  // expected-error @below {{unsupported map for result memref type 'memref<2xf32, strided<[2]>>'}}
  %r = memref.view %m[%i][] : memref<16xi8> to memref<2xf32, strided<[2]>>
  return
}

// -----

func.func @view_lacks_a_size(%m: memref<16xi8>, %i: index) {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %r = memref.view %m[%i][] : memref<16xi8> to memref<?xf32>
  return
}

// -----

func.func @transpose_repeats_a_dimension(%m: memref<2x3xf32>) {
  // expected-error @below {{expected a permutation map}}
  %r = memref.transpose %m (i, j) -> (i, i) : memref<2x3xf32> to memref<2x2xf32>
  return
}

// -----

func.func @transpose_forgets_its_strides(%m: memref<2x3xf32>) {
  // expected-error @below {{result type 'memref<3x2xf32>' is not equivalent to the canonical transposed input type 'memref<3x2xf32, affine_map<(d0, d1) -> (d0 + d1 * 3)>>'}}
  %r = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----

func.func @collapse_with_gaps(%m: memref<2x3xf32, strided<[8, 1]>>) {
  // expected-error @below {{invalid source layout map or collapsing non-contiguous dims}}
  %r = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32, strided<[8, 1]>> into memref<6xf32>
  return
}

// -----

func.func @collapse_out_of_order(%m: memref<2x3xf32>) {
  // expected-error @below {{reassociation indices must be contiguous}}
  %r = memref.collapse_shape %m [[1, 0]] : memref<2x3xf32> into memref<6xf32>
  return
}

// -----

func.func @expand_to_more_elements(%m: memref<6xf32>) {
  // expected-error @below {{collapsed dim size (6) must equal reassociation group size (8)}}
  %r = memref.expand_shape %m [[0, 1]] output_shape [2, 4] : memref<6xf32> into memref<2x4xf32>
  return
}

// -----

func.func @expand_to_another_shape_than_it_says(%m: memref<6xf32>) {
  // expected-error @below {{invalid output shape provided at pos 0}}
  %r = memref.expand_shape %m [[0, 1]] output_shape [3, 2] : memref<6xf32> into memref<2x3xf32>
  return
}

// -----

func.func @reshape_by_too_few_sizes(%m: memref<6xf32>, %s: memref<1xindex>) {
  // expected-error @below {{length of shape operand differs from the result's memref rank}}
  %r = memref.reshape %m(%s) : (memref<6xf32>, memref<1xindex>) -> memref<?x?xf32>
  return
}

// -----

func.func @alignment_of_three(%m: memref<6xf32>) {
  // expected-error @below {{alignment must be power of 2}}
  %r = memref.assume_alignment %m, 3 : memref<6xf32>
  return
}

// -----

func.func @no_distinct_objects() {
  // expected-error @below {{expected at least one operand}}
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

func.func @dim_of_a_scalar(%m: memref<f32>, %i: index) {
  // expected-error @below {{operand #0 must be unranked.memref of any type values or non-0-ranked.memref of any type values, but got 'memref<f32>'}}
  %n = memref.dim %m, %i : memref<f32>
  return
}

// -----

func.func @rank_of_a_tensor(%t: tensor<f32>) {
  // expected-error @below {{operand #0 must be ranked or unranked memref of any type values, but got 'tensor<f32>'}}
  %n = "memref.rank"(%t) : (tensor<f32>) -> index
  return
}

// -----

func.func @metadata_of_no_strides(%m: memref<4xf32, affine_map<(i) -> (i mod 2)>>) {
  // expected-error @below {{operand #0 must be strided memref of any type values, but got 'memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>'}}
  %r:4 = memref.extract_strided_metadata %m : memref<4xf32, affine_map<(i) -> (i mod 2)>> -> memref<f32>, index, index, index
  return
}

// -----

func.func @pointer_as_an_integer(%m: memref<4xf32>) {
  // expected-error @below {{result #0 must be index, but got 'i64'}}
  %p = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> i64
  return
}
