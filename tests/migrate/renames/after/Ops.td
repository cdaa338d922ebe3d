include "mlir/IR/OpBase.td"

// NoSideEffect stays in a comment.
class Old_Op<list<Trait> traits = []> : Op<Old_Dialect, "old", [Pure] # traits> {
  let arguments = (ins ConfinedAttr<I32Attr, [IntPositive]>:$NoSideEffect);
  let description = "Has OpTrait::Confined.";
}
def Old_LoopOp : Old_Op<[RecursiveMemoryEffects, MyNoSideEffect]> { let verifier = ?; }
