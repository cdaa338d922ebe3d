// RUN: --inline --allow-unregistered-dialect

// A private callee goes once nothing calls it, and a public one stays.
func.func private @double(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}
func.func @quadruple(%x: i32) -> i32 {
  %0 = call @double(%x) : (i32) -> i32
  %1 = call @double(%0) : (i32) -> i32
  return %1 : i32
}
func.func @twelve() -> i32 {
  %three = arith.constant 3 : i32
  %0 = call @quadruple(%three) : (i32) -> i32
  return %0 : i32
}

// -----

// Several blocks fit a function, but not the body of a loop.
func.func private @either(%c: i1, %a: i32) -> i32 {
  cf.cond_br %c, ^loud, ^quiet
^loud:
  vector.print %a : i32
  return %a : i32
^quiet:
  %0 = arith.muli %a, %a : i32
  return %0 : i32
}
func.func @blocks(%c: i1, %a: i32, %m: index, %n: index) -> i32 {
  scf.for %i = %m to %n step %n {
    %unused = func.call @either(%c, %a) : (i1, i32) -> i32
  }
  %0 = call @either(%c, %a) : (i1, i32) -> i32
  %1 = arith.addi %0, %a : i32
  return %1 : i32
}

// -----

// Functions that may call themselves stay, but take in what they call.
func.func private @show(%x: i32) {
  vector.print %x : i32
  return
}
func.func private @ping(%x: i32) {
  call @show(%x) : (i32) -> ()
  call @pong(%x) : (i32) -> ()
  return
}
func.func private @pong(%x: i32) {
  call @ping(%x) : (i32) -> ()
  return
}
func.func @serve(%x: i32) {
  call @ping(%x) : (i32) -> ()
  return
}

// -----

func.func private @declared()
func.func private @marked() attributes {no_inline} { return }
func.func private @plain() { return }
func.func private @unknown() {
  "other.op"() : () -> ()
  return
}
func.func @calls_that_stay() {
  call @declared() : () -> ()
  call @marked() : () -> ()
  call @plain() {no_inline} : () -> ()
  call @unknown() : () -> ()
  return
}

// -----

// A call through a constant becomes a direct one, and is inlined in the next round.
func.func private @negate(%x: f32) -> f32 {
  %0 = arith.negf %x : f32
  return %0 : f32
}
func.func private @apply(%f: (f32) -> f32, %x: f32) -> f32 {
  %0 = call_indirect %f(%x) : (f32) -> f32
  return %0 : f32
}
func.func @indirect(%x: f32) -> f32 {
  %f = constant @negate : (f32) -> f32
  %0 = call @apply(%f, %x) : ((f32) -> f32, f32) -> f32
  return %0 : f32
}

// -----

// A function whose address is taken stays, though its one call goes, and so does its own.
func.func private @same(%x: i32) -> i32 { return %x : i32 }
func.func private @kept(%x: i32) -> i32 {
  %0 = call @same(%x) : (i32) -> i32
  return %0 : i32
}
func.func @address(%x: i32) -> (i32, (i32) -> i32) {
  %f = constant @kept : (i32) -> i32
  %0 = call @kept(%x) : (i32) -> i32
  return %0, %f : i32, (i32) -> i32
}

// -----

// Once simplified, the callee is one block, and fits.
func.func private @detour(%x: i32) {
  cf.br ^next
^next:
  vector.print %x : i32
  return
}
func.func @in_one_block(%c: i1, %x: i32) {
  scf.if %c { func.call @detour(%x) : (i32) -> () }
  return
}
