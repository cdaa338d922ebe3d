// RUN: --full

func.func @unknown(%a: index) -> index {
  // expected-error @+2 {{failed to legalize operation 'arith.muli'}}
  // expected-note @+1 {{the conversion does not call it legal, and has no pattern for it}}
  %0 = arith.muli %a, %a : index
  return %0 : index
}

// -----

// expected-error @+1 {{unresolved materialization from ('i64') to ('index') that remained live}}
func.func @old_type_is_needed(%a: index) {
  // expected-note @+1 {{'vector.print' still needs it here}}
  vector.print %a : index
  return
}
