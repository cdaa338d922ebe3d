// RUN: --canonicalize --allow-unregistered-dialect

func.func @constants_are_merged_and_hoisted(%c: i1) {
  %0 = arith.constant 1 : i32
  "t.use"(%0) : (i32) -> ()
  scf.if %c {
    %1 = arith.constant 1 : i32
    %2 = arith.constant 2 : i32
    "t.use"(%1, %2) : (i32, i32) -> ()
  }
  "t.maybe_isolated"() ({
    %3 = arith.constant 1 : i32
    "t.use"(%3) : (i32) -> ()
  }) : () -> ()
  return
}

// -----

func.func @a_value_that_only_feeds_itself_goes(%a: i32) {
  cf.br ^loop(%a, %a : i32, i32)
^loop(%dead: i32, %live: i32):
  %0 = arith.addi %dead, %live : i32
  %more, %next = "t.step"(%live) : (i32) -> (i1, i32)
  cf.cond_br %more, ^loop(%0, %next : i32, i32), ^done
^done:
  return
^unreachable:
  cf.br ^loop(%a, %a : i32, i32)
}

// -----

func.func @an_unknown_branch_keeps_its_arguments(%a: i32) {
  "t.jump"(%a)[^next] : (i32) -> ()
^next(%unused: i32):
  return
}

// -----

// In a graph region, an op that folds to itself is left alone.
%zero = arith.constant 0 : i32
%0 = arith.addi %0, %zero : i32
"t.use"(%0) : (i32) -> ()
