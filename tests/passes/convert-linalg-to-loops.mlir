// RUN: --convert-linalg-to-loops

func.func @sizes(%a: memref<?x3xf32>, %v: memref<?xf32>, %w: memref<?xf32>) {
  linalg.matvec ins(%a, %v : memref<?x3xf32>, memref<?xf32>) outs(%w : memref<?xf32>)
  return
}

func.func @no_loops(%x: f32, %cell: memref<f32>) {
  linalg.fill ins(%x : f32) outs(%cell : memref<f32>)
  return
}

func.func @tensors_stay(%t: tensor<4xf32>) -> tensor<4xf32> {
  %0 = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @indices_and_nesting(%a: memref<8x2xindex>, %b: memref<4xindex>, %c: memref<4xindex>, %scratch: memref<3xindex>) {
  linalg.generic {
    indexing_maps = [affine_map<(i) -> (i * 2 + 1, 0)>, affine_map<(i) -> (i)>, affine_map<(i) -> (3 - i)>],
    iterator_types = ["parallel"]
  } ins(%a : memref<8x2xindex>) outs(%b, %c : memref<4xindex>, memref<4xindex>) {
  ^bb0(%x: index, %unused: index, %old: index):
    %i = linalg.index 0 : index
    linalg.map outs(%scratch : memref<3xindex>) (%y: index) {
      %j = linalg.index 0 : index
      %0 = arith.muli %i, %j : index
      linalg.yield %0 : index
    }
    %sum = arith.addi %x, %old : index
    linalg.yield %i, %sum : index, index
  }
  return
}

// -----

func.func @unknown_rank(%a: memref<*xf32>) {
  // expected-error @+2 {{failed to legalize operation 'linalg.generic'}}
  // expected-note @+1 {{it writes a buffer of unknown rank}}
  linalg.generic {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%a : memref<*xf32>) {
  ^bb0(%whole: memref<*xf32>):
    linalg.yield %whole : memref<*xf32>
  }
  return
}
