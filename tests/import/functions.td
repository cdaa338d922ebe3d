// What the cases of functions.txt have around them. The test adds one `Case` for each.
include "mlir/IR/OpBase.td"

def Test_Dialect : Dialect { let name = "test"; }

def Box : TypeDef<Test_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "unsigned":$size, "::mlir::Type":$innerType);
  let assemblyFormat = "`<` $size `,` $innerType `>`";
}

def Tile : TypeDef<Test_Dialect, "Tile"> {
  let mnemonic = "tile";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape);
  let assemblyFormat = "`<` `[` $shape `]` `>`";
}

let cppNamespace = "::mlir::spirv" in {
  def Dim : I32EnumAttr<"Dim", "", [I32EnumAttrCase<"Dim2D", 1>, I32EnumAttrCase<"Cube", 3>]>;
  def Sampling : I32EnumAttr<"ImageSamplingInfo", "", [I32EnumAttrCase<"SingleSampled", 0>]>;
  def SamplerUse : I32EnumAttr<"ImageSamplerUseInfo", "", [I32EnumAttrCase<"NoSampler", 2>]>;
}

foreach name = ["BufferLikeType", "PointerLikeType", "PtrLikeTypeInterface", "TensorLikeType"] in
  def name : TypeInterface<name>;

class Case<int line, code cpp>
    : Op<Test_Dialect, "line" # line, [PredOpTrait<"it holds", CPred<cpp>>]> {
  let arguments = (ins AnyType:$a, Optional<AnyType>:$b, OptionalAttr<AnyAttr>:$x);
  let results = (outs AnyType);
  let extraClassDeclaration = [{
    // It's not this: unsigned getFirstWidth() const { return 0; }
    const char *getHome() { return "a://b"; } /* unsigned widthOf(Type type) { return 0; } */
    unsigned getFirstWidth() const { return widthOf(getA().getType()); }
    static unsigned widthOf(Type type) { return type.getIntOrFloatBitWidth(); }
  }];
}
