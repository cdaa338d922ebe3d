// RUN: --canonicalize

func.func @wraps() -> (i8, i8, i8, i8) {
  %max = arith.constant 127 : i8
  %min = arith.constant -128 : i8
  %two = arith.constant 2 : i8
  %0 = arith.addi %max, %two : i8
  %1 = arith.subi %min, %two : i8
  %2 = arith.muli %max, %two : i8
  %3 = arith.shli %max, %two : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// -----

func.func @rounds_each_way() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %0 = arith.divsi %a, %b : i8
  %1 = arith.ceildivsi %a, %b : i8
  %2 = arith.floordivsi %a, %b : i8
  %3 = arith.remsi %a, %b : i8
  %4 = arith.divui %a, %b : i8
  %5 = arith.ceildivui %a, %b : i8
  %6 = arith.remui %a, %b : i8
  %7 = arith.shrsi %a, %b : i8
  %8 = arith.shrui %a, %b : i8
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}

// -----

func.func @undefined_stays() -> (i8, i8, i8, i8, i8) {
  %min = arith.constant -128 : i8
  %ones = arith.constant -1 : i8
  %zero = arith.constant 0 : i8
  %width = arith.constant 8 : i8
  %0 = arith.divsi %min, %ones : i8
  %1 = arith.floordivsi %min, %ones : i8
  %2 = arith.divui %ones, %zero : i8
  %3 = arith.remsi %ones, %zero : i8
  %4 = arith.shli %ones, %width : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}

// -----

func.func @bits_and_extremes() -> (i8, i8, i8, i8, i8, i8, i8) {
  %a = arith.constant -4 : i8
  %b = arith.constant 6 : i8
  %0 = arith.andi %a, %b : i8
  %1 = arith.ori %a, %b : i8
  %2 = arith.xori %a, %b : i8
  %3 = arith.maxsi %a, %b : i8
  %4 = arith.maxui %a, %b : i8
  %5 = arith.minsi %a, %b : i8
  %6 = arith.minui %a, %b : i8
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, i8, i8, i8, i8
}

// -----

func.func @past_64_bits() -> (i128, i128) {
  %a = arith.constant 18446744073709551619 : i128
  %b = arith.constant 9223372036854775808 : i128
  %0 = arith.muli %a, %b : i128
  %1 = arith.divui %a, %b : i128
  return %0, %1 : i128, i128
}

// -----

func.func @by_element() -> (vector<2xi8>, vector<2xi8>) {
  %a = arith.constant dense<[1, -1]> : vector<2xi8>
  %b = arith.constant dense<3> : vector<2xi8>
  %z = arith.constant dense<[1, 0]> : vector<2xi8>
  %0 = arith.muli %a, %b : vector<2xi8>
  %1 = arith.divsi %b, %z : vector<2xi8>
  return %0, %1 : vector<2xi8>, vector<2xi8>
}

// -----

func.func @a_huge_splat_stays_one() -> tensor<2000000000xi8> {
  %a = arith.constant dense<2> : tensor<2000000000xi8>
  %0 = arith.muli %a, %a : tensor<2000000000xi8>
  return %0 : tensor<2000000000xi8>
}

// -----

func.func @neutral_operands(%x: i8) -> (i8, i8, i8, i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %ones = arith.constant -1 : i8
  %0 = arith.addi %zero, %x : i8
  %1 = arith.muli %x, %one : i8
  %2 = arith.divui %x, %one : i8
  %3 = arith.andi %x, %ones : i8
  %4 = arith.ori %x, %x : i8
  %5 = arith.minui %x, %ones : i8
  %6 = arith.shrsi %x, %zero : i8
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, i8, i8, i8, i8
}

// -----

func.func @absorbing_operands(%x: i8) -> (i8, i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %ones = arith.constant -1 : i8
  %0 = arith.muli %x, %zero : i8
  %1 = arith.subi %x, %x : i8
  %2 = arith.xori %x, %x : i8
  %3 = arith.remsi %x, %one : i8
  %4 = arith.ori %x, %ones : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}

// -----

func.func @poison_spreads(%x: i8) -> i8 {
  %p = ub.poison : i8
  %0 = arith.subi %x, %p : i8
  return %0 : i8
}

// -----

func.func @both_halves() -> (i8, i1, i8, i8, i8, i8) {
  %a = arith.constant -2 : i8
  %b = arith.constant 100 : i8
  %sum, %carry = arith.addui_extended %a, %b : i8, i1
  %s:2 = arith.mulsi_extended %a, %b : i8
  %u:2 = arith.mului_extended %a, %b : i8
  return %sum, %carry, %s#0, %s#1, %u#0, %u#1 : i8, i1, i8, i8, i8, i8
}

// -----

func.func @floats() -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %a = arith.constant 5.5 : f32
  %b = arith.constant -2.0 : f32
  %0 = arith.addf %a, %b : f32
  %1 = arith.subf %a, %b : f32
  %2 = arith.mulf %a, %b : f32
  %3 = arith.divf %a, %b : f32
  %4 = arith.remf %a, %b : f32
  %5 = arith.maximumf %a, %b : f32
  %6 = arith.minimumf %a, %b : f32
  %7 = arith.maxnumf %a, %b : f32
  %8 = arith.minnumf %a, %b : f32
  %9 = arith.negf %a : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}

// -----

func.func @nan_and_signed_zero(%x: f32) -> (f32, f32, f32, f32, f32, f32, f32) {
  %nan = arith.constant 0x7FC00000 : f32
  %zero = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %0 = arith.maximumf %zero, %nan : f32
  %1 = arith.maxnumf %zero, %nan : f32
  %2 = arith.minimumf %zero, %minus : f32
  %3 = arith.addf %x, %minus : f32
  %4 = arith.addf %x, %zero : f32
  %5 = arith.mulf %x, %zero : f32
  %6 = arith.mulf %x, %zero fastmath<nnan, nsz> : f32
  return %0, %1, %2, %3, %4, %5, %6 : f32, f32, f32, f32, f32, f32, f32
}

// -----

func.func @casts() -> (i16, i16, i4, f16, f16, i8, i8, f64, f16, f16, index, index, i32) {
  %n = arith.constant -1 : i8
  %f = arith.constant -2.75 : f32
  %tenth = arith.constant 0.1 : f32
  %0 = arith.extui %n : i8 to i16
  %1 = arith.extsi %n : i8 to i16
  %2 = arith.trunci %n : i8 to i4
  %3 = arith.uitofp %n : i8 to f16
  %4 = arith.sitofp %n : i8 to f16
  %5 = arith.fptosi %f : f32 to i8
  %6 = arith.fptoui %f : f32 to i8
  %7 = arith.extf %f : f32 to f64
  %8 = arith.truncf %f : f32 to f16
  %9 = arith.truncf %tenth : f32 to f16
  %10 = arith.index_cast %n : i8 to index
  %11 = arith.index_castui %n : i8 to index
  %12 = arith.bitcast %f : f32 to i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12 : i16, i16, i4, f16, f16, i8, i8, f64, f16, f16, index, index, i32
}

// -----

func.func @comparisons(%x: i8, %y: f32) -> (i1, i1, i1, i1, i1, i1) {
  %a = arith.constant -1 : i8
  %b = arith.constant 1 : i8
  %nan = arith.constant 0x7FC00000 : f32
  %0 = arith.cmpi slt, %a, %b : i8
  %1 = arith.cmpi ult, %a, %b : i8
  %2 = arith.cmpi sge, %x, %x : i8
  %3 = arith.cmpf oeq, %y, %nan : f32
  %4 = arith.cmpf une, %y, %nan : f32
  %5 = arith.cmpf oeq, %y, %y : f32
  return %0, %1, %2, %3, %4, %5 : i1, i1, i1, i1, i1, i1
}

// -----

func.func @selects(%c: i1, %x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %no = arith.constant false
  %p = ub.poison : i8
  %same = arith.cmpi eq, %x, %y : i8
  %0 = arith.select %no, %x, %y : i8
  %1 = arith.select %c, %x, %x : i8
  %2 = arith.select %c, %p, %y : i8
  %3 = arith.select %same, %x, %y : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}
