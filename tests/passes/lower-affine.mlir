// RUN: --lower-affine

func.func @maps(%i: index, %n: index) -> (index, index, index, index, index) {
  %0 = affine.apply affine_map<(d0) -> (d0 mod 3)>(%i)
  %1 = affine.apply affine_map<(d0) -> (d0 floordiv 4)>(%i)
  %2 = affine.apply affine_map<(d0)[s0] -> (d0 ceildiv s0)>(%i)[%n]
  %3 = affine.min affine_map<(d0) -> (d0 * 2 - 1, 7)>(%i)
  %4 = affine.max affine_map<(d0)[s0] -> (d0, s0, 0)>(%i)[%n]
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}

// -----

func.func @digits(%i: index, %n: index) -> (index, index) {
  %0:3 = affine.delinearize_index %i into (3, %n, 5) : index, index, index
  %1 = affine.linearize_index [%0#2, %i, %0#0] by (%n, 5) : index
  return %0#1, %1 : index, index
}

// -----

func.func @control(%m: memref<?xf32>, %n: index, %zero: f32) -> f32 {
  %0 = affine.for %i = 1 to min affine_map<()[s0] -> (s0, 64)>()[%n] step 2 iter_args(%last = %zero) -> f32 {
    %1 = affine.if affine_set<(d0)[s0] : (d0 - 3 >= 0, s0 - 8 == 0)>(%i)[%n] -> f32 {
      %2 = affine.load %m[%i - 1] : memref<?xf32>
      affine.yield %2 : f32
    } else {
      affine.yield %last : f32
    }
    affine.if affine_set<(d0) : (d0 - 5 == 0)>(%i) {
      affine.store %1, %m[%i] : memref<?xf32>
    }
    affine.yield %1 : f32
  }
  return %0 : f32
}

// -----

func.func @parallel(%n: index, %x: f32, %bits: i8) -> (f32, i8) {
  %0:2 = affine.parallel (%i, %j) = (0, max(symbol(%n), 1)) to (4, 9) step (2, 3) reduce ("maximumf", "andi") -> (f32, i8) {
    affine.yield %x, %bits : f32, i8
  }
  return %0#0, %0#1 : f32, i8
}

// -----

func.func @one_point(%m: memref<f32>, %x: f32) {
  affine.parallel () = () to () {
    affine.store %x, %m[] : memref<f32>
  }
  return
}

// -----

func.func @memory(%m: memref<?xf32>, %tag: memref<1xi32>, %i: index, %n: index) {
  %0 = affine.vector_load %m[%i + 1] : memref<?xf32>, vector<4xf32>
  affine.vector_store %0, %m[%i] : memref<?xf32>, vector<4xf32>
  affine.prefetch %m[%i + 8], write, locality<1>, data : memref<?xf32>
  affine.dma_start %m[%i], %m[2], %tag[0], %n, %i, %n : memref<?xf32>, memref<?xf32>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}

// -----

func.func @by_a_negative_number(%i: index) -> index {
  // expected-error @below {{division by non-positive value is not supported}}
  %0 = affine.apply affine_map<(d0) -> (d0 floordiv -2)>(%i)
  return %0 : index
}

// -----

func.func @unordered_assignment(%x: f32) -> f32 {
  // expected-error @below {{failed to legalize operation 'affine.parallel'}}
  // expected-note @below {{arith has no op for one of its reductions}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("assign") -> f32 {
    affine.yield %x : f32
  }
  return %0 : f32
}
