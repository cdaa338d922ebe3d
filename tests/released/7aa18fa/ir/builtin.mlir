"acme.op"() {value = affine_map<(i, j)[n] -> (1 + i, n + j, j + i, i + 2 + j + 3, i + i, i * 3 - i, i - i, 2 * 3 + 4)>} : () -> ()

// -----

"acme.op"() {value = affine_map<(i, j)[n] -> (-i, i - j, i - j * 2, i - (j + 1), -(i + j), n * i, i * 2 * n, i * 0)>} : () -> ()

// -----

"acme.op"() {value = affine_map<(i, j) -> (i * 8 floordiv 4, (i * 4 + j) floordiv 4, i * 6 ceildiv 3, i floordiv 1, i floordiv 0)>} : () -> ()

// -----

"acme.op"() {value = affine_map<(i, j) -> (i * 8 mod 4, (i * 4 + j) mod 2, i mod 6 mod 3, i mod -2, -7 mod 3, -7 floordiv 2, -7 ceildiv 2)>} : () -> ()

// -----

"acme.op"() {value = affine_map<(i)[n] -> (i - (i floordiv 4) * 4, i - (i floordiv n) * n, 9223372036854775807 + 1)>} : () -> ()

// -----

"acme.op"() {value = [affine_map<() -> ()>, affine_set<() : ()>, affine_set<(i)[n] : (i >= 1, i <= n, i * 2 == n)>]} : () -> ()

// -----

#inner = affine_map<(i) -> (i + 1)>
!buffer = memref<4xf32, #inner>
%0 = "acme.op"() {a = affine_set<(i) : (i >= 0)>, b = [#inner, affine_map<(i) -> (i + 2)>]} : () -> !buffer

// -----

"acme.op"() {a = distinct[0]<[affine_map<() -> (1)>]>, b = loc(callsite("f" at "g"))} : () -> ()

// -----

%0 = "acme.op"() : () -> tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>

// -----

"acme.op"() <{only_in_properties = affine_map<() -> (1)>}> : () -> ()

// -----

"acme.op"() {value = [unit, true, 1 : i1, -1 : si1, 255 : i8, 255 : ui8, -128 : i8, 0x10 : index, 7, 0 : i0]} : () -> ()

// -----

"acme.op"() {value = [340282366920938463463374607431768211455 : ui128, -170141183460469231731687303715884105728 : i128]} : () -> ()

// -----

"acme.op"() {value = [1.0, -0.0 : f32, 0.1 : f16, 0.1 : f32, 0.5 : f80, 0.5 : f128, 1.0e400, 16777217.0 : f32, 1.0e-320]} : () -> ()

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

// -----

module {
  "acme.op"() : () -> () loc("a.c":1:2)
  "acme.op"() : () -> () loc("a.c":1:2 to :9)
  "acme.op"() : () -> () loc("a.c":1:2 to 3:4)
  "acme.op"() : () -> () loc("a.c":7)
  "acme.op"() : () -> () loc("name"("a.c":1:2))
  "acme.op"() : () -> () loc(fused["x", unknown, "x", fused["y", "z"]])
  "acme.op"() : () -> () loc(fused<"inlined">[callsite("f" at "g")])
  "acme.op"() : () -> () loc(#later)
} loc(unknown)
#later = loc("defined below")

// -----

module {
  func.func @f(%x: i32 loc("x")) {
    return loc("x")
  } loc("f")
} loc(unknown)

// -----

"acme.graph"() ({
  %a = "acme.use"(%b#1) : (i8) -> i1
  %b:2, %c = "acme.define"(%a) : (i1) -> (i1, i8, f32)
}, {}, {
^empty:
}) : () -> ()

// -----

"acme.flow"() ({
^entry(%x: i1):
  "acme.branch"()[^exit, ^exit] : () -> ()
^unreachable:
  "acme.branch"()[^exit] : () -> ()
^exit:
  "acme.end"(%x) : (i1) -> ()
}) : () -> ()

// -----

"acme.op"() <[1, 2]> {extra} : () -> ()

// -----

module @outer attributes {acme.note} {
  module {}
  module @inner attributes {sym_visibility = "private"} {}
}

// -----

%0 = unrealized_conversion_cast to i1
%1:2 = builtin.unrealized_conversion_cast %0, %0 : i1, i1 to i8, f32 {acme.note}

// -----

"acme.op"() {value = [i1, i0, si7, ui129, index, none, complex<f16>, complex<i3>, tuple<>, tuple<i1, tuple<f32>>]} : () -> ()

// -----

"acme.op"() {value = [f4E2M1FN, f6E2M3FN, f6E3M2FN, f8E3M4, f8E4M3, f8E4M3FN, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E5M2]} : () -> ()

// -----

"acme.op"() {value = [f8E5M2FNUZ, f8E8M0FNU, bf16, f16, tf32, f32, f64, f80, f128]} : () -> ()

// -----

"acme.op"() {value = [() -> (), (i1) -> (i2), (i1, i2) -> (i3, i4), () -> (() -> ()), (() -> i1) -> i1]} : () -> ()

// -----

"acme.op"() {value = [vector<f32>, vector<2 x 3 x index>, vector<[2]x3x[ 4 ]xi1>, tensor<*xf32>, tensor<0x0xf32>, tensor<?x7xvector<2xi8>, "sparse">]} : () -> ()

// -----

"acme.op"() {value = [memref<*xf32, 3>, memref<2xf32, 0>, memref<2xf32, 2 : i32>, memref<2xf32, "shared">, memref<memref<2xi1>>, memref<2xcomplex<f32>>]} : () -> ()

// -----

"acme.op"() {value = [memref<2x?xf32, strided<[?, -1], offset: ?>>, memref<2xf32, strided<[1], offset: 0>, {bank = 1}>]} : () -> ()

// -----

"acme.op"() {value = [memref<2xf32, affine_map<(i) -> (i)>>, memref<2xf32, affine_map<(i)[s] -> (i)>>, memref<2xf32, affine_map<(i) -> (i * 2)>, 1>]} : () -> ()

// -----

"acme.op"() {value = [!acme.plain, !acme<plain>, !acme.with<"a>b", (i1) -> [x]>, !acme<"quoted">, !acme<>, tensor<2x!acme.x>]} : () -> ()
