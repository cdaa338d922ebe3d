// RUN: --canonicalize

func.func @constants() -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, f32, f32, f32, f32, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, i1, i1, complex<f32>) {
  %a = complex.constant [-3.0 : f32, 4.0 : f32] : complex<f32>
  %b = complex.constant [0.5 : f32, -0.25 : f32] : complex<f32>
  %n = arith.constant -2 : i32
  %0 = complex.neg %a : complex<f32>
  %1 = complex.conj %a : complex<f32>
  %2 = complex.sign %a : complex<f32>
  %3 = complex.sqrt %a : complex<f32>
  %4 = complex.rsqrt %a : complex<f32>
  %5 = complex.exp %a : complex<f32>
  %6 = complex.expm1 %a : complex<f32>
  %7 = complex.log %a : complex<f32>
  %8 = complex.log1p %a : complex<f32>
  %9 = complex.sin %a : complex<f32>
  %10 = complex.cos %a : complex<f32>
  %11 = complex.tan %a : complex<f32>
  %12 = complex.tanh %a : complex<f32>
  %13 = complex.re %a : complex<f32>
  %14 = complex.im %a : complex<f32>
  %15 = complex.abs %a : complex<f32>
  %16 = complex.angle %a : complex<f32>
  %17 = complex.add %a, %b : complex<f32>
  %18 = complex.sub %a, %b : complex<f32>
  %19 = complex.mul %a, %b : complex<f32>
  %20 = complex.div %a, %b : complex<f32>
  %21 = complex.pow %a, %b : complex<f32>
  %22 = complex.atan2 %a, %b : complex<f32>
  %23 = complex.eq %a, %b : complex<f32>
  %24 = complex.neq %a, %b : complex<f32>
  %25 = complex.powi %a, %n : complex<f32>, i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25 : complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, f32, f32, f32, f32, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>, i1, i1, complex<f32>
}

// -----

func.func @parts(%x: f32, %y: f32, %z: complex<f32>) -> (f32, f32, f32, f32, complex<f32>, complex<f32>) {
  %made = complex.create %x, %y : complex<f32>
  %negated = complex.neg %made : complex<f32>
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %0 = complex.re %made : complex<f32>
  %1 = complex.im %made : complex<f32>
  %2 = complex.re %negated : complex<f32>
  %3 = complex.im %negated : complex<f32>
  %4 = complex.create %re, %im : complex<f32>
  %5 = complex.create %im, %re : complex<f32>
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, complex<f32>, complex<f32>
}

// -----

func.func @cancels(%z: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %negated = complex.neg %z : complex<f32>
  %mirrored = complex.conj %z : complex<f32>
  %0 = complex.neg %negated : complex<f32>
  %1 = complex.conj %mirrored : complex<f32>
  %2 = complex.sub %z, %zero : complex<f32>
  return %0, %1, %2 : complex<f32>, complex<f32>, complex<f32>
}

// -----

func.func @would_change_the_result(%a: complex<f32>, %b: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %difference = complex.sub %a, %b : complex<f32>
  %power = complex.exp %a : complex<f32>
  %0 = complex.add %difference, %b : complex<f32>
  %1 = complex.log %power : complex<f32>
  %2 = complex.add %a, %zero : complex<f32>
  %3 = complex.mul %a, %one : complex<f32>
  %4 = complex.div %one, %zero : complex<f32>
  return %0, %1, %2, %3, %4 : complex<f32>, complex<f32>, complex<f32>, complex<f32>, complex<f32>
}

// -----

func.func @bitcasts(%z: complex<f32>, %x: f64) -> (complex<f32>, f64, i64, complex<f32>, complex<i32>) {
  %bits = complex.bitcast %z : complex<f32> to i64
  %pair = complex.bitcast %x : f64 to complex<f32>
  %plain = arith.bitcast %x : f64 to i64
  %0 = complex.bitcast %bits : i64 to complex<f32>
  %1 = arith.bitcast %bits : i64 to f64
  %2 = complex.bitcast %pair : complex<f32> to i64
  %3 = complex.bitcast %plain : i64 to complex<f32>
  %4 = complex.bitcast %bits : i64 to complex<i32>
  return %0, %1, %2, %3, %4 : complex<f32>, f64, i64, complex<f32>, complex<i32>
}
