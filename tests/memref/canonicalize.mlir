// RUN: --canonicalize --allow-unregistered-dialect

func.func @constant_sizes_become_static(%n: index, %bytes: memref<?xi8>) -> (memref<?x?xf32>, memref<?xf32>, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc(%c4, %n) : memref<?x?xf32>
  %view = memref.view %bytes[%n][%c4] : memref<?xi8> to memref<?xf32>
  %rows = memref.dim %m, %c0 : memref<?x?xf32>
  %columns = memref.dim %m, %c1 : memref<?x?xf32>
  return %m, %view, %rows, %columns : memref<?x?xf32>, memref<?xf32>, index, index
}

func.func @a_negative_size_stays_a_value() -> memref<?xf32> {
  %minus = arith.constant -2 : index
  %m = memref.alloc(%minus) : memref<?xf32>
  return %m : memref<?xf32>
}

func.func @a_buffer_that_is_never_read_goes(%x: f32, %holder: memref<memref<f32>>) {
  %unread = memref.alloc() : memref<f32>
  memref.store %x, %unread[] : memref<f32>
  memref.dealloc %unread : memref<f32>
  %escapes = memref.alloc() : memref<f32>
  memref.store %escapes, %holder[] : memref<memref<f32>>
  return
}

func.func @users_see_through_casts(%m: memref<4xf32>, %any: memref<?xf32, strided<[?]>>, %i: index) -> (f32, index, vector<2xf32>) {
  %vague = memref.cast %m : memref<4xf32> to memref<?xf32>
  %unranked = memref.cast %vague : memref<?xf32> to memref<*xf32>
  %x = memref.load %vague[%i] : memref<?xf32>
  %rank = memref.rank %unranked : memref<*xf32>
  memref.copy %vague, %m : memref<?xf32> to memref<4xf32>
  // This one states the stride that the load needs.
  %dense = memref.cast %any : memref<?xf32, strided<[?]>> to memref<?xf32>
  %v = vector.load %dense[%i] : memref<?xf32>, vector<2xf32>
  return %x, %rank, %v : f32, index, vector<2xf32>
}

func.func @a_stored_cast_stays(%m: memref<4xf32>, %holder: memref<memref<?xf32>>) {
  %vague = memref.cast %m : memref<4xf32> to memref<?xf32>
  memref.store %vague, %holder[] : memref<memref<?xf32>>
  return
}

func.func @a_copy_keeps_casts_that_hide_a_clash(%a: memref<4xf32>, %b: memref<5xf32>, %none: memref<0xf32>) {
  %0 = memref.cast %a : memref<4xf32> to memref<?xf32>
  %1 = memref.cast %b : memref<5xf32> to memref<?xf32>
  memref.copy %0, %1 : memref<?xf32> to memref<?xf32>
  memref.copy %none, %1 : memref<0xf32> to memref<?xf32>
  return
}

func.func @subviews(%m: memref<4x6xf32>, %n: index) -> (memref<4x6xf32, strided<[6, 1]>>, memref<?xf32, strided<[1], offset: ?>>, memref<?x6xf32, strided<[6, 1]>>, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %whole = memref.subview %m[0, 0] [4, 6] [1, 1] : memref<4x6xf32> to memref<4x6xf32, strided<[6, 1]>>
  %row = memref.subview %m[%c2, 0] [1, %c2] [1, 1] : memref<4x6xf32> to memref<?xf32, strided<[1], offset: ?>>
  %too_long = memref.subview %m[0, 0] [%c9, 6] [1, 1] : memref<4x6xf32> to memref<?x6xf32, strided<[6, 1]>>
  %part = memref.subview %m[0, 0] [1, %n] [1, 1] : memref<4x6xf32> to memref<?xf32, strided<[1]>>
  %length = memref.dim %part, %c0 : memref<?xf32, strided<[1]>>
  return %whole, %row, %too_long, %length : memref<4x6xf32, strided<[6, 1]>>, memref<?xf32, strided<[1], offset: ?>>, memref<?x6xf32, strided<[6, 1]>>, index
}

func.func @a_view_is_put_together_again(%m: memref<?xf32, strided<[?], offset: 2>>) -> (memref<?xf32, strided<[?], offset: ?>>, index) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xf32, strided<[?], offset: 2>> -> memref<f32>, index, index, index
  %again = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride] : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  return %again, %offset : memref<?xf32, strided<[?], offset: ?>>, index
}

func.func @reshapes_and_transposes_join(%m: memref<2x3x4xf32>) -> (memref<24xf32>, memref<2x3x4xf32>, memref<2x3x4xf32>) {
  %0 = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %flat = memref.collapse_shape %0 [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  %back = memref.expand_shape %0 [[0, 1], [2]] output_shape [2, 3, 4] : memref<6x4xf32> into memref<2x3x4xf32>
  %1 = memref.transpose %m (i, j, k) -> (j, k, i) : memref<2x3x4xf32> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  %2 = memref.transpose %1 (i, j, k) -> (k, i, j) : memref<3x4x2xf32, strided<[4, 1, 12]>> to memref<2x3x4xf32>
  return %flat, %back, %2 : memref<24xf32>, memref<2x3x4xf32>, memref<2x3x4xf32>
}

func.func @repeated_promises_and_spaces(%m: memref<4xf32>) -> memref<4xf32> {
  %0 = memref.assume_alignment %m, 16 : memref<4xf32>
  %1 = memref.assume_alignment %0, 16 : memref<4xf32>
  %2 = memref.memory_space_cast %1 : memref<4xf32> to memref<4xf32, 1>
  %3 = memref.memory_space_cast %2 : memref<4xf32, 1> to memref<4xf32>
  return %3 : memref<4xf32>
}

func.func @a_size_is_read_before_the_shape_changes(%m: memref<*xf32>, %shape: memref<?xi32>, %i: index, %x: i32) -> index {
  %r = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
  memref.store %x, %shape[%i] : memref<?xi32>
  %n = memref.dim %r, %i : memref<*xf32>
  return %n : index
}

func.func @scopes(%go: i1, %m: memref<f32>, %x: f32) {
  memref.alloca_scope {
    memref.store %x, %m[] : memref<f32>
  }
  memref.alloca_scope {
    %freed_early = memref.alloca() : memref<f32>
    memref.copy %freed_early, %m : memref<f32> to memref<f32>
  }
  scf.if %go {
    memref.alloca_scope {
      %freed_last = memref.alloca() : memref<f32>
      memref.copy %freed_last, %m : memref<f32> to memref<f32>
    }
  }
  return
}
