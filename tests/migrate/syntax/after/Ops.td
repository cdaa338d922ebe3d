include "mlir/IR/OpBase.td"

def Pen_Dialect : Dialect { let name = "pen"; }

class Pen_Op<string mnemonic> : Op<Pen_Dialect, mnemonic> {
}

def Pen_DrawOp : Pen_Op<"draw"> {
  let hasCustomAssemblyFormat = 1;
}

def Pen_DeclaredOp : Pen_Op<"declared"> {
  let assemblyFormat = "attr-dict";
}

def Pen_LiftOp : Pen_Op<"lift"> {
  let hasCustomAssemblyFormat = 1;
}

def Pen_Width : AttrOrTypeParameter<"int", ""> {
  let printer = [{ $_printer << $_self; }];
}
