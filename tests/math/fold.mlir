// RUN: --canonicalize

func.func @functions() -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %a = arith.constant 0.75 : f32
  %b = arith.constant 1.5 : f32
  %0 = math.sqrt %a : f32
  %1 = math.rsqrt %a : f32
  %2 = math.cbrt %a : f32
  %3 = math.exp %a : f32
  %4 = math.exp2 %a : f32
  %5 = math.expm1 %a : f32
  %6 = math.log %a : f32
  %7 = math.log2 %a : f32
  %8 = math.log10 %a : f32
  %9 = math.log1p %a : f32
  %10 = math.sin %a : f32
  %11 = math.cos %a : f32
  %12 = math.tan %a : f32
  %13 = math.asin %a : f32
  %14 = math.acos %a : f32
  %15 = math.atan %a : f32
  %16 = math.sinh %a : f32
  %17 = math.cosh %a : f32
  %18 = math.tanh %a : f32
  %19 = math.asinh %a : f32
  %20 = math.acosh %b : f32
  %21 = math.atanh %a : f32
  %22 = math.erf %a : f32
  %23 = math.erfc %a : f32
  %24 = math.powf %a, %b : f32
  %25 = math.atan2 %a, %b : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25 : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}

// -----

func.func @rounds_each_way() -> (vector<5xf32>, vector<5xf32>, vector<5xf32>, vector<5xf32>, vector<5xf32>, vector<5xf32>) {
  %a = arith.constant dense<[-2.5, -0.25, 0.5, 1.5, 2.75]> : vector<5xf32>
  %0 = math.absf %a : vector<5xf32>
  %1 = math.ceil %a : vector<5xf32>
  %2 = math.floor %a : vector<5xf32>
  %3 = math.trunc %a : vector<5xf32>
  %4 = math.round %a : vector<5xf32>
  %5 = math.roundeven %a : vector<5xf32>
  return %0, %1, %2, %3, %4, %5 : vector<5xf32>, vector<5xf32>, vector<5xf32>, vector<5xf32>, vector<5xf32>, vector<5xf32>
}

// -----

func.func @kinds() -> (vector<5xi1>, vector<5xi1>, vector<5xi1>, vector<5xi1>) {
  %a = arith.constant dense<[0.0, 1.0e-40, 1.0, 0x7F800000, 0x7FC00000]> : vector<5xf32>
  %0 = math.isfinite %a : vector<5xf32>
  %1 = math.isinf %a : vector<5xf32>
  %2 = math.isnan %a : vector<5xf32>
  %3 = math.isnormal %a : vector<5xf32>
  return %0, %1, %2, %3 : vector<5xi1>, vector<5xi1>, vector<5xi1>, vector<5xi1>
}

// -----

func.func @bits() -> (vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>) {
  %a = arith.constant dense<[0, 12, -128]> : vector<3xi8>
  %0 = math.absi %a : vector<3xi8>
  %1 = math.ctlz %a : vector<3xi8>
  %2 = math.cttz %a : vector<3xi8>
  %3 = math.ctpop %a : vector<3xi8>
  return %0, %1, %2, %3 : vector<3xi8>, vector<3xi8>, vector<3xi8>, vector<3xi8>
}

// -----

func.func @integer_powers() -> (vector<6xi8>, i8) {
  %a = arith.constant dense<[3, 3, -1, -1, 5, 0]> : vector<6xi8>
  %n = arith.constant dense<[2, 5, -3, -2, -1, 0]> : vector<6xi8>
  %zero = arith.constant 0 : i8
  %minus = arith.constant -1 : i8
  %0 = math.ipowi %a, %n : vector<6xi8>
  %1 = math.ipowi %zero, %minus : i8
  return %0, %1 : vector<6xi8>, i8
}

// -----

// The product is halfway between two floats, and the addend is far too small for a double to keep.
func.func @fma_rounds_once() -> (f32) {
  %a = arith.constant 4097.0 : f32
  %tiny = arith.constant 1.0e-30 : f32
  %0 = math.fma %a, %a, %tiny : f32
  return %0 : f32
}

// -----

func.func @signs_and_bounds() -> (f64, f64, f64, f64) {
  %a = arith.constant -2.0 : f64
  %b = arith.constant 3.0 : f64
  %c = arith.constant 5.0 : f64
  %n = arith.constant -3 : i32
  %0 = math.copysign %b, %a : f64
  %1 = math.fpowi %a, %n : f64, i32
  %2 = math.clampf %c to [%a, %b] : f64
  %3 = math.clampf %c to [%b, %a] : f64
  return %0, %1, %2, %3 : f64, f64, f64, f64
}

// -----

func.func @sincos() -> (f16, f16) {
  %a = arith.constant 0.0 : f16
  %0:2 = math.sincos %a : f16
  return %0#0, %0#1 : f16, f16
}

// -----

func.func @left_to_the_target() -> (f32, f32, f128) {
  %a = arith.constant -1.0 : f32
  %wide = arith.constant 2.0 : f128
  %0 = math.sqrt %a : f32
  %1 = math.log %a : f32
  %2 = math.exp %wide : f128
  return %0, %1, %2 : f32, f32, f128
}
