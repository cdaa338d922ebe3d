include "mlir/IR/OpBase.td"

def Stubbed : Dialect {
  let name = "stubbed";
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  int bytecodeVersion = 1;
}

let hasVerifier = 1, hasCustomAssemblyFormat = 1 in {
  def T : TypeDef<Stubbed, "Vector"> { let mnemonic = "t"; }
  def A : AttrDef<Stubbed, "String"> {
    let mnemonic = "a";
    let parameters = (ins "::exotic::Thing":$thing);
  }
}

def Exotic : Type<CPred<"isExotic($_self)">, "exotic">;

def AllOp : Op<Stubbed, "all", [
    InferTypeOpInterface, SymbolUserOpInterface, OpAsmOpInterface, MemoryEffectsOpInterface,
    BranchOpInterface, RegionBranchOpInterface, CastOpInterface,
    TypesMatchWith<"it is exotic", "operands", "result", "exoticOf($_self)">,
    PredOpTrait<"it is placed well", CPred<"isPlacedWell($_op)">>]>, Deprecated<"too much"> {
  let arguments = (ins Exotic:$operands);
  let results = (outs AnyType:$result);
  let hasVerifier = 1;
  let hasRegionVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
  let hasCustomAssemblyFormat = 1;
}

def PiecesOp : Op<Stubbed, "pieces", [AttrSizedOperandSegments]> {
  let arguments = (ins AnyType:$one, Optional<AnyType>:$maybe, Variadic<I32>:$many,
                       VariadicOfVariadic<AnyType, "sizes">:$lists, DenseI32ArrayAttr:$sizes,
                       StrAttr:$text, OptionalAttr<I64ArrayAttr>:$numbers, UnitAttr:$flag, A:$own);
  let regions = (region AnyRegion:$body, VariadicRegion<AnyRegion>:$rest);
  let successors = (successor AnySuccessor:$next, VariadicSuccessor<AnySuccessor>:$others);
  let assemblyFormat = [{
    custom<Pieces>($one, $maybe, $many, $lists, type($one), type($maybe), type($lists))
    custom<Pieces>($text, $numbers, $flag, $own, $body, $rest, $next, $others, attr-dict)
    custom<Again>(ref($one), ref($lists), ref(type($maybe)), ref($text), ref($numbers), ref($rest))
  }];
}
