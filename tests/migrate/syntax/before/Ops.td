include "mlir/IR/OpBase.td"

def Pen_Dialect : Dialect { let name = "pen"; }

class Pen_Op<string mnemonic> : Op<Pen_Dialect, mnemonic> {
  let parser = [{ return ::parse$cppClass(parser, result); }];
  let printer = [{ return ::print(p, *this); }];
}

def Pen_DrawOp : Pen_Op<"draw">;

def Pen_DeclaredOp : Pen_Op<"declared"> {
  let assemblyFormat = "attr-dict";
}

def Pen_LiftOp : Pen_Op<"lift"> {
  let printer = [{ p << " up"; }];
}

def Pen_Width : AttrOrTypeParameter<"int", ""> {
  let printer = [{ $_printer << $_self; }];
}
