func.func @main() {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %0 = vector.transpose %m, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  vector.print %0 : vector<3x2xi32> // prints: ( ( 1, 4 ), ( 2, 5 ), ( 3, 6 ) )
  %start = arith.constant dense<10> : vector<2xi32>
  %1 = vector.multi_reduction <add>, %m, %start [1] : vector<2x3xi32> to vector<2xi32>
  vector.print %1 : vector<2xi32> // prints: ( 16, 25 )
  %2 = vector.shuffle %1, %start [2, 1, 0] : vector<2xi32>, vector<2xi32>
  vector.print %2 : vector<3xi32> // prints: ( 10, 25, 16 )
  return
}

// -----

memref.global "private" @grid : memref<2x4xi32> = dense<[[1, 2, 3, 4], [5, 6, 7, 8]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  %grid = memref.get_global @grid : memref<2x4xi32>
  %odd = memref.subview %grid[0, 1] [2, 2] [1, 2] : memref<2x4xi32> to memref<2x2xi32, strided<[4, 2], offset: 1>>
  memref.store %pad, %odd[%c1, %c0] : memref<2x2xi32, strided<[4, 2], offset: 1>>
  %0 = vector.transfer_read %grid[%c1, %c1], %pad : memref<2x4xi32>, vector<4xi32>
  vector.print %0 : vector<4xi32> // prints: ( -1, 7, 8, -1 )
  %sum = affine.for %i = 0 to 8 step 3 iter_args(%sum = %pad) -> i32 {
    %x = affine.load %grid[%i floordiv 4, %i mod 4] : memref<2x4xi32>
    %next = arith.addi %sum, %x : i32
    affine.yield %next : i32
  }
  vector.print %sum : i32 // prints: 11
  return
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %a = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %empty = tensor.empty() : tensor<2x2xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %square = linalg.matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%zeros : tensor<2x2xf32>) -> tensor<2x2xf32>
  %flat = tensor.collapse_shape %square [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %padded = tensor.pad %flat low[1] high[0] {
  ^pad(%i: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<5xf32>
  %0 = vector.transfer_read %padded[%c0], %zero : tensor<5xf32>, vector<5xf32>
  vector.print %0 : vector<5xf32> // prints: ( 0, 7, 10, 15, 22 )

  // A tensor is a value: what has been made of it does not change it.
  %1 = tensor.extract %zeros[%c0, %c0] : tensor<2x2xf32>
  vector.print %1 : f32 // prints: 0
  return
}

// -----

// A loop that has no rounds in one dimension asks nothing of the steps of another.
func.func @loop(%end: index, %step: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%end, %c1) step (%c1, %step) {
    vector.print %j : index // prints: 0
  }
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %back = arith.constant -1 : index
  call @loop(%c0, %back) : (index, index) -> ()
  call @loop(%c1, %c1) : (index, index) -> ()
  return
}

// -----

// A format with no infinity starts from its last number, not from NaN.
func.func @main() {
  %x = arith.constant -3.0 : f8E4M3FN
  %most, %least = affine.parallel (%i) = (0) to (2) reduce ("maximumf", "minimumf") -> (f8E4M3FN, f8E4M3FN) {
    affine.yield %x, %x : f8E4M3FN, f8E4M3FN
  }
  vector.print %most : f8E4M3FN // prints: -3
  vector.print %least : f8E4M3FN // prints: -3
  return
}

// -----

// An empty tensor may have vast sizes.
func.func @main() {
  %n = arith.constant 1099511627776 : index
  %one = arith.constant 1 : index
  %empty = tensor.empty(%n, %n) : tensor<0x?x?xf32>
  %joined = tensor.concat dim(1) %empty, %empty : (tensor<0x?x?xf32>, tensor<0x?x?xf32>) -> tensor<0x?x?xf32>
  %soft = linalg.softmax dimension(0) ins(%joined : tensor<0x?x?xf32>) outs(%joined : tensor<0x?x?xf32>) -> tensor<0x?x?xf32>
  %size = tensor.dim %soft, %one : tensor<0x?x?xf32>
  vector.print %size : index // prints: 2199023255552

  %whole = tensor.empty(%n, %n) : tensor<1x?x?x0xf32>
  %at = arith.constant dense<0> : tensor<1x1xindex>
  %slices = tensor.gather %whole[%at] gather_dims([0]) : (tensor<1x?x?x0xf32>, tensor<1x1xindex>) -> tensor<1x?x?x0xf32>
  %kept = tensor.dim %slices, %one : tensor<1x?x?x0xf32>
  vector.print %kept : index // prints: 1099511627776
  return
}
