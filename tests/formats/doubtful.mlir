// RUN: --load doubtful.ops --allow-unregistered-dialect

"x.params"() {
  braced = #k<braced{1} - >, list = #k.listfirst<n = 3, dims = 1, 2>,
  first_default = #k.defaults<1, 2>, last_default = #k.defaults<2, 5>,
  absent = !k.optionalfirst<2>, present = !k.optionalfirst<1, 2>,
  lists = !k<"twolists"{a = array<i64: 1>, b = array<i64: 2>}>
} : () -> ()

// -----

// What an op may be written as depends on what follows it.
func.func @f() {
  "k.tail"() : () -> ()
  %0 = "x.value"() : () -> i32
  "k.tail"(%0) : (i32) -> ()
  "k.tail"() : () -> ()
  "k.word"() : () -> ()
  "k.word"() : () -> ()
  return
}

// -----

%i = "x.value"() : () -> index
"k.angle"() <{x = #k.mark, n = 1 : i32}> : () -> ()
"k.spaced"() <{x = !k.open, n = 1 : i32}> : () -> ()
"k.glued"() <{m = 0 : i32, n = 2 : i32}> : () -> ()
"k.alias"(%i) <{map = affine_map<(i) -> (i)>}> : (index) -> ()

// -----

%v = "x.value"() : () -> i32
"k.region"() ({ "x.op"() : () -> () }) : () -> ()
"k.region"() <{flag}> ({ "k.region"() ({}) : () -> () }) : () -> ()
"k.region"() <{flag}> ({ ^empty: }) : () -> ()
"k.else"(%v) <{flag}> : (i32) -> ()
"k.else"(%v) : (i32) -> ()

// -----

"k.short"() <{x = #k.typed<1> : i32}> : () -> ()
"k.short"() <{x = #k.typed<1>}> : () -> ()
"k.text"() <{x = "s" : i32}> : () -> ()
"k.text"() <{x = "s"}> : () -> ()

// -----

// expected-error @below {{'k.twolists' has no parameter "c"}}
"x.op"() : () -> !k<"twolists"{c = 1}>
