// RUN: --canonicalize --allow-unregistered-dialect

func.func @known_regions_are_inlined(%a: i32, %b: i32) -> (i32, i32, i32) {
  %no = arith.constant false
  %key = arith.constant 2 : index
  %0 = scf.if %no -> i32 {
    scf.yield %a : i32
  } else {
    %x = "t.make"() : () -> i32
    scf.yield %x : i32
  }
  %1 = scf.index_switch %key -> i32
  case 2 {
    scf.yield %b : i32
  }
  default {
    scf.yield %a : i32
  }
  %2 = scf.execute_region -> i32 {
    %x = "t.make"() : () -> i32
    scf.yield %x : i32
  }
  return %0, %1, %2 : i32, i32, i32
}

// -----

func.func @blocks_join_the_function(%c: i1) -> i32 {
  %0 = scf.execute_region -> i32 {
    %x = "t.make"() : () -> i32
    cf.cond_br %c, ^again, ^done
  ^again:
    %y = "t.make"() : () -> i32
    scf.yield %y : i32
  ^done:
    scf.yield %x : i32
  }
  return %0 : i32
}

// -----

func.func @if_keeps_only_its_effects(%c: i1, %a: i32, %b: i32) -> i32 {
  %0:2 = scf.if %c -> (i32, i32) {
    %x = "t.make"(%c) : (i1) -> i32
    scf.yield %a, %x : i32, i32
  } else {
    scf.yield %b, %b : i32, i32
  }
  return %0#0 : i32
}

// -----

func.func @ifs_in_a_row_join(%c: i1, %a: i32) -> i32 {
  %yes = arith.constant true
  %not = arith.xori %c, %yes : i1
  %0 = scf.if %c -> i32 {
    %x = "t.make"() : () -> i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  scf.if %not {
    "t.use"(%0) : (i32) -> ()
  }
  return %0 : i32
}

// -----

func.func @nested_ifs_join(%c: i1, %d: i1) {
  scf.if %c {
    scf.if %d {
      "t.both"() : () -> ()
    }
  }
  return
}

// -----

func.func @loops_of_no_round_or_one(%i: index, %a: i32) -> (i32, i32) {
  %three = arith.constant 3 : index
  %five = arith.constant 5 : index
  %0 = scf.for %k = %five to %three step %i iter_args(%x = %a) -> i32 {
    %y = "t.never"(%x) : (i32) -> i32
    scf.yield %y : i32
  }
  %1 = scf.for %k = %three to %five step %three iter_args(%x = %a) -> i32 {
    %y = "t.once"(%k, %x) : (index, i32) -> i32
    scf.yield %y : i32
  }
  return %0, %1 : i32, i32
}

// -----

// This runs 255 times, though that is no signed `i8`.
func.func @a_loop_over_the_whole_type_runs(%a: i32, %b: i32) -> i32 {
  %min = arith.constant -128 : i8
  %max = arith.constant 127 : i8
  %one = arith.constant 1 : i8
  %0 = scf.for %k = %min to %max step %one iter_args(%x = %a) -> i32 : i8 {
    scf.yield %b : i32
  }
  return %0 : i32
}

// -----

func.func @for_carries_only_what_changes(%i: index, %j: index, %a: i32, %b: i32) -> (i32, i32) {
  %0:4 = scf.for %k = %i to %j step %j iter_args(%ping = %a, %pong = %a, %x = %b, %unused = %b) -> (i32, i32, i32, i32) {
    %y = "t.next"(%ping, %x) : (i32, i32) -> i32
    scf.yield %pong, %ping, %y, %x : i32, i32, i32, i32
  }
  return %0#1, %0#2 : i32, i32
}

// -----

func.func @while_carries_only_what_changes(%a: i32, %b: i32) -> (i32, i32) {
  %0:4 = scf.while (%fixed = %a, %x = %b) : (i32, i32) -> (i32, i32, i32, i1) {
    %more = arith.cmpi slt, %x, %fixed : i32
    scf.condition(%more) %fixed, %x, %x, %more : i32, i32, i32, i1
  } do {
  ^bb0(%same: i32, %y: i32, %twin: i32, %held: i1):
    %ended = arith.cmpi sge, %y, %same : i32
    %next = "t.next"(%twin, %held, %ended) : (i32, i1, i1) -> i32
    scf.yield %same, %next : i32, i32
  }
  return %0#0, %0#2 : i32, i32
}

// -----

func.func @parallel_grids(%i: index, %a: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.parallel (%x, %y) = (%zero, %zero) to (%one, %i) step (%one, %one) {
    scf.parallel (%z) = (%zero) to (%i) step (%one) {
      "t.use"(%x, %y, %z) : (index, index, index) -> ()
    }
  }
  %0 = scf.parallel (%x) = (%zero) to (%one) step (%one) init (%a) -> i32 {
    %part = "t.make"(%x) : (index) -> i32
    scf.reduce(%part : i32) {
    ^bb0(%p: i32, %q: i32):
      %rest = arith.subi %p, %q : i32
      scf.reduce.return %rest : i32
    }
  }
  return %0 : i32
}

// -----

func.func @forall_grids(%i: index, %t: tensor<4xf32>) -> tensor<4xf32> {
  %eight = arith.constant 8 : index
  %0 = scf.forall (%x, %y, %z) in (%eight, 1, %i) shared_outs(%out = %t) -> tensor<4xf32> {
    "t.use"(%x, %y, %z, %out) : (index, index, index, tensor<4xf32>) -> ()
  }
  scf.forall (%x) = (3) to (4) step (1) {
    "t.once"(%x) : (index) -> ()
  }
  return %0 : tensor<4xf32>
}

// -----

// The second and third values only feed each other. The fourth feeds the first.
func.func @carried_in_a_circle(%n: index, %m: index, %a: i8) -> i8 {
  %0:4 = scf.for %i = %n to %m step %n iter_args(%w = %a, %x = %a, %y = %a, %z = %a) -> (i8, i8, i8, i8) {
    %1 = arith.muli %x, %z : i8
    %2 = arith.muli %z, %z : i8
    scf.yield %z, %y, %1, %2 : i8, i8, i8, i8
  }
  return %0#0 : i8
}
