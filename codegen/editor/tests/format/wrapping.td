def Short
  : Op<"short",
       [Pure]> {
  let arguments = (ins
    I32 : $a);
}
def AnOpWhoseNameIsLong : My_Op<"an_op_whose_name_is_long", [Pure, Commutative, SameOperandsAndResultType]>;
def Traits : My_Op<"traits", [Pure, AllTypesMatch<["lhs", "rhs", "result"]>, DeclareOpInterfaceMethods<InferIntRangeInterface, ["inferResultRanges"]>, TypesMatchWith<"the mask has one lane for each lane of the result", "result", "mask", "mask_of($_self)">]> {
  let arguments = (ins AnyVector:$lhs, AnyVector:$rhs, Optional<AnyVector>:$mask, DefaultValuedAttr<BoolAttr, "false">:$exact);
  let assemblyFormat = "$lhs `,` $rhs (`,` $mask^)? attr-dict `:` type($lhs) `into` type($result)";
  let summary = "a sentence that is written in two strings, " "since it does not fit into a single line of text";
  let description = [{
      This text    stays
    as it is.
  }];
  let builders = [OpBuilder<(ins "ValueId":$x), [{
    Self::build(builder, x, x)
  }], "square">];
}
def Parents : My_Op<"parents", [Pure]>, Arguments<(ins AnyVector:$lhs, AnyVector:$rhs, Optional<AnyVector>:$mask, I64Attr:$width, UnitAttr:$exact)>, Results<(outs AnyType)>;
class Parameters<string mnemonic, Type operandType, Type resultType = operandType, list<Trait> traits = []> : My_Op<mnemonic, traits>;
def Widths : AnyTypeOf<[I1, I2, I4, I8, I16, I32, I64, I128, F16, BF16, F32, F64, F80, F128, Index, SI8, SI16, SI32, SI64, UI8, UI16, UI32, UI64, NoneType]>;
defvar name = !cond(!eq(width, 8): "a byte, which is small", !eq(width, 16): "two bytes, which is more", true: "a lot");
defvar pasted = "the operand " # name # " of the op " # mnemonic # " has the type " # type.summary # ", which is not " # wanted;
def : Pat<(AddOp (MulOp $first, $second), (MulOp $first, $third)), (MulOp $first, (AddOp $second, $third))>;
def Pasted : Rule<"a summary", "the first half of a condition that is long, " # operand # " and the second half, which is long too, " # result>;
