func.func @main() {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi16>
  %0 = stablehlo.broadcast_in_dim %a, dims = [2, 0] : (tensor<2x3xi16>) -> tensor<3x2x2xi16>
  %want_0 = stablehlo.constant dense<[[[1, 4], [1, 4]], [[2, 5], [2, 5]], [[3, 6], [3, 6]]]> : tensor<3x2x2xi16>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<3x2x2xi16>, tensor<3x2x2xi16>) -> ()
  %1 = stablehlo.reverse %a, dims = [1] : tensor<2x3xi16>
  %2 = stablehlo.concatenate %a, %1, dim = 1 : (tensor<2x3xi16>, tensor<2x3xi16>) -> tensor<2x6xi16>
  %3 = stablehlo.slice %2 [0:2, 1:6:2] : (tensor<2x6xi16>) -> tensor<2x3xi16>
  %4 = stablehlo.transpose %3, dims = [1, 0] : (tensor<2x3xi16>) -> tensor<3x2xi16>
  %want_4 = stablehlo.constant dense<[[2, 5], [3, 6], [1, 4]]> : tensor<3x2xi16>
  stablehlo.custom_call @check.expect_eq(%4, %want_4) : (tensor<3x2xi16>, tensor<3x2xi16>) -> ()
  %5 = stablehlo.iota dim = 0 : tensor<3x2xf16>
  %want_5 = stablehlo.constant dense<[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]> : tensor<3x2xf16>
  stablehlo.custom_call @check.expect_eq(%5, %want_5) : (tensor<3x2xf16>, tensor<3x2xf16>) -> ()
  return
}

// -----

// Negative padding removes elements, also those put between others.
func.func @main() {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %fill = stablehlo.constant dense<9> : tensor<i32>
  %0 = stablehlo.pad %a, %fill, low = [1, -1], high = [-1, -2], interior = [0, 2] : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x4xi32>
  %want_0 = stablehlo.constant dense<[[9, 9, 9, 9], [9, 9, 2, 9]]> : tensor<2x4xi32>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<2x4xi32>, tensor<2x4xi32>) -> ()
  %1 = stablehlo.pad %a, %fill, low = [0, -5], high = [0, 3], interior = [0, 0] : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x1xi32>
  %want_1 = stablehlo.constant dense<9> : tensor<2x1xi32>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<2x1xi32>, tensor<2x1xi32>) -> ()
  return
}

// -----

// A start is moved so that the box fits, and the operand stays as it was.
func.func @main() {
  %a = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %far = stablehlo.constant dense<18446744073709551615> : tensor<ui64>
  %before = stablehlo.constant dense<-3> : tensor<i8>
  %0 = stablehlo.dynamic_slice %a, %far, sizes = [2] : (tensor<4xi32>, tensor<ui64>) -> tensor<2xi32>
  %1 = stablehlo.dynamic_update_slice %a, %0, %before : (tensor<4xi32>, tensor<2xi32>, tensor<i8>) -> tensor<4xi32>
  %want_1 = stablehlo.constant dense<[3, 4, 3, 4]> : tensor<4xi32>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<4xi32>, tensor<4xi32>) -> ()
  %want_a = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  stablehlo.custom_call @check.expect_eq(%a, %want_a) : (tensor<4xi32>, tensor<4xi32>) -> ()
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<[0x12, 0xF7]> : tensor<2xui8>
  %0 = stablehlo.bitcast_convert %a : (tensor<2xui8>) -> tensor<2x2xi4>
  %want_0 = stablehlo.constant dense<[[2, 1], [7, -1]]> : tensor<2x2xi4>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<2x2xi4>, tensor<2x2xi4>) -> ()
  %1 = stablehlo.bitcast_convert %a : (tensor<2xui8>) -> tensor<ui16>
  %want_1 = stablehlo.constant dense<0xF712> : tensor<ui16>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<ui16>, tensor<ui16>) -> ()
  return
}

// -----

// Sizes that are known only when the program runs.
func.func @main() {
  %shape = stablehlo.constant dense<[2, 3]> : tensor<2xi64>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %0 = stablehlo.dynamic_iota %shape, dim = 1 : (tensor<2xi64>) -> tensor<?x?xi32>
  %1 = stablehlo.dynamic_broadcast_in_dim %one, %shape, dims = [] : (tensor<i32>, tensor<2xi64>) -> tensor<?x?xi32>
  %2 = stablehlo.add %0, %1 : tensor<?x?xi32>
  %flat = stablehlo.constant dense<6> : tensor<1xi64>
  %by = stablehlo.constant dense<1> : tensor<1xi64>
  %3 = stablehlo.dynamic_reshape %2, %flat : (tensor<?x?xi32>, tensor<1xi64>) -> tensor<?xi32>
  %4 = stablehlo.real_dynamic_slice %3, %by, %flat, %by : (tensor<?xi32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xi32>
  %5 = stablehlo.dynamic_pad %4, %one, %by, %by, %by : (tensor<?xi32>, tensor<i32>, tensor<1xi64>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xi32>
  %6 = stablehlo.convert %5 : (tensor<?xi32>) -> tensor<11xi32>
  %want_6 = stablehlo.constant dense<[1, 2, 1, 3, 1, 1, 1, 2, 1, 3, 1]> : tensor<11xi32>
  stablehlo.custom_call @check.expect_eq(%6, %want_6) : (tensor<11xi32>, tensor<11xi32>) -> ()
  %7 = stablehlo.set_dimension_size %6, %one, dim = 0 : (tensor<11xi32>, tensor<i32>) -> tensor<?xi32, #stablehlo.bounds<11>>
  %8 = stablehlo.get_dimension_size %7, dim = 0 : (tensor<?xi32, #stablehlo.bounds<11>>) -> tensor<i32>
  %want_8 = stablehlo.constant dense<1> : tensor<i32>
  stablehlo.custom_call @check.expect_eq(%8, %want_8) : (tensor<i32>, tensor<i32>) -> ()
  return
}

// -----

// Each row of the operand has starts of its own, of which one is out of range.
func.func @main() {
  %a = stablehlo.constant dense<[[[0, 1], [2, 3], [4, 5]], [[6, 7], [8, 9], [10, 11]]]> : tensor<2x3x2xi32>
  %at = stablehlo.constant dense<[[2, 0], [-1, 1]]> : tensor<2x2xi32>
  %0 = "stablehlo.gather"(%a, %at) <{slice_sizes = array<i64: 1, 2, 1>, dimension_numbers = #stablehlo.gather<
    offset_dims = [1], collapsed_slice_dims = [2], operand_batching_dims = [0], start_indices_batching_dims = [1],
    start_index_map = [1], index_vector_dim = 2>}> : (tensor<2x3x2xi32>, tensor<2x2xi32>) -> tensor<2x2x2xi32>
  %want_0 = stablehlo.constant dense<[[[2, 6], [4, 8]], [[0, 8], [2, 10]]]> : tensor<2x2x2xi32>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<2x2x2xi32>, tensor<2x2x2xi32>) -> ()
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %at = stablehlo.constant dense<[[2, 0], [1, 1]]> : tensor<2x2xi32>
  %0 = "stablehlo.torch_index_select"(%a, %at) <{dim = 1, batch_dims = 1}> : (tensor<2x3xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %want_0 = stablehlo.constant dense<[[3, 1], [5, 5]]> : tensor<2x2xi32>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<2x2xi32>, tensor<2x2xi32>) -> ()
  return
}

// -----

// Windows overlap, and reach past both ends.
func.func @main() {
  %a = stablehlo.constant dense<0> : tensor<4xi32>
  %at = stablehlo.constant dense<[[-1], [1], [0], [3]]> : tensor<4x1xi32>
  %new = stablehlo.constant dense<[[1, 2, 4, 8], [16, 32, 64, 128]]> : tensor<2x4xi32>
  %0 = "stablehlo.scatter"(%a, %at, %new) <{scatter_dimension_numbers = #stablehlo.scatter<
    update_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %sum = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) : (tensor<4xi32>, tensor<4x1xi32>, tensor<2x4xi32>) -> tensor<4xi32>
  %want_0 = stablehlo.constant dense<[20, 66, 32, 8]> : tensor<4xi32>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<4xi32>, tensor<4xi32>) -> ()
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %at = stablehlo.constant dense<[1, 0]> : tensor<2xi32>
  %sizes = stablehlo.constant dense<[1, 2]> : tensor<2xi64>
  %0 = "stablehlo.dynamic_gather"(%a, %at, %sizes) <{dimension_numbers = #stablehlo.gather<offset_dims = [1],
    collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<2x3xi32>, tensor<2xi32>, tensor<2xi64>) -> tensor<2x2xi32>
  %want_0 = stablehlo.constant dense<[[4, 5], [1, 2]]> : tensor<2x2xi32>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<2x2xi32>, tensor<2x2xi32>) -> ()
  return
}
