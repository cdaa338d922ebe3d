func.func @sizes(%z: !shape.size, %i: index) {
  %0 = shape.const_size 3
  %1 = shape.add %z, %i : !shape.size, index -> !shape.size
  %2 = shape.mul %i, %i : index, index -> index
  %3 = shape.div %i, %i : index, index -> !shape.size
  %4 = shape.index_to_size %i
  %5 = shape.size_to_index %z : !shape.size
  %6 = shape.max %z, %z : !shape.size, !shape.size -> !shape.size
  return
}

// -----

func.func @making_shapes(%z: !shape.size, %e: tensor<?xindex>, %t: tensor<?x4xf32>) {
  %0 = shape.const_shape [] : !shape.shape
  %1 = shape.const_shape [2, 3] : tensor<2xindex>
  %2 = shape.from_extents %z, %z : !shape.size, !shape.size
  %3 = shape.from_extent_tensor %e : tensor<?xindex>
  %4 = shape.to_extent_tensor %0 : !shape.shape -> tensor<?xindex>
  %5 = shape.shape_of %t : tensor<?x4xf32> -> tensor<2xindex>
  %6 = shape.value_as_shape %e : tensor<?xindex> -> !shape.shape
  %7 = shape.with_shape %t, %0 : tensor<?x4xf32>, !shape.shape
  %8 = shape.value_of %7 : tensor<?x4xf32>
  return
}

// -----

func.func @asking(%s: !shape.shape, %e: tensor<?xindex>, %i: index, %t: memref<4xf32>) {
  %0 = shape.rank %s : !shape.shape -> !shape.size
  %1 = shape.num_elements %e : tensor<?xindex> -> index
  %2 = shape.get_extent %e, %i : tensor<?xindex>, index -> index
  %3 = shape.dim %t, %i : memref<4xf32>, index -> index
  %4 = shape.shape_eq %s, %e : !shape.shape, tensor<?xindex>
  %5 = shape.is_broadcastable %s, %e : !shape.shape, tensor<?xindex>
  %6 = "shape.debug_print"(%s) : (!shape.shape) -> !shape.shape
  %7 = "shape.not_declared"() : () -> !shape.shape
  return
}

// -----

func.func @combining(%s: !shape.shape, %e: tensor<?xindex>, %i: index) {
  %0 = shape.broadcast %s, %e {error = "clash"} : !shape.shape, tensor<?xindex> -> !shape.shape
  %1 = shape.concat %e, %e : tensor<?xindex>, tensor<?xindex> -> tensor<?xindex>
  %2 = shape.min %s, %s : !shape.shape, !shape.shape -> !shape.shape
  %3 = shape.meet %s, %e, error = "clash" : !shape.shape, tensor<?xindex> -> !shape.shape
  %4 = shape.any %s, %e : !shape.shape, tensor<?xindex> -> !shape.shape
  %5:2 = "shape.split_at"(%s, %i) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  %6 = shape.reduce(%e, %i) : tensor<?xindex> -> index {
    ^bb0(%dim: index, %extent: index, %sofar: index):
    shape.yield %extent : index
  }
  return
}

// -----

func.func @constraints(%s: !shape.shape, %c: i1) {
  %0 = shape.const_witness true
  %1 = shape.cstr_broadcastable %s, %s : !shape.shape, !shape.shape
  %2 = shape.cstr_eq %s, %s : !shape.shape, !shape.shape
  %3 = shape.cstr_require %c, "needed"
  %4 = shape.assuming_all %0, %1, %2, %3
  shape.assuming %4 {
  }
  %5 = shape.assuming %4 -> i1 {
    shape.assuming_yield %c : i1
  }
  return
}

// -----

module attributes {shape.lib = [@library]} {
  shape.function_library @library {
    func @same(%arg: !shape.value_shape) -> !shape.shape {
      %0 = shape_of %arg : !shape.value_shape -> !shape.shape
      return %0 : !shape.shape
    }
  } mapping {arith.negf = @same}
}
