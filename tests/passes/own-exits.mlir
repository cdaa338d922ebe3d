// RUN: --load own-ops.ops --sccp --inline

own.routine "private" @done {
  %0 = arith.constant 1 : i8
  own.done(%0 : i8)
}
own.routine "private" @abort { own.abort() }
own.routine "private" @vague { own.vague() }
own.routine "private" @tail {
  %0 = arith.constant 2 : i8
  own.tail(%0 : i8) {callee = @done}
}
own.routine @only_the_first_is_inlined {
  %0 = own.invoke @done() : () -> i8
  own.invoke @abort() : () -> ()
  own.invoke @vague() : () -> ()
  %1 = own.invoke @tail() : () -> i8
  own.done(%0, %1 : i8, i8)
}

// -----

// The second region runs too, so the argument is no constant.
func.func private @show(%x: i8) attributes {no_inline} {
  vector.print %x : i8
  return
}
own.guarded "private" @both attributes {no_inline} {
  %0 = arith.constant 1 : i8
  func.call @show(%0) : (i8) -> ()
  own.leave()
} then {
  %0 = arith.constant 2 : i8
  func.call @show(%0) : (i8) -> ()
  own.leave()
}
func.func @main() {
  own.invoke @both() : () -> ()
  return
}
