// RUN: --inline=inlining-threshold=70

func.func private @small() { return }
func.func private @large(%x: i8) {
  vector.print %x : i8
  vector.print %x : i8
  return
}
func.func @f(%x: i8) {
  call @small() : () -> ()
  call @large(%x) : (i8) -> ()
  return
}
