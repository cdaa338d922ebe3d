// RUN: --partial

func.func private @declared(index, (index) -> index) -> index
func.func @calls(%a: index {t.note}, %f: (index) -> index) -> index {
  %0 = call @declared(%a, %f) : (index, (index) -> index) -> index
  %1 = call_indirect %f(%0) : (index) -> index
  %2 = arith.addi %0, %1 : index
  return %2 : index
}

// -----

func.func @branches(%c: i1, %a: index, %b: index) -> index {
  cf.cond_br %c, ^end(%a : index), ^end(%b : index)
^end(%0: index):
  return %0 : index
}

// -----

// A loop may count in any integer, but a switch needs an index.
func.func @regions(%a: index, %b: index) -> index {
  %0 = scf.for %i = %a to %b step %a iter_args(%sum = %a) -> index {
    %1 = arith.addi %sum, %i : index
    scf.yield %1 : index
  }
  %2 = scf.index_switch %0 -> index
  case 1 { scf.yield %a : index }
  default { scf.yield %b : index }
  return %2 : index
}

// -----

// An op that the conversion says nothing of stays, between casts.
func.func @unknown(%a: index) -> index {
  %0 = arith.muli %a, %a : index
  return %0 : index
}

// -----

func.func @declined(%a: index) -> index {
  // expected-error @+2 {{failed to legalize operation 'arith.addi' that was explicitly marked illegal}}
  // expected-note @+1 {{pattern 'Add' does not apply to 'arith.addi': it is stubborn}}
  %0 = arith.addi %a, %a {stubborn} : index
  return %0 : index
}

// -----

func.func @reduction(%n: index, %a: index) -> index {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a) -> index {
    scf.reduce(%a : index) {
    ^bb0(%x: index, %y: index):
      scf.reduce.return %y : index
    }
  }
  return %0 : index
}
