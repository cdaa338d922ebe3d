include "prelude.ops"
def D : Dialect { let name = "d"; }
class D_Op<string mnemonic, list<Trait> traits = []> : Op<D, mnemonic, traits>;
class D_Attr<string name> : AttrDef<D, name>;
