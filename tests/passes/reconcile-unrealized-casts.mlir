// RUN: --reconcile-unrealized-casts

func.func @chains(%a: i64, %b: i32) -> (i64, i64, i32, f32) {
  %0 = builtin.unrealized_conversion_cast %a : i64 to f64
  %1 = builtin.unrealized_conversion_cast %0 : f64 to index
  %there_and_back = builtin.unrealized_conversion_cast %1 : index to i64
  %pair = builtin.unrealized_conversion_cast %a, %b : i64, i32 to tuple<>
  %parts:2 = builtin.unrealized_conversion_cast %pair : tuple<> to i64, i32
  %unused = builtin.unrealized_conversion_cast %b : i32 to i1
  %needed = builtin.unrealized_conversion_cast %b : i32 to f32
  return %there_and_back, %parts#0, %parts#1, %needed : i64, i64, i32, f32
}

// -----

// In a graph, casts may feed each other.
%0 = builtin.unrealized_conversion_cast %1 : i32 to i64
%1 = builtin.unrealized_conversion_cast %0 : i64 to i32
vector.print %1 : i32
