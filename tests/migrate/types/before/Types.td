class AttrOrTypeDef { code parser = ?; code printer = ?; }
class TypeDef : AttrOrTypeDef;
class TypeParameter { string parser = ?; }

def Known : TypeDef {
  let parser = [{ return get($_ctxt); }];
  let printer = [{ $_printer << "<>"; }];
}
def FromElsewhere : AttrDef<"unknown"> { let printer = [{ $_printer << "<>"; }]; }
def Plain : TypeDef;

// The fields of a parameter are not deprecated.
def Width : TypeParameter { let parser = "parseWidth($_parser)"; }
