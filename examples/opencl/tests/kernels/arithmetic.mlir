// CHECK wraps: 65535, 65535 -> 65534, 0, 1
func.func @wraps(%a: i16, %b: i16) -> (i16, i16, i16) {
  %sum = arith.addi %a, %b : i16
  %difference = arith.subi %a, %b : i16
  %product = arith.muli %a, %b : i16
  return %sum, %difference, %product : i16, i16, i16
}

// CHECK divides: -7, 2 -> -3, -1, -3, -4, 124, 125
// CHECK divides: 7, 2 -> 3, 1, 4, 3, 3, 4
func.func @divides(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8, i8) {
  %0 = arith.divsi %a, %b : i8
  %1 = arith.remsi %a, %b : i8
  %2 = arith.ceildivsi %a, %b : i8
  %3 = arith.floordivsi %a, %b : i8
  %4 = arith.divui %a, %b : i8
  %5 = arith.ceildivui %a, %b : i8
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, i8, i8
}

// CHECK shifts: -128, 1 -> 0, 64, -64
func.func @shifts(%a: i8, %b: i8) -> (i8, i8, i8) {
  %0 = arith.shli %a, %b : i8
  %1 = arith.shrui %a, %b : i8
  %2 = arith.shrsi %a, %b : i8
  return %0, %1, %2 : i8, i8, i8
}

// CHECK casts: -2, 1 -> -2, 254, -2.0, -2, 0, -1, 0xC0000000
func.func @casts(%a: i8, %flag: i1) -> (i32, i32, f32, i64, i1, i16, i32) {
  %0 = arith.extsi %a : i8 to i32
  %1 = arith.extui %a : i8 to i32
  %2 = arith.sitofp %a : i8 to f32
  %3 = arith.fptosi %2 : f32 to i64
  %4 = arith.trunci %a : i8 to i1
  %5 = arith.extsi %flag : i1 to i16
  %6 = arith.bitcast %2 : f32 to i32
  return %0, %1, %2, %3, %4, %5, %6 : i32, i32, f32, i64, i1, i16, i32
}

// CHECK compares: -1, 1, 0x7FC00000 -> 1, 0, 0, 1
func.func @compares(%a: i8, %b: i8, %x: f32) -> (i1, i1, i1, i1) {
  %one = arith.constant 1.0 : f32
  %0 = arith.cmpi slt, %a, %b : i8
  %1 = arith.cmpi ult, %a, %b : i8
  %2 = arith.cmpf olt, %x, %one : f32
  %3 = arith.cmpf ult, %x, %one : f32
  return %0, %1, %2, %3 : i1, i1, i1, i1
}
