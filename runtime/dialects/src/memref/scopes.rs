//! The hooks of `memref.alloca_scope`.

use opsmith_ir::hooks::{Canonicalize, CustomSyntax, Edge, RegionBranch};
use opsmith_ir::{
    Block, Effect, Id, InsertPoint, Op, OpId, OpState, Parser, Printer, Region, RegionStyle,
    Result, Rewriter, Trait, Type,
};

use super::{AllocOp, AllocaOp, AllocaScopeOp, ReallocOp};
use crate::regions::{edges_of_choice, inline, is_defined_outside, terminator};

fn is_scope(op: Op<'_>) -> bool {
    op.has_trait(Trait::Marker("AutomaticAllocationScope"))
}

pub(super) fn may_be_scope(op: Op<'_>) -> bool {
    is_scope(op) || !op.is_registered()
}

impl CustomSyntax for AllocaScopeOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        state.result_types.extend(parser.eat_arrow_types()?.into_iter().map(Type::id));
        let body = parser.region(&[])?;
        parser.ensure_terminator(body, "memref.alloca_scope.return", state.location);
        state.regions.push(body);
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        let mut style = RegionStyle::default().without_arguments();
        printer.text(" ");
        if !self.results().is_empty() {
            printer.text(" -> (").types(self.results().types()).text(")");
        } else if terminator(self.body_region()).is_some_and(|last| last.attrs().next().is_none()) {
            style = style.without_terminators();
        }
        printer.text(" ").region(self.body_region(), style).attr_dict(*self, &[]);
    }
}

impl RegionBranch for AllocaScopeOp<'_> {
    fn edges(&self) -> Vec<Edge<'_>> {
        edges_of_choice(**self)
    }
}

/// The ops whose buffers a scope may have to free: those in it, but in no inner scope.
fn stack_allocations(scope: Op<'_>) -> Vec<Op<'_>> {
    let (mut pending, mut found) = (vec![scope], Vec::new());
    while let Some(holder) = pending.pop() {
        for op in holder.regions().flat_map(Region::ops) {
            if op.has_trait(Trait::HasRecursiveMemoryEffects) {
                pending.extend(Some(op).filter(|&op| !is_scope(op)));
            } else if op.may_have_effect(Effect::Allocate)
                && !op.is::<AllocOp>()
                && !op.is::<ReallocOp>()
            {
                found.push(op);
            }
        }
    }
    found
}

/// Whether control leaves the region around an op as soon as the op ends.
fn ends_its_region(op: Op<'_>) -> bool {
    op.block().and_then(Block::region).and_then(Region::only_block).is_some()
        && op
            .next()
            .is_some_and(|next| next.next().is_none() && next.may_have_trait(Trait::Terminator))
}

/// The op, this one or one around it, that stands in the next scope, if that ends when this op does.
fn last_op_of_scope(op: Op<'_>) -> Option<Op<'_>> {
    let mut tail = std::iter::once(op).chain(op.ancestors()).take_while(|&it| ends_its_region(it));
    tail.find(|it| it.parent_op().is_some_and(is_scope))
}

impl Canonicalize for AllocaScopeOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let (allocations, last) = (stack_allocations(*view), last_op_of_scope(*view));
        if allocations.is_empty() || last == Some(*view) {
            let body = view.body_region().id();
            return inline(rewriter, op.into(), body, &[]);
        }
        // The outer scope frees them at the same time, and this one may then be left with none.
        let Some(last) = last else { return Ok(()) };
        let is_sealed = |holder: Op<'_>| {
            last.contains(holder) && holder.may_have_trait(Trait::IsolatedFromAbove)
        };
        if view.ancestors().any(is_sealed) {
            return Ok(());
        }
        let can_leave = |op: &Op<'_>| {
            op.is::<AllocaOp>() && op.operands().iter().all(|it| is_defined_outside(it, last))
        };
        let leaving: Vec<OpId> = allocations.into_iter().filter(can_leave).map(Op::id).collect();
        let place = InsertPoint::Before(last.id());
        leaving.into_iter().try_for_each(|op| rewriter.move_op(op, place))
    }
}
