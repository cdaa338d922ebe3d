// RUN: --inline

func.func private @clear(%m: memref<?xf32>, %n: index, %zero: f32) {
  affine.for %i = 0 to %n {
    affine.store %zero, %m[%i] : memref<?xf32>
  }
  return
}

func.func private @clear_four(%m: memref<?xf32>, %zero: f32) {
  affine.for %i = 0 to 4 {
    affine.store %zero, %m[%i] : memref<?xf32>
  }
  return
}

// A counter is no symbol, so the second call stays.
func.func @caller(%m: memref<?xf32>, %n: index, %zero: f32) {
  call @clear(%m, %n, %zero) : (memref<?xf32>, index, f32) -> ()
  affine.for %k = 0 to 8 {
    func.call @clear(%m, %k, %zero) : (memref<?xf32>, index, f32) -> ()
    func.call @clear_four(%m, %zero) : (memref<?xf32>, f32) -> ()
  }
  return
}
