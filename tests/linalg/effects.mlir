// RUN: --cse --loop-invariant-code-motion

func.func @which_buffer(%i: index) -> (f32, f32, f32, f32) {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  %0 = memref.load %a[%i] : memref<4xf32>
  %1 = memref.load %b[%i] : memref<4xf32>
  linalg.exp ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  linalg.softmax dimension(0) ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  %2 = memref.load %a[%i] : memref<4xf32>
  %3 = memref.load %b[%i] : memref<4xf32>
  return %0, %1, %2, %3 : f32, f32, f32, f32
}

func.func @only_tensors_move(%t: tensor<4xf32>, %m: memref<4xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    %0 = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
    %1 = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
    %2 = tensor.extract %0[%i] : tensor<4xf32>
    %3 = tensor.extract %1[%i] : tensor<4xf32>
    linalg.add ins(%2, %3 : f32, f32) outs(%m : memref<4xf32>)
    linalg.exp ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  }
  return
}

// The inner body counts the loop of another op.
func.func @counters_stay_apart(%a: memref<4xindex>, %b: memref<3xindex>) {
  linalg.map outs(%a : memref<4xindex>) (%x: index) {
    %i = linalg.index 0 : index
    %again = linalg.index 0 : index
    linalg.map outs(%b : memref<3xindex>) (%y: index) {
      %j = linalg.index 0 : index
      %0 = arith.subi %i, %j : index
      linalg.yield %0 : index
    }
    linalg.yield %again : index
  }
  return
}
