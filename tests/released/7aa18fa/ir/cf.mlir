func.func @branches(%c: i1, %a: i32, %f: f32) {
  cf.assert %c, "it \"holds\""
  cf.br ^start(%a, %f : i32, f32)
^start(%x: i32, %y: f32):
  cf.cond_br %c weights([1, 99]), ^start(%x, %y : i32, f32), ^plain
^plain:
  cf.cond_br %c, ^done, ^done {note}
^done:
  return
}

// -----

func.func @switches(%key: i8, %a: i32) {
  cf.switch %key : i8, [
    default: ^next,
    -1: ^pair(%a, %a : i32, i32),
    7: ^next
  ]
^next:
  cf.switch %key : i8, [default: ^pair(%a, %a : i32, i32)]
^pair(%x: i32, %y: i32):
  return
}
