//! The hand-written parts of the dialect.

use opsmith_ir::hooks::*;
use opsmith_ir::*;

use super::*;

impl Verify for FutureType<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl VerifyEncoding for BoundsAttr<'_> {
    fn verify_encoding(self, _shape: &[i64], _element: Type<'_>) -> Result {
        Err(Diagnostic::error("`VerifyEncoding` is not written yet"))
    }
}

impl AttrSyntax for BoundsAttr<'_> {
    fn parse(parser: &mut Parser<'_>, _ty: Option<TypeId>) -> Result<AttrId> {
        Err(parser.error("`AttrSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`AttrSyntax` is not written yet");
    }
}

impl Verify for TypeExtensionsAttr<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl AttrSyntax for TypeExtensionsAttr<'_> {
    fn parse(parser: &mut Parser<'_>, _ty: Option<TypeId>) -> Result<AttrId> {
        Err(parser.error("`AttrSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`AttrSyntax` is not written yet");
    }
}

impl AttrSyntax for GatherDimensionNumbersAttr<'_> {
    fn parse(parser: &mut Parser<'_>, _ty: Option<TypeId>) -> Result<AttrId> {
        Err(parser.error("`AttrSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`AttrSyntax` is not written yet");
    }
}

impl AttrSyntax for ScatterDimensionNumbersAttr<'_> {
    fn parse(parser: &mut Parser<'_>, _ty: Option<TypeId>) -> Result<AttrId> {
        Err(parser.error("`AttrSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`AttrSyntax` is not written yet");
    }
}

impl AttrSyntax for DotDimensionNumbersAttr<'_> {
    fn parse(parser: &mut Parser<'_>, _ty: Option<TypeId>) -> Result<AttrId> {
        Err(parser.error("`AttrSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`AttrSyntax` is not written yet");
    }
}

impl AttrSyntax for ConvDimensionNumbersAttr<'_> {
    fn parse(parser: &mut Parser<'_>, _ty: Option<TypeId>) -> Result<AttrId> {
        Err(parser.error("`AttrSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`AttrSyntax` is not written yet");
    }
}

impl Verify for DotAlgorithmAttr<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl AttrSyntax for DotAlgorithmAttr<'_> {
    fn parse(parser: &mut Parser<'_>, _ty: Option<TypeId>) -> Result<AttrId> {
        Err(parser.error("`AttrSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`AttrSyntax` is not written yet");
    }
}

impl Verify for ResultAccuracyAttr<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl AttrSyntax for ResultAccuracyAttr<'_> {
    fn parse(parser: &mut Parser<'_>, _ty: Option<TypeId>) -> Result<AttrId> {
        Err(parser.error("`AttrSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`AttrSyntax` is not written yet");
    }
}

impl Verify for ReplicaGroupMeshAxesAttr<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl Speculate for SafeIfStatic<'_> {
    fn is_speculatable(&self) -> bool {
        false
    }
}

impl InferTypes for SameTypes<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for RealValued<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl VerifySymbolUses for Grouped<'_> {
    fn verify_symbol_uses(self, _symbols: &mut SymbolTables) -> Result {
        Err(Diagnostic::error("`VerifySymbolUses` is not written yet"))
    }
}

impl InferTypes for IsFiniteOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for AddOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for ComplexOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for CompareOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for SelectOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for ClampOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for ConstantOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl Fold for ConstantOp<'_> {
    fn fold(self) -> Option<Folded> {
        None
    }
}

impl CustomSyntax for ConstantOp<'_> {
    fn parse(parser: &mut Parser<'_>, _state: &mut OpState) -> Result {
        Err(parser.error("`CustomSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`CustomSyntax` is not written yet");
    }
}

impl ValueNames for ConstantOp<'_> {
    fn value_names(self, _name: &mut dyn FnMut(Value<'_>, &str)) {}
}

impl Verify for IotaOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl Verify for DynamicIotaOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl InferTypes for RngOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl Verify for RngBitGeneratorOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl InferTypes for BroadcastOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl Verify for BroadcastInDimOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl Verify for DynamicBroadcastInDimOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl Verify for ReshapeOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl Verify for DynamicReshapeOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl Verify for BitcastConvertOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl InferTypes for TransposeOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for ReverseOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for ConcatenateOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for GetDimensionSizeOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for SetDimensionSizeOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for SliceOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for DynamicSliceOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for DynamicUpdateSliceOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for RealDynamicSliceOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for PadOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for DynamicPadOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for GatherOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for DynamicGatherOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl Verify for ScatterOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl InferTypes for ScatterOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl Verify for ReduceOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl InferTypes for ReduceOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl CustomSyntax for ReduceOp<'_> {
    fn parse(parser: &mut Parser<'_>, _state: &mut OpState) -> Result {
        Err(parser.error("`CustomSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`CustomSyntax` is not written yet");
    }
}

impl Verify for ReduceWindowOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl InferTypes for ReduceWindowOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl Verify for SelectAndScatterOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl InferTypes for SelectAndScatterOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for MapOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl Verify for SortOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl InferTypes for SortOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for DotOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for DotGeneralOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for ConvolutionOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for DynamicConvOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for FftOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for CholeskyOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for TriangularSolveOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for BatchNormInferenceOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for BatchNormTrainingOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for BatchNormGradOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for IfOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for CaseOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl Verify for WhileOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl InferTypes for WhileOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl CustomSyntax for WhileOp<'_> {
    fn parse(parser: &mut Parser<'_>, _state: &mut OpState) -> Result {
        Err(parser.error("`CustomSyntax` is not written yet"))
    }
    fn print(self, printer: &mut Printer<'_>) {
        printer.text("`CustomSyntax` is not written yet");
    }
}

impl ValueNames for WhileOp<'_> {
    fn value_names(self, _name: &mut dyn FnMut(Value<'_>, &str)) {}
}

impl InferTypes for OptimizationBarrierOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for TupleOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for GetTupleElementOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl VerifySymbolUses for CompositeOp<'_> {
    fn verify_symbol_uses(self, _symbols: &mut SymbolTables) -> Result {
        Err(Diagnostic::error("`VerifySymbolUses` is not written yet"))
    }
}

impl Verify for CustomCallOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl MemoryEffects for CustomCallOp<'_> {
    fn memory_effects(self) -> &'static [Effect] {
        &[Effect::Read, Effect::Write]
    }
}

impl InferTypes for ReplicaIdOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for PartitionIdOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl Verify for AllGatherOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl Verify for AllReduceOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl InferTypes for AllReduceOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl Verify for CollectiveReduceOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl InferTypes for CollectiveReduceOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl Verify for ReduceScatterOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl InferTypes for AllToAllOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for CollectiveBroadcastOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for CollectivePermuteOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for AsyncStartOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl InferTypes for AsyncDoneOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl Verify for InfeedOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl InferTypes for SendOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Err(Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl Verify for RecvOp<'_> {
    fn verify(self) -> Result {
        Err(Diagnostic::error("`Verify` is not written yet"))
    }
}

impl MaterializeConstant for StablehloDialect {
    fn materialize_constant(
        _builder: &mut Builder<'_, '_>,
        _value: AttrId,
        _ty: TypeId,
    ) -> Option<ValueId> {
        None
    }
}

#[allow(unused_variables)]
impl NumbersDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<Vec<i64>> {
        Err(parser.error("custom<Numbers> is not written yet"))
    }
    fn print<'a>(printer: &mut Printer<'_>, output_tuple_indices: &'a [i64]) {
        printer.text("custom<Numbers> is not written yet");
    }
}

#[allow(unused_variables)]
impl UnaryTypesDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Type<'a>, Type<'a>)> {
        Err(parser.error("custom<UnaryTypes> is not written yet"))
    }
    fn print<'a>(
        printer: &mut Printer<'_>,
        operand_type: Type<'a>,
        result_type: Type<'a>,
    ) {
        printer.text("custom<UnaryTypes> is not written yet");
    }
}

#[allow(unused_variables)]
impl FloatFormatDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(i32, i32)> {
        Err(parser.error("custom<FloatFormat> is not written yet"))
    }
    fn print<'a>(printer: &mut Printer<'_>, exponent_bits: i32, mantissa_bits: i32) {
        printer.text("custom<FloatFormat> is not written yet");
    }
}

#[allow(unused_variables)]
impl BinaryTypesDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Type<'a>, Type<'a>, Type<'a>)> {
        Err(parser.error("custom<BinaryTypes> is not written yet"))
    }
    fn print<'a>(
        printer: &mut Printer<'_>,
        lhs_type: Type<'a>,
        rhs_type: Type<'a>,
        result_type: Type<'a>,
    ) {
        printer.text("custom<BinaryTypes> is not written yet");
    }
}

#[allow(unused_variables)]
impl ComplexTypesDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Type<'a>, Type<'a>, Type<'a>)> {
        Err(parser.error("custom<ComplexTypes> is not written yet"))
    }
    fn print<'a>(
        printer: &mut Printer<'_>,
        lhs_type: Type<'a>,
        rhs_type: Type<'a>,
        result_type: Type<'a>,
    ) {
        printer.text("custom<ComplexTypes> is not written yet");
    }
}

#[allow(unused_variables)]
impl SelectTypesDirective for StablehloDialect {
    fn parse<'a>(
        parser: &mut Parser<'a>,
    ) -> Result<(Type<'a>, Type<'a>, Type<'a>, Type<'a>)> {
        Err(parser.error("custom<SelectTypes> is not written yet"))
    }
    fn print<'a>(
        printer: &mut Printer<'_>,
        pred_type: Type<'a>,
        on_true_type: Type<'a>,
        on_false_type: Type<'a>,
        result_type: Type<'a>,
    ) {
        printer.text("custom<SelectTypes> is not written yet");
    }
}

#[allow(unused_variables)]
impl TernaryTypesDirective for StablehloDialect {
    fn parse<'a>(
        parser: &mut Parser<'a>,
    ) -> Result<(Type<'a>, Type<'a>, Type<'a>, Type<'a>)> {
        Err(parser.error("custom<TernaryTypes> is not written yet"))
    }
    fn print<'a>(
        printer: &mut Printer<'_>,
        min_type: Type<'a>,
        operand_type: Type<'a>,
        max_type: Type<'a>,
        result_type: Type<'a>,
    ) {
        printer.text("custom<TernaryTypes> is not written yet");
    }
}

#[allow(unused_variables)]
impl LeadingOperandsDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<Vec<Operand<'a>>> {
        Err(parser.error("custom<LeadingOperands> is not written yet"))
    }
    fn print<'a>(printer: &mut Printer<'_>, inputs: &[Value<'a>]) {
        printer.text("custom<LeadingOperands> is not written yet");
    }
}

#[allow(unused_variables)]
impl RangesDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Vec<i64>, Vec<i64>, Vec<i64>)> {
        Err(parser.error("custom<Ranges> is not written yet"))
    }
    fn print<'a>(
        printer: &mut Printer<'_>,
        start_indices: &'a [i64],
        limit_indices: &'a [i64],
        strides: &'a [i64],
    ) {
        printer.text("custom<Ranges> is not written yet");
    }
}

#[allow(unused_variables)]
impl PrecisionConfigDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<Option<Vec<super::Precision>>> {
        Err(parser.error("custom<PrecisionConfig> is not written yet"))
    }
    fn print<'a>(
        printer: &mut Printer<'_>,
        precision_config: Option<ArrayOf<'a, super::Precision>>,
    ) {
        printer.text("custom<PrecisionConfig> is not written yet");
    }
}

#[allow(unused_variables)]
impl DotDimensionsDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<DotDimensionNumbersAttr<'a>> {
        Err(parser.error("custom<DotDimensions> is not written yet"))
    }
    fn print<'a>(
        printer: &mut Printer<'_>,
        dot_dimension_numbers: DotDimensionNumbersAttr<'a>,
    ) {
        printer.text("custom<DotDimensions> is not written yet");
    }
}

#[allow(unused_variables)]
impl DotOptionsDirective for StablehloDialect {
    fn parse<'a>(
        parser: &mut Parser<'a>,
    ) -> Result<(Option<Vec<super::Precision>>, Option<DotAlgorithmAttr<'a>>)> {
        Err(parser.error("custom<DotOptions> is not written yet"))
    }
    fn print<'a>(
        printer: &mut Printer<'_>,
        precision_config: Option<ArrayOf<'a, super::Precision>>,
        algorithm: Option<DotAlgorithmAttr<'a>>,
    ) {
        printer.text("custom<DotOptions> is not written yet");
    }
}

#[allow(unused_variables)]
impl LayoutsDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<ConvDimensionNumbersAttr<'a>> {
        Err(parser.error("custom<Layouts> is not written yet"))
    }
    fn print<'a>(
        printer: &mut Printer<'_>,
        dimension_numbers: ConvDimensionNumbersAttr<'a>,
    ) {
        printer.text("custom<Layouts> is not written yet");
    }
}

#[allow(unused_variables)]
impl WindowDirective for StablehloDialect {
    fn parse<'a>(
        parser: &mut Parser<'a>,
    ) -> Result<
        (
            Option<Vec<i64>>,
            Option<DenseElementsAttr<'a>>,
            Option<Vec<i64>>,
            Option<Vec<i64>>,
            Option<Vec<bool>>,
        ),
    > {
        Err(parser.error("custom<Window> is not written yet"))
    }
    fn print<'a>(
        printer: &mut Printer<'_>,
        window_strides: Option<&'a [i64]>,
        padding: Option<DenseElementsAttr<'a>>,
        lhs_dilation: Option<&'a [i64]>,
        rhs_dilation: Option<&'a [i64]>,
        window_reversal: Option<&'a [bool]>,
    ) {
        printer.text("custom<Window> is not written yet");
    }
}

#[allow(unused_variables)]
impl PairedTypesDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Vec<Type<'a>>, Vec<Type<'a>>)> {
        Err(parser.error("custom<PairedTypes> is not written yet"))
    }
    fn print<'a>(
        printer: &mut Printer<'_>,
        operand_type: &[Type<'a>],
        result_type: &[Type<'a>],
    ) {
        printer.text("custom<PairedTypes> is not written yet");
    }
}

#[allow(unused_variables)]
impl TupleTypesDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<(Vec<Type<'a>>, Type<'a>)> {
        Err(parser.error("custom<TupleTypes> is not written yet"))
    }
    fn print<'a>(
        printer: &mut Printer<'_>,
        val_type: &[Type<'a>],
        result_type: Type<'a>,
    ) {
        printer.text("custom<TupleTypes> is not written yet");
    }
}

#[allow(unused_variables)]
impl TargetDirective for StablehloDialect {
    fn parse<'a>(parser: &mut Parser<'a>) -> Result<&'a str> {
        Err(parser.error("custom<Target> is not written yet"))
    }
    fn print<'a>(printer: &mut Printer<'_>, call_target_name: &'a str) {
        printer.text("custom<Target> is not written yet");
    }
}

#[allow(unused_variables)]
impl TokenTypesDirective for StablehloDialect {
    fn parse<'a>(
        parser: &mut Parser<'a>,
        inputs: &[Operand<'a>],
    ) -> Result<(Vec<Type<'a>>, Type<'a>)> {
        Err(parser.error("custom<TokenTypes> is not written yet"))
    }
    fn print<'a>(
        printer: &mut Printer<'_>,
        inputs: &[Value<'a>],
        inputs_type: &[Type<'a>],
        result_type: Type<'a>,
    ) {
        printer.text("custom<TokenTypes> is not written yet");
    }
}
