// A body that the syntax does not imply is kept, in the generic form. MLIR's printer drops it.

func.func @other_bodies(%a: memref<4xf32>) {
  "linalg.exp"(%a, %a) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%x: f32, %out: f32):
    %0 = math.exp %x fastmath<fast> : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  "linalg.add"(%a, %a, %a) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %out: f32):
    %0 = arith.addf %x, %out : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  "linalg.transpose"(%a, %a) <{permutation = array<i64: 0>}> ({
  ^bb0(%x: f32, %out: f32):
    linalg.yield %out : f32
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @stale_maps(%a: memref<4xf32>, %b: memref<f32>) {
  // expected-error @+1 {{has other maps than 'linalg.memoized_indexing_maps' says}}
  linalg.dot {linalg.memoized_indexing_maps = []} ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%b : memref<f32>)
  return
}

// -----

func.func @an_error_in_an_implied_body_is_located(%a: memref<4xf32>, %b: memref<4xf16>) {
  // expected-error @+1 {{'arith.addf' op requires the same type for all operands and results}}
  linalg.add ins(%a, %b : memref<4xf32>, memref<4xf16>) outs(%a : memref<4xf32>)
  return
}

// -----

func.func @no_cast(%a: memref<4xi32>, %b: memref<4xindex>) {
  // expected-error @+1 {{type of yield operand 1 ('i32') doesn't match the element type}}
  linalg.copy ins(%a : memref<4xi32>) outs(%b : memref<4xindex>)
  return
}

// -----

func.func @kind_of_other_numbers(%a: memref<4xi32>) {
  // expected-error @+1 {{unsupported non numeric type}}
  linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%a : memref<4xi32>) outs(%a : memref<4xi32>)
  return
}

// -----

func.func @repeated_dimension(%a: memref<3xf32>, %b: memref<3x4x4xf32>) {
  // expected-error @+1 {{dimensions should not contain duplicates}}
  linalg.broadcast ins(%a : memref<3xf32>) outs(%b : memref<3x4x4xf32>) dimensions = [1, 1]
  return
}

// -----

func.func @tile_with_no_value(%a: tensor<8xf32>, %b: tensor<?x?xf32>) {
  // expected-error @+1 {{expected a value for each dynamic entry of 'static_inner_tiles'}}
  %0 = "linalg.unpack"(%b, %a) <{inner_dims_pos = array<i64: 0>, static_inner_tiles = array<i64: -9223372036854775808>}>
      : (tensor<?x?xf32>, tensor<8xf32>) -> tensor<8xf32>
  return
}
