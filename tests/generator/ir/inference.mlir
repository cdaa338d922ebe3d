func.func @inferred(%x: f32, %v: vector<2x4xf16>, %n: i8) -> (f32, vector<2x4xi1>, i16, i8) {
  %plain = sample.add %x, %x fastmath<none> : f32
  %sum = sample.add %x, %plain fastmath<nnan,ninf> : f32
  %mask = sample.mask %v : vector<2x4xf16>
  %wide = sample.widen %n : i8
  %made = sample.make {bits = 8 : i32}
  return %sum, %mask, %wide, %made : f32, vector<2x4xi1>, i16, i8
}

// -----

// expected-error @+1 {{'sample.make' op makes from 1 to 64 bits}}
%0 = sample.make {bits = 65 : i32}

// -----

// expected-error @+1 {{'sample.make' op requires attribute 'bits'}}
%0 = sample.make

// -----

// expected-error @+1 {{inferred type(s) 'i8' are incompatible with return type(s) of operation 'i9'}}
%0 = "sample.make"() <{bits = 8 : i32}> : () -> i9

// -----

func.func @written(%n: i8) {
  // expected-error @+1 {{failed to verify that the result is twice as wide}}
  %0 = "sample.widen"(%n) : (i8) -> i32
  return
}

// -----

func.func @not_inferred(%n: i8) {
  // expected-error @+1 {{'sample.narrow' op must drop some bits}}
  %0 = sample.narrow %n : i8 to i8
  return
}
