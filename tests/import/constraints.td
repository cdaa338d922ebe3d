// Constraints that are easily lost on the way. `constraints.txt` has their cases.
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"

def K_Dialect : Dialect {
  let name = "k";
  let cppNamespace = "::acme::kay";
}
class K_Op<string mnemonic, list<Trait> traits = []> : Op<K_Dialect, mnemonic, traits>;
class Takes<string mnemonic, Constraint argument> : K_Op<mnemonic> {
  let arguments = (ins argument:$x);
}

// Enums inside other constraints.

def Side : I32EnumAttr<"Side", "a side", [EnumCase<"left", 0>, EnumCase<"top", 0x80000000>]>;
def Rights : I64BitEnumAttr<"Rights", "rights", [BitEnumCaseBit<"a", 0>, BitEnumCaseBit<"z", 63>]>;
def EitherOp : Takes<"either", AnyAttrOf<[Side, Rights, StrAttr]>>;
def ManyOp : Takes<"many", TypedArrayAttrBase<AnyAttrOf<[Side, StrAttr]>, "sides">>;
def NarrowedOp : Takes<"narrowed", OptionalAttr<ConfinedAttr<Side, [IntNonNegative]>>>;
def Own : I32EnumAttr<"Own", "its own", [EnumCase<"a", 0>, EnumCase<"b", 1>]> {
  let predicate = And<[CPred<"symbolizeOwn($_self.getInt()).hasValue()">, IntPositive.predicate]>;
}
def OwnOp : Takes<"own", Own>;

// Properties inside lists.

def Positive : CPred<"$_self > 0">;
def SignedOp : Takes<"signed", ArrayProp<ConfinedProp<I64Prop, Positive>>>;
def NestedOp : Takes<"nested", ArrayProp<ArrayProp<ConfinedProp<IntProp<"u8">, Positive>>>>;
def WordsOp : Takes<"words", ArrayProp<ConfinedProp<StringProp, CPred<"!$_self.empty()">>>>;
def RealOp : Takes<"real", ConfinedProp<Property<"f64">, Positive>>;
def CaseOp : Takes<"case", ConfinedProp<EnumProp<Side>, CPred<"$_self == 0">>>;

// Numbers of every kind.

class Floats<AttrConstraint limit> : ConfinedAttr<DenseF32ArrayAttr, [limit]>;
def FloatsOp : Takes<"floats", Floats<DenseArrayNonNegative<DenseF32ArrayAttr>>>;
def RisingOp : Takes<"rising", Floats<DenseArrayStrictlySorted<DenseF32ArrayAttr>>>;
def BoolsOp : Takes<"bools", ConfinedAttr<DenseBoolArrayAttr, [DenseArraySorted<DenseBoolArrayAttr>]>>;
def PresentOp : Takes<"present", Attr<CPred<"all_of($_self, [](Attribute a) { return a; })">>>;
def WideOp : Takes<"wide", ConfinedAttr<APIntAttr, [IntPositive]>>;

// Parameters.

def Sized : TypeInterface<"Sized">;
def Named : AttrInterface<"Named">;
def Word : TypeDef<K_Dialect, "Word", [Sized]>;
def Tag : AttrDef<K_Dialect, "Tag", [Named]>;
class Holds<string name, string type> : AttrDef<K_Dialect, name> {
  let parameters = (ins type:$x);
}
def : Holds<"Sized", "Sized">;
def : Holds<"Names", "ArrayRef<Named>">;
def : Holds<"Ints", "DenseIntElementsAttr">;
def : Holds<"Small", "int8_t">;
def : Holds<"Count", "unsigned">;
def : Holds<"Bytes", "ArrayRef<int8_t>">;
def : Holds<"Flag", "bool">;
def : Holds<"Single", "float">;
def Range : TypeDef<K_Dialect, "Range", [PredTrait<"it is not empty", CPred<"$from < $to">>]> {
  let parameters = (ins "int":$from, "int":$to);
}

// Successors and symbols.

def JumpOp : K_Op<"jump", [Terminator]> {
  let successors = (successor
    AnySuccessor:$any,
    VariadicSuccessor<Successor<ExprPred<"$_self.inputs().len() == 0">, "no arguments">>:$bare
  );
}
def LuckyOp : K_Op<"lucky", [Terminator]> {
  let successors = (successor Successor<CPred<"isLucky($_self)">>:$to);
}
class SymbolOp<string mnemonic, list<Trait> traits> : K_Op<mnemonic, traits> {
  let arguments = (ins OptionalAttr<SymbolNameAttr>:$sym_name);
  let results = (outs Optional<I1>);
}
def StrictOp : SymbolOp<"strict", [OptionalSymbol]>;
def LenientOp : SymbolOp<"lenient", [Symbol, NativeOpTrait<"SymbolMayHaveResults">]>;

// C++ that is out of sight.

def InFuncOp : K_Op<"in_func", [HasParent<"::mlir::func::FuncOp">]>;
def InOtherOp : K_Op<"in_other", [HasParent<"::other::FuncOp">]>;
def InOwnOp : K_Op<"in_own", [HasParent<"::acme::kay::FuncOp">]>;
def InModuleOp : K_Op<"in_module", [HasParent<"::other::ModuleOp">]>;

def NativeOp : K_Op<"native", [NativeOpTrait<"Checked">, AffineScope]>;

// Graph regions.

class Regions<string mnemonic, code kind> : K_Op<mnemonic, [RegionKindInterface, NoTerminator]> {
  let regions = (region AnyRegion:$first, AnyRegion:$second);
  let extraClassDeclaration = "static RegionKind getRegionKind(unsigned index)" # kind;
}
def GraphsOp : Regions<"graphs", "{ return ::mlir::RegionKind::Graph; }">;
def OrderedOp : Regions<"ordered", "{ return RegionKind::SSACFG; }">;
def MixedOp : Regions<"mixed", "{ return index != 0 ? RegionKind::Graph : RegionKind::SSACFG; }">;
def HiddenOp : Regions<"hidden", ";">;
