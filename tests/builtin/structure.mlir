// RUN: --allow-unregistered-dialect

"acme.graph"() ({
  %a = "acme.use"(%b#1) : (i8) -> i1
  %b:2, %c = "acme.define"(%a) : (i1) -> (i1, i8, f32)
}, {}, {
^empty:
}) : () -> ()

// -----

"acme.flow"() ({
^entry(%x: i1):
  "acme.branch"()[^exit, ^exit] : () -> ()
^unreachable:
  "acme.branch"()[^exit] : () -> ()
^exit:
  "acme.end"(%x) : (i1) -> ()
}) : () -> ()

// -----

"acme.op"() <[1, 2]> {extra} : () -> ()

// -----

module @outer attributes {acme.note} {
  module {}
  module @inner attributes {sym_visibility = "private"} {}
}

// -----

%0 = unrealized_conversion_cast to i1
%1:2 = builtin.unrealized_conversion_cast %0, %0 : i1, i1 to i8, f32 {acme.note}
