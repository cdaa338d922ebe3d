// RUN: --load results.ops --apply-patterns

func.func @conditions_and_benefit(%a: i32, %b: i32, %c: i64, %d: i64) {
  %0 = toy.sub %a, %b : i32
  %1 = toy.sub %a, %a : i32
  %2 = toy.sub %c, %d : i64
  "toy.emit"(%0, %1, %2) : (i32, i32, i64) -> ()
  return
}

func.func @computed(%a: i32) {
  %once = toy.shift %a {amount = 1} : i32
  %0 = toy.shift %once {amount = 2} : i32
  %twice = toy.shift %a {amount = 10} : i32
  %1 = toy.shift %twice {amount = 20} : i32
  "toy.emit"(%0, %1, %twice) : (i32, i32, i32) -> ()
  return
}

func.func @several(%a: i32, %b: i32) {
  %0:2 = "toy.pair"(%a, %b) : (i32, i32) -> (i32, i32)
  %1:2 = "toy.split"(%a) : (i32) -> (i32, i32)
  %2 = "toy.roll"(%b) <{by = 1}> : (i32) -> i32
  "toy.emit"(%0#0, %0#1, %1#0, %2) : (i32, i32, i32, i32) -> ()
  "toy.emit"() : () -> ()
  return
}

func.func @types_and_more(%a: i8, %b: i8) {
  %0 = toy.mul %a, %b : i8
  %1 = toy.tag %a : i8
  %2 = toy.blend %a, %b {mode = 1 : i32} : i8
  "toy.emit"(%0, %1, %2) : (i8, i8, i8) -> ()
  return
}

// A loaded rule that needs Rust never applies.
func.func @compiled(%a: f32) {
  %0 = toy.mul %a, %a : f32
  "toy.emit"(%0) : (f32) -> ()
  return
}

// -----

func.func @invalid(%a: f32) {
  // expected-error @+2 {{'arith.andi' op operand #0 must be}}
  // expected-note @+1 {{in the pattern 'Invalid'}}
  %0 = toy.blend %a, %a {mode = 0 : i32} : f32
  "toy.emit"(%0) : (f32) -> ()
  return
}
