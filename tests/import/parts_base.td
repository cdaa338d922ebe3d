include "mlir/IR/OpBase.td"

def Parts_Dialect : Dialect { let name = "parts"; }
def Token : TypeDef<Parts_Dialect, "Token"> { let mnemonic = "token"; }
