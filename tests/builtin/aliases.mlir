// RUN: --allow-unregistered-dialect

#inner = affine_map<(i) -> (i + 1)>
!buffer = memref<4xf32, #inner>
%0 = "acme.op"() {a = affine_set<(i) : (i >= 0)>, b = [#inner, affine_map<(i) -> (i + 2)>]} : () -> !buffer

// -----

"acme.op"() {a = distinct[0]<[affine_map<() -> (1)>]>, b = loc(callsite("f" at "g"))} : () -> ()

// -----

%0 = "acme.op"() : () -> tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>

// -----

"acme.op"() <{only_in_properties = affine_map<() -> (1)>}> : () -> ()
