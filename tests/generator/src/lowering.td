// Rules alone, from one dialect to another.
include "mlir/IR/PatternBase.td"
include "dialects/arith.ops"
include "calc.ops"

defvar noFlags = ConstantEnumCase<Arith_IntegerOverflowAttr, "none">;
def IsSmall : Constraint<CPred<"isSmall($0)">>;
def Widened : NativeCodeCall<"widen($0, $1.getType())">;
def Zero : NativeCodeCall<"$_builder.create<ZeroOp>($_loc, $0.getType())">;

def : Pat<(AddOp $a, $b), (Arith_AddIOp $a, $b, noFlags)>;
def : Pat<(NegOp $x), (Arith_SubIOp (Zero $x), $x, noFlags)>;
def : Pat<(ScaleOp $x, $by), (Arith_MulIOp $x, (Arith_ConstantOp (Widened $by, $x)), noFlags), [
  (IsSmall $by)
]>;
def : Pat<(SumOp (variadic $only)), (replaceWithValue $only)>, Canonicalizer;
