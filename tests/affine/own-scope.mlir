// RUN: --load own-scope.ops

func.func @inside_a_scope(%sizes: memref<index>) {
  affine.for %i = 0 to 8 {
    own.kernel {
      %n = memref.load %sizes[] : memref<index>
      affine.for %j = %i to %n {
      }
    }
  }
  return
}
