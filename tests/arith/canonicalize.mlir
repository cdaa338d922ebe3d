// RUN: --canonicalize

func.func @constants_join(%x: i8) -> (i8, i8, i8, i8) {
  %a = arith.constant 3 : i8
  %b = arith.constant 10 : i8
  %sum = arith.addi %x, %a : i8
  %rest = arith.subi %a, %x : i8
  %product = arith.muli %x, %a : i8
  %0 = arith.addi %sum, %b : i8
  %1 = arith.subi %b, %sum : i8
  %2 = arith.subi %b, %rest : i8
  %3 = arith.muli %b, %product : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// -----

func.func @terms_cancel(%x: i8, %y: i8) -> (i8, i8, i8, i8, i8) {
  %ones = arith.constant -1 : i8
  %sum = arith.addi %x, %y : i8
  %rest = arith.subi %x, %y : i8
  %minus = arith.muli %y, %ones : i8
  %mixed = arith.xori %x, %y : i8
  %0 = arith.subi %sum, %x : i8
  %1 = arith.addi %y, %rest : i8
  %2 = arith.subi %rest, %x : i8
  %3 = arith.addi %x, %minus : i8
  %4 = arith.xori %y, %mixed : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}

// -----

func.func @only_a_product_that_cannot_wrap_divides(%x: i8, %y: i8) -> (i8, i8) {
  %safe = arith.muli %x, %y overflow<nsw> : i8
  %0 = arith.divsi %safe, %y : i8
  %1 = arith.divui %safe, %y : i8
  return %0, %1 : i8, i8
}

// -----

func.func @resizes_join(%x: i8, %y: i8) -> (i64, i64, i16, i8, i4, i32, i1) {
  %s = arith.extsi %x : i8 to i32
  %t = arith.extsi %y : i8 to i32
  %u = arith.extui %x : i8 to i32
  %0 = arith.extsi %u : i32 to i64
  %1 = arith.extui %s : i32 to i64
  %2 = arith.trunci %s : i32 to i16
  %3 = arith.trunci %s : i32 to i8
  %4 = arith.trunci %u : i32 to i4
  %5 = arith.andi %s, %t : i32
  %6 = arith.cmpi ne, %s, %t : i32
  return %0, %1, %2, %3, %4, %5, %6 : i64, i64, i16, i8, i4, i32, i1
}

// -----

func.func @a_narrow_index_cast_stays(%i: index, %x: i8) -> (index, i8) {
  %narrow = arith.index_cast %i : index to i8
  %wide = arith.index_cast %x : i8 to index
  %0 = arith.index_cast %narrow : i8 to index
  %1 = arith.index_cast %wide : index to i8
  return %0, %1 : index, i8
}

// -----

func.func @rounding_twice_stays(%wide: i64, %narrow: i16) -> (f32, f32) {
  %rounded = arith.sitofp %wide : i64 to f64
  %exact = arith.sitofp %narrow : i16 to f64
  %0 = arith.truncf %rounded : f64 to f32
  %1 = arith.truncf %exact : f64 to f32
  return %0, %1 : f32, f32
}

// -----

func.func @high_half(%x: i8, %y: i8) -> i8 {
  %eight = arith.constant 8 : i16
  %a = arith.extui %x : i8 to i16
  %b = arith.extui %y : i8 to i16
  %product = arith.muli %a, %b : i16
  %high = arith.shrui %product, %eight : i16
  %0 = arith.trunci %high : i16 to i8
  return %0 : i8
}

// -----

func.func @unused_second_results(%x: i8, %y: i8) -> i8 {
  %sum:2 = arith.addui_extended %x, %y : i8, i1
  %s:2 = arith.mulsi_extended %sum#0, %y : i8
  %u:2 = arith.mului_extended %s#0, %y : i8
  %0 = arith.ori %u#0, %x : i8
  return %0 : i8
}

// -----

func.func @comparisons(%x: i8, %y: i8) -> (i1, i1, i1, i1, i1) {
  %k = arith.constant 5 : i8
  %yes = arith.constant true
  %between = arith.constant 4.5 : f32
  %far = arith.constant 1000.0 : f32
  %less = arith.cmpi ult, %x, %y : i8
  %real = arith.sitofp %x : i8 to f32
  %0 = arith.cmpi slt, %k, %x : i8
  %1 = arith.xori %less, %yes : i1
  %2 = arith.cmpf olt, %real, %between : f32
  %3 = arith.cmpf oeq, %real, %between : f32
  %4 = arith.cmpf ult, %real, %far : f32
  return %0, %1, %2, %3, %4 : i1, i1, i1, i1, i1
}

// -----

func.func @selects(%c: i1, %x: i8, %y: i8) -> (i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %yes = arith.constant true
  %not = arith.xori %c, %yes : i1
  %inner = arith.select %c, %x, %zero : i8
  %0 = arith.select %not, %x, %y : i8
  %1 = arith.select %c, %inner, %y : i8
  %2 = arith.select %c, %one, %zero : i8
  return %0, %1, %2 : i8, i8, i8
}

// -----

func.func @signs_cancel(%x: f32, %y: f32) -> (f32, f32, f32) {
  %a = arith.negf %x : f32
  %b = arith.negf %y : f32
  %0 = arith.mulf %a, %b fastmath<nnan> : f32
  %1 = arith.divf %a, %b : f32
  %2 = arith.negf %a : f32
  return %0, %1, %2 : f32, f32, f32
}
