// RUN: --cse --loop-invariant-code-motion --allow-unregistered-dialect

memref.global @shared : memref<f32>

// A write to one allocation leaves the others, the arguments and the globals as they were.
func.func @apart(%argument: memref<f32>, %x: f32) {
  %a = memref.alloc() : memref<f32>
  %b = memref.alloca() : memref<2xf32>
  %global = memref.get_global @shared : memref<f32>
  %view = memref.subview %b[1] [1] [1] : memref<2xf32> to memref<f32, strided<[], offset: 1>>
  %0 = memref.load %a[] : memref<f32>
  %1 = memref.load %argument[] : memref<f32>
  %2 = memref.load %global[] : memref<f32>
  memref.store %x, %view[] : memref<f32, strided<[], offset: 1>>
  %3 = memref.load %a[] : memref<f32>
  %4 = memref.load %argument[] : memref<f32>
  %5 = memref.load %global[] : memref<f32>
  "use"(%0, %1, %2, %3, %4, %5) : (f32, f32, f32, f32, f32, f32) -> ()
  return
}

// Each second load stays: arguments may overlap, a view is its source, and a choice may be either.
func.func @overlapping(%first: memref<f32>, %second: memref<f32>, %which: i1, %x: f32) {
  %0 = memref.load %first[] : memref<f32>
  memref.store %x, %second[] : memref<f32>
  %1 = memref.load %first[] : memref<f32>
  %a = memref.alloc() : memref<f32>
  %view = memref.memory_space_cast %a : memref<f32> to memref<f32, 1>
  %2 = memref.load %a[] : memref<f32>
  scf.if %which {
    memref.store %x, %view[] : memref<f32, 1>
  }
  %3 = memref.load %a[] : memref<f32>
  %either = arith.select %which, %a, %first : memref<f32>
  memref.store %x, %either[] : memref<f32>
  %4 = memref.load %a[] : memref<f32>
  "use"(%0, %1, %2, %3, %4) : (f32, f32, f32, f32, f32) -> ()
  return
}

func.func @loops(%source: memref<f32>, %n: index, %t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %target = memref.alloc() : memref<4xf32>
  // The load leaves: the loop runs, and writes another buffer.
  scf.for %i = %c0 to %c4 step %c1 {
    %0 = memref.load %source[] : memref<f32>
    memref.store %0, %target[%i] : memref<4xf32>
  }
  // These stay: the loop may not run.
  scf.for %i = %c0 to %n step %c1 {
    %0 = memref.load %source[] : memref<f32>
    %1 = tensor.extract %t[%c0] : tensor<?xf32>
    %2 = arith.addf %0, %1 : f32
    memref.store %2, %target[%i] : memref<4xf32>
  }
  // This stays: the loop writes what it reads.
  scf.for %i = %c0 to %c4 step %c1 {
    %0 = memref.load %target[%c1] : memref<4xf32>
    memref.store %0, %target[%i] : memref<4xf32>
  }
  return
}
