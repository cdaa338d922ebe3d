//! The hooks of the ops that make a tensor from sizes and scalars.

use opsmith_ir::hooks::{Canonicalize, Fold, Folded, Verify, VerifyRegions};
use opsmith_ir::slices::Mixed;
use opsmith_ir::{
    DenseElementsAttr, Id, Op, RankedTensorType, Region, Result, Rewriter, Type, TypeId, Value,
    ValueId, Values,
};

use super::{EmptyOp, FromElementsOp, GenerateOp, SplatOp, YieldOp, replace_by_cast, reshaped};
use crate::regions::{retyped, terminator};
use crate::sizes::{check_dynamic_sizes, settled_sizes};

/// The type and the remaining sizes of an op that makes a tensor, if some of its sizes are constants.
pub(crate) fn settled_type(
    op: Op<'_>,
    ty: RankedTensorType<'_>,
    sizes: Values<'_>,
) -> Option<(TypeId, Vec<ValueId>)> {
    let sizes = settled_sizes(op, ty.shape(), sizes)?;
    Some((reshaped(ty, &Mixed::numbers(&sizes)).ok()?.id(), Mixed::values(&sizes)))
}

/// The element that the body of a `tensor.generate` or a `tensor.pad` gives.
pub(super) fn yielded(body: Region<'_>) -> Option<Value<'_>> {
    Some(terminator(body)?.cast::<YieldOp>()?.value())
}

impl Verify for EmptyOp<'_> {
    fn verify(self) -> Result {
        check_dynamic_sizes(*self, self.result_type().shape(), self.dynamic_sizes())
    }
}

impl Canonicalize for EmptyOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let settled =
            rewriter.get(op).and_then(|it| settled_type(*it, it.result_type(), it.dynamic_sizes()));
        let Some((ty, sizes)) = settled else { return Ok(()) };
        let new = Self::build(rewriter, ty, &sizes)?;
        replace_by_cast(rewriter, op.into(), new.result())
    }
}

impl Verify for SplatOp<'_> {
    fn verify(self) -> Result {
        check_dynamic_sizes(*self, self.aggregate_type().shape(), self.dynamic_sizes())
    }
}

impl Fold for SplatOp<'_> {
    fn fold(self) -> Option<Folded> {
        let ty = Some(self.aggregate_type()).filter(|ty| ty.has_static_shape())?;
        Some(DenseElementsAttr::splat(self.context(), ty, self.input().constant()?).ok()?.into())
    }
}

impl Fold for FromElementsOp<'_> {
    fn fold(self) -> Option<Folded> {
        let elements: Vec<_> =
            self.elements().iter().map(Value::constant).collect::<Option<_>>()?;
        Some(DenseElementsAttr::get(self.context(), self.result_type(), elements).ok()?.into())
    }
}

impl Verify for GenerateOp<'_> {
    fn verify(self) -> Result {
        check_dynamic_sizes(*self, self.result_type().shape(), self.dynamic_extents())
    }
}

impl VerifyRegions for GenerateOp<'_> {
    fn verify_regions(self) -> Result {
        let (ty, indices) = (self.result_type(), self.body().arguments());
        if !indices.types().all(Type::is_index) {
            return Err(self.plain_error("all body arguments must be index"));
        }
        if indices.len() != ty.rank() {
            return Err(self.plain_error("must have one body argument per input dimension"));
        }
        self.require(
            yielded(self.body()).is_some_and(|element| element.ty() == ty.element_type()),
            "body must be terminated with a `yield` operation of the tensor element type",
        )
    }
}

impl Canonicalize for GenerateOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let settled = rewriter
            .get(op)
            .and_then(|it| settled_type(*it, it.result_type(), it.dynamic_extents()));
        let Some((ty, sizes)) = settled else { return Ok(()) };
        let new = retyped(rewriter, op, ty)?;
        Self::set_dynamic_extents(rewriter, new, &sizes)?;
        replace_by_cast(rewriter, op.into(), new.result())
    }
}
