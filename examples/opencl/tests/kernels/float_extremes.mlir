// CHECK f32_extremes: 1, -1.5, 9.0, 2.0 -> -1.5, 2.0, -1.5, 2.0
// CHECK f32_extremes: 0, 1.0, 0x7FC00000, 2.0 -> 2.0, 2.0, 0x7FC00000, 0x7FC00000
func.func @f32_extremes(%c: i1, %a: f32, %b: f32, %x: f32) -> (f32, f32, f32, f32) {
  %v = arith.select %c, %a, %b : f32
  %minnumf = arith.minnumf %v, %x : f32
  %maxnumf = arith.maxnumf %v, %x : f32
  %minimumf = arith.minimumf %v, %x : f32
  %maximumf = arith.maximumf %v, %x : f32
  return %minnumf, %maxnumf, %minimumf, %maximumf : f32, f32, f32, f32
}

// CHECK f32_zeros: 0.0 -> -0.0, 0.0
func.func @f32_zeros(%zero: f32) -> (f32, f32) {
  %negative = arith.constant -0.0 : f32
  %low = arith.minimumf %zero, %negative : f32
  %high = arith.maximumf %negative, %zero : f32
  return %low, %high : f32, f32
}
