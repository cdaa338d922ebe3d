func.func @arithmetic(%a: complex<f32>, %b: complex<f32>, %n: i32) {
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
  %26 = complex.mul %a, %b fastmath<contract> : complex<f32>
  %27 = complex.powi %a, %n fastmath<none> : complex<f32>, i32
  return
}

// -----

func.func @parts(%x: f32, %bits: i64) {
  %0 = complex.create %x, %x : complex<f32>
  %1 = complex.constant [0.5, -1.0] : complex<f64>
  %2 = complex.constant [1 : i8, 2 : i8] : complex<i8>
  %3 = complex.bitcast %bits : i64 to complex<f32>
  return
}

// -----

func.func private @numbers() attributes {a = #complex.number<:f64 1.0, -0.5> : complex<f64>, b = #complex.number<:f16 0x7C00, 2.0>}
