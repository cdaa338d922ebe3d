func.func @outerproduct(%a: vector<i8>, %b: vector<2xi8>) {
  // expected-error @below {{custom op 'vector.outerproduct' expected 1-d vector for operand #1}}
  %0 = vector.outerproduct %a, %b : vector<i8>, vector<2xi8>
  return
}
