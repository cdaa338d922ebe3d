//! The hooks of the dialect itself, and of `tensor.dim` and `tensor.rank`. New stubs arrive here.

use opsmith_ir::hooks::{Canonicalize, Fold, Folded, MaterializeConstant, Speculate};
use opsmith_ir::slices::{Mixed, Slice};
use opsmith_ir::{AttrId, Builder, Id, RankedTensorType, Result, Rewriter, TypeId, Value, ValueId};

use super::{AnyDestinationStyle, AnyTensorOp, DimOp, ExtractOp, RankOp, ReshapeOp, TensorDialect};
use crate::arith;
use crate::complex::ComplexDialect;
use crate::sizes::{constant_below, fold_dim, folded_to, kept_dims, pick, to_index};

impl MaterializeConstant for TensorDialect {
    fn materialize_constant(b: &mut Builder<'_, '_>, value: AttrId, ty: TypeId) -> Option<ValueId> {
        arith::materialize(b, value, ty)
            .or_else(|| ComplexDialect::materialize_constant(b, value, ty))
    }
}

impl Fold for RankOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(folded_to(*self, Mixed::Static(self.tensor_type().rank()?.try_into().ok()?)))
    }
}

/// The sizes that the op which gives a tensor was told.
fn given_sizes(tensor: Value<'_>) -> Option<Vec<Mixed>> {
    let shape = tensor.ty().cast::<RankedTensorType>()?.shape();
    Some(match tensor.defined_by()? {
        AnyTensorOp::Empty(op) => Mixed::list(shape, op.dynamic_sizes()),
        AnyTensorOp::Splat(op) => Mixed::list(shape, op.dynamic_sizes()),
        AnyTensorOp::Generate(op) => Mixed::list(shape, op.dynamic_extents()),
        AnyTensorOp::ExpandShape(op) => Mixed::list(op.static_output_shape(), op.output_shape()),
        AnyTensorOp::ExtractSlice(op) => {
            pick(&Slice::of(*op)?.sizes, &kept_dims(op.static_sizes(), shape)?)
        }
        _ => return None,
    })
}

impl Fold for DimOp<'_> {
    fn fold(self) -> Option<Folded> {
        fold_dim(*self, self.source_type().shape()?, self.index(), || given_sizes(self.source()))
    }
}

impl Speculate for DimOp<'_> {
    fn is_speculatable(&self) -> bool {
        self.source_type().rank().and_then(|rank| constant_below(self.index(), rank)).is_some()
    }
}

/// The operand that a result is a changed version of.
pub(crate) fn destination_of(result: Value<'_>) -> Option<Value<'_>> {
    let op = result.defining_op()?;
    let place = op.results().iter().position(|other| other == result)?;
    #[cfg(feature = "scf")]
    if let Some(forall) = op.cast::<crate::scf::ForallOp>() {
        return forall.outputs().get(place).filter(|&it| it != result);
    }
    op.cast::<AnyDestinationStyle>()?
        .destinations()
        .get(place)
        .filter(|&it| it != result && it.ty() == result.ty())
}

impl Canonicalize for DimOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        if let Some(destination) = destination_of(view.source()).map(Value::id) {
            return Self::set_source(rewriter, op, destination);
        }
        let Some(reshape) = view.source().defined_by::<ReshapeOp>() else { return Ok(()) };
        let (shape, index) = (reshape.shape().id(), view.index().id());
        let size = ExtractOp::build(rewriter, shape, &[index])?.result();
        let size = to_index(rewriter, size)?;
        rewriter.replace_op(op, &[size])
    }
}
