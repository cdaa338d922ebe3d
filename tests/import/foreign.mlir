// RUN: --load foreign.td

// Spacing does not make two types that are kept as text differ.
func.func @spacing(%a: !far.record<(i8, f32)>, %b: !far.record<( i8,f32 )>) {
  "far.same"(%a, %b) : (!far.record<(i8,f32)>, !far.record<(i8 , f32)>) -> ()
  return
}

// -----

func.func @other_words(%a: !far.record<a b>, %b: !far.record<ab>) {
  // expected-error @+1 {{all of {lhs, rhs} have same type}}
  "far.same"(%a, %b) : (!far.record<a b>, !far.record<ab>) -> ()
  return
}

// -----

// Aliases inside kept text stay defined.
!pair = tuple<i8, i8>
#map = affine_map<(d0) -> (d0 + 1)>
#inner = #far.note<of #map>
func.func private @aliases(!far.record<(!pair)>) attributes {note = #far.note<of #inner "#text">}

// -----

// Text with no brackets of its own is kept with what holds it.
module attributes {a.path = #far.path<[left, up(2)]>} {}

// -----

// Only C++ knows the elements of a dialect's shaped type.
func.func @shaped(%grid: !far.grid<4xf32>) {
  %0 = "far.read"(%grid) : (!far.grid<4xf32>) -> vector<4xf32>
  return
}

// -----

// The part of a condition that is understood decides where it can.
// expected-error @+1 {{must be a float or a narrow tensor}}
%0 = "far.narrow"() : () -> i8

// -----

"far.unit"() : () -> ()
"far.unit"() : () -> ()
"far.unit"() <{sym_name = "named"}> : () -> ()

// -----

far.func private @declared(i32 {a.b}) -> f32
far.func @defined(%a: index) attributes {note} {
  far.shape 0x4x?
  far.shape []
  far.split %a : index
  %0 = far.split %a : (index) -> i1
  %1:2 = far.split %a : (index) -> (i1, i8)
  far.tile [2, %a]
  far.tile *(%a)
  far.pick [[2], %a]
  far.end
}

// -----

// What a ready directive has no spelling for takes its op to the generic form.
func.func @unspelled(%a: index, %f: (i1) -> i1) {
  "far.shape"() <{sizes = array<i64: -2>}> : () -> ()
  "far.split"(%f) : ((i1) -> i1) -> ()
  "far.tile"(%a) <{operandSegmentSizes = array<i32: 1, 0>, static = array<i64: 2>}> : (index) -> ()
  "far.tile"(%a) <{operandSegmentSizes = array<i32: 0, 1>, static = array<i64: 2>}> : (index) -> ()
  "far.pick"(%a) <{scalable = array<i1: false>, static = array<i64: 2>}> : (index) -> ()
  "far.pick"() <{scalable = array<i1: false, true>, static = array<i64: 2>}> : () -> ()
  return
}

// -----

// A property whose syntax is C++ takes its op to the generic form.
"far.mask"() <{bits = 255}> : () -> ()

// -----

// expected-error @+2 {{has no custom assembly form without the hook `Roman`}}
// expected-note @unknown {{give it in the generic form}}
far.odd XIV
