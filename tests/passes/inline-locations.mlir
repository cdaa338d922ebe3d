// RUN: --inline --mlir-print-debuginfo --mlir-print-local-scope

func.func private @inner(%x: i32) {
  vector.print %x : i32 loc("print")
  return
}
func.func private @middle(%x: i32) {
  call @inner(%x) : (i32) -> () loc("first call")
  return
}
func.func @outer(%x: i32) {
  call @middle(%x) : (i32) -> () loc("second call")
  return
}
