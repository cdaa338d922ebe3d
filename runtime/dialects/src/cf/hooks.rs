//! The hooks of `cf.br` and `cf.cond_br`.

use opsmith_ir::hooks::{Branch, Canonicalize, Verify};
use opsmith_ir::{Block, BoolAttr, Id, InsertPoint, Op, Result, Rewriter, Value, ValueId, Values};

use super::jumps::{Jump, only_entrance};
use super::{BranchOp, CondBranchOp};
use crate::arith::{ConstantOp, SelectOp, known_int};
use crate::regions::uses_by;
use crate::ub::UnreachableOp;

impl Branch for BranchOp<'_> {
    fn successor_operands(&self, _: usize) -> Values<'_> {
        self.dest_operands()
    }
}

impl Canonicalize for BranchOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let Some(block) = view.block() else { return Ok(()) };
        let (dest, jump) = (view.dest(), Jump::new(view.dest(), view.dest_operands()));
        // Only in an unreachable loop is a block handed its own arguments from its one entrance.
        let is_own = |value: Value<'_>| value.block() == Some(dest);
        if dest != block && only_entrance(dest).is_some() && !view.operands().iter().any(is_own) {
            // A chain is merged from its head, so that no op moves twice.
            if only_entrance(block).is_some_and(|(entrance, _)| entrance.is::<BranchOp>()) {
                return Ok(());
            }
            let block = block.id();
            rewriter.erase_op(op)?;
            return rewriter.inline_block(jump.dest, InsertPoint::End(block), &jump.operands);
        }
        match jump.shortcut(rewriter) {
            Some(shortcut) => shortcut.replace(op.into(), rewriter),
            None => Ok(()),
        }
    }
}

impl Branch for CondBranchOp<'_> {
    fn successor_operands(&self, successor: usize) -> Values<'_> {
        if successor == 0 { self.true_dest_operands() } else { self.false_dest_operands() }
    }

    fn taken_successor(&self) -> Option<usize> {
        Some(usize::from(known_int(self.condition())?.is_zero()))
    }
}

impl Verify for CondBranchOp<'_> {
    fn verify(self) -> Result {
        match self.branch_weights().unwrap_or_default() {
            [0, 0] => Err(self.plain_error("branch weights cannot all be zero")),
            [] | [_, _] => Ok(()),
            weights => Err(self.plain_error(format!(
                "expects number of branch weights to match number of successors: {} vs 2",
                weights.len()
            ))),
        }
    }
}

impl CondBranchOp<'_> {
    /// The value of the condition, if it is a constant or is what led to this block.
    fn known_condition(self) -> Option<bool> {
        known_int(self.condition()).map(|flag| flag.is_one()).or_else(|| {
            let (entrance, successor) = only_entrance(self.block()?)?;
            let earlier = entrance.cast::<CondBranchOp>().filter(|_| entrance != *self)?;
            (earlier.condition() == self.condition()).then_some(successor == 0)
        })
    }

    /// The only side that a program with defined behaviour takes.
    fn reachable_side(self) -> Option<bool> {
        let is_dead_end = |block: Block<'_>| block.first_op().is_some_and(Op::is::<UnreachableOp>);
        if is_dead_end(self.true_dest()) {
            return Some(false);
        }
        is_dead_end(self.false_dest()).then_some(true)
    }
}

impl Canonicalize for CondBranchOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let condition = view.condition().id();
        let then = Jump::new(view.true_dest(), view.true_dest_operands());
        let otherwise = Jump::new(view.false_dest(), view.false_dest_operands());
        if let Some(side) = view.known_condition().or_else(|| view.reachable_side()) {
            return if side { then } else { otherwise }.replace(op.into(), rewriter);
        }
        if then == otherwise
            || then.dest == otherwise.dest && view.true_dest().incoming().nth(2).is_none()
        {
            let pick = |(&a, &b): (&ValueId, &ValueId)| match a == b {
                true => Ok(a),
                false => SelectOp::build(rewriter, condition, a, b).map(Id::result),
            };
            let operands =
                then.operands.iter().zip(&otherwise.operands).map(pick).collect::<Result<_>>()?;
            return Jump { dest: then.dest, operands }.replace(op.into(), rewriter);
        }
        if let Some(Jump { dest, operands }) = then.shortcut(rewriter) {
            rewriter.set_successor(op, 0, dest)?;
            return Self::set_true_dest_operands(rewriter, op, &operands);
        }
        if let Some(Jump { dest, operands }) = otherwise.shortcut(rewriter) {
            rewriter.set_successor(op, 1, dest)?;
            return Self::set_false_dest_operands(rewriter, op, &operands);
        }
        // A block that only one side leads to knows the condition.
        for (dest, side) in [(then.dest, true), (otherwise.dest, false)] {
            let block = rewriter.block(dest);
            let users = only_entrance(block).into_iter().flat_map(|_| block.ops());
            let uses: Vec<_> = users.flat_map(|user| uses_by(user, condition)).collect();
            if !uses.is_empty() {
                let side = BoolAttr::get(rewriter.context(), side);
                let known = ConstantOp::build(rewriter, side)?.result();
                uses.into_iter()
                    .try_for_each(|(user, index)| rewriter.set_operand(user, index, known))?;
            }
        }
        Ok(())
    }
}
