//! The hooks of `bufferization.clone` and `bufferization.dealloc`.

use opsmith_ir::hooks::{Canonicalize, CastTypes, InferTypes, Verify};
use opsmith_ir::{BoolAttr, Effect, Id, Op, OpId, Result, Rewriter, Trait, TypeId, Value, ValueId};

use super::{CloneOp, DeallocOp, DeallocOpInputs};
use crate::arith::{ConstantOp, OrIOp, known_int};
use crate::memref;

/// The `memref.dealloc` of a buffer, if any. There is no answer if it has several.
fn sole_dealloc(buffer: Value<'_>) -> Option<Option<Op<'_>>> {
    let mut deallocs = buffer.uses().map(|used| used.op).filter(|op| op.is::<memref::DeallocOp>());
    let first = deallocs.next();
    deallocs.next().is_none().then_some(first)
}

/// The `memref.dealloc` that goes with a clone: with both gone, one buffer serves for the two.
fn redundant_dealloc(clone: CloneOp<'_>) -> Option<OpId> {
    let mut original = clone.input();
    while let Some(view) =
        original.defining_op().filter(|op| op.has_trait(Trait::ViewsFirstOperand))
    {
        // In a graph, views may form a cycle.
        original =
            view.operands().first().filter(|_| view.block().is_some_and(|it| it.is_ordered()))?;
    }
    let deallocs = [sole_dealloc(clone.output())?, sole_dealloc(original)?];
    let mut nearby =
        deallocs.into_iter().flatten().filter(|dealloc| dealloc.block() == clone.block());
    let dealloc = nearby.next().filter(|_| nearby.next().is_none())?;
    // An op in between might free another view of the same memory.
    let mut later = std::iter::successors(clone.next(), |op| op.next());
    let frees = |op: Op<'_>| op.may_have_effect(Effect::Free) && !op.may_have_effect(Effect::Write);
    (later.find(|&op| frees(op))? == dealloc).then(|| dealloc.id())
}

impl Canonicalize for CloneOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let (input, wanted) = (memref::uncast(view.input()), view.output().ty());
        let (source, is_cast) = (input.id(), input != view.input());
        let fits = input.ty() == wanted || memref::CastOp::can_cast(&[input.ty()], &[wanted]);
        match redundant_dealloc(view) {
            Some(dealloc) if fits => {
                rewriter.erase_op(dealloc)?;
                memref::replace_by_cast(rewriter, op.into(), source)
            }
            _ if is_cast => Self::set_input(rewriter, op, source),
            _ => Ok(()),
        }
    }
}

impl InferTypes for DeallocOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Ok(vec![TypeId::I1; self.retained().len()])
    }
}

impl Verify for DeallocOp<'_> {
    fn verify(self) -> Result {
        self.require(
            self.memrefs().len() == self.conditions().len(),
            "must have the same number of conditions as memrefs to deallocate",
        )?;
        self.require(
            self.retained().len() == self.updated_conditions().len(),
            "must have the same number of updated conditions (results) as retained operands",
        )
    }
}

/// A buffer to free, and the conditions of which any is enough.
struct Owned {
    buffer: ValueId,
    conditions: Vec<ValueId>,
}

/// The buffers that an op may free, each once, without those that are made only to be freed.
fn owned_buffers(op: DeallocOp<'_>) -> Vec<Owned> {
    let mut owned: Vec<Owned> = Vec::new();
    for (buffer, condition) in op.memrefs().iter().zip(op.conditions()) {
        let is_new = |buffer: &Value<'_>| buffer.defined_by::<memref::AllocOp>().is_some();
        if known_int(condition).is_some_and(|it| it.is_zero())
            || (is_new(&buffer) && buffer.has_one_use())
        {
            continue;
        }
        let whole =
            buffer.defined_by::<memref::ExtractStridedMetadataOp>().map(|parts| parts.source());
        let (buffer, condition) = (whole.filter(is_new).unwrap_or(buffer).id(), condition.id());
        match owned.iter_mut().find(|it| it.buffer == buffer) {
            Some(known) if known.conditions.contains(&condition) => {}
            Some(known) => known.conditions.push(condition),
            None => owned.push(Owned { buffer, conditions: vec![condition] }),
        }
    }
    owned
}

impl Canonicalize for DeallocOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let owned = owned_buffers(view);
        let buffers: Vec<_> = owned.iter().map(|it| it.buffer).collect();
        let (mut retained, mut places) = (Vec::new(), Vec::new());
        for &buffer in view.retained().ids() {
            places.push(retained.iter().position(|&it| it == buffer).unwrap_or(retained.len()));
            retained.extend(Some(buffer).filter(|it| !retained.contains(it)));
        }
        if buffers.is_empty() {
            let no = BoolAttr::get(rewriter.context(), false);
            let no = ConstantOp::build(rewriter, no)?.result();
            return rewriter.replace_op(op, &vec![no; places.len()]);
        }
        if buffers == view.memrefs().ids() && retained.len() == places.len() {
            return Ok(());
        }
        let mut conditions = Vec::new();
        for Owned { conditions: any, .. } in owned {
            let either = |all, one: &ValueId| OrIOp::build(rewriter, all, *one).map(Id::result);
            conditions.push(any[1..].iter().try_fold(any[0], either)?);
        }
        let results: Vec<_> =
            Self::build(rewriter, &buffers, &conditions, &retained)?.results().collect();
        rewriter.replace_op(op, &places.iter().map(|&place| results[place]).collect::<Vec<_>>())
    }
}
