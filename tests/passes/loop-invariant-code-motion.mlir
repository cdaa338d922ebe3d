// RUN: --loop-invariant-code-motion --allow-unregistered-dialect

// Each op leaves as many loops as it can.
func.func @nest(%n: index, %a: index) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %neither = arith.muli %a, %a : index
      %outer = arith.addi %neither, %i : index
      %both = arith.addi %outer, %j : index
      vector.print %both : index
    }
  }
  return
}

// -----

// The loop may not run, so only a division that cannot fault moves.
func.func @faults(%n: index, %a: i32, %b: i32) {
  %two = arith.constant 2 : i32
  %minus_one = arith.constant -1 : i32
  scf.for %i = %n to %n step %n {
    %0 = arith.divsi %a, %two : i32
    %1 = arith.divsi %a, %minus_one : i32
    %2 = arith.divui %a, %b : i32
    %3 = arith.remui %a, %b : i32
    %4 = arith.remui %a, %two : i32
    "other.op"(%a) : (i32) -> ()
    vector.print %a : i32
  }
  return
}

// -----

// An op with regions moves if all that is inside it could.
func.func @regions(%c: i1, %a: i32) -> i32 {
  %0 = scf.while (%x = %a) : (i32) -> i32 {
    %free = scf.if %c -> i32 { scf.yield %a : i32 } else { scf.yield %a : i32 }
    %bound = scf.if %c -> i32 { scf.yield %x : i32 } else { scf.yield %free : i32 }
    scf.condition(%c) %bound : i32
  } do {
  ^bb0(%y: i32):
    %1 = arith.addi %a, %a : i32
    scf.yield %1 : i32
  }
  return %0 : i32
}

// -----

// Each loop runs. But an assertion or a call may keep control from a division, so only the last moves.
func.func private @exit_if_zero(i32)
func.func @guarded(%a: i32, %b: i32, %is_not_zero: i1, %target: memref<i32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c1 to %c4 step %c1 {
    cf.assert %is_not_zero, "zero"
    %0 = arith.divui %a, %b : i32
  }
  scf.for %i = %c1 to %c4 step %c1 {
    func.call @exit_if_zero(%b) : (i32) -> ()
    %0 = arith.divui %a, %b : i32
  }
  scf.for %i = %c1 to %c4 step %c1 {
    memref.store %a, %target[] : memref<i32>
    %0 = arith.divui %a, %b : i32
  }
  return
}
