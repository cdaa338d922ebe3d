// The C++ of rules that is understood without a hook.
include "mlir/IR/PatternBase.td"
include "toy.ops"

def OneUse : Constraint<CPred<"$0.hasOneUse()">>;
def SameType : Constraint<CPred<"$0.getType() == $1.getType()">>;
def FromNeg : Constraint<CPred<"$0.getDefiningOp<NegOp>()">>;
def Doubled : NativeCodeCall<"$_builder.getI64IntegerAttr(::llvm::cast<IntegerAttr>($0).getInt() * 2)">;

def : Pat<(CastOp:$cast $x), (replaceWithValue $x), [(SameType $cast, $x)]>;
def : Pat<(ShiftOp $x, $by), (RollOp $x, (Doubled $by)), [(FromNeg $x), (OneUse $x)]>;
def : Pat<(MulOp $a, $_), (CastOp (CastOp $a, (returnType "$_builder.getI1Type()")))>;
