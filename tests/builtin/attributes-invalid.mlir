// RUN: --allow-unregistered-dialect

// expected-error @below {{integer constant out of range for attribute}}
"acme.op"() {value = 256 : i8} : () -> ()

// -----

// expected-error @below {{integer constant out of range for attribute}}
"acme.op"() {value = 128 : si8} : () -> ()

// -----

// expected-error @below {{negative integer literal not valid for unsigned integer type}}
"acme.op"() {value = -1 : ui8} : () -> ()

// -----

// expected-error @below {{integer constant out of range for attribute}}
"acme.op"() {value = -0} : () -> ()

// -----

// expected-error @below {{unexpected decimal integer literal for a floating point value}}
// expected-note @below {{add a trailing dot to make the literal a float}}
"acme.op"() {value = 1 : f32} : () -> ()

// -----

// expected-error @below {{floating point value not valid for specified type}}
"acme.op"() {value = 1.0 : i32} : () -> ()

// -----

// expected-error @below {{integer literal not valid for specified type}}
"acme.op"() {value = 1 : none} : () -> ()

// -----

// expected-error @below {{hexadecimal float literal should not have a leading minus}}
"acme.op"() {value = -0x1 : f32} : () -> ()

// -----

// expected-error @below {{hexadecimal float constant out of range for type}}
"acme.op"() {value = 0x10000 : f16} : () -> ()

// -----

// expected-error @below {{expected constant integer or floating point value}}
"acme.op"() {value = -true} : () -> ()

// -----

// expected-error @below {{unknown escape in string literal}}
"acme.op"() {value = "bad \q escape"} : () -> ()

// -----

// expected-error @below {{expected nested symbol reference identifier}}
"acme.op"() {value = @a::b} : () -> ()

// -----

// expected-error @below {{duplicate key 'a' in dictionary attribute}}
"acme.op"() {value = {a, a}} : () -> ()

// -----

// expected-error @below {{expected valid attribute name}}
"acme.op"() {value = {"" = 1}} : () -> ()

// -----

// expected-error @below {{expected ',' or ']'}}
"acme.op"() {value = [1, 2} : () -> ()

// -----

// expected-error @below {{element type bitwidth must be a multiple of 8}}
"acme.op"() {value = array<i4: 1>} : () -> ()

// -----

// expected-error @below {{expected integer or float type, got: 'none'}}
"acme.op"() {value = array<none>} : () -> ()

// -----

// expected-error @below {{integer constant out of range}}
"acme.op"() {value = array<i8: 256>} : () -> ()

// -----

// expected-error @below {{expected i1 type for 'true' or 'false' values}}
"acme.op"() {value = array<i8: true>} : () -> ()

// -----

// expected-error @below {{expected 'true' or 'false' values for i1 type}}
"acme.op"() {value = array<i1: 1>} : () -> ()

// -----

// expected-error @below {{tensor literal is invalid; ranks are not consistent between elements}}
"acme.op"() {value = dense<[1, [2]]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{inferred shape of elements literal ([2]) does not match type ([3])}}
"acme.op"() {value = dense<[1, 2]> : tensor<3xi8>} : () -> ()

// -----

// expected-error @below {{parsed zero elements, but type ('tensor<1xi8>') expected at least 1}}
"acme.op"() {value = dense<> : tensor<1xi8>} : () -> ()

// -----

// expected-error @below {{elements literal type must have static shape}}
"acme.op"() {value = dense<1> : tensor<?xi8>} : () -> ()

// -----

// expected-error @below {{elements literal must be a shaped type}}
"acme.op"() {value = dense<1> : i8} : () -> ()

// -----

// expected-error @below {{expected integer elements, but parsed floating-point}}
"acme.op"() {value = dense<1.0> : tensor<1xi8>} : () -> ()

// -----

// expected-error @below {{expected unsigned integer elements, but parsed negative value}}
"acme.op"() {value = dense<-1> : tensor<1xui8>} : () -> ()

// -----

// expected-error @below {{parsed 1 elements, but type ('complex<i8>') expected 2 elements}}
"acme.op"() {value = dense<1> : tensor<1xcomplex<i8>>} : () -> ()

// -----

// expected-error @below {{expected string token, got 1}}
"acme.op"() {value = dense<1> : tensor<1x!acme.text>} : () -> ()

// -----

// expected-error @below {{elements hex data size is invalid for provided type: 'tensor<2xi8>'}}
"acme.op"() {value = dense<"0x010203"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{expected string containing hex digits starting with `0x`}}
"acme.op"() {value = dense<"0xZZ"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{sparse index #0 is not contained within the value shape, with index=[2], and type='tensor<2xi8>'}}
"acme.op"() {value = sparse<[[2]], [1]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{expected shape ([2]); inferred shape of indices literal ([1, 2]); inferred shape of values literal ([1])}}
"acme.op"() {value = sparse<[[0, 0]], [1]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{referenced attribute does not match previous definition: 1 : i64}}
"acme.op"() {value = [distinct[0]<1>, distinct[0]<2>]} : () -> ()

// -----

// expected-error @below {{expected 'offset' after comma}}
"acme.op"() {value = strided<[1], 2>} : () -> ()

// -----

// expected-error @below {{`dense_resource` expected a shaped type}}
"acme.op"() {value = dense_resource<a> : i8} : () -> ()

// -----

// expected-error @below {{expected hex string blob for key 'a' to encode alignment in first 4 bytes, but got non-power-of-2 value: 3}}
{-# dialect_resources: {builtin: {a: "0x0300000001"}} #-}

// -----

// expected-error @below {{unexpected 'resource' section for dialect 'func'}}
{-# dialect_resources: {func: {}} #-}

// -----

// expected-error @below {{unknown key 'notes' in file metadata dictionary}}
{-# notes: {} #-}
