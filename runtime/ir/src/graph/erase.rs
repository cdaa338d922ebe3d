//! Erasing ops, blocks and arguments. What is still in use is refused, and then nothing changes.

use smallvec::SmallVec;

use super::RegionId;
use super::{Block, BlockData, BlockId, Ir, Op, OpId, Owner, Region, Value, ValueId};
use crate::base::Result;

/// Ops and blocks that go together, with all that is inside them.
#[derive(Default)]
struct Doomed {
    ops: SmallVec<[OpId; 4]>,
    blocks: SmallVec<[BlockId; 2]>,
}

impl Doomed {
    fn add_op(&mut self, root: Op<'_>) {
        for op in root.walk() {
            self.ops.push(op.id());
            self.blocks.extend(op.regions().flat_map(Region::blocks).map(Block::id));
        }
    }
}

impl Ir<'_> {
    /// Erases an op and all that is inside it.
    pub fn erase_op(&mut self, op: impl Into<OpId>) -> Result {
        self.erase_ops(&[op.into()])
    }

    /// Erases several ops, which may use each other.
    pub fn erase_ops(&mut self, ops: &[OpId]) -> Result {
        let mut doomed = Doomed::default();
        for &op in ops {
            if self.op(op).is_erased() {
                return Err(self.op(op).error("has been erased"));
            }
            doomed.add_op(self.op(op));
        }
        self.erase(&doomed)
    }

    /// Makes the users of an op's results use `values`, and erases the op.
    pub fn replace_op(&mut self, op: impl Into<OpId>, values: &[ValueId]) -> Result {
        let op = self.op(op);
        let (wanted, given) = (op.results().len(), values.len());
        if op.is_erased() {
            return Err(op.error("has been erased"));
        }
        if wanted != given {
            return Err(op.error(format!("has {wanted} results, but {given} values replace them")));
        }
        let goes_too = |value: Value<'_>| {
            let holder = value.defining_op().or_else(|| value.block()?.parent_op());
            let nested = || op.regions().len() > 0 && holder.is_some_and(|it| op.contains(it));
            value.is_erased() || holder == Some(op) || nested()
        };
        if values.iter().any(|&value| goes_too(self.value(value))) {
            return Err(op.error("cannot be replaced by a value that is erased, or would be"));
        }
        let mut doomed = Doomed::default();
        doomed.add_op(op);
        let (op, results) = (op.id(), op.data().results);
        if !doomed.blocks.is_empty() {
            self.check_unused(&doomed, Some(op))?;
        }
        for (result, &value) in results.range().zip(values) {
            self.replace_uses(self.store.value_ids[result], value)?;
        }
        self.erase(&doomed)
    }

    /// Erases blocks and all that is inside them. They may use and branch to each other.
    pub fn erase_blocks(&mut self, blocks: &[BlockId]) -> Result {
        let mut doomed = Doomed::default();
        for &block in blocks {
            if self.block(block).is_erased() {
                return Err(self.block(block).error("the block has been erased"));
            }
            doomed.blocks.push(block);
            self.block(block).ops().for_each(|op| doomed.add_op(op));
        }
        self.erase(&doomed)
    }

    /// Erases all blocks of a region.
    pub fn clear_region(&mut self, region: RegionId) -> Result {
        let blocks: Vec<_> = self.region(region).blocks().map(Block::id).collect();
        self.erase_blocks(&blocks)
    }

    /// Erases the arguments of a block whose indices `filter` picks. They must be unused.
    pub fn erase_arguments(&mut self, block: BlockId, filter: impl Fn(usize) -> bool) -> Result {
        let view = self.block(block);
        let mut arguments = view.arguments().iter().enumerate();
        if let Some((index, _)) = arguments.find(|&(index, it)| filter(index) && it.is_used()) {
            return Err(view.error(format!("block argument #{index} is still in use")));
        }
        let data = &mut self.store.blocks[block];
        let old = std::mem::take(&mut data.arguments).into_iter();
        let old = old.zip(std::mem::take(&mut data.argument_locations));
        for (_, (value, location)) in old.enumerate().filter(|&(index, _)| !filter(index)) {
            self.store.values[value].owner = Owner::Block(block, data.arguments.len() as u32);
            data.arguments.push(value);
            data.argument_locations.push(location);
        }
        self.note_block_changed(block);
        Ok(())
    }

    /// Checks that nothing else uses what is doomed, apart from the results of `replaced`.
    fn check_unused(&mut self, doomed: &Doomed, replaced: Option<OpId>) -> Result {
        // Marking makes "is this user going too?" one lookup.
        self.mark(doomed, true);
        let survivor = self.surviving_user(doomed, replaced);
        let error =
            survivor.map(|it| it.error("still uses a value or block that was to be erased"));
        self.mark(doomed, false);
        error.map_or(Ok(()), Err)
    }

    fn erase(&mut self, doomed: &Doomed) -> Result {
        self.check_unused(doomed, None)?;
        self.mark(doomed, true);
        for &op in &doomed.ops {
            self.unlink_op(op);
            self.note_operands_released(op);
            let data = &mut self.store.ops[op];
            self.store.operands.release(std::mem::take(&mut data.operands));
            if let Some(control) = data.control.expand() {
                let successors = &mut self.store.controls[control].successors;
                self.store.successors.release(std::mem::take(successors));
            }
            data.forget_checks();
        }
        for &block in &doomed.blocks {
            self.unlink_block(block);
            self.store.blocks[block] = BlockData { erased: true, ..BlockData::default() };
        }
        Ok(())
    }

    fn mark(&mut self, doomed: &Doomed, erased: bool) {
        doomed.ops.iter().for_each(|&op| self.store.ops[op].erased = erased);
        doomed.blocks.iter().for_each(|&block| self.store.blocks[block].erased = erased);
    }

    fn surviving_user(&self, doomed: &Doomed, replaced: Option<OpId>) -> Option<Op<'_>> {
        let blocks = doomed.blocks.iter().map(|&block| self.block(block));
        let ops = doomed.ops.iter().filter(|&&op| Some(op) != replaced);
        let results = ops.flat_map(|&op| self.op(op).results());
        let values = results.chain(blocks.clone().flat_map(Block::arguments));
        let branches = blocks.flat_map(Block::incoming).map(|(op, _)| op);
        values.flat_map(Value::uses).map(|used| used.op).chain(branches).find(|op| !op.is_erased())
    }
}
