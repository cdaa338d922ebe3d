include "mlir/IR/OpBase.td"

def Tile_Dialect : Dialect {
  let name = "tile";
  let cppNamespace = "::acme::tile";
}

class Tile_Op<string mnemonic> : Op<Tile_Dialect, mnemonic> {
  // Each op has an overload.
}

class Tile_PairOp<string mnemonic> : Tile_Op<mnemonic> {
}
