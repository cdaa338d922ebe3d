// RUN: --mlir-print-debuginfo --allow-unregistered-dialect

module {
  "acme.op"() : () -> () loc("a.c":1:2)
  "acme.op"() : () -> () loc("a.c":1:2 to :9)
  "acme.op"() : () -> () loc("a.c":1:2 to 3:4)
  "acme.op"() : () -> () loc("a.c":7)
  "acme.op"() : () -> () loc("name"("a.c":1:2))
  "acme.op"() : () -> () loc(fused["x", unknown, "x", fused["y", "z"]])
  "acme.op"() : () -> () loc(fused<"inlined">[callsite("f" at "g")])
  "acme.op"() : () -> () loc(#later)
} loc(unknown)
#later = loc("defined below")

// -----

module {
  func.func @f(%x: i32 loc("x")) {
    return loc("x")
  } loc("f")
} loc(unknown)
