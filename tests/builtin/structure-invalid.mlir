// RUN: --allow-unregistered-dialect

// expected-error @below {{use of undeclared SSA value name}}
"acme.op"(%missing) : (i1) -> ()

// -----

// expected-note @below {{previously defined here}}
%a = "acme.op"() : () -> i1
// expected-error @below {{redefinition of SSA value '%a'}}
%a = "acme.op"() : () -> i1

// -----

// expected-note @below {{prior use here}}
%a = "acme.op"() : () -> i1
// expected-error @below {{use of value '%a' expects different type than prior uses: 'i8' vs 'i1'}}
"acme.op"(%a) : (i8) -> ()

// -----

// expected-note @below {{previously used here with type 'i8'}}
"acme.op"(%a) : (i8) -> ()
// expected-error @below {{definition of SSA value '%a#0' has type 'i1'}}
%a = "acme.op"() : () -> i1

// -----

%a = "acme.op"() : () -> i1
// expected-error @below {{reference to invalid result number}}
"acme.op"(%a#1) : (i1) -> ()

// -----

// expected-error @below {{operation defines 1 results but was provided 2 to bind}}
%a:2 = "acme.op"() : () -> i1

// -----

// expected-error @below {{cannot name an operation with no results}}
%a = "acme.op"() : () -> ()

// -----

// expected-error @below {{expected named operation to have at least 1 result}}
%a:0 = "acme.op"() : () -> ()

// -----

// expected-error @below {{expected 0 operand types but had 1}}
"acme.op"() : (i1) -> ()

// -----

// expected-error @below {{expected function type}}
"acme.op"() : i1

// -----

// expected-error @below {{empty operation name is invalid}}
""() : () -> ()

// -----

// expected-error @below {{reference to an undefined block}}
"acme.op"() ({ "acme.branch"()[^nowhere] : () -> () }) : () -> ()

// -----

"acme.op"() ({
^twice:
// expected-error @below {{redefinition of block '^twice'}}
^twice:
}) : () -> ()

// -----

// expected-error @below {{operation location alias was never defined}}
"acme.op"() : () -> () loc(#never)

// -----

#number = 1
// expected-error @below {{expected location, but found '1 : i64'}}
"acme.op"() : () -> () loc(#number)

// -----

// expected-error @below {{expected 'at' in callsite location}}
"acme.op"() : () -> () loc(callsite("f" "g"))

// -----

#a = 1
// expected-error @below {{redefinition of attribute alias id 'a'}}
#a = 2

// -----

// expected-error @below {{type names with a '.' are reserved for dialect-defined names}}
!a.b = i1

// -----

// expected-error @below {{custom op 'func.nothing' is unknown}}
func.nothing

// -----

// expected-error @below {{invalid properties {sym_name = 1 : i64} for op builtin.module: Invalid attribute `sym_name` in property conversion: 1 : i64}}
"builtin.module"() <{sym_name = 1}> ({}) : () -> ()

// -----

// expected-error @below {{'builtin.module' op can only contain attributes with dialect-prefixed names, found: 'bare'}}
module attributes {bare} {}

// -----

// expected-error @below {{'builtin.unrealized_conversion_cast' op expected at least one result for cast operation}}
"builtin.unrealized_conversion_cast"() : () -> ()

// -----

// expected-error @below {{unexpected character}}
"acme.op"() ; () -> ()
