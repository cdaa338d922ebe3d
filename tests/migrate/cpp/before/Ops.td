include "Base.td"

def Tile_LoadOp : Tile_Op<"load"> {
    let fieldOfAnotherVersion = 1;
}

def Tile_StoreOp : Tile_Op<"store">, UnknownMixin;

def Tile_LoopOp : Tile_Op<"loop"> { let regions = (region AnyRegion:$inside); }

def Tile_ZeroOp : Tile_Op<"zero"> {
  let summary = "zero";
  // Nothing to check:
  // the types say it all.
  let verifier = ?;
}

def Tile_OneOp : Tile_Op<"one"> {
  let verifier = [{ return ::mlir::success(); }]; // Likewise.
}

def Tile_AddOp : Tile_PairOp<"add">;
def Tile_SubOp : Tile_PairOp<"sub">;

def Tile_SizeOp : Tile_Op<"size"> {
  let verifier = [{
    if (size() < 0)
      return emitOpError("is negative");

    return success();
  }];
  let hasFolder = 1;
}

let verifier = [{ return verify$cppClass(*this); }] in {
def Tile_CopyOp : Tile_Op<"copy">;
} // let verifier

let hasFolder = 1, verifier = [{ return checkFill(getOperation()); }] in
def Tile_FillOp : Tile_Op<"fill">;

#ifdef EXPERIMENTAL
def Tile_HiddenOp : Tile_Op<"hidden">;
#endif

include "Part.td"
