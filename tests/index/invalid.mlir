func.func @add_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.add"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @sub_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.sub"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @mul_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.mul"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @maxs_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.maxs"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @maxu_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.maxu"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @mins_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.mins"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @minu_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.minu"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @divs_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.divs"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @divu_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.divu"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @ceildivs_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.ceildivs"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @ceildivu_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.ceildivu"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @floordivs_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.floordivs"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @rems_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.rems"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @remu_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.remu"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @and_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.and"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @or_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.or"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @xor_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.xor"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @shl_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.shl"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @shrs_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.shrs"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @shru_of_integers(%a: i32) {
  // expected-error @below {{operand #0 must be index, but got 'i32'}}
  %0 = "index.shru"(%a, %a) : (i32, i32) -> index
  return
}

// -----

func.func @cmp_without_predicate(%a: index) {
  // expected-error @below {{requires attribute 'pred'}}
  %0 = "index.cmp"(%a, %a) : (index, index) -> i1
  return
}

// -----

func.func @casts_without_an_index(%a: i32) {
  // expected-error @below {{are cast incompatible}}
  %0 = index.casts %a : i32 to i64
  return
}

// -----

func.func @castu_of_two_indices(%a: index) {
  // expected-error @below {{are cast incompatible}}
  %0 = index.castu %a : index to index
  return
}

// -----

func.func @constant_of_an_integer() {
  // expected-error @below {{attribute 'value' failed to satisfy constraint: index attribute}}
  %0 = "index.constant"() <{value = 1 : i32}> : () -> index
  return
}

// -----

func.func @wide_flag() {
  // expected-error @below {{result #0 must be 1-bit signless integer, but got 'i8'}}
  %0 = "index.bool.constant"() <{value = true}> : () -> i8
  return
}

// -----

func.func @sizeof_as_an_integer() {
  // expected-error @below {{result #0 must be index, but got 'i32'}}
  %0 = "index.sizeof"() : () -> i32
  return
}
