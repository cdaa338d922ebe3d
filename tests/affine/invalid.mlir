func.func @apply_counts(%i: index) {
  // expected-error @below {{dimension or symbol index mismatch}}
  %0 = affine.apply affine_map<(d0) -> (d0)>()[%i]
  return
}

// -----

func.func @apply_generic_counts(%i: index) {
  // expected-error @below {{operand count and affine map dimension and symbol count must match}}
  %0 = "affine.apply"() <{map = affine_map<(d0) -> (d0)>}> : () -> index
  return
}

// -----

func.func @apply_two_results(%i: index) {
  // expected-error @below {{mapping must produce one value}}
  %0 = "affine.apply"(%i) <{map = affine_map<(d0) -> (d0, d0)>}> : (index) -> index
  return
}

// -----

func.func @apply_counter_as_symbol(%indices: memref<index>) {
  affine.for %k = 0 to 8 {
    %any = memref.load %indices[] : memref<index>
    // expected-error @below {{dimensional operand cannot be used as a symbol}}
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%k]
  }
  return
}

// -----

func.func @min_counts(%i: index) {
  // expected-error @below {{operand count and affine map dimension and symbol count must match}}
  %0 = affine.min affine_map<(d0) -> (d0)>(%i, %i)
  return
}

// -----

func.func @max_of_nothing() {
  // expected-error @below {{affine map expect at least one result}}
  %0 = affine.max affine_map<() -> ()>()
  return
}

// -----

func.func @delinearize_results(%i: index) {
  // expected-error @below {{should return an index for each basis element and up to one extra index}}
  %0 = affine.delinearize_index %i into (2, 3) : index
  return
}

// -----

func.func @delinearize_by_zero(%i: index) {
  // expected-error @below {{no basis element may be statically non-positive}}
  %0:2 = affine.delinearize_index %i into (2, 0) : index, index
  return
}

// -----

func.func @delinearize_markers(%i: index) {
  // expected-error @below {{mismatch between dynamic and static basis}}
  %0 = "affine.delinearize_index"(%i, %i) <{static_basis = array<i64: 2>}> : (index, index) -> index
  return
}

// -----

func.func @linearize_digits(%i: index) {
  // expected-error @below {{should be passed a basis element for each index except possibly the first}}
  %0 = affine.linearize_index [%i] by (2, 3) : index
  return
}

// -----

func.func @for_without_to() {
  // expected-error @below {{expected 'to' between bounds}}
  affine.for %k = 0 8 {}
  return
}

// -----

func.func @for_two_bounds(%i: index) {
  // expected-error @below {{expected only one loop bound operand}}
  affine.for %k = %i, %i to 8 {}
  return
}

// -----

func.func @for_text_bound() {
  // expected-error @below {{expected valid affine map representation for loop bounds}}
  affine.for %k = unit to 8 {}
  return
}

// -----

func.func @for_dims(%i: index) {
  // expected-error @below {{dim operand count and affine map dim count must match}}
  affine.for %k = affine_map<(d0) -> (d0)>() to 8 {}
  return
}

// -----

func.func @for_symbols(%i: index) {
  // expected-error @below {{symbol operand count and affine map symbol count must match}}
  affine.for %k = affine_map<(d0) -> (d0)>(%i)[%i] to 8 {}
  return
}

// -----

func.func @for_without_max() {
  // expected-error @below {{lower loop bound affine map with multiple results requires 'max' prefix}}
  affine.for %k = affine_map<() -> (0, 1)>() to 8 {}
  return
}

// -----

func.func @for_without_min() {
  // expected-error @below {{upper loop bound affine map with multiple results requires 'min' prefix}}
  affine.for %k = 0 to affine_map<() -> (0, 1)>() {}
  return
}

// -----

func.func @for_backwards() {
  // expected-error @below {{expected step to be representable as a positive signed integer}}
  affine.for %k = 8 to 0 step -1 {}
  return
}

// -----

func.func @for_carried(%i: index) {
  // expected-error @below {{mismatch between the number of loop-carried values and results}}
  %0:2 = affine.for %k = 0 to 8 iter_args(%x = %i) -> (index, index) {}
  return
}

// -----

func.func @for_empty_bound() {
  // expected-error @below {{expected lower bound map to have at least one result}}
  affine.for %k = affine_map<() -> ()>() to 8 {}
  return
}

// -----

func.func @for_integer_counter() {
  // expected-error @below {{expected body to have a single index argument for the induction variable}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (8)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({ ^bb0(%k: i32): affine.yield }) : () -> ()
  return
}

// -----

func.func @for_missing_operand() {
  // expected-error @below {{expected an operand for each input of the upper bound map}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<(d0) -> (d0)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({ ^bb0(%k: index): affine.yield }) : () -> ()
  return
}

// -----

func.func @for_unreceived(%i: index) {
  // expected-error @below {{different number of inits and region iter_args: 1 != 0}}
  "affine.for"(%i) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (8)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({ ^bb0(%k: index): affine.yield }) : (index) -> ()
  return
}

// -----

func.func @for_counter_as_symbol(%indices: memref<index>) {
  affine.for %k = 0 to 8 {
    %any = memref.load %indices[] : memref<index>
    // expected-error @below {{operand cannot be used as a symbol}}
    affine.for %j = 0 to %k {}
  }
  return
}

// -----

func.func @for_loaded_dim(%indices: memref<index>) {
  affine.for %k = 0 to 8 {
    %any = memref.load %indices[] : memref<index>
    // expected-error @below {{operand cannot be used as a dimension id}}
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%any) {}
  }
  return
}

// -----

func.func @if_dims(%i: index) {
  // expected-error @below {{dim operand count and integer set dim count must match}}
  affine.if affine_set<(d0) : (d0 >= 0)>() {}
  return
}

// -----

func.func @if_symbols(%i: index) {
  // expected-error @below {{symbol operand count and integer set symbol count must match}}
  affine.if affine_set<(d0) : (d0 >= 0)>(%i)[%i] {}
  return
}

// -----

func.func @if_generic_counts() {
  // expected-error @below {{operand count and condition integer set dimension and symbol count must match}}
  "affine.if"() <{condition = affine_set<(d0) : (d0 >= 0)>}> ({ affine.yield }, {}) : () -> ()
  return
}

// -----

func.func @if_without_else(%i: index) {
  // expected-note @+2 {{region branch point}}
  // expected-error @below {{from parent to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  %0 = affine.if affine_set<(d0) : (d0 >= 0)>(%i) -> index { affine.yield %i : index }
  return
}

// -----

func.func @if_counter_as_symbol(%indices: memref<index>) {
  affine.for %k = 0 to 8 {
    %any = memref.load %indices[] : memref<index>
    // expected-error @below {{operand cannot be used as a symbol}}
    affine.if affine_set<()[s0] : (s0 >= 0)>()[%k] {}
  }
  return
}

// -----

func.func @parallel_counts() {
  // expected-error @below {{the number of region arguments (1) and the number of map groups for lower (2) and upper bound (1), and the number of steps (1) must all match}}
  affine.parallel (%j) = (0, 0) to (8) {}
  return
}

// -----

func.func @parallel_empty_group() {
  // expected-error @below {{expected upper bound map to have at least one result}}
  affine.parallel (%j) = (0) to (min()) {}
  return
}

// -----

func.func @parallel_group_sizes() {
  // expected-error @below {{expected upper bounds map to have 2 results}}
  "affine.parallel"() <{lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (8)>, upperBoundsGroups = dense<2> : tensor<1xi32>, reductions = [], steps = [1]}> ({ ^bb0(%j: index): affine.yield }) : () -> ()
  return
}

// -----

func.func @parallel_missing_operand() {
  // expected-error @below {{expected an operand for each input of the upper bounds map}}
  "affine.parallel"() <{lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<(d0) -> (d0)>, upperBoundsGroups = dense<1> : tensor<1xi32>, reductions = [], steps = [1]}> ({ ^bb0(%j: index): affine.yield }) : () -> ()
  return
}

// -----

func.func @parallel_varying_step(%i: index) {
  // expected-error @below {{steps must be constant integers}}
  affine.parallel (%j) = (0) to (8) step (%i) {}
  return
}

// -----

func.func @parallel_unknown_reduction() {
  // expected-error @below {{invalid reduction value: "sum"}}
  %0 = affine.parallel (%j) = (0) to (8) reduce ("sum") -> f32 {}
  return
}

// -----

func.func @parallel_no_reduction() {
  // expected-error @below {{a reduction must be specified for each output}}
  %0 = affine.parallel (%j) = (0) to (8) -> f32 {}
  return
}

// -----

func.func @parallel_reduction_type() {
  // expected-error @below {{result type cannot match reduction attribute}}
  %0 = affine.parallel (%j) = (0) to (8) reduce ("addi") -> f32 {}
  return
}

// -----

func.func @parallel_loaded_dim(%indices: memref<index>) {
  affine.for %k = 0 to 8 {
    %any = memref.load %indices[] : memref<index>
    // expected-error @below {{operand cannot be used as a dimension id}}
    affine.parallel (%j) = (0) to (%any) {}
  }
  return
}

// -----

func.func @yield_elsewhere() {
  scf.execute_region {
    // expected-error @below {{only terminates affine.if/for/parallel regions}}
    affine.yield
  }
  return
}

// -----

func.func @yield_count(%i: index) {
  affine.for %k = 0 to 8 {
    // expected-error @below {{parent of yield must have same number of results as the yield operands}}
    affine.yield %i : index
  }
  return
}

// -----

func.func @yield_types(%i: index, %x: f32) {
  %0 = affine.for %k = 0 to 8 iter_args(%c = %i) -> index {
    // expected-error @below {{types mismatch between yield op and its parent}}
    affine.yield %x : f32
  }
  return
}

// -----

func.func @load_rank(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{affine map num results must equal memref rank}}
  %0 = affine.load %m[%i, %i] : memref<8xf32>
  return
}

// -----

func.func @load_type(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{result type must match element type of memref}}
  %0 = "affine.load"(%m, %i) <{map = affine_map<(d0) -> (d0)>}> : (memref<8xf32>, index) -> i32
  return
}

// -----

func.func @load_operands(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{expects as many subscripts as affine map inputs}}
  %0 = "affine.load"(%m) <{map = affine_map<(d0) -> (d0)>}> : (memref<8xf32>) -> f32
  return
}

// -----

func.func @load_named_dim(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{use of undeclared identifier}}
  %0 = affine.load %m[d0] : memref<8xf32>
  return
}

// -----

func.func @load_number_as_symbol(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{expected ssa identifier}}
  %0 = affine.load %m[symbol(1)] : memref<8xf32>
  return
}

// -----

func.func @load_product(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{non-affine expression}}
  %0 = affine.load %m[%i * %i] : memref<8xf32>
  return
}

// -----

func.func @load_loaded_dim(%indices: memref<index>, %m: memref<8xf32>) {
  affine.for %k = 0 to 8 {
    %any = memref.load %indices[] : memref<index>
    // expected-error @below {{operand cannot be used as a dimension id}}
    %0 = affine.load %m[%any] : memref<8xf32>
  }
  return
}

// -----

func.func @load_carried_dim(%m: memref<8xf32>, %i: index) {
  %0 = affine.for %k = 0 to 8 iter_args(%c = %i) -> index {
    // expected-error @below {{operand cannot be used as a dimension id}}
    %1 = affine.load %m[%c] : memref<8xf32>
    affine.yield %c : index
  }
  return
}

// -----

func.func @size_of_a_varying_buffer() {
  %c0 = arith.constant 0 : index
  affine.for %k = 0 to 8 {
    %m = memref.alloc(%k) : memref<?xf32>
    %n = memref.dim %m, %c0 : memref<?xf32>
    // expected-error @below {{operand cannot be used as a symbol}}
    affine.for %j = 0 to %n {}
  }
  return
}

// -----

func.func @store_type(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{value to store must have the same type as memref element type}}
  "affine.store"(%i, %m, %i) <{map = affine_map<(d0) -> (d0)>}> : (index, memref<8xf32>, index) -> ()
  return
}

// -----

func.func @vector_load_type(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{requires memref and vector types of the same elemental type}}
  %0 = affine.vector_load %m[%i] : memref<8xf32>, vector<4xi32>
  return
}

// -----

func.func @vector_store_type(%m: memref<8xf32>, %i: index, %v: vector<4xi32>) {
  // expected-error @below {{requires memref and vector types of the same elemental type}}
  affine.vector_store %v, %m[%i] : memref<8xf32>, vector<4xi32>
  return
}

// -----

func.func @prefetch_access(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{rw specifier has to be 'read' or 'write'}}
  affine.prefetch %m[%i], peek, locality<0>, data : memref<8xf32>
  return
}

// -----

func.func @prefetch_cache(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{cache type has to be 'data' or 'instr'}}
  affine.prefetch %m[%i], read, locality<0>, disk : memref<8xf32>
  return
}

// -----

func.func @prefetch_locality(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{whose maximum value is 3}}
  affine.prefetch %m[%i], read, locality<4>, data : memref<8xf32>
  return
}

// -----

func.func @prefetch_rank(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{affine.prefetch affine map num results must equal memref rank}}
  affine.prefetch %m[], read, locality<0>, data : memref<8xf32>
  return
}

// -----

func.func @prefetch_operands(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{too few operands}}
  "affine.prefetch"(%m) <{isDataCache = true, isWrite = true, localityHint = 0 : i32, map = affine_map<(d0) -> (d0)>}> : (memref<8xf32>) -> ()
  return
}

// -----

func.func @prefetch_loaded_dim(%indices: memref<index>, %m: memref<8xf32>) {
  affine.for %k = 0 to 8 {
    %any = memref.load %indices[] : memref<index>
    // expected-error @below {{index must be a valid dimension or symbol identifier}}
    affine.prefetch %m[%any], read, locality<0>, data : memref<8xf32>
  }
  return
}

// -----

func.func @dma_start_strides(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{expected two stride related operands}}
  affine.dma_start %m[0], %m[0], %m[0], %i, %i : memref<8xf32>, memref<8xf32>, memref<8xf32>
  return
}

// -----

func.func @dma_start_types(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{expected three types}}
  affine.dma_start %m[0], %m[0], %m[0], %i : memref<8xf32>, memref<8xf32>
  return
}

// -----

func.func @dma_start_destination(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{expected DMA destination to be of memref type}}
  affine.dma_start %m[0], %i[0], %m[0], %i : memref<8xf32>, index, memref<8xf32>
  return
}

// -----

func.func @dma_start_operands(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{incorrect number of operands}}
  "affine.dma_start"(%m, %i, %m, %i, %m, %i) {src_map = affine_map<(d0) -> (d0)>, dst_map = affine_map<(d0) -> (d0)>, tag_map = affine_map<(d0) -> (d0)>} : (memref<8xf32>, index, memref<8xf32>, index, memref<8xf32>, index) -> ()
  return
}

// -----

func.func @dma_start_index_type(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{tag index to dma_start must have 'index' type}}
  "affine.dma_start"(%m, %i, %m, %i, %m, %m, %i) {src_map = affine_map<(d0) -> (d0)>, dst_map = affine_map<(d0) -> (d0)>, tag_map = affine_map<(d0) -> (d0)>} : (memref<8xf32>, index, memref<8xf32>, index, memref<8xf32>, memref<8xf32>, index) -> ()
  return
}

// -----

func.func @dma_start_loaded_dim(%indices: memref<index>, %m: memref<8xf32>) {
  affine.for %k = 0 to 8 {
    %any = memref.load %indices[] : memref<index>
    // expected-error @below {{src index must be a valid dimension or symbol identifier}}
    affine.dma_start %m[%any], %m[0], %m[0], %k : memref<8xf32>, memref<8xf32>, memref<8xf32>
  }
  return
}

// -----

func.func @dma_wait_tag(%i: index) {
  // expected-error @below {{expected tag to be of memref type}}
  affine.dma_wait %i[0], %i : index
  return
}

// -----

func.func @dma_wait_without_map(%m: memref<8xf32>, %i: index) {
  // expected-error @below {{requires an affine map attribute named 'tag_map'}}
  "affine.dma_wait"(%m, %i) : (memref<8xf32>, index) -> ()
  return
}

// -----

func.func @dma_wait_loaded_dim(%indices: memref<index>, %m: memref<8xf32>) {
  affine.for %k = 0 to 8 {
    %any = memref.load %indices[] : memref<index>
    // expected-error @below {{index must be a valid dimension or symbol identifier}}
    affine.dma_wait %m[%any], %k : memref<8xf32>
  }
  return
}
