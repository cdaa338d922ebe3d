include "mlir/IR/OpBase.td"

def Echo_Dialect : Dialect { let name = "echo"; }

def Echo_FirstOp : Op<Echo_Dialect, "first"> {
  let verifier = [{ return ::verify(*this); }];
}

def Echo_SecondOp : Op<Echo_Dialect, "second"> {
  let verifier = Echo_FirstOp.verifier;
}
