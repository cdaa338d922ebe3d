use crate::*;
use opsmith_ir::{hooks::*, *};

impl Verify for EvalOp<'_> {
    fn verify(self) -> Result {
        self.require(self.input_type().size() > 0, "cannot evaluate an empty polynomial")
    }
}

impl VerifyRegions for ReduceOp<'_> {
    fn verify_regions(self) -> Result {
        let (body, ty) = (self.body(), self.init().ty());
        self.require(body.arguments().types().eq([ty, ty]), format!("needs two '{ty}' arguments"))?;
        let end = body.ops().last().and_then(Op::cast::<YieldOp>);
        self.require(end.is_some_and(|end| end.value().ty() == ty), format!("must yield '{ty}'"))
    }
}

impl Fold for ConstantOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(DenseArrayAttr::get(self.context(), self.coeffs()).into())
    }
}

impl Fold for AddOp<'_> {
    fn fold(self) -> Option<Folded> {
        let lhs = self.lhs().defined_by::<ConstantOp>()?.coeffs();
        let rhs = self.rhs().defined_by::<ConstantOp>()?.coeffs();
        let sum: Vec<_> = lhs.iter().zip(rhs).map(|(a, b)| a.wrapping_add(*b)).collect();
        (lhs.len() == rhs.len()).then(|| DenseArrayAttr::get(self.context(), &sum).into())
    }
}

impl MaterializeConstant for PolyDialect {
    fn materialize_constant(b: &mut Builder, value: AttrId, ty: TypeId) -> Option<ValueId> {
        let coeffs = b.context().attr(value).cast::<DenseArrayAttr>()?.as_slice()?;
        Some(ConstantOp::build(b, ty, coeffs).ok()?.result())
    }
}
