func.func @text(%a: i32) {
  // expected-error @+1 {{operand #4 must be a "quoted" \ type {0} */, but got 'i32'}}
  "awkward.twins"(%a, %a, %a, %a, %a) <{clone = 1 : i32, value = 2}> : (i32, i32, i32, i32, i32) -> ()
  return
}

// -----

func.func @top_bit(%a: i32, %i: index, %v: !awkward.vector<1, true, f32>) {
  "awkward.twins"(%a, %a, %a, %a, %i) <{clone = 0x80000000 : i32, value = 2}> : (i32, i32, i32, i32, index) -> ()
  return
}

// -----

// expected-error @+1 {{has the invalid default `[1]` for 'entries'}}
"awkward.bad_default"() : () -> ()
