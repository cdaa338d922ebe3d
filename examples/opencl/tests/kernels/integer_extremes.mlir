// The operand of each min and max is a select, which C would promote to `int`.

// CHECK i1_extremes: 1, 1, 0, 0 -> 1, 0, 0, 1
func.func @i1_extremes(%c: i1, %a: i1, %b: i1, %x: i1) -> (i1, i1, i1, i1) {
  %v = arith.select %c, %a, %b : i1
  %minsi = arith.minsi %v, %x : i1
  %maxsi = arith.maxsi %v, %x : i1
  %minui = arith.minui %v, %x : i1
  %maxui = arith.maxui %v, %x : i1
  return %minsi, %maxsi, %minui, %maxui : i1, i1, i1, i1
}

// CHECK i8_extremes: 1, -3, 9, 5 -> -3, 5, 5, -3
// CHECK i8_extremes: 0, -3, 9, 5 -> 5, 9, 5, 9
func.func @i8_extremes(%c: i1, %a: i8, %b: i8, %x: i8) -> (i8, i8, i8, i8) {
  %v = arith.select %c, %a, %b : i8
  %minsi = arith.minsi %v, %x : i8
  %maxsi = arith.maxsi %v, %x : i8
  %minui = arith.minui %v, %x : i8
  %maxui = arith.maxui %v, %x : i8
  return %minsi, %maxsi, %minui, %maxui : i8, i8, i8, i8
}

// CHECK i16_extremes: 1, -3, 9, 5 -> -3, 5, 5, -3
// CHECK i16_extremes: 0, -3, 9, 5 -> 5, 9, 5, 9
func.func @i16_extremes(%c: i1, %a: i16, %b: i16, %x: i16) -> (i16, i16, i16, i16) {
  %v = arith.select %c, %a, %b : i16
  %minsi = arith.minsi %v, %x : i16
  %maxsi = arith.maxsi %v, %x : i16
  %minui = arith.minui %v, %x : i16
  %maxui = arith.maxui %v, %x : i16
  return %minsi, %maxsi, %minui, %maxui : i16, i16, i16, i16
}

// CHECK i32_extremes: 1, -3, 9, 5 -> -3, 5, 5, -3
// CHECK i32_extremes: 0, -3, 9, 5 -> 5, 9, 5, 9
func.func @i32_extremes(%c: i1, %a: i32, %b: i32, %x: i32) -> (i32, i32, i32, i32) {
  %v = arith.select %c, %a, %b : i32
  %minsi = arith.minsi %v, %x : i32
  %maxsi = arith.maxsi %v, %x : i32
  %minui = arith.minui %v, %x : i32
  %maxui = arith.maxui %v, %x : i32
  return %minsi, %maxsi, %minui, %maxui : i32, i32, i32, i32
}

// CHECK i64_extremes: 1, -3, 9, 5 -> -3, 5, 5, -3
// CHECK i64_extremes: 0, -3, 9, 5 -> 5, 9, 5, 9
func.func @i64_extremes(%c: i1, %a: i64, %b: i64, %x: i64) -> (i64, i64, i64, i64) {
  %v = arith.select %c, %a, %b : i64
  %minsi = arith.minsi %v, %x : i64
  %maxsi = arith.maxsi %v, %x : i64
  %minui = arith.minui %v, %x : i64
  %maxui = arith.maxui %v, %x : i64
  return %minsi, %maxsi, %minui, %maxui : i64, i64, i64, i64
}
