class Op<string mnemonic>;
class Macro_Op : Op<""> { let verifier = [{ return ::verify(*this); }]; }

def DirectOp : Macro_Op;
def NestedOp : Macro_Op;
def PassedOp : Macro_Op;
def UnseenOp : Macro_Op;
def HarmlessOp : Macro_Op;
