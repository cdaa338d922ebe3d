// Statements that make several defs.
class Inst<string text> { string asm = text; int size = 4; string own = NAME; }
class Tagged<int n> { int tag = n; }

multiclass Pair<string op, int first = 0> {
  defvar register = !cast<Inst>(NAME # "_r");
  def _r : Inst<op # " r">, Tagged<first>;
  def Wide # NAME : Inst<op # " w"> { Inst narrow = register; let size = 8; }
  if !gt(first, 0) then def _extra : Inst<"extra">; else def "" : Inst<"plain">;
  assert !lt(first, 10), "too high";
}
multiclass Quad<string op> : Pair<op, 1> { defm _s : Pair<op # "s">; }

class Marked<string why> { string reason = why # ": " # NAME; }
let size = 2 in defm Add : Quad<"add">, Marked<"short">;

defset list<Inst> Moves = {
  foreach i = [1, 2] in foreach j = 0...1 in def Move # i # _ # j : Inst<"mov">;
  foreach i = {7, 10-9} in { defvar twice = !add(i, i); def Load # twice : Inst<"ld">; }
}
def All { list<Inst> moves = Moves; list<Inst> loads = !instances<Inst>("^Move1"); }

let size = 1, asm = "outer" in {
  def Tiny : Inst<"t">;
  let size = 3 in def Odd : Inst<"o"> { let asm = "inner"; }
}
