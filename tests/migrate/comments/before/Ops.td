class Op<string mnemonic>;

class Note_Op<string mnemonic> : Op<mnemonic> {
  let verifier = [{
    // 1: every heir has an overload.
    return ::verify(*this); /* 2: after the call */
  }];
}
def Note_AOp : Note_Op<"a">;
def Note_BOp : Op<"b"> { let /* 3 */ verifier = [{ return ::verify(*this); // 4: no newline }]; }
def Note_COp : Note_Op<"c"> {
  // 5: nothing to check.
  let verifier = [{
    /* 6: see a/*.td */
    return success();
  }]; // 7
}
def Note_DOp : Op<"d"> {
  let verifier = /* 8 */ [{
    // 9: moves with its code.
    return emitOpError("// not a comment");
  }];
}

let verifier = "return ::verify(*this); // 10", // 11
    hasFolder = 1 in
def Note_EOp : Op<"e">;

let verifier = ? /* 12 */ in { // 13
def Note_FOp : Op<"f">;
} // 14
