//! Erases the blocks that control never reaches, and the code that only keeps itself alive.

use rustc_hash::FxHashSet;

use super::is_isolated;
use crate::analysis::Effects;
use crate::base::IdSet;
use crate::base::Result;
use crate::graph::{Block, Ir, Op, OpId, Region, Value, ValueDef, ValueId};

pub(super) fn erase_unreachable_blocks(ir: &mut Ir<'_>, root: OpId) -> Result {
    let mut reached = FxHashSet::default();
    let mut unreachable = Vec::new();
    let mut holders = vec![ir.op(root)];
    let mut pending = Vec::new();
    while let Some(holder) = holders.pop() {
        for region in holder.regions() {
            pending.extend(region.entry());
            while let Some(block) = pending.pop() {
                if reached.insert(block.id()) {
                    pending.extend(block.successors());
                    holders.extend(
                        block.ops().filter(|&op| op.regions().len() > 0 && !is_isolated(op)),
                    );
                }
            }
            unreachable.extend(region.blocks().map(Block::id).filter(|&it| !reached.contains(&it)));
        }
    }
    ir.erase_blocks(&unreachable)
}

/// Erases the ops and block arguments that no effect or terminator depends on, cycles included.
pub(super) fn erase_dead_code(ir: &mut Ir<'_>, root: OpId) -> Result {
    let live = Liveness::default().mark_from(ir.op(root));
    let (mut ops, mut blocks) = (Vec::new(), Vec::new());
    let mut holders = vec![ir.op(root)];
    while let Some(holder) = holders.pop() {
        for block in holder.regions().flat_map(Region::blocks) {
            if !block.arguments().ids().iter().all(|&value| live.values.contains(value)) {
                blocks.push(block.id());
            }
            for op in block.ops() {
                if !live.ops.contains(op.id()) {
                    ops.push(op.id());
                } else if op.regions().len() > 0 && !is_isolated(op) {
                    holders.push(op);
                }
            }
        }
    }
    let mut branches: Vec<_> = blocks
        .iter()
        .flat_map(|&block| ir.block(block).incoming())
        .map(|(op, _)| op.id())
        .collect();
    branches.sort_unstable();
    branches.dedup();
    for op in branches {
        let view = ir.op(op);
        let mut dead = vec![false; view.operands().len()];
        for (index, successor) in view.successors().enumerate() {
            let forwarded = view.successor_range(index).unwrap_or_default();
            for (operand, &argument) in forwarded.zip(successor.arguments().ids()) {
                dead[operand] = !live.values.contains(argument);
            }
        }
        ir.erase_operands(op, |index| dead[index])?;
    }
    ir.erase_ops(&ops)?;
    for block in blocks {
        let arguments = ir.block(block).arguments().ids().to_vec();
        ir.erase_arguments(block, |index| !live.values.contains(arguments[index]))?;
    }
    Ok(())
}

#[derive(Default)]
struct Live {
    ops: IdSet<OpId>,
    values: IdSet<ValueId>,
}

#[derive(Default)]
struct Liveness<'a> {
    live: Live,
    effects: Effects,
    pending_ops: Vec<Op<'a>>,
    pending_values: Vec<Value<'a>>,
}

impl<'a> Liveness<'a> {
    fn mark_from(mut self, root: Op<'a>) -> Live {
        self.enter(root);
        loop {
            if let Some(value) = self.pending_values.pop() {
                self.follow_value(value);
            } else if let Some(op) = self.pending_ops.pop() {
                self.follow_op(op);
            } else {
                return self.live;
            }
        }
    }

    fn mark_op(&mut self, op: Op<'a>) {
        if self.live.ops.insert(op.id()) {
            self.pending_ops.push(op);
        }
    }

    fn mark_values(&mut self, values: impl IntoIterator<Item = Value<'a>>) {
        let is_new = |value: &Value<'_>| self.live.values.insert(value.id());
        self.pending_values.extend(values.into_iter().filter(is_new));
    }

    /// Marks what must stay in the regions of a live op.
    fn enter(&mut self, holder: Op<'a>) {
        for block in holder.regions().flat_map(Region::blocks) {
            if block.is_entry() {
                self.mark_values(block.arguments());
            }
            for op in block.ops() {
                if !self.effects.is_removable(op) {
                    self.mark_op(op);
                }
            }
        }
    }

    /// An operand that is only forwarded lives if the argument that receives it does.
    fn follow_op(&mut self, op: Op<'a>) {
        if op.regions().len() > 0 && !is_isolated(op) {
            self.enter(op);
        }
        if op.successors().len() == 0 {
            return self.mark_values(op.operands());
        }
        let mut forwarded = vec![false; op.operands().len()];
        for (index, successor) in op.successors().enumerate() {
            match op.successor_range(index) {
                Some(range) => forwarded[range].fill(true),
                None => self.mark_values(successor.arguments()),
            }
        }
        let operands = op.operands().iter().zip(forwarded);
        self.mark_values(operands.filter(|&(_, forwarded)| !forwarded).map(|(value, _)| value));
    }

    fn follow_value(&mut self, value: Value<'a>) {
        match value.def() {
            ValueDef::Result(op, _) => self.mark_op(op),
            ValueDef::Argument(block, index) => {
                let sources =
                    block.incoming().map(|(op, at)| op.successor_operands(at)?.get(index));
                self.mark_values(sources.flatten());
            }
        }
    }
}
