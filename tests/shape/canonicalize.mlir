// RUN: --canonicalize

func.func @sizes(%z: !shape.size) -> (!shape.size, !shape.size, !shape.size, !shape.size, !shape.size, !shape.size) {
  %a = shape.const_size 7
  %b = arith.constant -2 : index
  %index = shape.size_to_index %z : !shape.size
  %0 = shape.add %a, %b : !shape.size, index -> !shape.size
  %1 = shape.mul %a, %a : !shape.size, !shape.size -> !shape.size
  %2 = shape.div %a, %b : !shape.size, index -> !shape.size
  %3 = shape.index_to_size %index
  %4 = shape.max %z, %z : !shape.size, !shape.size -> !shape.size
  %5 = shape.min %z, %z : !shape.size, !shape.size -> !shape.size
  return %0, %1, %2, %3, %4, %5 : !shape.size, !shape.size, !shape.size, !shape.size, !shape.size, !shape.size
}

// -----

func.func @questions(%t: tensor<?x5xf32>) -> (!shape.size, !shape.size, !shape.size, !shape.size) {
  %s = shape.const_shape [2, 3] : !shape.shape
  %one = shape.const_size 1
  %partly = shape.shape_of %t : tensor<?x5xf32> -> !shape.shape
  %0 = shape.rank %partly : !shape.shape -> !shape.size
  %1 = shape.num_elements %s : !shape.shape -> !shape.size
  %2 = shape.get_extent %s, %one : !shape.shape, !shape.size -> !shape.size
  %3 = shape.dim %t, %one : tensor<?x5xf32>, !shape.size -> !shape.size
  return %0, %1, %2, %3 : !shape.size, !shape.size, !shape.size, !shape.size
}

// -----

func.func @shapes(%s: !shape.shape, %t: tensor<4x1xf32>) -> (!shape.shape, !shape.shape, !shape.shape, !shape.shape, !shape.shape, !shape.shape) {
  %a = shape.shape_of %t : tensor<4x1xf32> -> !shape.shape
  %three = shape.const_size 3
  %b = shape.from_extents %three : !shape.size
  %empty = shape.const_shape [] : !shape.shape
  %last = arith.constant -1 : index
  %parts:2 = "shape.split_at"(%a, %last) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  %0 = shape.broadcast %a, %b : !shape.shape, !shape.shape -> !shape.shape
  %1 = shape.broadcast %s, %empty, %s : !shape.shape, !shape.shape, !shape.shape -> !shape.shape
  %2 = shape.broadcast %a, %s, %b : !shape.shape, !shape.shape, !shape.shape -> !shape.shape
  %3 = shape.broadcast %parts#0, %b : !shape.shape, !shape.shape -> !shape.shape
  %4 = shape.concat %parts#1, %b : !shape.shape, !shape.shape -> !shape.shape
  %5 = shape.any %b, %s : !shape.shape, !shape.shape -> !shape.shape
  return %0, %1, %2, %3, %4, %5 : !shape.shape, !shape.shape, !shape.shape, !shape.shape, !shape.shape, !shape.shape
}

// -----

func.func @tests(%s: !shape.shape) -> (i1, i1, i1, tensor<2xindex>) {
  %a = shape.const_shape [2, 1] : !shape.shape
  %b = shape.const_shape [3] : !shape.shape
  %0 = shape.shape_eq %a, %b : !shape.shape, !shape.shape
  %1 = shape.is_broadcastable %a, %b : !shape.shape, !shape.shape
  %2 = shape.is_broadcastable %s, %b, %s : !shape.shape, !shape.shape, !shape.shape
  %3 = shape.to_extent_tensor %a : !shape.shape -> tensor<2xindex>
  return %0, %1, %2, %3 : i1, i1, i1, tensor<2xindex>
}

// -----

func.func @a_failing_constraint_stays(%t: tensor<?xf32>, %u: tensor<?xf32>) -> (!shape.witness, !shape.witness, !shape.witness) {
  %a = shape.const_shape [2] : !shape.shape
  %b = shape.const_shape [3] : !shape.shape
  %x = shape.shape_of %t : tensor<?xf32> -> !shape.shape
  %y = shape.shape_of %u : tensor<?xf32> -> !shape.shape
  %0 = shape.cstr_eq %a, %b : !shape.shape, !shape.shape
  %1 = shape.cstr_broadcastable %a, %b : !shape.shape, !shape.shape
  %2 = shape.cstr_broadcastable %x, %y : !shape.shape, !shape.shape
  return %0, %1, %2 : !shape.witness, !shape.witness, !shape.witness
}

// -----

func.func @what_holds_is_assumed(%s: !shape.shape, %w: !shape.witness, %v: !shape.witness) -> (!shape.witness, !shape.size) {
  %yes = arith.constant true
  %equal = shape.cstr_eq %s, %s : !shape.shape, !shape.shape
  %required = shape.cstr_require %yes, "holds"
  %all = shape.assuming_all %equal, %required
  %some = shape.assuming_all %w, %all, %v
  %0 = shape.assuming_all %some, %w
  %1 = shape.assuming %all -> !shape.size {
    %rank = shape.rank %s : !shape.shape -> !shape.size
    shape.assuming_yield %rank : !shape.size
  }
  return %0, %1 : !shape.witness, !shape.size
}
