// RUN: --allow-unregistered-dialect

func.func @poison() {
  %0 = ub.poison : i32
  %1 = ub.poison <#ub.poison> : vector<4xf32>
  %2 = ub.poison {note} <#other.partly<[0, 1]>> : vector<4xf32>
  ub.unreachable
}

// -----

func.func @poison_of_a_number() {
  // expected-error @below {{invalid kind of attribute specified}}
  %0 = ub.poison <1> : i32
  return
}

// -----

func.func @unreachable_in_the_middle() {
  // expected-error @below {{must be the last operation in the parent block}}
  ub.unreachable
  return
}
