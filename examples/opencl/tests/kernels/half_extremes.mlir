// CHECK f16_extremes: 1, -1.5, 9.0, 2.0 -> -1.5, 2.0, -1.5, 2.0
// CHECK f16_extremes: 0, 1.0, 0x7E00, 2.0 -> 2.0, 2.0, 0x7E00, 0x7E00
func.func @f16_extremes(%c: i1, %a: f16, %b: f16, %x: f16) -> (f16, f16, f16, f16) {
  %v = arith.select %c, %a, %b : f16
  %minnumf = arith.minnumf %v, %x : f16
  %maxnumf = arith.maxnumf %v, %x : f16
  %minimumf = arith.minimumf %v, %x : f16
  %maximumf = arith.maximumf %v, %x : f16
  return %minnumf, %maxnumf, %minimumf, %maximumf : f16, f16, f16, f16
}

// CHECK f16_zeros: 0.0 -> -0.0, 0.0
func.func @f16_zeros(%zero: f16) -> (f16, f16) {
  %negative = arith.constant -0.0 : f16
  %low = arith.minimumf %zero, %negative : f16
  %high = arith.maximumf %negative, %zero : f16
  return %low, %high : f16, f16
}
