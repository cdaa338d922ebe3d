include "mlir/IR/OpBase.td"

def Bag_Dialect : Dialect { let name = "bag"; }
class OutsideOp<string mnemonic> : Op<Bag_Dialect, mnemonic> {
  let verifier = [{ return failure(); }];
}
