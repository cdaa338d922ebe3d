class Op<string mnemonic>;

class Note_Op<string mnemonic> : Op<mnemonic> {
  // 1: every heir has an overload.
  /* 2: after the call */
}
def Note_AOp : Note_Op<"a"> {
  let hasVerifier = 1;
}
def Note_BOp : Op<"b"> { /* 3 */ // 4: no newline
let hasVerifier = 1; }
def Note_COp : Note_Op<"c"> {
  // 5: nothing to check.
  // /* 6: see a/*.td */
  // 7
}
def Note_DOp : Op<"d"> {
  /* 8 */
  let hasVerifier = 1;
}

let // 10
// 11
hasFolder = 1 in
def Note_EOp : Op<"e"> {
  let hasVerifier = 1;
}

/* 12 */ // 13
def Note_FOp : Op<"f">;
// 14
