// RUN: --allow-unregistered-dialect

// In a graph region, and in a block that nothing reaches, a use may come first.
"t.use"(%late) : (i32) -> ()
%late = "t.make"() : () -> i32
func.func @unreachable() {
  return
^dead:
  %0 = arith.negf %0 : f32
  return
}

// -----

// Every way into the loop, which has two, passes the definition.
func.func @irreducible(%c: i1) {
  cf.br ^top
^top:
  %0 = "t.make"() : () -> i32
  cf.cond_br %c, ^left, ^right
^left:
  cf.cond_br %c, ^right, ^done
^right:
  cf.br ^left
^done:
  "t.use"(%0) : (i32) -> ()
  return
}

// -----

// A symbol is found through an unknown op.
func.func private @outer()
"t.holder"() ({
  func.call @outer() : () -> ()
  "t.end"() : () -> ()
}) : () -> ()

// -----

func.func @a_use_comes_first(%f: f32) {
  // expected-error @below {{operand #0 does not dominate this use}}
  %0 = arith.negf %1 : f32
  // expected-note @below {{operand defined here (op in the same block)}}
  %1 = arith.negf %f : f32
  return
}

// -----

func.func @one_way_in_passes_by(%c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  // expected-note @below {{operand defined here (op in the same region)}}
  %0 = "t.make"() : () -> i32
  cf.cond_br %c, ^right, ^done
^right:
  // expected-error @below {{operand #0 does not dominate this use}}
  "t.use"(%0) : (i32) -> ()
  cf.br ^left
^done:
  return
}

// -----

// expected-note @below {{operand defined as a block argument (block #1 in the same region)}}
func.func @an_argument_of_another_block(%c: i1, %a: i32) {
  cf.cond_br %c, ^one(%a : i32), ^other
^one(%x: i32):
  return
^other:
  // expected-error @below {{operand #0 does not dominate this use}}
  "t.use"(%x) : (i32) -> ()
  return
}

// -----

func.func @a_result_inside_its_own_op() {
  // expected-note @below {{operand defined here (op in a parent region)}}
  %0 = scf.execute_region -> i32 {
    // expected-error @below {{operand #0 does not dominate this use}}
    scf.yield %0 : i32
  }
  return
}

// -----

%outer = "t.make"() : () -> i32
// expected-note @below {{required by region isolation constraints}}
"func.func"() <{sym_name = "isolated", function_type = () -> ()}> ({
  // expected-error @below {{using value defined outside the region}}
  "t.use"(%outer) : (i32) -> ()
  func.return
}) : () -> ()

// -----

// expected-note @below {{see existing symbol definition here}}
func.func private @twice()
// expected-error @below {{redefinition of symbol named 'twice'}}
func.func private @twice()

// -----

// expected-error @below {{visibility expected to be one of ["public", "private", "nested"], but got "secret"}}
"func.func"() <{sym_name = "f", function_type = () -> (), sym_visibility = "secret"}> ({}) : () -> ()

// -----

func.func @a_symbol_outside_a_table() {
  // expected-error @below {{symbol's parent must have the SymbolTable trait}}
  func.func private @inner()
  return
}

// -----

// expected-error @below {{type of entry block argument #0('i32') must match the type of the corresponding argument in function signature('i1')}}
"func.func"() <{sym_name = "f", function_type = (i1) -> ()}> ({
^entry(%x: i32):
  func.return
}) : () -> ()
