// RUN: --mlir-print-local-scope --allow-unregistered-dialect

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
