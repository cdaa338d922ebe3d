func.func @execute_region(%a: i32) {
  %0 = scf.execute_region -> i32 no_inline {
    cf.br ^next
  ^next:
    scf.yield %a : i32
  } {note}
  return
}

// -----

func.func @if(%c: i1, %a: i32) {
  scf.if %c {
  }
  %0:2 = scf.if %c -> (i32, i1) {
    scf.yield %a, %c : i32, i1
  } else {
    scf.yield %a, %c : i32, i1
  }
  return
}

// -----

// A terminator that says something is not left out.
func.func @yield_with_an_attribute(%c: i1) {
  scf.if %c {
    scf.yield {note}
  }
  return
}

// -----

func.func @index_switch(%i: index, %a: i32) {
  %0 = scf.index_switch %i -> i32
  case -1 {
    scf.yield %a : i32
  }
  default {
    scf.yield %a : i32
  }
  return
}

// -----

func.func @for(%i: index, %a: i32, %f: f32) {
  scf.for %k = %i to %i step %i {
  } {note}
  %0 = scf.for unsigned %k = %a to %a step %a iter_args(%x = %f) -> f32 : i32 {
    scf.yield %x : f32
  }
  return
}

// -----

func.func @while(%c: i1, %a: i32, %f: f32) {
  %0 = scf.while (%x = %a) : (i32) -> f32 {
    scf.condition(%c) %f : f32
  } do {
  ^bb0(%y: f32):
    scf.yield %a : i32
  } attributes {note}
  return
}

// -----

func.func @parallel(%i: index, %f: f32) {
  scf.parallel (%k, %l) = (%i, %i) to (%i, %i) step (%i, %i) {
  }
  %0 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%f) -> f32 {
    scf.reduce(%f : f32) {
    ^bb0(%x: f32, %y: f32):
      scf.reduce.return %x : f32
    }
  }
  return
}

// -----

func.func @forall(%i: index, %t: tensor<4xf32>) {
  scf.forall (%k, %l) = (0, 0) to (%i, 4) step (1, 1) {
  } {mapping = [#device.x, #device.y]}
  %0 = scf.forall (%k) = (%i) to (8) step (2) shared_outs(%out = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      "t.write"(%t, %out) : (tensor<4xf32>, tensor<4xf32>) -> ()
    }
  }
  return
}
