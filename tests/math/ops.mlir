func.func @floats(%a: f32, %b: f32) {
  %0 = math.absf %a : f32
  %1 = math.ceil %a : f32
  %2 = math.floor %a : f32
  %3 = math.trunc %a : f32
  %4 = math.round %a : f32
  %5 = math.roundeven %a : f32
  %6 = math.sqrt %a : f32
  %7 = math.rsqrt %a : f32
  %8 = math.cbrt %a : f32
  %9 = math.exp %a : f32
  %10 = math.exp2 %a : f32
  %11 = math.expm1 %a : f32
  %12 = math.log %a : f32
  %13 = math.log2 %a : f32
  %14 = math.log10 %a : f32
  %15 = math.log1p %a : f32
  %16 = math.sin %a : f32
  %17 = math.cos %a : f32
  %18 = math.tan %a : f32
  %19 = math.asin %a : f32
  %20 = math.acos %a : f32
  %21 = math.atan %a : f32
  %22 = math.sinh %a : f32
  %23 = math.cosh %a : f32
  %24 = math.tanh %a : f32
  %25 = math.asinh %a : f32
  %26 = math.acosh %a : f32
  %27 = math.atanh %a : f32
  %28 = math.erf %a : f32
  %29 = math.erfc %a : f32
  %30 = math.isfinite %a : f32
  %31 = math.isinf %a : f32
  %32 = math.isnan %a : f32
  %33 = math.isnormal %a : f32
  %34 = math.copysign %a, %b : f32
  %35 = math.powf %a, %b : f32
  %36 = math.atan2 %a, %b : f32
  %37 = math.fma %a, %b, %a : f32
  %38 = math.clampf %a to [%a, %b] : f32
  %sin, %cos = math.sincos %a : f32
  return
}

// -----

func.func @integers(%a: i32, %i: index, %x: f64) {
  %0 = math.absi %a : i32
  %1 = math.ctlz %a : i32
  %2 = math.cttz %a : i32
  %3 = math.ctpop %a : i32
  %4 = math.ipowi %i, %i : index
  %5 = math.fpowi %x, %a : f64, i32
  return
}

// -----

func.func @containers_and_flags(%v: vector<[4]xf16>, %t: tensor<?xf64>, %n: tensor<?xi8>) {
  %0 = math.exp %v fastmath<afn> : vector<[4]xf16>
  %1 = math.powf %t, %t fastmath<fast> {note} : tensor<?xf64>
  %2 = math.fpowi %t, %n fastmath<nnan,ninf> : tensor<?xf64>, tensor<?xi8>
  %3 = math.isnan %v {fastmath = #arith.fastmath<ninf>} : vector<[4]xf16>
  %4 = math.ctpop %n : tensor<?xi8>
  return
}
