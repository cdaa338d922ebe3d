func.func @tensors(%t: tensor<?xf32> {bufferization.writable = true, bufferization.access = "read"}, %n: index) {
  %0 = bufferization.alloc_tensor(%n) size_hint=%n {memory_space = 1} : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  %2 = bufferization.materialize_in_destination %t in %0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.dealloc_tensor %1 : tensor<?xf32>
  return
}

func.func @buffers(%t: tensor<4xf32>, %owned: i1) {
  %0 = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32, strided<[?]>>
  %1 = bufferization.clone %0 {bufferization.manual_deallocation} : memref<4xf32, strided<[?]>> to memref<4xf32>
  %2 = bufferization.to_tensor %1 restrict writable : memref<4xf32> to tensor<4xf32>
  bufferization.materialize_in_destination %t in restrict writable %1 : (tensor<4xf32>, memref<4xf32>) -> ()
  %3 = bufferization.dealloc (%1 : memref<4xf32>) if (%owned) retain (%0 : memref<4xf32, strided<[?]>>)
  bufferization.dealloc
  return
}
