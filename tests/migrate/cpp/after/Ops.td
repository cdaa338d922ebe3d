include "Base.td"

def Tile_LoadOp : Tile_Op<"load"> {
    let fieldOfAnotherVersion = 1;
    let hasVerifier = 1;
}

def Tile_StoreOp : Tile_Op<"store">, UnknownMixin {
  let hasVerifier = 1;
}

def Tile_LoopOp : Tile_Op<"loop"> { let regions = (region AnyRegion:$inside); let hasVerifier = 1; }

def Tile_ZeroOp : Tile_Op<"zero"> {
  let summary = "zero";
  // Nothing to check:
  // the types say it all.
}

def Tile_OneOp : Tile_Op<"one"> {
  // Likewise.
}

def Tile_AddOp : Tile_PairOp<"add"> {
  let hasVerifier = 1;
}
def Tile_SubOp : Tile_PairOp<"sub"> {
  let hasVerifier = 1;
}

def Tile_SizeOp : Tile_Op<"size"> {
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Tile_CopyOp : Tile_Op<"copy"> {
  let hasVerifier = 1;
}
// let verifier

let hasFolder = 1 in
def Tile_FillOp : Tile_Op<"fill"> {
  let hasVerifier = 1;
}

#ifdef EXPERIMENTAL
def Tile_HiddenOp : Tile_Op<"hidden"> {
  let hasVerifier = 1;
}
#endif

include "Part.td"
