//! Gives an op the static sizes that the casts around it know.

use opsmith_ir::hooks::VerifyRegions;
use opsmith_ir::{
    Builder, DYNAMIC, MemRefType, OpId, OpState, RankedTensorType, Result, Rewriter, TypeId, Value,
    ValueId,
};

use super::StructuredOp;
use super::structured::shape_of;
use super::verify::check_sizes;
use crate::regions::remake;
use crate::{memref, tensor};

/// What a ranked operand was before a cast made it forget sizes or strides.
pub(super) fn uncast(value: Value<'_>) -> Value<'_> {
    if value.ty().is::<RankedTensorType>() {
        tensor::uncast(value)
    } else if value.ty().is::<MemRefType>() {
        memref::uncast(value)
    } else {
        value
    }
}

/// Adds the sizes that a result is cast to. A cast in another block may never run.
fn learn_from_users(result: Value<'_>, shape: &mut [i64]) {
    let casts = result.uses().filter_map(|it| it.op.cast::<tensor::CastOp>());
    for cast in casts.filter(|cast| cast.block() == result.block()) {
        let unknown =
            shape.iter_mut().zip(shape_of(cast.dest().ty())).filter(|it| *it.0 == DYNAMIC);
        unknown.for_each(|(size, &known)| *size = known);
    }
}

/// Gives each dimension the size of one that the same loop indexes. Fails if two of those differ.
fn share_sizes(op: StructuredOp<'_>, shapes: &mut [Vec<i64>]) -> Option<()> {
    let maps = op.indexing_maps();
    let mut lengths = vec![DYNAMIC; op.iterator_types().len()];
    for (map, shape) in maps.iter().zip(&*shapes) {
        for (index, &size) in map.results().zip(shape).filter(|it| *it.1 != DYNAMIC) {
            let Some(counter) = index.as_dim() else { continue };
            if ![DYNAMIC, size].contains(&lengths[counter]) {
                return None;
            }
            lengths[counter] = size;
        }
    }
    for (map, shape) in maps.iter().zip(shapes) {
        for (index, size) in map.results().zip(shape) {
            *size = index.as_dim().map_or(*size, |counter| lengths[counter]);
        }
    }
    Some(())
}

/// For each operand, the value to take in its place and the shape that this is to have, unless
/// nothing would change or the op would not be valid.
fn sharper_operands(op: StructuredOp<'_>) -> Option<Vec<(ValueId, Vec<i64>)>> {
    let sources: Vec<_> = op.operands().iter().map(uncast).collect();
    let mut shapes: Vec<_> = sources.iter().map(|it| shape_of(it.ty()).to_vec()).collect();
    if op.is_on_tensors() {
        let of_inits = shapes.iter_mut().skip(op.inputs().len());
        of_inits.zip(op.results()).for_each(|(shape, result)| learn_from_users(result, shape));
    }
    let is_unchanged = op.operands().iter().eq(sources.iter().copied())
        && op.operands().types().map(shape_of).eq(shapes.iter().map(Vec::as_slice));
    if is_unchanged || op.verify_regions().is_err() {
        return None;
    }
    let known = shapes.clone();
    share_sizes(op, &mut shapes)?;
    if op.is_on_buffers() {
        // Nothing is gained by casting a buffer to more than its maker knows.
        if op.has_exact_shapes() && shapes != known {
            return None;
        }
        shapes = known;
    }
    let borrowed: Vec<_> = shapes.iter().map(Vec::as_slice).collect();
    check_sizes(op, &op.indexing_maps(), &borrowed).ok()?;
    Some(sources.into_iter().map(Value::id).zip(shapes).collect())
}

/// Takes the casts around a structured op into it, and tells whether there were any.
pub(super) fn absorb(rewriter: &mut Rewriter<'_, '_>, op: OpId) -> Result<bool> {
    let Some(view) = rewriter.op(op).cast::<StructuredOp>() else { return Ok(false) };
    let Some(sharper) = sharper_operands(view) else { return Ok(false) };
    let (inputs, has_results) = (view.inputs().len(), view.is_on_tensors());
    let mut operands = Vec::new();
    for (source, shape) in sharper {
        operands.push(with_shape(rewriter, source, &shape)?);
    }
    let results: Vec<_> = operands[inputs..].iter().map(|&it| rewriter.type_of(it).id()).collect();
    retype(rewriter, op, |state| {
        state.operands = operands.into();
        if has_results {
            state.result_types = results.into();
        }
    })?;
    Ok(true)
}

/// Replaces an op by one that `edit` changes, with each result cast back to the type that it had.
pub(super) fn retype(
    rewriter: &mut Rewriter<'_, '_>,
    op: OpId,
    edit: impl FnOnce(&mut OpState),
) -> Result {
    let old_types: Vec<_> = rewriter.op(op).results().types().map(TypeId::from).collect();
    let new = remake(rewriter, op, edit)?;
    let mut results = rewriter.op(new).results().ids().to_vec();
    for (result, ty) in results.iter_mut().zip(old_types) {
        *result = tensor::cast_to(rewriter, *result, ty)?;
    }
    rewriter.replace_op(op, &results)
}

fn with_shape(b: &mut Builder<'_, '_>, value: ValueId, shape: &[i64]) -> Result<ValueId> {
    let Some(ty) = b.type_of(value).cast::<RankedTensorType>() else { return Ok(value) };
    tensor::cast_to(b, value, tensor::reshaped(ty, shape)?.id())
}
