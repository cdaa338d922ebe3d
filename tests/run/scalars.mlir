func.func @main() {
  %a = arith.constant -7 : i32
  %b = arith.constant 2 : i32
  %0 = arith.divsi %a, %b : i32
  vector.print %0 : i32 // prints: -3
  %1 = arith.floordivsi %a, %b : i32
  vector.print %1 : i32 // prints: -4
  %2 = arith.shrui %a, %b : i32
  vector.print %2 : i32 // prints: 1073741822
  %low, %high = arith.mului_extended %a, %b : i32
  vector.print %high : i32 // prints: 1
  %3 = arith.trunci %a : i32 to i3
  %4 = arith.extui %3 : i3 to i32
  vector.print %4 : i32 // prints: 1
  %5 = index.casts %a : i32 to index
  %two = index.constant 2
  %6 = index.ceildivs %5, %two
  %7 = index.casts %6 : index to i64
  vector.print %7 : i64 // prints: -3
  return
}

// -----

func.func @main() {
  %big = arith.constant 0x10000000000000000 : i130
  %one = arith.constant 1 : i130
  %sum = arith.addi %big, %one : i130
  %square = arith.muli %sum, %sum : i130
  %bits = math.ctpop %square : i130
  %0 = arith.trunci %bits : i130 to i32
  vector.print %0 : i32 // prints: 3
  return
}

// -----

func.func @main() {
  %a = arith.constant 2048.0 : f16
  %one = arith.constant 1.0 : f16
  %0 = arith.addf %a, %one : f16
  %1 = arith.extf %0 : f16 to f32
  vector.print %1 : f32 // prints: 2048
  %two = arith.constant 2.0 : f32
  %2 = math.sqrt %two : f32
  vector.print %2 : f32 // prints: 1.41421
  %3 = math.powf %1, %two : f32
  vector.print %3 : f32 // prints: 4.1943e+06
  %z = complex.constant [3.0 : f32, 4.0 : f32] : complex<f32>
  %zz = complex.mul %z, %z : complex<f32>
  %4 = complex.re %zz : complex<f32>
  vector.print %4 : f32 // prints: -7
  %5 = complex.abs %zz : complex<f32>
  vector.print %5 : f32 // prints: 25
  return
}

// -----

func.func @fibonacci(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  %is_small = arith.cmpi sle, %n, %one : i32
  cf.cond_br %is_small, ^done(%n : i32), ^recur
^recur:
  %m = arith.subi %n, %one : i32
  %k = arith.subi %m, %one : i32
  %a = call @fibonacci(%m) : (i32) -> i32
  %b = call @fibonacci(%k) : (i32) -> i32
  %sum = arith.addi %a, %b : i32
  cf.br ^done(%sum : i32)
^done(%result: i32):
  return %result : i32
}
func.func @main() {
  %ten = arith.constant 10 : i32
  %f = constant @fibonacci : (i32) -> i32
  %0 = call_indirect %f(%ten) : (i32) -> i32
  vector.print %0 : i32 // prints: 55

  // The values of a loop change places all at once.
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %1:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %ten, %y = %0) -> (i32, i32) {
    scf.yield %y, %x : i32, i32
  }
  vector.print %1#0 : i32 // prints: 55
  vector.print %1#1 : i32 // prints: 10

  %2 = scf.while (%x = %0) : (i32) -> i32 {
    %goes_on = arith.cmpi sge, %x, %ten : i32
    scf.condition(%goes_on) %x : i32
  } do {
  ^body(%x: i32):
    %less = arith.subi %x, %ten : i32
    scf.yield %less : i32
  }
  vector.print %2 : i32 // prints: 5
  return
}

// -----

// Poison that decides nothing does no harm.
func.func @main() {
  %poison = ub.poison : i32
  %one = arith.constant 1 : i32
  %yes = arith.constant true
  %sum = arith.addi %poison, %one : i32
  %0 = arith.select %yes, %one, %sum : i32
  vector.print %0 : i32 // prints: 1
  return
}
