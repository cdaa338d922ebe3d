// RUN: --sccp --allow-unregistered-dialect

// Only a branch that can be taken gives a block its arguments.
func.func @branches(%c: i1, %x: i32) -> (i32, i32) {
  %true = arith.constant true
  %one = arith.constant 1 : i32
  cf.cond_br %true, ^known(%one : i32), ^known(%x : i32)
^known(%a: i32):
  cf.cond_br %c, ^unknown(%one : i32), ^unknown(%x : i32)
^unknown(%b: i32):
  return %a, %b : i32, i32
}

// -----

// The first value stays 1 around the loop, and the second does not.
func.func @loop(%n: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %0:2 = scf.for %i = %c0 to %n step %c1 iter_args(%same = %one, %grows = %one) -> (i32, i32) {
    %1 = arith.muli %same, %same : i32
    %2 = arith.addi %grows, %same : i32
    scf.yield %1, %2 : i32, i32
  }
  return %0#0, %0#1 : i32, i32
}

// -----

func.func @regions(%x: i32) -> (i32, i32) {
  %false = arith.constant false
  %key = arith.constant 4 : index
  %seven = arith.constant 7 : i32
  %0 = scf.if %false -> i32 { scf.yield %x : i32 } else { scf.yield %seven : i32 }
  %1 = scf.index_switch %key -> i32 case 4 { scf.yield %0 : i32 } default { scf.yield %x : i32 }
  return %0, %1 : i32, i32
}

// -----

// Anyone may call a public function, or one whose address is taken.
func.func private @hidden(%x: i32) -> i32 { return %x : i32 }
func.func @public(%x: i32) -> i32 { return %x : i32 }
func.func private @escaped(%x: i32) -> i32 { return %x : i32 }
func.func private @varied(%x: i32) -> i32 { return %x : i32 }
func.func @calls() -> (i32, i32, i32, i32, (i32) -> i32) {
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %0 = call @hidden(%two) : (i32) -> i32
  %1 = call @public(%two) : (i32) -> i32
  %2 = call @escaped(%two) : (i32) -> i32
  %3 = call @varied(%two) : (i32) -> i32
  %4 = call @varied(%three) : (i32) -> i32
  %f = constant @escaped : (i32) -> i32
  return %0, %1, %2, %3, %f : i32, i32, i32, i32, (i32) -> i32
}

// -----

// An unknown op may go anywhere, with anything.
func.func @unknown_branch() -> i32 {
  %one = arith.constant 1 : i32
  "other.branch"(%one)[^next] : (i32) -> ()
^next(%a: i32):
  return %a : i32
}
