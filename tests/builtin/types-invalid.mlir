// RUN: --allow-unregistered-dialect

// expected-error @below {{integer bitwidth is limited to 16777215 bits}}
"acme.op"() {value = i16777216} : () -> ()

// -----

// expected-error @below {{invalid element type for complex}}
"acme.op"() {value = complex<index>} : () -> ()

// -----

// expected-error @below {{expected '>' in complex type}}
"acme.op"() {value = complex<f32} : () -> ()

// -----

// expected-error @below {{vector types must have positive constant sizes but got 0}}
"acme.op"() {value = vector<0xf32>} : () -> ()

// -----

// expected-error @below {{expected non-function type}}
"acme.op"() {value = vector<?xf32>} : () -> ()

// -----

// expected-error @below {{missing ']' closing scalable dimension}}
"acme.op"() {value = vector<[2xf32>} : () -> ()

// -----

// expected-error @below {{failed to verify 'elementType': VectorElementTypeInterface instance}}
"acme.op"() {value = vector<2xtuple<>>} : () -> ()

// -----

// expected-error @below {{expected 'x' in dimension list}}
"acme.op"() {value = tensor<2f32>} : () -> ()

// -----

// expected-error @below {{invalid tensor element type}}
"acme.op"() {value = tensor<2xnone>} : () -> ()

// -----

// expected-error @below {{cannot apply encoding to unranked tensor}}
"acme.op"() {value = tensor<*xf32, 1>} : () -> ()

// -----

// expected-error @below {{invalid dimension}}
"acme.op"() {value = tensor<99999999999999999999xf32>} : () -> ()

// -----

// expected-error @below {{expected non-function type}}
"acme.op"() {value = memref<2xt<f32>>} : () -> ()

// -----

// expected-error @below {{expected list element}}
"acme.op"() {value = memref<2xf32, >} : () -> ()

// -----

// expected-error @below {{unsupported memory space Attribute}}
"acme.op"() {value = memref<2xf32, 1.5>} : () -> ()

// -----

// expected-error @below {{multiple memory spaces specified in memref type}}
"acme.op"() {value = memref<2xf32, 1, 2>} : () -> ()

// -----

// expected-error @below {{expected memory space to be last in memref type}}
"acme.op"() {value = memref<2xf32, 1, strided<[1]>>} : () -> ()

// -----

// expected-error @below {{cannot have affine map for unranked memref type}}
"acme.op"() {value = memref<*xf32, strided<[]>>} : () -> ()

// -----

// expected-error @below {{expected the number of strides to match the rank}}
"acme.op"() {value = memref<2x2xf32, strided<[1]>>} : () -> ()

// -----

// expected-error @below {{memref layout mismatch between rank and affine map: 2 != 1}}
"acme.op"() {value = memref<2x2xf32, affine_map<(i) -> (i)>>} : () -> ()

// -----

// expected-error @below {{expected '->' in function type}}
"acme.op"() {value = (i1) i1} : () -> ()

// -----

// expected-error @below {{undefined symbol alias id 'undefined'}}
"acme.op"() {value = !undefined} : () -> ()

// -----

// expected-error @below {{unbalanced '(' character in pretty dialect name}}
"acme.op"() {value = !acme.open<(>} : () -> ()

// -----

// expected-error @below {{unknown  type `nothing` in dialect `shape`}}
"acme.op"() {value = !shape.nothing} : () -> ()

// -----

// expected-error @below {{dialect 'func' provides no type parsing hook}}
"acme.op"() {value = !func.nothing} : () -> ()
