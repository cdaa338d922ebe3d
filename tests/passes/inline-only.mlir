// RUN: --inline=default-pipeline=

func.func private @same(%x: i32) -> i32 { return %x : i32 }
func.func @own_result(%x: i32) -> i32 {
  return %x : i32
^unreachable:
  %0 = call @same(%0) : (i32) -> i32
  return %0 : i32
}
