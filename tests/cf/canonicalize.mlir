// RUN: --canonicalize --allow-unregistered-dialect

func.func @known_conditions(%a: i32, %b: i32) -> i32 {
  %yes = arith.constant true
  cf.assert %yes, "cannot fail"
  cf.cond_br %yes, ^next(%a : i32), ^next(%b : i32)
^next(%x: i32):
  return %x : i32
}

// -----

func.func @one_destination_selects(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c, ^forward(%a : i32), ^done(%b, %b : i32, i32)
^forward(%x: i32):
  cf.br ^done(%x, %b : i32, i32)
^done(%y: i32, %z: i32):
  return %y, %z : i32, i32
}

// -----

func.func @a_side_knows_the_condition(%c: i1) {
  cf.cond_br %c, ^then, ^done
^then:
  "t.use"(%c) : (i1) -> ()
  cf.cond_br %c, ^done, ^never
^never:
  "t.never"() : () -> ()
  cf.br ^done
^done:
  return
}

// -----

func.func @an_unreachable_side_is_not_taken(%c: i1) {
  cf.cond_br %c, ^dead, ^done
^dead:
  ub.unreachable
^done:
  return
}

// -----

func.func @an_endless_loop_stays() {
  cf.br ^ping
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
}

// -----

func.func @known_switch(%a: i32, %b: i32) -> i32 {
  %key = arith.constant 2 : i8
  cf.switch %key : i8, [default: ^done(%a : i32), 1: ^done(%a : i32), 2: ^done(%b : i32)]
^done(%x: i32):
  return %x : i32
}

// -----

func.func @needless_cases_go(%key: i8) {
  cf.switch %key : i8, [default: ^again, 1: ^one]
^again:
  cf.switch %key : i8, [default: ^done, 1: ^one, 2: ^done, 3: ^one]
^one:
  "t.one"() : () -> ()
  cf.br ^done
^done:
  return
}
