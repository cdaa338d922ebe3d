// RUN: --canonicalize

func.func @composes(%m: memref<8x8xf32>, %n: index, %x: f32) {
  %c2 = arith.constant 2 : index
  %any = memref.cast %m : memref<8x8xf32> to memref<?x?xf32>
  affine.for %i = 0 to %n {
    %0 = affine.apply affine_map<(d0, d1) -> (d0 * 3 + d1)>(%i, %c2)
    %1 = affine.apply affine_map<(d0, d1, d2) -> (d0 - d1 + d2)>(%0, %i, %n)
    affine.store %x, %any[%1, %0 - 2] : memref<?x?xf32>
    affine.prefetch %any[%0, %c2], read, locality<0>, data : memref<?x?xf32>
    affine.dma_start %any[%0, 0], %m[0, %1], %any[%c2, %0], %n : memref<?x?xf32>, memref<8x8xf32>, memref<?x?xf32>
    affine.parallel (%j) = (%0) to (%1 + %c2) {
      affine.store %x, %m[%j, %j] : memref<8x8xf32>
    }
  }
  return
}

// -----

func.func @stores_a_cast(%m: memref<4xf32>, %holder: memref<2xmemref<?xf32>>) {
  %value = memref.cast %m : memref<4xf32> to memref<?xf32>
  %any = memref.cast %holder : memref<2xmemref<?xf32>> to memref<?xmemref<?xf32>>
  affine.store %value, %any[0] : memref<?xmemref<?xf32>>
  return
}

// -----

func.func @rounds_negative_numbers() -> (index, index, index, index, index) {
  %c = arith.constant -7 : index
  %most = arith.constant 9223372036854775807 : index
  %0 = affine.apply affine_map<(d0) -> (d0 floordiv 2)>(%c)
  %1 = affine.apply affine_map<(d0) -> (d0 ceildiv 2)>(%c)
  %2 = affine.apply affine_map<(d0) -> (d0 mod 4)>(%c)
  %3 = affine.apply affine_map<(d0) -> (d0 floordiv 0)>(%c)
  %4 = affine.apply affine_map<(d0) -> (d0 + 1)>(%most)
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}

// -----

func.func @cancels(%i: index, %n: index) -> (index, index, index, index) {
  %0 = affine.apply affine_map<(d0) -> ((d0 floordiv 4) * 4 + d0 mod 4)>(%i)
  %1 = affine.apply affine_map<(d0)[s0] -> ((d0 * s0 + s0) floordiv s0)>(%i)[%n]
  %2 = affine.apply affine_map<(d0, d1) -> ((d0 * 6 + d1 * 4 + 2) floordiv 4)>(%i, %n)
  %3:3 = affine.delinearize_index %i into (4, 8) : index, index, index
  %4 = affine.apply affine_map<(d0, d1, d2) -> (d0 * 32 + d1 * 8 + d2)>(%3#0, %3#1, %3#2)
  return %0, %1, %2, %4 : index, index, index, index
}

// -----

func.func @rounds_down_to_a_multiple(%i: index, %n: index) -> index {
  %0 = affine.apply affine_map<(d0)[s0] -> ((d0 - d0 mod s0) mod s0)>(%i)[%n]
  return %0 : index
}

// -----

func.func @knows_counters(%m: memref<?x?x?xindex>) {
  affine.for %i = 0 to 64 step 8 {
    affine.for %j = 0 to 8 {
      %0 = affine.min affine_map<(d0) -> (8, 64 - d0)>(%i)
      affine.store %0, %m[(%i + %j) floordiv 8, (%i + %j) mod 8, (%j + 1) floordiv 8] : memref<?x?x?xindex>
    }
  }
  return
}

// -----

func.func @extremes(%a: index, %b: index) -> (index, index, index, index) {
  %c3 = arith.constant 3 : index
  %0 = affine.min affine_map<(d0) -> (d0 + 1, 16)>(%a)
  %1 = affine.min affine_map<(d0, d1) -> (d0, d1, 8)>(%0, %b)
  %2 = affine.max affine_map<(d0, d1) -> (d0, d1)>(%0, %b)
  %3 = affine.max affine_map<(d0, d1) -> (d0, d1 + 2, d0)>(%a, %a)
  %4 = affine.min affine_map<(d0) -> (d0 * 2, 7)>(%c3)
  return %1, %2, %3, %4 : index, index, index, index
}

// -----

func.func @trips(%m: memref<?xf32>, %n: index, %a: f32, %b: f32) -> (f32, f32, f32, f32) {
  %never = affine.for %i = %n to %n iter_args(%x = %a) -> f32 {
    affine.store %x, %m[%i] : memref<?xf32>
    affine.yield %b : f32
  }
  affine.for %i = %n to affine_map<()[s0] -> (s0 + 3)>()[%n] step 4 {
    affine.store %a, %m[%i + 1] : memref<?xf32>
  }
  %surely = affine.for %i = 0 to 4 iter_args(%x = %a) -> f32 {
    affine.yield %b : f32
  }
  %same, %maybe = affine.for %i = 0 to %n iter_args(%x = %a, %y = %a) -> (f32, f32) {
    affine.yield %x, %b : f32, f32
  }
  return %never, %surely, %same, %maybe : f32, f32, f32, f32
}

// -----

func.func @conditions(%m: memref<?xf32>, %n: index, %a: f32, %b: f32) {
  affine.for %i = 0 to 8 {
    %0 = affine.if affine_set<(d0) : (d0 - 8 >= 0)>(%i) -> f32 {
      affine.yield %a : f32
    } else {
      affine.yield %b : f32
    }
    affine.if affine_set<(d0) : (7 - d0 >= 0)>(%i) {
      affine.store %0, %m[0] : memref<?xf32>
    }
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    affine.if affine_set<(d0, d1) : (d0 >= 0, d1 - d0 == 0, d1 - d0 == 0)>(%next, %n) {
      affine.store %a, %m[1] : memref<?xf32>
    } else {
    }
  }
  return
}

// -----

memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
memref.global "private" @state : memref<2xi32> = dense<5>

func.func @globals() -> (i32, i32, i32) {
  %table = memref.get_global @table : memref<2x2xi32>
  %state = memref.get_global @state : memref<2xi32>
  %0 = affine.load %table[1, 0] : memref<2x2xi32>
  %outside = affine.load %table[0, 2] : memref<2x2xi32>
  %1 = affine.load %state[0] : memref<2xi32>
  return %0, %outside, %1 : i32, i32, i32
}

// -----

func.func @constant_digits() -> (index, index, index, index) {
  %c = arith.constant -22 : index
  %c3 = arith.constant 3 : index
  %0:3 = affine.delinearize_index %c into (%c3, 5) : index, index, index
  %1 = affine.linearize_index [%c3, %c, %c3] by (4, 5) : index
  return %0#0, %0#1, %0#2, %1 : index, index, index, index
}

// -----

func.func @idle_digits(%i: index, %j: index) -> (index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %0:3 = affine.delinearize_index %i into (1, 5) : index, index, index
  %1 = affine.linearize_index [%c0, %i, %c0, %j] by (3, 1, 5) : index
  %2 = affine.linearize_index [%i, %j] by (1) : index
  return %0#0, %0#1, %0#2, %1, %2 : index, index, index, index, index
}

// -----

func.func @splits_what_was_joined(%i: index, %j: index) -> (index, index, index, index) {
  %0 = affine.linearize_index disjoint [%i, %j] by (4, 6) : index
  %1:3 = affine.delinearize_index %0 into (4, 2, 3) : index, index, index
  %overlapping = affine.linearize_index [%i, %j] by (4, 6) : index
  %2:2 = affine.delinearize_index %overlapping into (4, 6) : index, index
  return %1#0, %1#1, %1#2, %2#1 : index, index, index, index
}

// -----

func.func @joins_what_was_split(%i: index, %j: index, %n: index) -> (index, index) {
  %0:3 = affine.delinearize_index %i into (%n, 8) : index, index, index
  %1 = affine.linearize_index [%0#0, %0#1, %0#2] by (%n, 8) : index
  %2:3 = affine.delinearize_index %j into (2, 4, 8) : index, index, index
  %3 = affine.linearize_index [%i, %2#1, %2#2] by (4, 8) : index
  return %1, %3 : index, index
}

// -----

// In a graph, an op may use its own result.
%0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%1)
%1 = affine.apply affine_map<(d0) -> (d0 * 2)>(%0)
vector.print %1 : index

// -----

// Once it is lowered, the load needs to know that neighbours are next to each other.
func.func @keeps_the_cast_of_a_vector_load(%m: memref<8xf32, strided<[?]>>) -> vector<4xf32> {
  %dense = memref.cast %m : memref<8xf32, strided<[?]>> to memref<8xf32>
  %0 = affine.vector_load %dense[0] : memref<8xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}
