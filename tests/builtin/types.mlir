// RUN: --allow-unregistered-dialect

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
