func.func @indices(%i: index, %n: index) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 * 4 + s0)>(%i)[%n] {note}
  %1 = affine.min affine_map<(d0) -> (d0, 8)>(%i)
  %2 = affine.max affine_map<()[s0] -> (s0 mod 3, 1)>()[%n]
  %3:3 = affine.delinearize_index %i into (%n, 8) : index, index, index
  %4:2 = affine.delinearize_index %i into (2, 8) : index, index
  %5 = affine.linearize_index [%i, %n] by (%n) : index
  %6 = affine.linearize_index disjoint [%i, %n] by (2, 8) : index
  return
}

// -----

func.func @control(%n: index, %x: f32) {
  affine.for %i = -4 to %n step 2 {
    affine.for %j = max affine_map<(d0) -> (d0, 0)>(%i) to affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%n] {
      affine.if affine_set<(d0, d1)[s0] : (d0 - d1 >= 0, s0 == 4)>(%i, %j)[%n] {
      } else {
      } {note}
    }
  } {note}
  %0 = affine.for %i = 0 to 8 iter_args(%carried = %x) -> f32 {
    %1 = affine.if affine_set<(d0) : (d0 mod 2 == 0)>(%i) -> f32 {
      affine.yield %carried : f32
    } else {
      affine.yield %x : f32
    }
    affine.yield %1 : f32
  }
  %2:2 = affine.parallel (%i, %j) = (0, max(%n, 1)) to (min(symbol(%n), 8), 9) step (1, 2)
      reduce ("addf", "maximumf") -> (f32, f32) {
    affine.parallel (%k) = (%i) to (%i + %j) {
    }
    affine.yield %x, %x : f32, f32
  }
  affine.parallel () = () to () {
  }
  return
}

// -----

func.func @memory(%m: memref<?x?xf32>, %one: memref<f32>, %tag: memref<1xi32>, %i: index, %n: index) {
  %0 = affine.load %m[symbol(%n) - %i, %i floordiv 2 + 1] {note} : memref<?x?xf32>
  affine.store %0, %one[] : memref<f32>
  %1 = affine.vector_load %m[%i, %i] : memref<?x?xf32>, vector<4xf32>
  affine.vector_store %1, %m[0, %i * symbol(%n)] : memref<?x?xf32>, vector<4xf32>
  affine.prefetch %m[%i, %n + 8], write, locality<2>, instr : memref<?x?xf32>
  affine.dma_start %m[%i, 0], %one[], %tag[0], %n : memref<?x?xf32>, memref<f32>, memref<1xi32>
  affine.dma_start %m[%i, 0], %m[0, %n], %tag[%i], %n, %i, %n : memref<?x?xf32>, memref<?x?xf32>, memref<1xi32>
  affine.dma_wait %tag[%i mod 2], %n : memref<1xi32>
  return
}

// -----

func.func @symbols_inside_loops(%m: memref<?xf32>, %t: tensor<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %c0 = arith.constant 0 : index
    %twice = arith.addi %n, %n : index
    %buffer = memref.alloc(%twice) : memref<?xf32>
    %0 = memref.dim %m, %c0 : memref<?xf32>
    %1 = tensor.dim %t, %c0 : tensor<?xf32>
    %2 = memref.dim %buffer, %c0 : memref<?xf32>
    affine.for %j = %0 to min affine_map<()[s0, s1] -> (s0, s1)>()[%1, %2] {
      %3 = affine.linearize_index [%i, %j] by (4) : index
      %4 = affine.load %m[%3 + symbol(%twice)] : memref<?xf32>
    }
  }
  return
}

// -----

// This reads, but mlir-opt would not read it back, and so it is written in the generic form.
func.func @numbered(%m: memref<?x?xf32>, %i: index) {
  %0:2 = affine.delinearize_index %i into (4) : index, index
  %1 = affine.load %m[%0#0, %0#1] : memref<?x?xf32>
  return
}

// -----

// Subscripts cannot show an operand that is unused, repeated or out of turn.
func.func @generic(%m: memref<?x?xf32>, %i: index, %j: index) {
  %0 = affine.load %m[%i - %i, %j] : memref<?x?xf32>
  %1 = "affine.load"(%m, %i, %i) <{map = affine_map<(d0, d1) -> (d0, d1)>}> : (memref<?x?xf32>, index, index) -> f32
  %2 = "affine.load"(%m, %i, %j) <{map = affine_map<(d0, d1) -> (d1, d0)>}> : (memref<?x?xf32>, index, index) -> f32
  return
}
