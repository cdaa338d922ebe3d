class Op<string mnemonic>;
class Macro_Op : Op<""> { }

def DirectOp : Macro_Op {
  let hasVerifier = 1;
}
def NestedOp : Macro_Op {
  let hasVerifier = 1;
}
def PassedOp : Macro_Op {
  let hasVerifier = 1;
}
def UnseenOp : Macro_Op {
  let hasVerifier = 1;
}
def HarmlessOp : Macro_Op {
  let hasVerifier = 1;
}
