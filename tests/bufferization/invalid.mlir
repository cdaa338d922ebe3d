func.func @to_tensor_of_another_size(%m: memref<4xf32>) {
  // expected-error @below {{shapes do not match}}
  %t = bufferization.to_tensor %m : memref<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @to_buffer_of_other_elements(%t: tensor<4xf32>) {
  // expected-error @below {{element types do not match}}
  %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xi32>
  return
}

// -----

func.func @alloc_tensor_lacks_a_size() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %t = bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

func.func @alloc_tensor_with_a_copy_and_a_size(%t: tensor<?xf32>, %n: index) {
  // expected-error @below {{dynamic sizes not needed when copying a tensor}}
  %r = bufferization.alloc_tensor(%n) copy(%t) : tensor<?xf32>
  return
}

// -----

func.func @dealloc_tensor_of_a_buffer(%m: memref<4xf32>) {
  // expected-error @below {{operand #0 must be tensor of any type values, but got 'memref<4xf32>'}}
  "bufferization.dealloc_tensor"(%m) : (memref<4xf32>) -> ()
  return
}

// -----

func.func @materialize_in_a_buffer_not_writable(%t: tensor<4xf32>, %m: memref<4xf32>) {
  // expected-error @below {{'writable' must be specified if and only if the destination is of memref type}}
  bufferization.materialize_in_destination %t in %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @materialize_in_a_shorter_tensor(%t: tensor<4xf32>, %u: tensor<3xf32>) {
  // expected-error @below {{source/destination shapes are incompatible}}
  %r = bufferization.materialize_in_destination %t in %u : (tensor<4xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @materialize_in_a_tensor_with_no_result(%t: tensor<4xf32>) {
  // expected-error @below {{tensor 'dest' implies exactly one tensor result}}
  bufferization.materialize_in_destination %t in %t : (tensor<4xf32>, tensor<4xf32>) -> ()
  return
}

// -----

func.func @clone_of_a_tensor(%t: tensor<4xf32>) {
  // expected-error @below {{operand #0 must be ranked or unranked memref of any type values, but got 'tensor<4xf32>'}}
  %r = "bufferization.clone"(%t) : (tensor<4xf32>) -> memref<4xf32>
  return
}

// -----

func.func @dealloc_lacks_a_condition(%m: memref<4xf32>, %c: i1) {
  // expected-error @below {{must have the same number of conditions as memrefs to deallocate}}
  bufferization.dealloc (%m, %m : memref<4xf32>, memref<4xf32>) if (%c)
  return
}

// -----

// expected-error @below {{is expected to be a boolean attribute}}
func.func @writable_as_a_string(%t: tensor<4xf32> {bufferization.writable = "yes"}) {
  return
}

// -----

// expected-error @below {{is invalid on external functions}}
func.func private @writable_elsewhere(tensor<4xf32> {bufferization.writable = true})

// -----

// expected-error @below {{invalid value for 'bufferization.access'}}
func.func @unknown_access(%t: tensor<4xf32> {bufferization.access = "peek"}) {
  return
}

// -----

// expected-error @below {{is expected to be a memref layout attribute}}
func.func @layout_as_a_number(%t: tensor<4xf32> {bufferization.buffer_layout = 1}) {
  return
}

// -----

// expected-error @below {{attribute '"bufferization.color"' not supported as a region arg attribute by the bufferization dialect}}
func.func @unknown_attribute_on_an_argument(%t: tensor<4xf32> {bufferization.color = 1}) {
  return
}

// -----

func.func @manual_deallocation_of_a_constant() {
  // expected-error @below {{attribute 'bufferization.manual_deallocation' can be used only on ops that have an allocation and/or free side effect}}
  %x = arith.constant {bufferization.manual_deallocation} 1 : i32
  return
}
