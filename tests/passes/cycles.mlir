// RUN: --canonicalize

// Once the loop is dead, its one block is its own only predecessor.
func.func @dead_loop(%a: i8, %again: i1) -> i8 {
  %never = arith.constant false
  %one = arith.constant 1 : i8
  cf.cond_br %never, ^loop(%a, %a : i8, i8), ^end
^loop(%x: i8, %y: i8):
  cf.cond_br %again, ^body, ^end
^body:
  %low, %high = arith.mulsi_extended %x, %y : i8
  %sum, %carry = arith.addui_extended %high, %low : i8, i1
  vector.print %carry : i1
  cf.br ^loop(%sum, %one : i8, i8)
^end:
  return %a : i8
}

// -----

// In a graph, a fold may lead back to the op itself.
%zero = arith.constant 0 : i32
%own = arith.addi %own, %zero : i32
%first = arith.xori %second, %zero : i32
%second = arith.ori %first, %zero : i32
vector.print %own : i32
vector.print %first : i32
