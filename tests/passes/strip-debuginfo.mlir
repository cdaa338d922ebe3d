// RUN: --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope

func.func @f(%x: i32 loc("argument")) {
  cf.br ^next(%x : i32) loc(callsite("a" at "b"))
^next(%y: i32 loc("block argument")):
  return
}
