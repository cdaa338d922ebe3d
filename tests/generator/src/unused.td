// C++ that no hook stands in for.
include "calc.ops"

def : Pat<(NegOp $x), (NativeCodeCall<"$_builder.create<Other>($_loc, $0)"> $x), [
  (Constraint<CPred<"isExotic($0)">> $x)
]>;
