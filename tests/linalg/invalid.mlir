func.func @map_count(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected the number of indexing_map (1) to be equal to the number of input/output operands (2)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield %y : f32 }
  return
}

// -----

func.func @symbols(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{unexpected symbols in indexing_map #1}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i)[s] -> (i + s)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield %y : f32 }
  return
}

// -----

func.func @rank(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected operand #0 rank (1) to match the result rank of indexing_map (2)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield %y : f32 }
  return
}

// -----

func.func @loop_with_no_length(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{invalid indexing maps are non-invertible: ((d0, d1) -> (d0 + d1, d0))}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield %y : f32 }
  return
}

// -----

func.func @loop_count(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected indexing_map #0 to have 0 dim(s) to match the number of loops}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = []} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield %y : f32 }
  return
}

// -----

func.func @below_zero(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{unexpected result less than 0 at expression #0 in (d0) -> (-d0 + 2)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (2 - i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield %y : f32 }
  return
}

// -----

func.func @past_the_end(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{inferred input/output operand #1 has shape's dimension #0 to be greater than or equal to 7, but found 4}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i * 2)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield %y : f32 }
  return
}

// -----

func.func @argument_count(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected as many non-induction variable region arguments as the number of input/output operands}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) { ^bb0(%y: f32): linalg.yield %y : f32 }
  return
}

// -----

func.func @argument_type(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected type of bb argument #0 ('f16') to match element or self type of the corresponding operand ('f32')}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) { ^bb0(%x: f16, %y: f32): linalg.yield %y : f32 }
  return
}

// -----

func.func @yield_count(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected number of yield values (2) to match the number of inits / outs operands of the enclosing LinalgOp (1)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield %x, %y : f32, f32 }
  return
}

// -----

func.func @yield_type(%a: memref<4xi8>, %b: memref<4xf32>) {
  // expected-error @+1 {{type of yield operand 1 ('i8') doesn't match the element type of the enclosing linalg.generic op ('f32')}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xi8>) outs(%b : memref<4xf32>) { ^bb0(%x: i8, %y: f32): linalg.yield %x : i8 }
  return
}

// -----

func.func @iterator(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{unexpected iterator_type (window)}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["window"]} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield %y : f32 }
  return
}

// -----

func.func @no_iterators(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected "iterator_types" array attribute}}
  linalg.generic {indexing_maps = []} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) {}
  return
}

// -----

func.func @no_body(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expects to have 1 region with 1 block}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) {}
  return
}

// -----

func.func @mixed(%a: tensor<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected to have pure tensor or buffer semantics}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%b : memref<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield %y : f32 }
  return
}

// -----

func.func @no_result(%x: f32, %b: tensor<4xf32>) {
  // expected-error @+1 {{expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
  linalg.fill ins(%x : f32) outs(%b : tensor<4xf32>)
  return
}

// -----

func.func @result_type(%x: f32, %b: tensor<4xf32>) {
  // expected-error @+1 {{expected type of operand #1 ('tensor<4xf32>') to match type of corresponding result ('tensor<?xf32>')}}
  %0 = linalg.fill ins(%x : f32) outs(%b : tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @index_outside() {
  // expected-error @+1 {{expected parent op with LinalgOp interface}}
  %0 = linalg.index 0 : index
  return
}

// -----

func.func @index_of_no_loop(%a: memref<4xindex>) {
  // expected-error @+1 {{expected dim (1) to be lower than the number of loops (1) of the enclosing LinalgOp}}
  linalg.map outs(%a : memref<4xindex>) (%x: index) { %i = linalg.index 1 : index linalg.yield %i : index }
  return
}

// -----

func.func @yield_outside() {
  // expected-error @+1 {{expected parent op with LinalgOp interface}}
  scf.execute_region { linalg.yield }
  return
}

// -----

func.func @foreign_attribute() {
  // expected-error @+1 {{attribute '"linalg.odd"' not supported by the linalg dialect}}
  %0 = arith.constant {linalg.odd} 0 : i32
  return
}

// -----

func.func @fill_operands(%x: f32, %y: f32) {
  // expected-error @+1 {{expected op with 1 input and 1 output}}
  linalg.fill ins(%x, %y : f32, f32)
  return
}

// -----

func.func @fill_with_a_buffer(%x: memref<f32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected op with scalar input}}
  linalg.fill ins(%x : memref<f32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @fill_type(%x: f16, %b: memref<4xf32>) {
  // expected-error @+1 {{expected fill value type ('f16') to match output element type ('f32')}}
  linalg.fill ins(%x : f16) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @exp_of_integers(%a: memref<4xi32>, %b: memref<4xi32>) {
  // expected-error @+1 {{unsupported non numeric type}}
  linalg.exp ins(%a : memref<4xi32>) outs(%b : memref<4xi32>)
  return
}

// -----

func.func @mixed_numbers(%a: memref<4xf32>, %b: memref<4xi32>, %c: memref<4xf32>) {
  // expected-error @+1 {{Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, got 'f32' and 'i32'}}
  linalg.add ins(%a, %b : memref<4xf32>, memref<4xi32>) outs(%c : memref<4xf32>)
  return
}

// -----

func.func @sub_of_flags(%a: i1, %b: i1, %c: memref<i1>) {
  // expected-error @+1 {{unsupported operation: sub with bools}}
  linalg.sub ins(%a, %b : i1, i1) outs(%c : memref<i1>)
  return
}

// -----

func.func @div_of_flags(%a: i1, %b: i1, %c: memref<i1>) {
  // expected-error @+1 {{unsupported operation: div with bools}}
  linalg.div ins(%a, %b : i1, i1) outs(%c : memref<i1>)
  return
}

// -----

func.func @unsigned_floats(%a: f32, %b: f32, %c: memref<f32>) {
  // expected-error @+1 {{unsupported operation: unsigned div not on uint}}
  linalg.div_unsigned ins(%a, %b : f32, f32) outs(%c : memref<f32>)
  return
}

// -----

func.func @operand_count(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+2 {{[parseNamedStructuredOpRegion] ods-gen generated region expects 3 args, got 2}}
  linalg.add ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @no_kind(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected ElementwiseKind attribute}}
  linalg.elementwise kind=1 ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @elementwise_rank(%a: memref<4x4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected operand #0 rank (2) to match the result rank of indexing_map (1)}}
  linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%a : memref<4x4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @elementwise_map(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected affine map attribute}}
  linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [1] ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @strides(%a: memref<4x4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{attribute 'strides' failed to satisfy constraint: 64-bit signless int elements attribute of shape [1]}}
  linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<2xi64>} ins(%a, %b : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @zero_stride(%a: memref<4x4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{unexpected loop dimension for convolution op}}
  linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>} ins(%a, %b : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @zero_dilation(%a: memref<4x4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{unexpected input index map for convolutions}}
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<0> : tensor<1xi64>} ins(%a, %b : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @convolution_operands(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
  // expected-error @+1 {{expected op with 2 inputs and 1 output}}
  linalg.conv_1d ins(%a : memref<4xf32>) outs(%b, %c : memref<4xf32>, memref<4xf32>)
  return
}

// -----

func.func @matmul_foreign_loop(%a: memref<4x4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @+1 {{Unexpected dim expression in map result.}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @matmul_broadcast(%a: memref<4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @+1 {{Invalid broadcast requested, should be (d2).}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @matmul_repeated_loop(%a: memref<4x4x4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @+1 {{expected indexing maps to be projected permutations}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<4x4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @batch_map_count(%a: memref<4x4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{Indexing_map attribute must have 3 affine maps.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>] ins(%a, %b : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_foreign_loop(%a: memref<4x4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{Unexpected result dim expression (outside the set of default result dims).}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, n)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_broadcast(%a: memref<4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{Invalid broadcast requested.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (k, m)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : memref<4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_not_first(%a: memref<4x4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{Invalid batch dimension expression.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, b, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_too_many(%a: memref<4x4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{no. of result dim expressions exceeds 3.}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_output_rank(%a: memref<4x4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{expects 2 dims, but got (3).}}
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%a, %b : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @batch_output_order(%a: memref<4x4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @+1 {{Invalid output map result dimension.}}
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (n, m)>] ins(%a, %b : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @contract_no_maps(%a: memref<4x4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @+1 {{expected 'indexing_maps' attribute}}
  linalg.contract ins(%a, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @contract_sum(%a: memref<4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @+1 {{provided affine_map is not a projected permutation}}
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m + k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @contract_rank(%a: memref<4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @+1 {{ranks of shaped operand and results of corresponding affine_map differ}}
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @contract_scalar(%a: f32, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @+1 {{affine_map specifies shaped access while operand has non-shaped type}}
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : f32, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @contract_unused_loop(%a: memref<4x4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
  // expected-error @+1 {{iteration space dim at index 1 not used to access any operand}}
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (m)>] ins(%a, %b : memref<4x4xf32>, memref<4xf32>) outs(%c : memref<4xf32>)
  return
}

// -----

func.func @contract_lone_loop(%a: memref<4x4xf32>, %b: memref<4xf32>, %c: memref<4x4xf32>) {
  // expected-error @+1 {{iteration space dim at index 2 is neither a contracting dim nor of parallel iteration type}}
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : memref<4x4xf32>, memref<4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @contract_nothing(%a: memref<4x4xf32>, %b: memref<4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @+1 {{'indexing_maps' do not specify a contracting dimension}}
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n)>, affine_map<(m, n, k) -> (m, n, k)>] ins(%a, %b : memref<4x4xf32>, memref<4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @contract_spaces(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<f32>) {
  // expected-error @+1 {{iteration spaces of provided affine_maps differ}}
  linalg.contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k, n) -> (k)>, affine_map<(k) -> ()>] ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<f32>)
  return
}

// -----

func.func @contraction_body(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<complex<f32>>) {
  // expected-error @+1 {{expected add/mul op in the body}}
  linalg.dot ins(%a, %b : memref<4xf32>, memref<4xf32>) outs(%c : memref<complex<f32>>)
  return
}

// -----

func.func @map_arity(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expects number of operands to match the arity of mapper, but got: 2 and 1}}
  linalg.map ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) (%x: f32) { linalg.yield %x : f32 }
  return
}

// -----

func.func @map_argument(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected element type of input 'f32' to match bbArg type 'i8'}}
  linalg.map ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) (%x: i8, %y: f32) { linalg.yield %y : f32 }
  return
}

// -----

func.func @map_shape(%a: memref<5xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{expected shape of input (5) to match shape of output (4)}}
  linalg.map { math.exp } ins(%a : memref<5xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @reduce_range(%a: memref<4x4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{dimensions for reduction should be in the range [0, 1].}}
  linalg.reduce { arith.addf } ins(%a : memref<4x4xf32>) outs(%b : memref<4xf32>) dimensions = [2]
  return
}

// -----

func.func @reduce_order(%a: memref<4x4x4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{attribute 'dimensions' failed to satisfy constraint: i64 dense array attribute should be in increasing order}}
  linalg.reduce { arith.addf } ins(%a : memref<4x4x4xf32>) outs(%b : memref<4xf32>) dimensions = [1, 0]
  return
}

// -----

func.func @reduce_rank(%a: memref<4x4x4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{number of dimensions after reduction 2 doesn't match the init rank 1}}
  linalg.reduce { arith.addf } ins(%a : memref<4x4x4xf32>) outs(%b : memref<4xf32>) dimensions = [0]
  return
}

// -----

func.func @reduce_shape(%a: memref<4x4xf32>, %b: memref<5xf32>) {
  // expected-error @+1 {{init dimensions [5] doesn't match input dimensions after reduction [4]}}
  linalg.reduce { arith.addf } ins(%a : memref<4x4xf32>) outs(%b : memref<5xf32>) dimensions = [0]
  return
}

// -----

func.func @reduce_inputs(%a: memref<4x4xf32>, %b: memref<4x5xf32>, %c: memref<4xf32>, %d: memref<4xf32>) {
  // expected-error @+1 {{expects all inputs to have the same shapes. Shape at input-index 1 is not equal to the shape at input-index 0.}}
  linalg.reduce ins(%a, %b : memref<4x4xf32>, memref<4x5xf32>) outs(%c, %d : memref<4xf32>, memref<4xf32>) dimensions = [1] () { linalg.yield }
  return
}

// -----

func.func @reduce_outputs(%a: memref<4x4xf32>, %b: memref<4x4xf32>, %c: memref<4xf32>, %d: memref<5xf32>) {
  // expected-error @+1 {{expects all outputs to have the same shapes. Shape at output-index 1 is not equal to the shape at output-index 0.}}
  linalg.reduce ins(%a, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%c, %d : memref<4xf32>, memref<5xf32>) dimensions = [1] () { linalg.yield }
  return
}

// -----

func.func @reduce_arguments(%a: memref<4x4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{mismatching number of operands and block arguments}}
  linalg.reduce ins(%a : memref<4x4xf32>) outs(%b : memref<4xf32>) dimensions = [0] (%x: f32) { linalg.yield %x : f32 }
  return
}

// -----

func.func @reduce_input_type(%a: memref<4x4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{input element type 'f32' does not match corresponding block argument type 'i8'}}
  linalg.reduce ins(%a : memref<4x4xf32>) outs(%b : memref<4xf32>) dimensions = [0] (%x: i8, %y: f32) { linalg.yield %y : f32 }
  return
}

// -----

func.func @reduce_output_type(%a: memref<4x4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{output element type 'f32' does not match corresponding block argument type 'i8'}}
  linalg.reduce ins(%a : memref<4x4xf32>) outs(%b : memref<4xf32>) dimensions = [0] (%x: f32, %y: i8) { linalg.yield %x : f32 }
  return
}

// -----

func.func @no_permutation(%a: memref<4x4xf32>, %b: memref<4x4xf32>) {
  // expected-error @+1 {{permutation is not valid}}
  linalg.transpose ins(%a : memref<4x4xf32>) outs(%b : memref<4x4xf32>) permutation = [1, 1]
  return
}

// -----

func.func @transpose_ranks(%a: memref<4x4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{input rank 2 does not match init rank 1}}
  linalg.transpose ins(%a : memref<4x4xf32>) outs(%b : memref<4xf32>) permutation = [1, 0]
  return
}

// -----

func.func @permutation_size(%a: memref<4x4xf32>, %b: memref<4x4xf32>) {
  // expected-error @+1 {{size of permutation 1 does not match the argument rank 2}}
  linalg.transpose ins(%a : memref<4x4xf32>) outs(%b : memref<4x4xf32>) permutation = [0]
  return
}

// -----

func.func @transpose_shape(%a: memref<4x5xf32>, %b: memref<4x5xf32>) {
  // expected-error @+1 {{dim(result, 0) = 4 doesn't match dim(input, permutation[0]) = 5}}
  linalg.transpose ins(%a : memref<4x5xf32>) outs(%b : memref<4x5xf32>) permutation = [1, 0]
  return
}

// -----

func.func @broadcast_ranks(%a: memref<4xf32>, %b: memref<4x4x4xf32>) {
  // expected-error @+1 {{input rank plus added dimensions does not match init rank. input rank: 1, dimensions size: 1, init rank: 3}}
  linalg.broadcast ins(%a : memref<4xf32>) outs(%b : memref<4x4x4xf32>) dimensions = [0]
  return
}

// -----

func.func @broadcast_range(%a: memref<4xf32>, %b: memref<4x4xf32>) {
  // expected-error @+1 {{dimension 0 is out of range. expected range: [0, 1], got: 2}}
  linalg.broadcast ins(%a : memref<4xf32>) outs(%b : memref<4x4xf32>) dimensions = [2]
  return
}

// -----

func.func @broadcast_shape(%a: memref<4xf32>, %b: memref<4x5xf32>) {
  // expected-error @+1 {{input dim 0 should match init dim 1. input: 4, init: 5}}
  linalg.broadcast ins(%a : memref<4xf32>) outs(%b : memref<4x5xf32>) dimensions = [0]
  return
}

// -----

func.func @softmax_shape(%a: memref<4xf32>, %b: memref<4x4xf32>) {
  // expected-error @+1 {{incompatible output shape}}
  linalg.softmax dimension(0) ins(%a : memref<4xf32>) outs(%b : memref<4x4xf32>)
  return
}

// -----

func.func @softmax_dimension(%a: memref<4xf32>, %b: memref<4xf32>) {
  // expected-error @+1 {{incorrect dimension specified}}
  linalg.softmax dimension(1) ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}

// -----

func.func @softmax_elements(%a: memref<4xf32>, %b: memref<4xf16>) {
  // expected-error @+1 {{failed to verify that input and output have same element type}}
  linalg.softmax dimension(0) ins(%a : memref<4xf32>) outs(%b : memref<4xf16>)
  return
}

// -----

func.func @softmax_vectors(%a: vector<4xf32>, %b: vector<4xf32>) {
  // expected-error @+1 {{expected that operand #1 is a tensor or a memref}}
  linalg.softmax dimension(0) ins(%a : vector<4xf32>) outs(%b : vector<4xf32>)
  return
}

// -----

func.func @zero_tile(%a: tensor<8xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{invalid zero tile factor}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [0] into %b : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @inner_dims(%a: tensor<8xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{invalid inner_dims_pos vector}}
  %0 = linalg.pack %a inner_dims_pos = [1] inner_tiles = [4] into %b : tensor<8xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @outer_dims(%a: tensor<8x3xf32>, %b: tensor<2x3x4xf32>) {
  // expected-error @+1 {{invalid outer_dims_perm vector}}
  %0 = linalg.pack %a outer_dims_perm = [1, 1] inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8x3xf32> -> tensor<2x3x4xf32>
  return
}

// -----

func.func @outer_dims_count(%a: tensor<2x3x4xf32>, %b: tensor<8x3xf32>) {
  // expected-error @+1 {{outer_dims_perm must be a permutation or empty}}
  %0 = linalg.unpack %a outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<2x3x4xf32> -> tensor<8x3xf32>
  return
}

// -----

func.func @too_many_tiles(%a: tensor<8xf32>, %b: tensor<2x2x2xf32>) {
  // expected-error @+1 {{tiling factors must be less than or equal to the input rank for pack or output rank for unpack}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2, 2] into %b : tensor<8xf32> -> tensor<2x2x2xf32>
  return
}

// -----

func.func @tile_count(%a: tensor<8x3xf32>, %b: tensor<2x3x4xf32>) {
  // expected-error @+1 {{tiling factors must equal the number of dimensions to tile}}
  %0 = linalg.pack %a inner_dims_pos = [0, 1] inner_tiles = [4] into %b : tensor<8x3xf32> -> tensor<2x3x4xf32>
  return
}

// -----

func.func @packed_rank(%a: tensor<8xf32>, %b: tensor<8xf32>) {
  // expected-error @+1 {{packed rank != (unpacked rank + num tiling factors), got 1 != 2}}
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8xf32> -> tensor<8xf32>
  return
}

// -----

func.func @tile_size(%a: tensor<2x?xf32>, %b: tensor<8xf32>) {
  // expected-error @+1 {{mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type}}
  %0 = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<2x?xf32> -> tensor<8xf32>
  return
}

// -----

func.func @packed_shape(%a: tensor<8xf32>, %b: tensor<3x4xf32>) {
  // expected-error @+1 {{expected 'tensor<2x4xf32>' for the packed domain value, got 'tensor<3x4xf32>'}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<8xf32> -> tensor<3x4xf32>
  return
}

// -----

func.func @padding_type(%a: tensor<7xf32>, %b: tensor<2x4xf32>, %x: i32) {
  // expected-error @+1 {{expected padding_value has 'f32' but got: 'i32'}}
  %0 = linalg.pack %a padding_value(%x : i32) inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @partial_tile(%a: tensor<7xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %b : tensor<7xf32> -> tensor<2x4xf32>
  return
}

// -----

func.func @filter_height(%a: tensor<2x4x3x5xf32>, %b: tensor<6x6x5x2xf32>) {
  // expected-error @+1 {{expect filter height either equals to r or 1}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x4x3x5xf32>) outs(%b : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

func.func @filter_width(%a: tensor<2x3x4x5xf32>, %b: tensor<6x6x5x2xf32>) {
  // expected-error @+1 {{expect filter width either equals to r or 1}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x3x4x5xf32>) outs(%b : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  return
}

// -----

func.func @filter_of_one(%a: tensor<2x1x1x5xf32>, %b: tensor<1x1x5x2xf32>) {
  // expected-error @+1 {{expect either filter height or width equals to r}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x1x1x5xf32>) outs(%b : tensor<1x1x5x2xf32>) -> tensor<1x1x5x2xf32>
  return
}

// -----

func.func @filter_output(%a: tensor<2x3x3x5xf32>, %b: tensor<6x6x2x5xf32>) {
  // expected-error @+1 {{the output shape is not expected}}
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%a : tensor<2x3x3x5xf32>) outs(%b : tensor<6x6x2x5xf32>) -> tensor<6x6x2x5xf32>
  return
}

// -----

func.func @input_output(%a: tensor<1x10x10x5xf32>, %b: tensor<6x6x3x2x1x5xf32>) {
  // expected-error @+1 {{the output shape is not expected}}
  %0 = linalg.winograd_input_transform fmr(F_4_3) ins(%a : tensor<1x10x10x5xf32>) outs(%b : tensor<6x6x3x2x1x5xf32>) -> tensor<6x6x3x2x1x5xf32>
  return
}

// -----

func.func @tile_height(%a: tensor<5x6x2x2x1x2xf32>, %b: tensor<1x8x8x2xf32>) {
  // expected-error @+1 {{expect input height equals to input tile size}}
  %0 = linalg.winograd_output_transform fmr(F_4_3) ins(%a : tensor<5x6x2x2x1x2xf32>) outs(%b : tensor<1x8x8x2xf32>) -> tensor<1x8x8x2xf32>
  return
}

// -----

func.func @tile_width(%a: tensor<6x5x2x2x1x2xf32>, %b: tensor<1x8x8x2xf32>) {
  // expected-error @+1 {{expect input width equals to input tile size}}
  %0 = linalg.winograd_output_transform fmr(F_4_3) ins(%a : tensor<6x5x2x2x1x2xf32>) outs(%b : tensor<1x8x8x2xf32>) -> tensor<1x8x8x2xf32>
  return
}

// -----

func.func @output_output(%a: tensor<6x6x2x2x1x2xf32>, %b: tensor<1x8x9x2xf32>) {
  // expected-error @+1 {{the output shape is not expected}}
  %0 = linalg.winograd_output_transform fmr(F_4_3) ins(%a : tensor<6x6x2x2x1x2xf32>) outs(%b : tensor<1x8x9x2xf32>) -> tensor<1x8x9x2xf32>
  return
}
