include "Outside.td"

class Bag_Op<string mnemonic> : Op<Bag_Dialect, mnemonic> {
  let verifier = [{ return ::verify(*this); }];
}
def Bag_FoundOp : Bag_Op<"found">;
def Bag_MissingOp : Bag_Op<"missing">;
def Bag_PlainOp : Bag_Op<"plain"> { let verifier = ?; }
def Bag_OwnOp : Bag_Op<"own"> {
  let verifier = ?;
  let hasVerifier = 1;
}

class Bag_SharedOp<string mnemonic> : Op<Bag_Dialect, mnemonic> {
  let verifier = [{ return success(isShared()); }];
}
def Bag_HereOp : Bag_SharedOp<"here">;

def Bag_HeirOp : OutsideOp<"heir">;

class Bag_NamedOp<string name> : Op<Bag_Dialect, name> { let verifier = "return " # name # "();"; }
def Bag_ComputedOp : Bag_NamedOp<"computed">;

foreach i = [1, 2] in def Bag_Repeated#i#Op : Op<Bag_Dialect, "r" # i> {
  let verifier = [{ return failure(); }];
}

def Bag_BothOp : Op<Bag_Dialect, "both"> {
  let verifier = [{ return failure(); }];
  let hasVerifier = 1;
}
