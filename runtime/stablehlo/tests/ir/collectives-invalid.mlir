func.func @replica_id() {
  // expected-error @below {{'stablehlo.replica_id' op inferred type(s) 'tensor<ui32>' are incompatible with return type(s) of operation 'tensor<2xui32>'}}
  %0 = stablehlo.replica_id : tensor<2xui32>
  return
}

// -----

func.func @partition_id() {
  // expected-error @below {{'stablehlo.partition_id' op result #0 must be ranked tensor of 32-bit unsigned integer values, but got 'tensor<i32>'}}
  %0 = stablehlo.partition_id : tensor<i32>
  return
}

// -----

func.func @all_gather(%a: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.all_gather' op replica_groups: mesh symbol 'nowhere' not found}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @nowhere, axes = []>}> : (tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @all_gather_2(%a: tensor<2xf32>) {
  // expected-error @below {{axis 'y' not found in mesh definition}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<axes = [<name = "x", size = 4>]>, axes = [#stablehlo.axis_ref<name = "y">]>}> : (tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @all_gather_3(%a: tensor<2xf32>) {
  // expected-error @below {{result gather dimension has size 5, expected to be a multiple of operand gather dimension size 2}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @all_gather_4(%a: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.all_gather' op requires the same element type for operand and result at index 0}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<4xf64>
  return
}

// -----

func.func @all_gather_5(%a: tensor<0xf32>) {
  // expected-error @below {{dimension size of operand at 'all_gather_dim' cannot be zero}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<0xf32>) -> tensor<0xf32>
  return
}

// -----

func.func @all_reduce(%a: tensor<2xf32>) {
  // expected-error @below {{channel_id must be positive when useGlobalDeviceIds is set but got: 0}}
  %0 = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %sum = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @all_reduce_2(%a: tensor<2xf32>) {
  // expected-error @below {{replica id #0 seen more than once}}
  %0 = "stablehlo.all_reduce"(%a) <{replica_groups = dense<0> : tensor<1000000000x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %sum = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @collective_reduce(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  // expected-error @below {{'stablehlo.collective_reduce' op requires its roots to be 'tensor<1xi32>', but got 'tensor<2xi32>'}}
  %0 = "stablehlo.collective_reduce"(%a, %b) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, has_dynamic_root}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %sum = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce_scatter(%a: tensor<4xf32>) {
  // expected-error @below {{operand scatter dimension has size 4, expected to be a multiple of result scatter dimension size 3}}
  %0 = "stablehlo.reduce_scatter"(%a) <{scatter_dimension = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %sum = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<4xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @all_to_all(%a: tensor<2x3xf32>) {
  // expected-error @below {{split dimension has size 3, expected to be a multiple of split_count 2}}
  %0 = "stablehlo.all_to_all"(%a) <{split_dimension = 1, concat_dimension = 0, split_count = 2, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2x3xf32>) -> tensor<4x1xf32>
  return
}

// -----

func.func @collective_broadcast(%a: tensor<2xf32>) {
  // expected-error @below {{replica_groups values must be positive, but was given -1}}
  %0 = "stablehlo.collective_broadcast"(%a) <{replica_groups = dense<[[0, -1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @collective_broadcast_2(%a: tensor<2xf32>) {
  // expected-error @below {{replica groups should be a rank 2 tensor,but instead it is of rank 1}}
  %0 = "stablehlo.collective_broadcast"(%a) <{replica_groups = dense<[0, 1]> : tensor<2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @collective_permute(%a: tensor<2xf32>) {
  // expected-error @below {{duplicate targets not allowed.}}
  %0 = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, 1], [2, 1]]> : tensor<2x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @collective_permute_2(%a: tensor<2xf32>) {
  // expected-error @below {{replica ids in source_target_pairs must be >= 0.}}
  %0 = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, -1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @cross_replica_sum(%a: tensor<2xf32>) {
  // expected-error @below {{'stablehlo.cross-replica-sum' op requires compatible types for all operands and results}}
  %0 = "stablehlo.cross-replica-sum"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @async_start(%a: tensor<f32>) {
  // expected-error @below {{'stablehlo.async_start' op region must contain a collective or slice operation}}
  %0 = "stablehlo.async_start"(%a, %a) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %sum = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) : (tensor<f32>, tensor<f32>) -> !stablehlo.future<tensor<2xf32>>
  return
}

// -----

func.func @async_done(%a: !stablehlo.future<tensor<2xf32>>) {
  // expected-error @below {{'stablehlo.async_done' op inferred type(s) 'tensor<2xf32>' are incompatible with return type(s) of operation 'tensor<3xf32>'}}
  %0 = "stablehlo.async_done"(%a) : (!stablehlo.future<tensor<2xf32>>) -> tensor<3xf32>
  return
}

// -----

func.func @custom_call() {
  // expected-error @below {{future element type must be a ranked tensor, but got 'f32'}}
  %0 = stablehlo.custom_call @f() : () -> !stablehlo.future<f32>
  return
}
