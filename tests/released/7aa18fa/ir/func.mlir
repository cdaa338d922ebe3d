func.func private @declared(i1 {acme.a}, f32) -> (i1 {acme.b = 1}) attributes {no_inline, acme.c}
func.func nested @"odd name"() -> (() -> ())

// -----

func.func @labelled(i32) -> i32 {
^start(%x: i32):
  %y = call @labelled(%x) {no_inline} : (i32) -> i32
  return %y : i32
}

// -----

func.func @indirect(%x: i32) -> i32 {
  %a = constant @indirect : (i32) -> i32
  %b = func.constant @indirect : (i32) -> i32
  %y = call_indirect %b(%x) : (i32) -> i32
  return %y : i32
}
