// RUN: --allow-unregistered-dialect

// expected-error @below {{'func.func' op symbol declaration cannot have public visibility}}
func.func @public_declaration()

// -----

// expected-error @below {{custom op 'func.func' expected valid '@'-identifier for symbol name}}
func.func no_sigil()

// -----

// expected-error @below {{custom op 'func.func' expected non-empty function body}}
func.func @empty() {}

// -----

// expected-error @below {{custom op 'func.func' expected SSA identifier}}
func.func private @mixed(%a: i1, i1)

// -----

// expected-error @below {{custom op 'func.func' expected type instead of SSA identifier}}
func.func private @mixed(i1, %a: i1)

// -----

// expected-error @below {{custom op 'func.func' 'sym_name' is an inferred attribute and should not be specified in the explicit attribute dictionary}}
func.func private @reserved() attributes {sym_name = "other"}

// -----

// expected-error @below {{'func.func' op arguments may only have dialect attributes}}
func.func private @bare(i1 {attr})

// -----

func.func @named(%a: i1) {
// expected-error @below {{invalid block name in region with named arguments}}
^entry:
  return
}

// -----

func.func @count() -> i1 {
  // expected-error @below {{'func.return' op has 0 operands, but enclosing function (@count) returns 1}}
  return
}

// -----

func.func @type(%a: i8) -> i1 {
  // expected-error @below {{type of return operand 0 ('i8') doesn't match function result type ('i1') in function @type}}
  return %a : i8
}

// -----

// expected-error @below {{'func.return' op expects parent op 'func.func'}}
func.return

// -----

func.func @f() {
  // expected-error @below {{'func.call' op 'nowhere' does not reference a valid function}}
  call @nowhere() : () -> ()
  return
}

// -----

func.func @f(%a: i1) {
  // expected-error @below {{'func.call' op incorrect number of operands for callee}}
  call @f() : () -> ()
  return
}

// -----

func.func @f(%a: i1) {
  %x = arith.constant 0 : i8
  // expected-error @below {{'func.call' op operand type mismatch: expected operand type 'i1', but provided 'i8' for operand number 0}}
  call @f(%x) : (i8) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{'func.call' op incorrect number of results for callee}}
  %x = call @f() : () -> i1
  return
}

// -----

func.func @f() -> i8 {
  // expected-error @below {{'func.call' op result type mismatch at index 0}}
  // expected-note @below {{op result types: 'i1'}}
  // expected-note @below {{function result types: 'i8'}}
  %x = call @f() : () -> i1
  "acme.end"() : () -> ()
}

// -----

func.func @f() {
  // expected-error @below {{'func.constant' op reference to undefined function 'nowhere'}}
  %g = constant @nowhere : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{'func.constant' op reference to function with mismatched type}}
  %g = constant @f : () -> i1
  return
}

// -----

func.func @f(%a: i1) {
  // expected-error @below {{custom op 'func.call_indirect' invalid kind of type specified: expected builtin.function, but found 'i1'}}
  call_indirect %a() : i1
  return
}

// -----

func.func @f(%a: (i1) -> ()) {
  // expected-error @below {{custom op 'func.call_indirect' number of operands and types do not match: got 0 operands and 1 types}}
  call_indirect %a() : (i1) -> ()
  return
}
