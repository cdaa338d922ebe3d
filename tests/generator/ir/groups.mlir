func.func @groups(%a: i32, %x: f32, %t: !sample.token) {
  sample.segments()
  %0:3 = sample.segments(%a, %a) after %t into %x, %a : f32, i32 -> i1, i2 signals !sample.token
  %1 = sample.segments() into %t : !sample.token signals !sample.token
  sample.pairs[%a, %a] [%x, %x]
  sample.rows (%a), (), (%a, %a)
  return
}

// -----

func.func @sizes(%a: i32) {
  // expected-error @+1 {{operand count (1) does not match with the total size (2)}}
  "sample.segments"(%a) <{operandSegmentSizes = array<i32: 2, 0, 0>, resultSegmentSizes = array<i32: 0, 0>}> : (i32) -> ()
  return
}
