// What projects in C++ commonly do, and a loaded dialect has to get right without them.
include "mlir/IR/OpBase.td"

def Far_Dialect : Dialect {
  let name = "far";
  let hasOperationAttrVerify = 1;
}
class Far_Op<string mnemonic, list<Trait> traits = []> : Op<Far_Dialect, mnemonic, traits>;

def Record : TypeDef<Far_Dialect, "Record"> {
  let mnemonic = "record";
  let parameters = (ins ArrayRefParameter<"::mlir::Type">:$fields);
  let hasCustomAssemblyFormat = 1;
}

def Grid : TypeDef<Far_Dialect, "Grid", [TypeInterface<"ShapedType">]> {
  let mnemonic = "grid";
  let hasCustomAssemblyFormat = 1;
}

def Note : AttrDef<Far_Dialect, "Note"> {
  let mnemonic = "note";
  let parameters = (ins "::mlir::Attribute":$about);
  let hasCustomAssemblyFormat = 1;
}

def Step : AttrDef<Far_Dialect, "Step"> {
  let mnemonic = "step";
  let parameters = (ins "unsigned":$code);
  let assemblyFormat = "custom<StepName>($code)";
}

def Path : AttrDef<Far_Dialect, "Path"> {
  let mnemonic = "path";
  let parameters = (ins ArrayRefParameter<"StepAttr">:$steps);
  let assemblyFormat = "`<` `[` $steps `]` `>`";
}

def SameOp : Far_Op<"same", [AllTypesMatch<["lhs", "rhs"]>]> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
}

def ReadOp : Far_Op<"read", [AllElementTypesMatch<["grid", "values"]>]> {
  let arguments = (ins AnyType:$grid);
  let results = (outs AnyType:$values);
}

def NarrowOp : Far_Op<"narrow"> {
  let results = (outs Type<CPred<[{
    isa<FloatType>($_self) || isa<TensorType>($_self) && ::far::isNarrow($_self)
  }]>, "a float or a narrow tensor">);
}

def UnitOp : Far_Op<"unit", [Symbol]> {
  let arguments = (ins OptionalAttr<SymbolNameAttr>:$sym_name);
  let extraClassDeclaration = "bool isOptionalSymbol() { return true; }";
}

def FuncOp : Far_Op<"func", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}

def EndOp : Far_Op<"end", [Terminator]> { let assemblyFormat = "attr-dict"; }

def ShapeOp : Far_Op<"shape"> {
  let arguments = (ins DenseI64ArrayAttr:$sizes);
  let assemblyFormat = "custom<DimensionList>($sizes) attr-dict";
}

def SplitOp : Far_Op<"split"> {
  let arguments = (ins AnyType:$input);
  let results = (outs Variadic<AnyType>:$parts);
  let assemblyFormat = "$input attr-dict `:` custom<SemiFunctionType>(type($input), type($parts))";
}

def TileOp : Far_Op<"tile", [AttrSizedOperandSegments]> {
  let arguments = (ins Optional<Index>:$packed, Variadic<Index>:$dynamic, DenseI64ArrayAttr:$static);
  let assemblyFormat = "custom<PackedOrDynamicIndexList>($packed, $dynamic, $static) attr-dict";
}

def PickOp : Far_Op<"pick"> {
  let arguments = (ins Variadic<Index>:$dynamic, DenseI64ArrayAttr:$static, DenseBoolArrayAttr:$scalable);
  let assemblyFormat = "custom<DynamicIndexList>($dynamic, $static, $scalable) attr-dict";
}

def OddOp : Far_Op<"odd"> {
  let arguments = (ins I32Attr:$value);
  let assemblyFormat = "custom<Roman>($value) attr-dict";
}

// The definition of the terminator is not included.
def ScopeOp : Far_Op<"scope", [SingleBlockImplicitTerminator<"::mlir::ub::UnreachableOp">]> {
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
}

def Hex : Property<"i64"> {
  code parser = "return parseHex($_parser, $_storage);";
  code printer = "printHex($_printer, $_storage);";
}

def MaskOp : Far_Op<"mask"> {
  let arguments = (ins Hex:$bits);
  let assemblyFormat = "$bits attr-dict";
}
