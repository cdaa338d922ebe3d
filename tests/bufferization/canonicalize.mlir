// RUN: --canonicalize --allow-unregistered-dialect

func.func @there_and_back(%t: tensor<4xf32>, %m: memref<4xf32>, %any: memref<4xf32, strided<[?]>>) -> (tensor<4xf32>, memref<?xf32>, memref<4xf32>) {
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %same = bufferization.to_tensor %0 : memref<4xf32> to tensor<4xf32>
  %1 = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  %2 = tensor.cast %1 : tensor<4xf32> to tensor<?xf32>
  %vague = bufferization.to_buffer %2 : tensor<?xf32> to memref<?xf32>
  // A cast would claim a stride of 1.
  %3 = bufferization.to_tensor %any : memref<4xf32, strided<[?]>> to tensor<4xf32>
  %dense = bufferization.to_buffer %3 : tensor<4xf32> to memref<4xf32>
  return %same, %vague, %dense : tensor<4xf32>, memref<?xf32>, memref<4xf32>
}

func.func @questions_go_to_the_origin(%t: tensor<?xf32>, %m: memref<?xf32>, %i: index, %x: f32) -> (f32, index, index, f32) {
  %c0 = arith.constant 0 : index
  %0 = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  %element = memref.load %0[%i] : memref<?xf32>
  %1 = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %size = tensor.dim %1, %i : tensor<?xf32>
  %2 = bufferization.alloc_tensor(%i) : tensor<?xf32>
  %given = tensor.dim %2, %c0 : tensor<?xf32>
  %written = bufferization.to_buffer %2 : tensor<?xf32> to memref<?xf32>
  memref.store %x, %written[%c0] : memref<?xf32>
  %new = memref.load %written[%i] : memref<?xf32>
  return %element, %size, %given, %new : f32, index, index, f32
}

func.func @a_clone_takes_over() -> memref<4xf32> {
  %m = memref.alloc() : memref<4xf32>
  "fill"(%m) : (memref<4xf32>) -> ()
  %copy = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  memref.dealloc %m : memref<4xf32>
  return %copy : memref<4xf32>
}

func.func @dealloc_lists_shrink(%a: memref<f32>, %b: memref<f32>, %p: i1, %q: i1) -> (i1, i1, i1) {
  %no = arith.constant false
  %unused = memref.alloc() : memref<f32>
  %r:2 = bufferization.dealloc (%a, %b, %a, %unused : memref<f32>, memref<f32>, memref<f32>, memref<f32>) if (%p, %no, %q, %p) retain (%b, %b : memref<f32>, memref<f32>)
  %never = bufferization.dealloc (%a : memref<f32>) if (%no) retain (%b : memref<f32>)
  return %r#0, %r#1, %never : i1, i1, i1
}
