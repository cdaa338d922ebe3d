// RUN: --allow-unregistered-dialect

"acme.op"() {value = [unit, true, 1 : i1, -1 : si1, 255 : i8, 255 : ui8, -128 : i8, 0x10 : index, 7, 0 : i0]} : () -> ()

// -----

"acme.op"() {value = [340282366920938463463374607431768211455 : ui128, -170141183460469231731687303715884105728 : i128]} : () -> ()

// -----

"acme.op"() {value = [1.0, -0.0 : f32, 0.1 : f16, 0.1 : f32, 0.1 : f80, 0.1 : f128, 1.0e400, 16777217.0 : f32, 1.0e-320]} : () -> ()

// -----

"acme.op"() {value = [0x7FC00001 : f32, 0x7FF0000000000000 : f64, 123456789.5, 0.000123456789, 1.23456789e30]} : () -> ()

// -----

"acme.op"() {value = [100.0 : f4E2M1FN, 1000.0 : f8E4M3FN, -0.0 : f8E4M3FNUZ, 3.0 : f8E8M0FNU, 0.1 : tf32, 0.3 : f6E3M2FN]} : () -> ()

// -----

"acme.op"() {value = ["", "tab\t\"quote\"\\", "\FF\00", "é", "typed" : i32, @a, @"a b"::@c::@d]} : () -> ()

// -----

"acme.op"() {value = {z = 1, a, "needs quotes" = {}, m = [[], [{}]]}} : () -> ()

// -----

"acme.op"() {value = [array<i1: true, false>, array<i8>, array<i16: -1, 65535>, array<f32: 1.5, 0x7F800000>, array<ui128: 1>]} : () -> ()

// -----

"acme.op"() {value = [dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>, dense<[5, 5]> : vector<2xindex>, dense<> : tensor<2x0xf32>, dense<true> : vector<[2]xi1>]} : () -> ()

// -----

"acme.op"() {value = [dense<[(1.0, 2.0), (3.0, -4.0)]> : tensor<2xcomplex<f32>>, dense<["a", "b"]> : tensor<2x!acme.text>]} : () -> ()

// -----

"acme.op"() {value = [dense<"0x0100FFFF"> : tensor<2xi16>, dense<"0x05"> : tensor<3xi1>, dense<"0x0000803F"> : tensor<9xf32>]} : () -> ()

// -----

"acme.op"() {value = dense<"0xA5A5A5A5A5A5A5A5A5A5A5A505"> : tensor<101xi1>} : () -> ()

// -----

"acme.op"() {value = [sparse<[[0, 1], [1, 0]], [2.0, 3.0]> : tensor<2x2xf32>, sparse<> : tensor<4xi32>, sparse<1, 9> : vector<2x2xi8>]} : () -> ()

// -----

"acme.op"() {value = [distinct[7]<>, distinct[3]<>, distinct[7]<>, distinct[1]<"shared">]} : () -> ()

// -----

"acme.op"() {value = [#acme.flag, #acme<flag>, #acme.typed<1> : i32, #acme<"text">]} : () -> ()

// -----

"acme.op"() {a = dense_resource<weights> : tensor<2xi8>, b = dense_resource<absent> : tensor<1xi8>} : () -> ()
{-#
  dialect_resources: {builtin: {weights: "0x080000000102", unused: "0x0100000003"}},
  external_resources: {tool: {checked: true, "last run": "ok"}}
#-}

// -----

"acme.op"() {same_name_in_another_file = dense_resource<weights> : tensor<1xi8>} : () -> ()
