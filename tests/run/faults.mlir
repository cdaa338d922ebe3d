func.func @inner(%m: memref<4xi8>, %i: index) -> i8 {
  %0 = memref.load %m[%i] : memref<4xi8> // fails: accesses [4], which is out of bounds of the shape [4]
  return %0 : i8
}
func.func @outer(%i: index) {
  %m = memref.alloca() : memref<4xi8>
  %0 = call @inner(%m, %i) : (memref<4xi8>, index) -> i8 // note: in @inner, called from here
  return
}
func.func @main() {
  %i = arith.constant 4 : index
  vector.print %i : index // prints: 4
  call @outer(%i) : (index) -> () // note: in @outer, called from here
  return
}

// -----

func.func @main() {
  %m = memref.alloc() : memref<2xi8>
  %view = memref.cast %m : memref<2xi8> to memref<?xi8>
  %i = arith.constant 0 : index
  %x = arith.constant 0 : i8
  memref.dealloc %m : memref<2xi8>
  memref.store %x, %view[%i] : memref<?xi8> // fails: uses a buffer that has been freed
  return
}

// -----

func.func @main() {
  %m = memref.alloc() : memref<i8>
  memref.dealloc %m : memref<i8>
  memref.dealloc %m : memref<i8> // fails: frees a buffer that has been freed
  return
}

// -----

func.func @local() -> memref<i8> {
  %m = memref.alloca() : memref<i8>
  return %m : memref<i8>
}
func.func @main() {
  %m = call @local() : () -> memref<i8>
  %x = arith.constant 0 : i8
  memref.store %x, %m[] : memref<i8> // fails: uses a buffer whose scope has ended
  return
}

// -----

func.func @main() {
  %m = memref.alloc() : memref<i8>
  %0 = memref.load %m[] : memref<i8> // fails: reads [], which has never been written
  vector.print %0 : i8
  return
}

// -----

memref.global constant @fixed : memref<i8> = dense<1>
func.func @main() {
  %m = memref.get_global @fixed : memref<i8>
  %x = arith.constant 0 : i8
  memref.store %x, %m[] : memref<i8> // fails: writes a buffer that is constant
  return
}

// -----

func.func @main() {
  %t = arith.constant dense<1> : tensor<2x2xi8>
  %i = arith.constant 2 : index
  %j = arith.constant -1 : index
  %0 = tensor.extract %t[%j, %i] : tensor<2x2xi8> // fails: accesses [-1, 2], which is out of bounds
  return
}

// -----

func.func @main() {
  %v = arith.constant dense<[1, 0]> : vector<2xi8>
  %0 = arith.remui %v, %v : vector<2xi8> // fails: divides by zero
  return
}

// -----

func.func @main() {
  %least = arith.constant -128 : i8
  %minus = arith.constant -1 : i8
  %0 = arith.divsi %least, %minus : i8 // fails: overflows
  return
}

// -----

func.func @main() {
  %most = arith.constant 127 : i8
  %sum = arith.addi %most, %most overflow<nsw> : i8
  %is_less = arith.cmpi slt, %sum, %most : i8
  scf.if %is_less { // fails: branches on poison
  }
  return
}

// -----

func.func @main() {
  %no = arith.constant false
  cf.assert %no, "it must hold" // fails: it must hold
  return
}

// -----

func.func private @elsewhere()
func.func @main() {
  call @elsewhere() : () -> () // fails: calls @elsewhere, which has no body here or in the host
  return
}

// -----

func.func @main() {
  %t = arith.constant dense<1> : tensor<2xi8>
  %0 = shape.value_as_shape %t : tensor<2xi8> -> !shape.shape // fails: has no meaning
  return
}

// -----

func.func @main() {
  %0 = tensor.empty() : tensor<1000000000x1000000000xf64> // fails: more memory than the limit
  return
}

// -----

func.func @main() {
  cf.br ^again
^again:
  cf.br ^again // fails: limit of 100000 steps
}

// -----

func.func @main() {
  %zero = arith.constant 0 : index
  %0 = affine.apply affine_map<()[s0] -> (7 floordiv s0 + 1)>()[%zero] // fails: divides by what is not positive
  return
}

// -----

func.func @main() {
  %zero = arith.constant 0 : index
  %0:2 = affine.delinearize_index %zero into (%zero) : index, index // fails: needs a basis that is positive
  return
}

// -----

func.func @main() {
  %six = arith.constant 6 : index
  %0:2 = affine.delinearize_index %six into (3) : index, index
  vector.print %0#0 : index // prints: 2
  %1:2 = affine.delinearize_index %six into (2, 3) : index, index
  vector.print %1#0 : index // fails: poison
  return
}

// -----

func.func @main() {
  %v = arith.constant dense<[1, 2147483647]> : vector<2xi32>
  %sum = arith.addi %v, %v overflow<nsw> : vector<2xi32>
  %0 = vector.extract %sum[0] : i32 from vector<2xi32>
  vector.print %0 : i32 // prints: 2
  %1 = vector.extract %sum[1] : i32 from vector<2xi32>
  vector.print %1 : i32 // fails: poison
  return
}

// -----

!many = memref<1099511627776xf32, strided<[0]>>
func.func private @printMemrefF32(!many)
func.func @main() {
  %x = arith.constant 1.0 : f32
  %one = memref.alloca() : memref<f32>
  memref.store %x, %one[] : memref<f32>
  %many = memref.reinterpret_cast %one to offset: [0], sizes: [1099511627776], strides: [0] : memref<f32> to !many
  call @printMemrefF32(%many) : (!many) -> () // fails: needs more memory than the limit
  return
}

// -----

!many = memref<1099511627776xf32, strided<[0]>>
func.func @main() {
  %x = arith.constant 1.0 : f32
  %one = memref.alloca() : memref<f32>
  memref.store %x, %one[] : memref<f32>
  %many = memref.reinterpret_cast %one to offset: [0], sizes: [1099511627776], strides: [0] : memref<f32> to !many
  linalg.softmax dimension(0) ins(%many : !many) outs(%many : !many) // fails: past the limit of 100000 steps
  return
}

// -----

// The marks of poison take a byte each.
func.func @main() {
  %0 = tensor.empty() : tensor<600000xi8> // fails: needs more memory than the limit
  return
}
