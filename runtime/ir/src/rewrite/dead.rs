//! Erases the blocks that control never reaches, and the code that only keeps itself alive.

use std::ops::Range;

use cranelift_entity::EntitySet;

use crate::{Block, BlockId, Ir, Op, OpId, Region, Result, Value, ValueDef, ValueId};

pub(super) fn erase_unreachable_blocks(ir: &mut Ir<'_>, root: OpId) -> Result {
    let mut reached = EntitySet::<BlockId>::new();
    let mut unreachable = Vec::new();
    let mut holders = vec![ir.op(root)];
    let mut pending = Vec::new();
    while let Some(holder) = holders.pop() {
        for region in holder.regions() {
            pending.extend(region.entry());
            while let Some(block) = pending.pop() {
                if reached.insert(block.id()) {
                    pending.extend(block.successors());
                    holders.extend(block.ops().filter(|op| op.regions().len() > 0));
                }
            }
            unreachable.extend(region.blocks().map(Block::id).filter(|&it| !reached.contains(it)));
        }
    }
    ir.erase_blocks(&unreachable)
}

/// Erases the ops and block arguments that no effect or terminator depends on, cycles included.
pub(super) fn erase_dead_code(ir: &mut Ir<'_>, root: OpId) -> Result {
    let live = Liveness::of(ir.op(root));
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
                } else if op.regions().len() > 0 {
                    holders.push(op);
                }
            }
        }
    }
    let dead_arguments = |ir: &Ir<'_>, block| -> Vec<bool> {
        ir.block(block).arguments().ids().iter().map(|&it| !live.values.contains(it)).collect()
    };
    for &block in &blocks {
        let dead = dead_arguments(ir, block);
        let branches: Vec<_> = ir.block(block).incoming().map(|(op, at)| (op.id(), at)).collect();
        for (op, successor) in branches {
            let Some(Range { start, end }) = ir.op(op).successor_range(successor) else { continue };
            let is_dead = |index: usize| dead.get(index - start) == Some(&true);
            ir.erase_operands(op, |index| (start..end).contains(&index) && is_dead(index))?;
        }
    }
    ir.erase_ops(&ops)?;
    for block in blocks {
        let dead = dead_arguments(ir, block);
        ir.erase_arguments(block, |index| dead[index])?;
    }
    Ok(())
}

#[derive(Default)]
struct Liveness<'a> {
    ops: EntitySet<OpId>,
    values: EntitySet<ValueId>,
    pending_ops: Vec<Op<'a>>,
    pending_values: Vec<Value<'a>>,
}

impl<'a> Liveness<'a> {
    fn of(root: Op<'a>) -> Self {
        let mut live = Self::default();
        live.ops.insert(root.id());
        live.enter(root);
        loop {
            if let Some(value) = live.pending_values.pop() {
                live.follow_value(value);
            } else if let Some(op) = live.pending_ops.pop() {
                live.follow_op(op);
            } else {
                return live;
            }
        }
    }

    fn mark_op(&mut self, op: Op<'a>) {
        if self.ops.insert(op.id()) {
            self.pending_ops.push(op);
        }
    }

    fn mark_values(&mut self, values: impl IntoIterator<Item = Value<'a>>) {
        self.pending_values.extend(values.into_iter().filter(|it| self.values.insert(it.id())));
    }

    /// Marks what must stay in the regions of a live op.
    fn enter(&mut self, holder: Op<'a>) {
        for block in holder.regions().flat_map(Region::blocks) {
            if block.is_entry() {
                self.mark_values(block.arguments());
            }
            block.ops().filter(|op| !op.is_removable()).for_each(|op| self.mark_op(op));
        }
    }

    /// An operand that is only forwarded lives if the argument that receives it does.
    fn follow_op(&mut self, op: Op<'a>) {
        self.enter(op);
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
