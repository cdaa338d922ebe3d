use opsmith_ir::Result;
use opsmith_ir::hooks::Verify;

use super::AssumingAllOp;

impl Verify for AssumingAllOp<'_> {
    fn verify(self) -> Result {
        if self.inputs().is_empty() {
            return Err(self.error("no operands specified"));
        }
        Ok(())
    }
}

impl opsmith_ir::hooks::Fold for super::ConstSizeOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::ValueNames for super::ConstSizeOp<'_> {
    fn value_names(self, _name: &mut dyn FnMut(opsmith_ir::Value<'_>, &str)) {}
}

impl Verify for super::AddOp<'_> {
    fn verify(self) -> Result {
        Err(opsmith_ir::Diagnostic::error("`Verify` is not written yet"))
    }
}

impl opsmith_ir::hooks::InferTypes for super::AddOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<opsmith_ir::TypeId>> {
        Err(opsmith_ir::Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl opsmith_ir::hooks::Fold for super::AddOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl Verify for super::MulOp<'_> {
    fn verify(self) -> Result {
        Err(opsmith_ir::Diagnostic::error("`Verify` is not written yet"))
    }
}

impl opsmith_ir::hooks::InferTypes for super::MulOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<opsmith_ir::TypeId>> {
        Err(opsmith_ir::Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl opsmith_ir::hooks::Fold for super::MulOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl Verify for super::DivOp<'_> {
    fn verify(self) -> Result {
        Err(opsmith_ir::Diagnostic::error("`Verify` is not written yet"))
    }
}

impl opsmith_ir::hooks::InferTypes for super::DivOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<opsmith_ir::TypeId>> {
        Err(opsmith_ir::Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl opsmith_ir::hooks::Fold for super::DivOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::Fold for super::IndexToSizeOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::Fold for super::SizeToIndexOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::CastTypes for super::SizeToIndexOp<'_> {
    fn can_cast(
        _inputs: &[opsmith_ir::Type<'_>],
        _outputs: &[opsmith_ir::Type<'_>],
    ) -> bool {
        false
    }
}

impl opsmith_ir::hooks::InferTypes for super::ConstShapeOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<opsmith_ir::TypeId>> {
        Err(opsmith_ir::Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl opsmith_ir::hooks::Fold for super::ConstShapeOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::CustomSyntax for super::ConstShapeOp<'_> {
    fn parse(
        parser: &mut opsmith_ir::Parser<'_>,
        _state: &mut opsmith_ir::OpState,
    ) -> Result {
        Err(parser.error("`CustomSyntax` is not written yet"))
    }
    fn print(self, printer: &mut opsmith_ir::Printer<'_>) {
        printer.text("`CustomSyntax` is not written yet");
    }
}

impl opsmith_ir::hooks::Fold for super::FromExtentsOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::Fold for super::ToExtentTensorOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::CastTypes for super::ToExtentTensorOp<'_> {
    fn can_cast(
        _inputs: &[opsmith_ir::Type<'_>],
        _outputs: &[opsmith_ir::Type<'_>],
    ) -> bool {
        false
    }
}

impl Verify for super::ShapeOfOp<'_> {
    fn verify(self) -> Result {
        Err(opsmith_ir::Diagnostic::error("`Verify` is not written yet"))
    }
}

impl opsmith_ir::hooks::InferTypes for super::ShapeOfOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<opsmith_ir::TypeId>> {
        Err(opsmith_ir::Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl opsmith_ir::hooks::Canonicalize for super::ShapeOfOp<'_> {
    fn canonicalize(
        _op: opsmith_ir::Id<Self>,
        _rewriter: &mut opsmith_ir::Rewriter<'_, '_>,
    ) -> Result {
        Ok(())
    }
}

impl Verify for super::RankOp<'_> {
    fn verify(self) -> Result {
        Err(opsmith_ir::Diagnostic::error("`Verify` is not written yet"))
    }
}

impl opsmith_ir::hooks::InferTypes for super::RankOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<opsmith_ir::TypeId>> {
        Err(opsmith_ir::Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl opsmith_ir::hooks::Fold for super::RankOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl Verify for super::NumElementsOp<'_> {
    fn verify(self) -> Result {
        Err(opsmith_ir::Diagnostic::error("`Verify` is not written yet"))
    }
}

impl opsmith_ir::hooks::InferTypes for super::NumElementsOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<opsmith_ir::TypeId>> {
        Err(opsmith_ir::Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl opsmith_ir::hooks::Fold for super::NumElementsOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl Verify for super::GetExtentOp<'_> {
    fn verify(self) -> Result {
        Err(opsmith_ir::Diagnostic::error("`Verify` is not written yet"))
    }
}

impl opsmith_ir::hooks::InferTypes for super::GetExtentOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<opsmith_ir::TypeId>> {
        Err(opsmith_ir::Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl opsmith_ir::hooks::Fold for super::GetExtentOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::InferTypes for super::DimOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<opsmith_ir::TypeId>> {
        Err(opsmith_ir::Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl opsmith_ir::hooks::Fold for super::DimOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::Fold for super::ShapeEqOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::Fold for super::IsBroadcastableOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::Canonicalize for super::IsBroadcastableOp<'_> {
    fn canonicalize(
        _op: opsmith_ir::Id<Self>,
        _rewriter: &mut opsmith_ir::Rewriter<'_, '_>,
    ) -> Result {
        Ok(())
    }
}

impl Verify for super::BroadcastOp<'_> {
    fn verify(self) -> Result {
        Err(opsmith_ir::Diagnostic::error("`Verify` is not written yet"))
    }
}

impl opsmith_ir::hooks::Fold for super::BroadcastOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::Canonicalize for super::BroadcastOp<'_> {
    fn canonicalize(
        _op: opsmith_ir::Id<Self>,
        _rewriter: &mut opsmith_ir::Rewriter<'_, '_>,
    ) -> Result {
        Ok(())
    }
}

impl opsmith_ir::hooks::Fold for super::ConcatOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::Fold for super::SplitAtOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::InferTypes for super::MaxOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<opsmith_ir::TypeId>> {
        Err(opsmith_ir::Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl opsmith_ir::hooks::Fold for super::MaxOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::InferTypes for super::MinOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<opsmith_ir::TypeId>> {
        Err(opsmith_ir::Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl opsmith_ir::hooks::Fold for super::MinOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::InferTypes for super::MeetOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<opsmith_ir::TypeId>> {
        Err(opsmith_ir::Diagnostic::error("`InferTypes` is not written yet"))
    }
}

impl opsmith_ir::hooks::Fold for super::AnyOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl Verify for super::ReduceOp<'_> {
    fn verify(self) -> Result {
        Err(opsmith_ir::Diagnostic::error("`Verify` is not written yet"))
    }
}

impl opsmith_ir::hooks::CustomSyntax for super::ReduceOp<'_> {
    fn parse(
        parser: &mut opsmith_ir::Parser<'_>,
        _state: &mut opsmith_ir::OpState,
    ) -> Result {
        Err(parser.error("`CustomSyntax` is not written yet"))
    }
    fn print(self, printer: &mut opsmith_ir::Printer<'_>) {
        printer.text("`CustomSyntax` is not written yet");
    }
}

impl Verify for super::YieldOp<'_> {
    fn verify(self) -> Result {
        Err(opsmith_ir::Diagnostic::error("`Verify` is not written yet"))
    }
}

impl opsmith_ir::hooks::Fold for super::ConstWitnessOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl Verify for super::CstrBroadcastableOp<'_> {
    fn verify(self) -> Result {
        Err(opsmith_ir::Diagnostic::error("`Verify` is not written yet"))
    }
}

impl opsmith_ir::hooks::Fold for super::CstrBroadcastableOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::Canonicalize for super::CstrBroadcastableOp<'_> {
    fn canonicalize(
        _op: opsmith_ir::Id<Self>,
        _rewriter: &mut opsmith_ir::Rewriter<'_, '_>,
    ) -> Result {
        Ok(())
    }
}

impl opsmith_ir::hooks::Fold for super::CstrEqOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::Fold for super::CstrRequireOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::Fold for AssumingAllOp<'_> {
    fn fold(self) -> Option<opsmith_ir::hooks::Folded> {
        None
    }
}

impl opsmith_ir::hooks::Canonicalize for AssumingAllOp<'_> {
    fn canonicalize(
        _op: opsmith_ir::Id<Self>,
        _rewriter: &mut opsmith_ir::Rewriter<'_, '_>,
    ) -> Result {
        Ok(())
    }
}

impl opsmith_ir::hooks::Canonicalize for super::AssumingOp<'_> {
    fn canonicalize(
        _op: opsmith_ir::Id<Self>,
        _rewriter: &mut opsmith_ir::Rewriter<'_, '_>,
    ) -> Result {
        Ok(())
    }
}

impl opsmith_ir::hooks::CustomSyntax for super::AssumingOp<'_> {
    fn parse(
        parser: &mut opsmith_ir::Parser<'_>,
        _state: &mut opsmith_ir::OpState,
    ) -> Result {
        Err(parser.error("`CustomSyntax` is not written yet"))
    }
    fn print(self, printer: &mut opsmith_ir::Printer<'_>) {
        printer.text("`CustomSyntax` is not written yet");
    }
}

impl opsmith_ir::hooks::RegionBranch for super::AssumingOp<'_> {
    fn edges(&self) -> Vec<opsmith_ir::hooks::Edge<'_>> {
        Vec::new()
    }
}

impl opsmith_ir::hooks::CustomSyntax for super::FunctionLibraryOp<'_> {
    fn parse(
        parser: &mut opsmith_ir::Parser<'_>,
        _state: &mut opsmith_ir::OpState,
    ) -> Result {
        Err(parser.error("`CustomSyntax` is not written yet"))
    }
    fn print(self, printer: &mut opsmith_ir::Printer<'_>) {
        printer.text("`CustomSyntax` is not written yet");
    }
}

impl opsmith_ir::hooks::CustomSyntax for super::FuncOp<'_> {
    fn parse(
        parser: &mut opsmith_ir::Parser<'_>,
        _state: &mut opsmith_ir::OpState,
    ) -> Result {
        Err(parser.error("`CustomSyntax` is not written yet"))
    }
    fn print(self, printer: &mut opsmith_ir::Printer<'_>) {
        printer.text("`CustomSyntax` is not written yet");
    }
}

impl opsmith_ir::hooks::MaterializeConstant for super::ShapeDialect {
    fn materialize_constant(
        _builder: &mut opsmith_ir::Builder<'_, '_>,
        _value: opsmith_ir::AttrId,
        _ty: opsmith_ir::TypeId,
    ) -> Option<opsmith_ir::ValueId> {
        None
    }
}

impl opsmith_ir::hooks::VerifyAttributes for super::ShapeDialect {
    fn verify_attribute(
        op: opsmith_ir::Op<'_>,
        _name: &str,
        _value: opsmith_ir::Attr<'_>,
    ) -> Result {
        Err(op.error("`VerifyAttributes` is not written yet"))
    }
}
