// Something of each encoding. The stored files hold this IR, so it never changes.
module @sample attributes {
  x.scalars = [unit, true, -3 : i4, 200 : ui8, -300 : si16, 7 : index, -1, 18446744073709551617 : i80,
               1.5 : bf16, -2.0 : f16, 0.25 : f32, 1.0e300, 3.0 : f80, 4.0 : f128, 1.0 : f8E5M2],
  x.names = ["text\00\FF", "typed" : i32, @flat, @outer::@inner::@leaf, {key = {}}],
  x.types = [none, complex<f64>, tuple<i1, tuple<>>, (i32) -> (f32, f32), vector<2x3xi8>,
             vector<2x[4]xf16>, tensor<?x2xf32>, tensor<2xf32, "coded">, tensor<*xi1>, memref<4xi8>,
             memref<4xi8, strided<[2], offset: ?>, 1>, memref<*xf32>, memref<*xf32, 2>, !x.opaque<1>],
  x.constants = [array<i1: true, false>, array<i32>, array<f64: 0.5>, array<i24: -1, 2>,
                 dense<[true, false, true, true, false, false, true, false, true]> : tensor<9xi1>,
                 dense<true> : vector<20xi1>, dense<[1, -2]> : tensor<2xi3>, dense<> : tensor<0xf32>,
                 dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>, dense<["a", "bc"]> : tensor<2x!x.s>,
                 dense<"same"> : tensor<3x!x.s>, sparse<[[0, 1]], [5]> : tensor<2x2xi32>,
                 dense_resource<weights> : tensor<3xi8>, dense_resource<left_out> : tensor<1xf32>],
  x.others = [distinct[0]<1>, distinct[1]<>, distinct[0]<1>, affine_map<(d0)[s0] -> (d0 + s0)>,
              affine_set<(d0) : (d0 >= 0)>, #x.opaque<"?">],
  x.places = [loc(unknown), loc("f":1:2 to :7), loc("f":1:2 to 3:4), loc("name"("f":5:6)),
              loc(callsite("callee" at "caller")), loc(fused["a", "b"]), loc(fused<1>["a"])]
} {
  "x.early"(%late, %late) : (i32, i32) -> ()
  %late = "x.late"() {mark} : () -> i32
  "x.after"(%late) : (i32) -> ()
  func.func @loop(%n: index, %m: memref<8xf32>, %unplaced: i1 loc(unknown)) -> index {
    %two:2 = "x.two"() : () -> (index, index)
    %sum = scf.for %i = %two#1 to %n step %two#1 iter_args(%partial = %n) -> index {
      %a = arith.addi %partial, %two#1 overflow<nsw> : index
      %b = arith.muli %a, %n : index
      %c = arith.subi %b, %n : index
      scf.yield %c : index
    }
    %lanes = memref.subview %m[%n] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: ?>>
    cf.cond_br %unplaced, ^done(%sum : index), ^again
  ^again:
    cf.br ^done(%n : index)
  ^done(%result: index):
    return %result : index
  }
  func.func private @declared()
}

{-#
  dialect_resources: {builtin: {weights: "0x10000000010203"}},
  external_resources: {tool: {flag: true, name: "text", blob: "0x0800000001020304"}}
#-}
