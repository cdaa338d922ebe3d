//! Accesses, which become those of memref and vector with computed indices.

use opsmith_dialects::affine::{
    Access, AppliedMap, DmaStartOp, DmaWaitOp, LoadOp, PrefetchOp, StoreOp, VectorLoadOp,
    VectorStoreOp,
};
use opsmith_dialects::{memref, vector};
use opsmith_ir::{Builder, Id, OpId, Result, Value, ValueId};

use super::expand::expand_affine_map;

/// The buffer of a load or store, and its indices.
fn target(b: &mut Builder<'_, '_>, op: impl Into<OpId>) -> Result<(ValueId, Vec<ValueId>)> {
    let op = b.op(op);
    let target = op.cast::<Access>().and_then(Access::target);
    let (buffer, subscripts) = by_id(target.ok_or_else(|| op.error("has no buffer"))?);
    Ok((buffer, expand_affine_map(b, &subscripts)?))
}

fn by_id((buffer, subscripts): (Value<'_>, AppliedMap)) -> (ValueId, AppliedMap) {
    (buffer.id(), subscripts)
}

pub(super) fn load(op: Id<LoadOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let (buffer, indices) = target(b, op)?;
    let element = memref::LoadOp::build(b, buffer, &indices)?.result();
    b.replace_op(op, &[element])
}

pub(super) fn store(op: Id<StoreOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(value) = b.get(op).map(|it| it.value().id()) else { return Ok(()) };
    let (buffer, indices) = target(b, op)?;
    memref::StoreOp::build(b, value, buffer, &indices)?;
    b.replace_op(op, &[])
}

pub(super) fn vector_load(op: Id<VectorLoadOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(ty) = b.get(op).map(|it| it.result().ty().id()) else { return Ok(()) };
    let (buffer, indices) = target(b, op)?;
    let lanes = vector::LoadOp::build(b, ty, buffer, &indices)?.result();
    b.replace_op(op, &[lanes])
}

pub(super) fn vector_store(op: Id<VectorStoreOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(lanes) = b.get(op).map(|it| it.value().id()) else { return Ok(()) };
    let (buffer, indices) = target(b, op)?;
    vector::StoreOp::build(b, lanes, buffer, &indices)?;
    b.replace_op(op, &[])
}

pub(super) fn prefetch(op: Id<PrefetchOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let (buffer, subscripts) =
        (view.memref().id(), AppliedMap::new(view.map(), view.indices().ids())?);
    let (is_write, locality, is_data) =
        (view.is_write(), view.locality_hint(), view.is_data_cache());
    let indices = expand_affine_map(b, &subscripts)?;
    memref::PrefetchOp::build(b, buffer, &indices, is_write, locality, is_data)?;
    b.replace_op(op, &[])
}

/// A buffer followed by its indices.
fn place(
    b: &mut Builder<'_, '_>,
    (buffer, subscripts): &(ValueId, AppliedMap),
) -> Result<Vec<ValueId>> {
    Ok([vec![*buffer], expand_affine_map(b, subscripts)?].concat())
}

pub(super) fn dma_start(op: Id<DmaStartOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let targets: Vec<_> = view.targets().into_iter().map(by_id).collect();
    let counts = view.counts().ids().to_vec();
    let ([source, destination, tag], Some((elements, strides))) =
        (&targets[..], counts.split_first())
    else {
        return Ok(());
    };
    let operands = [
        place(b, source)?,
        place(b, destination)?,
        vec![*elements],
        place(b, tag)?,
        strides.to_vec(),
    ];
    memref::DmaStartOp::build(b, &operands.concat())?;
    b.replace_op(op, &[])
}

pub(super) fn dma_wait(op: Id<DmaWaitOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let (Some((tag, subscripts)), Some(count)) =
        (view.target().map(by_id), view.count().map(Value::id))
    else {
        return Ok(());
    };
    let indices = expand_affine_map(b, &subscripts)?;
    memref::DmaWaitOp::build(b, tag, &indices, count)?;
    b.replace_op(op, &[])
}
