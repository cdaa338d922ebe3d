// RUN: --load sources.ops --apply-patterns

// In each function the first value is rewritten, and those after it just miss.

func.func @repeated(%a: i32, %b: i32) {
  %sum = toy.add %a, %b : i32
  %0 = toy.sub %sum, %b : i32
  %1 = toy.sub %sum, %a : i32
  "toy.emit"(%0, %1) : (i32, i32) -> ()
  return
}

func.func @typed(%a: f32, %b: f64) {
  %0 = toy.copy %a : f32
  %1 = toy.copy %b : f64
  "toy.emit"(%0, %1) : (f32, f64) -> ()
  return
}

func.func @ignored(%a: i32, %b: i8) {
  %cast = "toy.cast"(%b) : (i8) -> i32
  %0 = toy.mul %a, %cast : i32
  %1 = toy.mul %cast, %a : i32
  "toy.emit"(%0, %1) : (i32, i32) -> ()
  return
}

// Here the first two are rewritten.
func.func @either(%a: i32, %b: i32) {
  %neg = toy.neg %b : i32
  %0 = toy.add %a, %neg : i32
  %1 = toy.add %neg, %a : i32
  %2 = toy.add %a, %b : i32
  "toy.emit"(%0, %1, %2) : (i32, i32, i32) -> ()
  return
}

func.func @either_after_attr(%a: i32, %b: i32) {
  %copy = toy.copy %a : i32
  %0 = toy.blend %b, %copy {mode = 1 : i32} : i32
  %1 = toy.blend %b, %copy {mode = 0 : i32} : i32
  "toy.emit"(%0, %1) : (i32, i32) -> ()
  return
}

func.func @variadic(%a: i32, %b: i32) {
  %neg = toy.neg %b : i32
  %0 = toy.sum %a, %neg : i32
  %1 = toy.sum %a, %neg, %b : i32
  %2 = toy.sum %neg : i32
  "toy.emit"(%0, %1, %2) : (i32, i32, i32) -> ()
  return
}

func.func @all_of_a_type(%a: f64, %b: f32) {
  %0 = toy.sum %a, %a, %a : f64
  %1 = toy.sum %b, %b, %b : f32
  "toy.emit"(%0, %1) : (f64, f32) -> ()
  return
}

// Here the first two are rewritten.
func.func @attributes(%a: i32) {
  %0 = toy.shift %a {amount = 0} : i32
  %1 = toy.shift %a {amount = 64} : i32
  %2 = toy.shift %a {amount = 63} : i32
  "toy.emit"(%0, %1, %2) : (i32, i32, i32) -> ()
  return
}

func.func @absent_and_default(%a: i32) {
  %0 = toy.tag %a : i32
  %1 = toy.tag %a {tag = "t"} : i32
  %2 = toy.tag %a {weight = 8 : i32} : i32
  "toy.emit"(%0, %1, %2) : (i32, i32, i32) -> ()
  return
}

func.func @both_absent(%a: i32) {
  %inner = toy.tag %a {weight = 8 : i32} : i32
  %0 = toy.tag %inner {weight = 8 : i32} : i32
  %1 = toy.tag %inner {tag = "t", weight = 8 : i32} : i32
  "toy.emit"(%0, %1) : (i32, i32) -> ()
  return
}

// Here the first two are rewritten, the second in two steps.
func.func @properties(%a: i32) {
  %0 = "toy.roll"(%a) <{by = 0}> : (i32) -> i8
  %1 = "toy.roll"(%a) <{by = -11}> : (i32) -> i8
  %2 = "toy.roll"(%a) <{by = 3}> : (i32) -> i8
  "toy.emit"(%0, %1, %2) : (i8, i8, i8) -> ()
  return
}

func.func @one_result(%a: i32) {
  %low, %high = "toy.split"(%a) : (i32) -> (i32, i32)
  %0 = toy.copy %high : i32
  %1 = toy.copy %low : i32
  "toy.emit"(%0, %1) : (i32, i32) -> ()
  return
}

// Here the first two are rewritten.
func.func @constants(%a: i32) {
  %one = arith.constant 1 : i32
  %loaded = "toy.literal"() <{value = 1 : i32}> : () -> i32
  %two = arith.constant 2 : i32
  %0 = toy.mul %a, %one : i32
  %1 = toy.mul %a, %loaded : i32
  %2 = toy.mul %a, %two : i32
  "toy.emit"(%0, %1, %2) : (i32, i32, i32) -> ()
  return
}

func.func @optional(%a: i32, %b: i32) {
  %0 = "toy.gather"(%a, %b) <{operandSegmentSizes = array<i32: 1, 1>}> : (i32, i32) -> i32
  %1 = "toy.gather"(%a) <{operandSegmentSizes = array<i32: 1, 0>}> : (i32) -> i32
  "toy.emit"(%0, %1) : (i32, i32) -> ()
  return
}

// -----

// In a graph, a match can lead back to its own root.
%0 = toy.add %1, %2 : i32
%1 = toy.sub %0, %2 : i32
%2 = arith.constant 2 : i32
"toy.emit"(%1) : (i32) -> ()
