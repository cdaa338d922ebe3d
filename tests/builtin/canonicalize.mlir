// RUN: --canonicalize

func.func @round_trip(%a: i32, %b: f32) -> (i32, f32) {
  %0:2 = builtin.unrealized_conversion_cast %a, %b : i32, f32 to i8, i8
  %1:2 = builtin.unrealized_conversion_cast %0#0, %0#1 : i8, i8 to i32, f32
  return %1#0, %1#1 : i32, f32
}

// -----

func.func @swapped(%a: i32, %b: f32) -> (i32, f32) {
  %0:2 = builtin.unrealized_conversion_cast %a, %b : i32, f32 to i8, i8
  %1:2 = builtin.unrealized_conversion_cast %0#1, %0#0 : i8, i8 to i32, f32
  return %1#0, %1#1 : i32, f32
}

// -----

func.func @same_type(%a: i32) -> i32 {
  %0 = builtin.unrealized_conversion_cast %a : i32 to i32
  return %0 : i32
}
