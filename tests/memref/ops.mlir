memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]> {alignment = 16}
memref.global @scratch : memref<4xf32> = uninitialized
memref.global "private" @elsewhere : memref<f32>

func.func @allocations(%n: index) -> f32 {
  %heap = memref.alloc(%n)[%n] {alignment = 64} : memref<?x4xf32, strided<[4, 1], offset: ?>>
  memref.dealloc %heap : memref<?x4xf32, strided<[4, 1], offset: ?>>
  %row = memref.alloc() : memref<4xf32>
  %longer = memref.realloc %row(%n) : memref<4xf32> to memref<?xf32>
  %primes = memref.get_global @primes : memref<3xi32>
  memref.alloca_scope {
  }
  %x = memref.alloca_scope -> f32 {
    %cell = memref.alloca() : memref<f32>
    %0 = memref.load %cell[] {nontemporal = true} : memref<f32>
    memref.alloca_scope.return %0 : f32
  }
  return %x : f32
}

func.func @accesses(%m: memref<?xf32>, %near: memref<?xf32, 1>, %tag: memref<1xi32>, %i: index, %x: f32) {
  memref.store %x, %m[%i] {alignment = 4} : memref<?xf32>
  memref.copy %m, %near : memref<?xf32> to memref<?xf32, 1>
  memref.prefetch %m[%i], write, locality<2>, instr : memref<?xf32>
  %0 = memref.atomic_rmw maximumf %x, %m[%i] : (f32, memref<?xf32>) -> f32
  %1 = memref.generic_atomic_rmw %m[%i] : memref<?xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %x : f32
  } {tag}
  memref.dma_start %m[%i], %near[%i], %i, %tag[%i] : memref<?xf32>, memref<?xf32, 1>, memref<1xi32>
  memref.dma_start %m[%i], %near[%i], %i, %tag[%i], %i, %i : memref<?xf32>, memref<?xf32, 1>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  return
}

func.func @views(%m: memref<4x6xf32>, %bytes: memref<?xi8>, %shape: memref<?xi32>, %i: index) {
  %0 = memref.cast %m : memref<4x6xf32> to memref<*xf32>
  %1 = memref.memory_space_cast %0 : memref<*xf32> to memref<*xf32, 3>
  %2 = memref.subview %m[1, %i] [1, 3] [1, 2] : memref<4x6xf32> to memref<3xf32, strided<[2], offset: ?>>
  %3 = memref.subview %m[0, 2] [1, 1] [1, 1] : memref<4x6xf32> to memref<1xf32, strided<[6], offset: 2>>
  %4 = memref.reinterpret_cast %0 to offset: [%i], sizes: [2, %i], strides: [8, 1] : memref<*xf32> to memref<2x?xf32, strided<[8, 1], offset: ?>>
  %5 = memref.view %bytes[%i][%i] : memref<?xi8> to memref<?x2xf64>
  %6 = memref.transpose %m (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
  %7 = memref.expand_shape %6 [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32, strided<[1, 6]>> into memref<2x3x4xf32, strided<[3, 1, 6]>>
  %8 = memref.collapse_shape %7 [[0, 1], [2]] : memref<2x3x4xf32, strided<[3, 1, 6]>> into memref<6x4xf32, strided<[1, 6]>>
  %9 = memref.reshape %m(%shape) : (memref<4x6xf32>, memref<?xi32>) -> memref<*xf32>
  %10 = memref.assume_alignment %m, 32 : memref<4x6xf32>
  %11:2 = memref.distinct_objects %m, %bytes : memref<4x6xf32>, memref<?xi8>
  %12 = memref.dim %0, %i : memref<*xf32>
  %13 = memref.rank %0 : memref<*xf32>
  %14:6 = memref.extract_strided_metadata %m : memref<4x6xf32> -> memref<f32>, index, index, index, index, index
  %15 = memref.extract_aligned_pointer_as_index %m : memref<4x6xf32> -> index
  return
}
