// expected-error @below {{the span runs backwards}}
module attributes {flow.span = #flow.span<2 to 1>} {}

// -----

// expected-error @+1 {{has an unknown flow attribute}}
module attributes {flow.other} {}

// -----

%0 = flow.peek @missing // expected-error-re {{names {{no|any}} scope}}

// -----

"flow.old"() <{value = 13 : i32}> : () -> ()
// expected-error @above {{is unlucky}}

// -----

flow.once { // expected-error {{must end in flow.give}}
  "ub.unreachable"() : () -> ()
}
