//! The hooks of `memref.cast` and `memref.memory_space_cast`, and how rewrites see past a cast.

use opsmith_ir::hooks::{Canonicalize, CastTypes};
use opsmith_ir::{BaseMemRefType, Id, MemRefType, OpId, Result, Rewriter, Type, Value, ValueId};

use super::layout::Layout;
use super::{CastOp, MemorySpaceCastOp};
use crate::sizes::{bypass_cast, implies, may_all_equal, may_equal};

fn memrefs<'a>(inputs: &[Type<'a>], outputs: &[Type<'a>]) -> Option<[BaseMemRefType<'a>; 2]> {
    let ([from], [to]) = (inputs, outputs) else { return None };
    Some([from.cast()?, to.cast()?])
}

impl CastTypes for CastOp<'_> {
    fn can_cast(inputs: &[Type<'_>], outputs: &[Type<'_>]) -> bool {
        let Some([from, to]) = memrefs(inputs, outputs) else { return false };
        let shapes_fit = match (from.cast::<MemRefType>(), to.cast::<MemRefType>()) {
            (Some(from), Some(to)) => {
                may_all_equal(from.shape(), to.shape()) && layouts_fit(from, to)
            }
            (from, to) => from.is_some() || to.is_some(),
        };
        shapes_fit
            && from.element_type() == to.element_type()
            && from.memory_space() == to.memory_space()
    }
}

fn layouts_fit(from: MemRefType<'_>, to: MemRefType<'_>) -> bool {
    if from.layout() == to.layout() {
        return true;
    }
    let (Some(from), Some(to)) = (Layout::of(from), Layout::of(to)) else { return false };
    let stride_fits = |dim: usize| {
        from.shape[dim] == 1 || to.shape[dim] == 1 || may_equal(from.strides[dim], to.strides[dim])
    };
    may_equal(from.offset, to.offset) && (0..from.shape.len()).all(stride_fits)
}

impl CastTypes for MemorySpaceCastOp<'_> {
    fn can_cast(inputs: &[Type<'_>], outputs: &[Type<'_>]) -> bool {
        let Some([from, to]) = memrefs(inputs, outputs) else { return false };
        let layout = |ty: BaseMemRefType<'_>| Some(ty.cast::<MemRefType>()?.layout()?.id());
        from.element_type() == to.element_type()
            && from.shape() == to.shape()
            && layout(from) == layout(to)
    }
}

/// Whether both types are ranked, and `to` states nothing that `from` does not.
pub(crate) fn only_forgets(from: Type<'_>, to: Type<'_>) -> bool {
    let layout = |ty: Type<'_>| Layout::of(ty.cast()?);
    let (Some(from), Some(to)) = (layout(from), layout(to)) else { return false };
    implies(&from.shape, &to.shape)
        && implies(&from.strides, &to.strides)
        && implies(&[from.offset], &[to.offset])
}

/// A buffer, or what it is a cast of, if that has a more precise type.
pub(crate) fn uncast(buffer: Value<'_>) -> Value<'_> {
    let source = buffer.defined_by::<CastOp>().map(|cast| cast.source());
    source.filter(|source| only_forgets(source.ty(), buffer.ty())).unwrap_or(buffer)
}

/// Whether a buffer of one type can stand for one of another, as it is or through a cast.
pub(super) fn can_stand_for(new: Type<'_>, old: Type<'_>) -> bool {
    new == old || CastOp::can_cast(&[new], &[old])
}

/// Replaces an op by a buffer, with a cast if that has another type than its result.
pub(crate) fn replace_by_cast(
    rewriter: &mut Rewriter<'_, '_>,
    op: OpId,
    mut buffer: ValueId,
) -> Result {
    let wanted = rewriter.op(op).results().types().map(Type::id).next();
    if let Some(ty) = wanted.filter(|&ty| ty != rewriter.type_of(buffer).id()) {
        buffer = CastOp::build(rewriter, ty, buffer)?.result();
    }
    rewriter.replace_op(op, &[buffer])
}

impl Canonicalize for CastOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        if let Some(inner) = view.source().defined_by::<CastOp>()
            && inner.source_type().rank().is_some()
            && inner.source() != view.source()
            && Self::can_cast(&[inner.source().ty()], &[view.dest().ty()])
        {
            let original = inner.source().id();
            return Self::set_source(rewriter, op, original);
        }
        // Some users need to know that neighbours are next to each other.
        let is_dense =
            |ty: BaseMemRefType<'_>| ty.cast().is_some_and(MemRefType::has_unit_last_stride);
        if is_dense(view.dest_type()) && !is_dense(view.source_type()) {
            return Ok(());
        }
        bypass_cast(rewriter, op.into(), |_| true)
    }
}
