// RUN: --canonicalize

func.func @direct(%x: i32) -> i32 {
  %f = constant @direct : (i32) -> i32
  %y = call_indirect %f(%x) : (i32) -> i32
  return %y : i32
}
