// RUN: --tally=names=func.func,func.return --greet --elsewhere --spelled=sizes=1,-2

// expected-remark @+1 {{run 1: 3 ops}}
module {
  // expected-remark @+2 {{hello}}
  // expected-remark @+1 {{depth: 4294967295, name: "x", sizes: [1, -2]}}
  func.func @f() { return }
  // expected-remark @+2 {{hello}}
  // expected-remark @+1 {{in shape}}
  shape.func @g() { shape.return }
  module @not_a_function {}
}
