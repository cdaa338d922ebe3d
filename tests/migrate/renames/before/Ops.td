include "mlir/IR/OpBase.td"

// NoSideEffect stays in a comment.
class Old_Op<list<OpTrait> traits = []> : Op<Old_Dialect, "old", [NoSideEffect] # traits> {
  let arguments = (ins Confined<I32Attr, [IntPositive]>:$NoSideEffect);
  let description = "Has OpTrait::Confined.";
}
def Old_LoopOp : Old_Op<[RecursiveSideEffects, MyNoSideEffect]> { let verifier = ?; }
