// CHECK f64_extremes: 1, -1.5, 9.0, 2.0 -> -1.5, 2.0, -1.5, 2.0
// CHECK f64_extremes: 0, 1.0, 0x7FF8000000000000, 2.0 -> 2.0, 2.0, 0x7FF8000000000000, 0x7FF8000000000000
func.func @f64_extremes(%c: i1, %a: f64, %b: f64, %x: f64) -> (f64, f64, f64, f64) {
  %v = arith.select %c, %a, %b : f64
  %minnumf = arith.minnumf %v, %x : f64
  %maxnumf = arith.maxnumf %v, %x : f64
  %minimumf = arith.minimumf %v, %x : f64
  %maximumf = arith.maximumf %v, %x : f64
  return %minnumf, %maxnumf, %minimumf, %maximumf : f64, f64, f64, f64
}

// CHECK f64_zeros: 0.0 -> -0.0, 0.0
func.func @f64_zeros(%zero: f64) -> (f64, f64) {
  %negative = arith.constant -0.0 : f64
  %low = arith.minimumf %zero, %negative : f64
  %high = arith.maximumf %negative, %zero : f64
  return %low, %high : f64, f64
}
