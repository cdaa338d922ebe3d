//! The hooks of the ops that ask for a buffer's rank, sizes and strides.

use opsmith_ir::hooks::{Canonicalize, Fold, Folded, InferTypes, Speculate};
use opsmith_ir::slices::{Mixed, Slice};
use opsmith_ir::{DYNAMIC, Id, InsertPoint, MemRefType, Op, Result, Rewriter, TypeId, Value};

use super::layout::{Layout, contiguous};
use super::{
    AnyMemrefOp, CastOp, DimOp, ExtractStridedMetadataOp, ExtractStridedMetadataOpInputs, LoadOp,
    RankOp, ReshapeOp,
};
use crate::regions::is_defined_outside;
use crate::sizes::{constant_below, fold_dim, folded_to, pick, to_index, value_of};

impl Fold for RankOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(folded_to(*self, Mixed::Static(self.memref_type().rank()?.try_into().ok()?)))
    }
}

/// The sizes that the op which gives a buffer was told.
fn given_sizes(buffer: Value<'_>) -> Option<Vec<Mixed>> {
    let shape = buffer.ty().cast::<MemRefType>()?.shape();
    Some(match buffer.defined_by()? {
        AnyMemrefOp::Alloc(op) => Mixed::list(shape, op.dynamic_sizes()),
        AnyMemrefOp::Alloca(op) => Mixed::list(shape, op.dynamic_sizes()),
        AnyMemrefOp::View(op) => Mixed::list(shape, op.sizes()),
        AnyMemrefOp::ExpandShape(op) => Mixed::list(op.static_output_shape(), op.output_shape()),
        AnyMemrefOp::ReinterpretCast(op) => Slice::of(*op)?.sizes,
        AnyMemrefOp::SubView(op) => pick(&Slice::of(*op)?.sizes, &op.kept_dims()?),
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

/// Whether the index of a `dim` op is there already at `earlier`, which that op depends on.
fn is_known_at(index: Value<'_>, dim: Op<'_>, earlier: Op<'_>) -> bool {
    let Some(block) = earlier.block() else { return false };
    if index.block() == Some(block) {
        return index.defining_op().is_none_or(|op| op.is_before(earlier));
    }
    dim.block() == Some(block)
        || block
            .parent_op()
            .is_some_and(|holder| holder.contains(dim) && is_defined_outside(index, holder))
}

impl Canonicalize for DimOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let Some(reshape) = view.source().defined_by::<ReshapeOp>() else { return Ok(()) };
        // The shape may be written later, so it is read where the reshape reads it. An index that
        // this op might never have used must not be read there.
        if !is_known_at(view.index(), *view, *reshape)
            || (view.block() != reshape.block() && !view.is_speculatable())
        {
            return Ok(());
        }
        let (shape, index, place) =
            (reshape.shape().id(), view.index().id(), InsertPoint::After(reshape.id().into()));
        let mut b = rewriter.at(place);
        let size = LoadOp::build(&mut b, shape, &[index])?.result();
        let size = to_index(&mut b, size)?;
        rewriter.replace_op(op, &[size])
    }
}

impl InferTypes for ExtractStridedMetadataOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        let mut types = vec![contiguous(self.source_type(), &[])?.id()];
        types.resize(2 + 2 * self.source_type().rank(), TypeId::INDEX);
        Ok(types)
    }
}

impl Canonicalize for ExtractStridedMetadataOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let Some(Layout { shape, offset, strides }) = Layout::of(view.source_type()) else {
            return Ok(());
        };
        let numbers = [offset].into_iter().chain(shape).chain(strides);
        let known = view.results().iter().skip(1).zip(numbers);
        let known = known.filter(|&(result, number)| number != DYNAMIC && result.is_used());
        let known: Vec<_> = known.map(|(result, number)| (result.id(), number)).collect();
        let original = view.source().defined_by::<CastOp>().map(|cast| cast.source());
        let original = original
            .filter(|&it| it != view.source() && it.ty().cast().and_then(Layout::of).is_some());
        let original = original.map(Value::id);
        for (result, number) in known {
            let constant = value_of(rewriter, Mixed::Static(number))?;
            rewriter.replace_uses(result, constant)?;
        }
        original.map_or(Ok(()), |original| Self::set_source(rewriter, op, original))
    }
}
