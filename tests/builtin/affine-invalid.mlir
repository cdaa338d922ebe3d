// RUN: --allow-unregistered-dialect

// expected-error @below {{redefinition of identifier 'i'}}
"acme.op"() {value = affine_map<(i, i) -> (i)>} : () -> ()

// -----

// expected-error @below {{use of undeclared identifier}}
"acme.op"() {value = affine_map<(i) -> (j)>} : () -> ()

// -----

// expected-error @below {{non-affine expression: at least one of the multiply operands has to be either a constant or symbolic}}
"acme.op"() {value = affine_map<(i, j) -> (i * j)>} : () -> ()

// -----

// expected-error @below {{non-affine expression: right operand of mod has to be either a constant or symbolic}}
"acme.op"() {value = affine_map<(i, j) -> (i mod j)>} : () -> ()

// -----

// expected-error @below {{missing right operand of binary operator}}
"acme.op"() {value = affine_map<(i) -> (i +)>} : () -> ()

// -----

// expected-error @below {{missing left operand of binary operator}}
"acme.op"() {value = affine_map<(i) -> (* i)>} : () -> ()

// -----

// expected-error @below {{no expression inside parentheses}}
"acme.op"() {value = affine_map<(i) -> (())>} : () -> ()

// -----

// expected-error @below {{constant too large for index}}
"acme.op"() {value = affine_map<(i) -> (9223372036854775808)>} : () -> ()

// -----

// expected-error @below {{expected AffineMap, but got IntegerSet}}
"acme.op"() {value = affine_map<(i) : (i >= 0)>} : () -> ()

// -----

// expected-error @below {{expected '== affine-expr' or '>= affine-expr' at end of affine constraint}}
"acme.op"() {value = affine_set<(i) : (i > 0)>} : () -> ()
