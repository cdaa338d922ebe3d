// RUN: --flatten --allow-unregistered-dialect

!pair = tuple<i32, f32>
func.func private @consume(tuple<>, !pair {t.note}) -> !pair
func.func @everywhere(%c: i1, %n: index, %a: i32, %b: f32, %none: tuple<>) -> f32 {
  %pair = "t.pack"(%a, %b) : (i32, f32) -> !pair
  %0 = scf.for %i = %n to %n step %n iter_args(%carried = %pair) -> !pair {
    %next = func.call @consume(%none, %carried) : (tuple<>, !pair) -> !pair
    scf.yield %next : !pair
  }
  %1 = scf.while (%x = %0) : (!pair) -> !pair {
    scf.condition(%c) %x : !pair
  } do {
  ^bb0(%y: !pair):
    scf.yield %y : !pair
  }
  cf.switch %a : i32, [default: ^end(%0, %none : !pair, tuple<>), 3: ^end(%1, %none : !pair, tuple<>)]
^end(%last: !pair, %unused: tuple<>):
  %parts:2 = "t.unpack"(%last) : (!pair) -> (i32, f32)
  return %parts#1 : f32
}

// -----

// One region combines one value.
// expected-error @+1 {{unresolved materialization}}
func.func @reduction(%n: index, %a: tuple<i8, i8>) -> tuple<i8, i8> {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a) -> tuple<i8, i8> {
    // expected-note @+1 {{still needs it here}}
    scf.reduce(%a : tuple<i8, i8>) {
    ^bb0(%x: tuple<i8, i8>, %y: tuple<i8, i8>):
      scf.reduce.return %y : tuple<i8, i8>
    }
  }
  return %0 : tuple<i8, i8>
}
