include "Ops.td"

def Bag_ThereOp : Bag_SharedOp<"there">;
