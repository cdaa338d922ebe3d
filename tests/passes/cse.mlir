// RUN: --cse --allow-unregistered-dialect

func.func @equal_ops(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %b, %a : i32
  %2 = arith.addi %a, %b overflow<nsw> : i32
  %3 = arith.subi %a, %b : i32
  %4 = arith.subi %b, %a : i32
  %dead = arith.muli %a, %b : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

// -----

func.func @unknown_ops_may_have_effects() -> (i32, i32) {
  %0 = "t.make"() : () -> i32
  %1 = "t.make"() : () -> i32
  return %0, %1 : i32, i32
}

// -----

func.func @only_a_dominating_op_is_shared(%c: i1, %f: f32) -> f32 {
  %0 = arith.negf %f : f32
  cf.cond_br %c, ^left, ^right
^left:
  %1 = arith.negf %f : f32
  %2 = arith.addf %0, %1 : f32
  return %2 : f32
^right:
  %3 = arith.addf %0, %0 : f32
  return %3 : f32
}

// -----

func.func @equal_regions(%c: i1, %f: f32) -> (f32, f32, f32) {
  %0 = scf.if %c -> f32 {
    %x = arith.negf %f : f32
    scf.yield %x : f32
  } else {
    scf.yield %f : f32
  }
  %1 = scf.if %c -> f32 {
    %x = arith.negf %f : f32
    scf.yield %x : f32
  } else {
    scf.yield %f : f32
  }
  %2 = arith.negf %f : f32
  return %0, %1, %2 : f32, f32, f32
}

// -----

%outer = arith.constant 1 : i32
"t.use"(%outer) : (i32) -> ()
func.func @nothing_is_shared_with_the_outside() -> i32 {
  %0 = arith.constant 1 : i32
  return %0 : i32
}
