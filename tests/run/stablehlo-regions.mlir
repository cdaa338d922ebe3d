// The totals are wider than the elements.
func.func @main() {
  %a = stablehlo.constant dense<[[100, 100, 100], [1, 2, 3]]> : tensor<2x3xi8>
  %zero = stablehlo.constant dense<0> : tensor<i8>
  %0 = stablehlo.reduce(%a init: %zero) across dimensions = [1] : (tensor<2x3xi8>, tensor<i8>) -> tensor<2xi32>
    reducer(%x: tensor<i32>, %y: tensor<i32>) {
      %sum = stablehlo.add %x, %y : tensor<i32>
      stablehlo.return %sum : tensor<i32>
    }
  %want_0 = stablehlo.constant dense<[300, 6]> : tensor<2xi32>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<2xi32>, tensor<2xi32>) -> ()
  return
}

// -----

// More totals than a region gets at once, and a value from outside it.
func.func @main() {
  %a = stablehlo.iota dim = 1 : tensor<2x300xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %three = stablehlo.constant dense<3> : tensor<i32>
  %0 = stablehlo.reduce(%a init: %zero) across dimensions = [0] : (tensor<2x300xi32>, tensor<i32>) -> tensor<300xi32>
    reducer(%x: tensor<i32>, %y: tensor<i32>) {
      %scaled = stablehlo.multiply %x, %three : tensor<i32>
      %sum = stablehlo.add %scaled, %y : tensor<i32>
      stablehlo.return %sum : tensor<i32>
    }
  %1 = stablehlo.slice %0 [254:300:15] : (tensor<300xi32>) -> tensor<4xi32>
  %want_1 = stablehlo.constant dense<[1016, 1076, 1136, 1196]> : tensor<4xi32>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<4xi32>, tensor<4xi32>) -> ()
  return
}

// -----

// The reshape is not elementwise, so this region runs op by op.
func.func @main() {
  %a = stablehlo.constant dense<[1, 2, 3]> : tensor<3xi32>
  %0 = "stablehlo.map"(%a, %a) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %same = stablehlo.reshape %x : (tensor<i32>) -> tensor<i32>
    %product = stablehlo.multiply %same, %y : tensor<i32>
    stablehlo.return %product : tensor<i32>
  }) : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  %want_0 = stablehlo.constant dense<[1, 4, 9]> : tensor<3xi32>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<3xi32>, tensor<3xi32>) -> ()
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<[[1, 2, 4], [8, 16, 32]]> : tensor<2x3xi32>
  %start = stablehlo.constant dense<100> : tensor<i32>
  %0 = "stablehlo.reduce_window"(%a, %start) <{window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 1, 2>,
    base_dilations = array<i64: 1, 2>, window_dilations = array<i64: 1, 2>, padding = dense<[[1, 0], [0, 2]]> : tensor<2x2xi64>}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %sum = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x3xi32>
  %want_0 = stablehlo.constant dense<[[303, 306, 404], [127, 154, 336]]> : tensor<2x3xi32>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<2x3xi32>, tensor<2x3xi32>) -> ()
  return
}

// -----

func.func @main() {
  %a = stablehlo.constant dense<[-1, -5, -2, -2, -7]> : tensor<5xi32>
  %source = stablehlo.constant dense<[1, 10, 100]> : tensor<3xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %0 = "stablehlo.select_and_scatter"(%a, %source, %zero) <{window_dimensions = array<i64: 3>,
    window_strides = array<i64: 2>, padding = dense<1> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %keep = stablehlo.compare GE, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %keep : tensor<i1>
  }, {
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    %sum = stablehlo.add %x, %y : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) : (tensor<5xi32>, tensor<3xi32>, tensor<i32>) -> tensor<5xi32>
  %want_0 = stablehlo.constant dense<[1, 0, 10, 100, 0]> : tensor<5xi32>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<5xi32>, tensor<5xi32>) -> ()
  return
}

// -----

func.func @main() {
  %keys = stablehlo.constant dense<[[2, 0], [1, 0], [2, -1], [1, 5], [0, 0]]> : tensor<5x2xi32>
  %places = stablehlo.iota dim = 0 : tensor<5x2xui8>
  %0:2 = "stablehlo.sort"(%keys, %places) <{dimension = -2, is_stable = true}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>, %i: tensor<ui8>, %j: tensor<ui8>):
    %less = stablehlo.compare LT, %x, %y : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) : (tensor<5x2xi32>, tensor<5x2xui8>) -> (tensor<5x2xi32>, tensor<5x2xui8>)
  %want_0_1 = stablehlo.constant dense<[[4, 2], [1, 0], [3, 1], [0, 4], [2, 3]]> : tensor<5x2xui8>
  stablehlo.custom_call @check.expect_eq(%0#1, %want_0_1) : (tensor<5x2xui8>, tensor<5x2xui8>) -> ()
  return
}

// -----

func.func @main() {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %limit = stablehlo.constant dense<20> : tensor<i32>
  %0 = stablehlo.while(%n = %one) : tensor<i32>
  cond {
    %more = stablehlo.compare LT, %n, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %twice = stablehlo.add %n, %n : tensor<i32>
    stablehlo.return %twice : tensor<i32>
  }
  %1 = "stablehlo.case"(%0) ({
    stablehlo.return %one : tensor<i32>
  }, {
    stablehlo.return %0 : tensor<i32>
  }) : (tensor<i32>) -> tensor<i32>
  %token = stablehlo.create_token : !stablehlo.token
  %pair = stablehlo.tuple %token, %1 : tuple<!stablehlo.token, tensor<i32>>
  %2 = stablehlo.get_tuple_element %pair[1] : (tuple<!stablehlo.token, tensor<i32>>) -> tensor<i32>
  %want_2 = stablehlo.constant dense<32> : tensor<i32>
  stablehlo.custom_call @check.expect_eq(%2, %want_2) : (tensor<i32>, tensor<i32>) -> ()
  return
}

// -----

func.func private @square(%x: tensor<i32>) -> tensor<i32> {
  %0 = stablehlo.multiply %x, %x : tensor<i32>
  return %0 : tensor<i32>
}
func.func @main() {
  %a = stablehlo.constant dense<7> : tensor<i32>
  %0 = stablehlo.composite "my.square" %a {decomposition = @square} : (tensor<i32>) -> tensor<i32>
  %want_0 = stablehlo.constant dense<49> : tensor<i32>
  stablehlo.custom_call @check.expect_eq(%0, %want_0) : (tensor<i32>, tensor<i32>) -> ()
  %1 = stablehlo.replica_id : tensor<ui32>
  %want_1 = stablehlo.constant dense<0> : tensor<ui32>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<ui32>, tensor<ui32>) -> ()
  return
}

// -----

func.func @main() {
  %no = stablehlo.constant dense<false> : tensor<i1>
  %a = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %0 = "stablehlo.if"(%no) ({
    stablehlo.return %a : tensor<2xi32>
  }, {
    %negated = stablehlo.negate %a : tensor<2xi32>
    stablehlo.return %negated : tensor<2xi32>
  }) : (tensor<i1>) -> tensor<2xi32>
  %future = "stablehlo.async_start"(%0) ({
  ^bb0(%x: tensor<2xi32>):
    %last = stablehlo.slice %x [1:2] : (tensor<2xi32>) -> tensor<1xi32>
    stablehlo.return %last : tensor<1xi32>
  }) : (tensor<2xi32>) -> !stablehlo.future<tensor<1xi32>>
  %1 = "stablehlo.async_done"(%future) : (!stablehlo.future<tensor<1xi32>>) -> tensor<1xi32>
  %want_1 = stablehlo.constant dense<-2> : tensor<1xi32>
  stablehlo.custom_call @check.expect_eq(%1, %want_1) : (tensor<1xi32>, tensor<1xi32>) -> ()
  return
}
