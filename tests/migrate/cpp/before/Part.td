// This file makes sense only when included.
def Tile_WrapOp : Tile_Op<"wrap">;
