//! The simplifications that hold for any structured op.

use opsmith_ir::hooks::Canonicalize;
use opsmith_ir::{Id, RankedTensorType, Result, Rewriter, TypeId, Value, ValueId};

use super::structured::{is_buffer, shape_of};
use super::{StructuredOp, casts};
use crate::sizes::may_all_equal;
use crate::tensor;

impl Canonicalize for StructuredOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        if view.is_on_buffers() && view.results().is_empty() {
            if has_no_points(view) || passed_on(view).is_some_and(|it| view.inits().iter().eq(it)) {
                return rewriter.erase_op(op);
            }
        } else if let Some(forwarded) = forwarded_tensors(view) {
            let mut results = Vec::new();
            for (source, ty) in forwarded {
                results.push(tensor::cast_to(rewriter, source, ty)?);
            }
            return rewriter.replace_op(op, &results);
        }
        casts::absorb(rewriter, op.op()).map(drop)
    }
}

/// No point of its loops could pick an element of an empty buffer.
fn has_no_points(op: StructuredOp<'_>) -> bool {
    op.operands().iter().any(|operand| is_buffer(operand) && shape_of(operand.ty()).contains(&0))
}

/// For each init, the operand that the op copies to it, whole and in order, if it does no more.
fn passed_on(op: StructuredOp<'_>) -> Option<Vec<Value<'_>>> {
    let body = op.body()?;
    let only = body.first_op().filter(|first| first.next().is_none())?;
    let maps = op.indexing_maps();
    let source = |(place, element): (usize, Value<'_>)| {
        let from = body.arguments().iter().position(|argument| argument == element)?;
        let map = maps.get(op.inputs().len() + place)?;
        op.operands().get(from).filter(|_| map.is_permutation() && maps.get(from) == Some(map))
    };
    only.operands().iter().enumerate().map(source).collect()
}

/// The operand that each result equals, beside the type of the result.
fn forwarded_tensors(op: StructuredOp<'_>) -> Option<Vec<(ValueId, TypeId)>> {
    let sources = passed_on(op).filter(|sources| sources.len() == op.results().len())?;
    let forward = |(source, result): (Value<'_>, Value<'_>)| {
        let from = source.ty().cast::<RankedTensorType>()?;
        let to = result.ty().cast::<RankedTensorType>()?;
        let casts = may_all_equal(from.shape(), to.shape()) && from.encoding() == to.encoding();
        (casts && source.defining_op() != Some(*op)).then(|| (source.id(), to.id()))
    };
    sources.into_iter().zip(op.results()).map(forward).collect()
}
