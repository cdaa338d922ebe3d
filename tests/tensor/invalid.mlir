func.func @empty_lacks_a_size() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %t = tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @splat_has_a_spare_size(%x: f32, %n: index) {
  // expected-error @below {{incorrect number of dynamic sizes, has 1, expected 0}}
  %t = tensor.splat %x[%n] : tensor<4xf32>
  return
}

// -----

func.func @too_few_elements(%x: f32) {
  // expected-error @below {{number of operands and types do not match: got 1 operands and 2 types}}
  %t = tensor.from_elements %x : tensor<2xf32>
  return
}

// -----

func.func @generate_lacks_an_argument(%x: f32) {
  // expected-error @below {{must have one body argument per input dimension}}
  %t = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2x2xf32>
  return
}

// -----

func.func @generate_yields_another_type() {
  // expected-error @below {{body must be terminated with a `yield` operation of the tensor element type}}
  %t = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xf32>
  return
}

// -----

func.func @yield_astray(%x: f32) {
  // expected-error @below {{expects parent op to be one of 'tensor.generate, tensor.pad'}}
  tensor.yield %x : f32
}

// -----

func.func @extract_lacks_an_index(%t: tensor<2xf32>) {
  // expected-error @below {{incorrect number of indices for extract_element}}
  %x = tensor.extract %t[] : tensor<2xf32>
  return
}

// -----

func.func @insert_lacks_an_index(%x: f32, %t: tensor<2xf32>) {
  // expected-error @below {{incorrect number of indices}}
  %r = tensor.insert %x into %t[] : tensor<2xf32>
  return
}

// -----

func.func @gather_out_of_order(%t: tensor<4x4xf32>, %at: tensor<3x2xindex>) {
  // expected-error @below {{gather_dims values must be strictly increasing}}
  %r = tensor.gather %t[%at] gather_dims([1, 0]) : (tensor<4x4xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @gather_of_another_shape(%t: tensor<4x4xf32>, %at: tensor<3x1xindex>) {
  // expected-error @below {{result type mismatch: expected 'tensor<3x4x1xf32>' or its rank-reduced variant 'tensor<3x4xf32>' (got: 'tensor<3xf32>')}}
  %r = tensor.gather %t[%at] gather_dims([1]) : (tensor<4x4xf32>, tensor<3x1xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @scatter_not_unique(%new: tensor<3xf32>, %t: tensor<4xf32>, %at: tensor<3x1xindex>) {
  // expected-error @below {{requires 'unique' attribute to be set}}
  %r = tensor.scatter %new into %t[%at] scatter_dims([0]) : (tensor<3xf32>, tensor<4xf32>, tensor<3x1xindex>) -> tensor<4xf32>
  return
}

// -----

func.func @cast_to_another_size(%t: tensor<4xf32>) {
  // expected-error @below {{operand type 'tensor<4xf32>' and result type 'tensor<5xf32>' are cast incompatible}}
  %r = tensor.cast %t : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @bitcast_to_another_width(%t: tensor<4xf32>) {
  // expected-error @below {{operand type 'tensor<4xf32>' and result type 'tensor<4xi16>' are cast incompatible}}
  %r = tensor.bitcast %t : tensor<4xf32> to tensor<4xi16>
  return
}

// -----

func.func @collapse_skips_a_dimension(%t: tensor<2x3x4xf32>) {
  // expected-error @below {{expected reassociation map #1 to be valid and contiguous.}}
  %r = tensor.collapse_shape %t [[0], [2]] : tensor<2x3x4xf32> into tensor<2x4xf32>
  return
}

// -----

func.func @collapse_claims_a_size(%t: tensor<2x?xf32>) {
  // expected-error @below {{expected dimension 0 of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic}}
  %r = tensor.collapse_shape %t [[0, 1]] : tensor<2x?xf32> into tensor<8xf32>
  return
}

// -----

func.func @expand_to_a_lower_rank(%t: tensor<2x3xf32>) {
  // expected-error @below {{expected the expanded type, 'tensor<6xf32>' to have a higher (or same) rank than the collapsed type, 'tensor<2x3xf32>'.}}
  %r = tensor.expand_shape %t [[0]] output_shape [6] : tensor<2x3xf32> into tensor<6xf32>
  return
}

// -----

func.func @expand_lacks_a_size(%t: tensor<6xf32>) {
  // expected-error @below {{expected number of static shape dims to be equal to the output rank (2) but found 1 inputs instead}}
  %r = tensor.expand_shape %t [[0, 1]] output_shape [2] : tensor<6xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @reshape_to_more_elements(%t: tensor<6xf32>, %s: tensor<2xindex>) {
  // expected-error @below {{source and destination tensor should have the same number of elements}}
  %r = tensor.reshape %t(%s) : (tensor<6xf32>, tensor<2xindex>) -> tensor<2x4xf32>
  return
}

// -----

func.func @dim_of_a_scalar(%t: tensor<f32>, %i: index) {
  // expected-error @below {{operand #0 must be non-0-ranked or unranked tensor, but got 'tensor<f32>'}}
  %n = tensor.dim %t, %i : tensor<f32>
  return
}

// -----

func.func @rank_of_a_buffer(%m: memref<f32>) {
  // expected-error @below {{operand #0 must be tensor of any type values, but got 'memref<f32>'}}
  %n = "tensor.rank"(%m) : (memref<f32>) -> index
  return
}

// -----

func.func @extract_slice_of_another_size(%t: tensor<8xf32>) {
  // expected-error @below {{expected type to be 'tensor<4xf32>' or a rank-reduced version. (size mismatch)}}
  %r = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<3xf32>
  return
}

// -----

func.func @extract_slice_past_the_end(%t: tensor<8xf32>) {
  // expected-error @below {{offset 0 is out-of-bounds: 8 >= 8}}
  %r = tensor.extract_slice %t[8] [1] [1] : tensor<8xf32> to tensor<1xf32>
  return
}

// -----

func.func @insert_slice_with_more_strides(%a: tensor<2xf32>, %t: tensor<8xf32>) {
  // expected-error @below {{expected mixed sizes rank to match mixed strides rank (1 vs 2) so the rank of the result type is well-formed.}}
  %r = tensor.insert_slice %a into %t[0] [2] [1, 1] : tensor<2xf32> into tensor<8xf32>
  return
}

// -----

func.func @insert_slice_of_other_elements(%a: tensor<2xi32>, %t: tensor<8xf32>) {
  // expected-error @below {{expected element type to be 'f32'}}
  %r = tensor.insert_slice %a into %t[0] [2] [1] : tensor<2xi32> into tensor<8xf32>
  return
}

// -----

func.func @parallel_insert_past_the_end(%a: tensor<4xf32>, %t: tensor<8xf32>) {
  %r = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      // expected-error @below {{slice along dimension 0 runs out-of-bounds: 9 >= 8}}
      tensor.parallel_insert_slice %a into %out[6] [4] [1] : tensor<4xf32> into tensor<8xf32>
    }
  }
  return
}

// -----

func.func @concat_of_other_rows(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error @below {{static concatenation size mismatch along non-concatenated dimension 1}}
  %r = tensor.concat dim(0) %a, %b : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x?xf32>
  return
}

// -----

func.func @concat_to_another_length(%a: tensor<2xf32>) {
  // expected-error @below {{result type 'tensor<5xf32>'does not match inferred shape 'tensor<4xf32>' static sizes}}
  %r = tensor.concat dim(0) %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @pad_to_another_size(%t: tensor<4xf32>, %x: f32) {
  // expected-error @below {{specified type 'tensor<7xf32>' does not match the inferred type 'tensor<6xf32>'}}
  %r = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<7xf32>
  return
}

// -----

func.func @pad_with_another_type(%t: tensor<4xf32>, %x: i32) {
  // expected-error @below {{expected yield type to match shape element type}}
  %r = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<4xf32> to tensor<6xf32>
  return
}
