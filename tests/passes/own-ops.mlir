// RUN: --load own-ops.ops --inline --loop-invariant-code-motion

own.routine "private" @square {
^bb0(%x: i32):
  %0 = arith.muli %x, %x : i32
  own.leave(%0 : i32)
}
own.routine @main {
^bb0(%x: i32):
  own.forever {
    %0 = own.invoke @square(%x) : (i32) -> i32
    vector.print %0 : i32
  }
  own.leave()
}
