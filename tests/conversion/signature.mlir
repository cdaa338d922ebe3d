// RUN: --signatures

func.func private @callee(%a: index) {
  vector.print %a : index
  return
}
func.func @caller() {
  %0 = arith.constant 1 : index
  // expected-error @+2 {{operand type mismatch}}
  // expected-note @+1 {{after a conversion that changes types}}
  call @callee(%0) : (index) -> ()
  return
}

// -----

// This signature changes with no cast.
func.func private @declared(index)
func.func @caller() {
  %0 = arith.constant 1 : index
  // expected-error @+2 {{operand type mismatch}}
  // expected-note @+1 {{after a conversion that changes types}}
  call @declared(%0) : (index) -> ()
  return
}
