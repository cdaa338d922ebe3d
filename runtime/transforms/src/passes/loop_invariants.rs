//! Moves out of each loop what computes the same in every round.

use opsmith_ir::passes::{Buffers, Effects, Transform};
use opsmith_ir::{Block, InsertPoint, Ir, Op, OpId, Region, Result, Trait, Value};

use super::LoopInvariantCodeMotion;

impl Transform for LoopInvariantCodeMotion {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        // Inner loops go first, so that an op can go on out of the outer ones.
        let loops = ir.op(root).walk_post_order().filter(|&op| op.id() != root && is_loop(op));
        let (loops, mut memory) = (loops.map(Op::id).collect::<Vec<_>>(), Memory::default());
        for holder in loops {
            let mut pending: Vec<_> =
                ir.op(holder).regions().flat_map(Region::ops).map(Op::id).collect();
            pending.reverse();
            while let Some(op) = pending.pop() {
                if !memory.is_invariant(ir.op(op), ir.op(holder)) {
                    continue;
                }
                // Where blocks or ops are out of order, a user may have had its turn already.
                let block = ir.op(op).block();
                let users = ir.op(op).results().iter().flat_map(Value::uses).map(|used| used.op);
                let is_earlier = |user: &Op<'_>| user.block() != block || user.is_before(ir.op(op));
                let is_in_loop = |user: &Op<'_>| user.parent_op() == Some(ir.op(holder));
                pending.extend(users.filter(is_in_loop).filter(is_earlier).map(Op::id));
                ir.move_op(op, InsertPoint::Before(holder))?;
                self.statistics.num_hoisted += 1;
            }
        }
        Ok(())
    }
}

fn is_loop(op: Op<'_>) -> bool {
    op.regions().len() > 0
        && !op.may_have_trait(Trait::IsolatedFromAbove)
        && op.has_interface("LoopLikeOpInterface")
}

#[derive(Default)]
struct Memory {
    effects: Effects,
    buffers: Buffers,
}

impl Memory {
    fn is_invariant(&mut self, op: Op<'_>, holder: Op<'_>) -> bool {
        if op.parent_op() != Some(holder)
            || op.has_trait(Trait::Terminator)
            || op.restricts_parent()
        {
            return false;
        }
        let summary = self.effects.of(op);
        // The loop may not run at all, or exit before the op. And an op with regions may not end.
        let is_safe = !summary.may_fail
            || (op.regions().len() == 0
                && surely_runs(op, holder)
                && !self.buffers.may_exit(holder));
        let mut may_read_anew = || summary.reads && self.buffers.may_clobber(holder, op);
        let can_move = is_safe && !summary.allocates && !summary.is_observable && !may_read_anew();
        let is_of_loop =
            |value: Value<'_>| value.block().and_then(Block::parent_op) == Some(holder);
        can_move && !op.walk().flat_map(Op::operands).any(is_of_loop)
    }
}

/// Whether control that comes to a loop always goes on into the block of an op.
fn surely_runs(op: Op<'_>, holder: Op<'_>) -> bool {
    let region = op.block().filter(|block| block.is_entry()).and_then(Block::region);
    let (mut enters, mut skips) = (false, false);
    holder.for_each_edge(|edge, is_open| {
        if is_open && edge.from == holder {
            enters |= edge.to == region;
            skips |= edge.to != region;
        }
    });
    region.is_some() && enters && !skips
}
