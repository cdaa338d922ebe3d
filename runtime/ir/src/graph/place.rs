//! Moving ops, blocks and the contents of regions.

use cranelift_entity::packed_option::PackedOption;

use super::{Block, BlockId, Edit, Ir, Op, OpId, Region, RegionId, Store, ValueId};
use crate::base::{Diagnostic, Result};

/// The gap that appending leaves in the order of ops, for later insertions.
const ORDER_GAP: u64 = 1 << 32;

/// Where an op goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InsertPoint {
    /// Before this op.
    Before(OpId),
    /// After this op.
    After(OpId),
    /// At the start of this block.
    Start(BlockId),
    /// At the end of this block.
    End(BlockId),
}

/// Where a block goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockPoint {
    /// Before this block.
    Before(BlockId),
    /// After this block.
    After(BlockId),
    /// At the start of this region, as its entry.
    Start(RegionId),
    /// At the end of this region.
    End(RegionId),
}

impl Ir<'_> {
    /// Puts an op in a block, taking it from where it was.
    pub fn move_op(&mut self, op: impl Into<OpId>, to: InsertPoint) -> Result {
        let op = op.into();
        if matches!(to, InsertPoint::Before(other) | InsertPoint::After(other) if other == op) {
            return Ok(());
        }
        let view = self.op(op);
        let block = self.block_of(to).map_err(|error| error.or_at(view.position()))?;
        if view.is_erased() {
            return Err(view.error("has been erased"));
        }
        let holder = || self.block(block).parent_op();
        if view.regions().len() > 0 && holder().is_some_and(|holder| view.contains(holder)) {
            return Err(view.error("cannot go inside itself"));
        }
        self.unlink_op(op);
        self.link_op(op, block, to);
        Ok(())
    }

    /// Moves all ops of a block to another place, with `arguments` in place of the block's own,
    /// and erases the block. Nothing may branch to it.
    pub fn inline_block(
        &mut self,
        block: BlockId,
        to: InsertPoint,
        arguments: &[ValueId],
    ) -> Result {
        let (source, target) = (self.block(block), self.block(self.block_of(to)?));
        if source.encloses(target) {
            return Err(source.error("a block cannot be inlined into itself"));
        }
        if source.incoming().next().is_some() {
            return Err(source.error("a block that is branched to cannot be inlined"));
        }
        let (own, target) = (source.arguments().ids().to_vec(), target.id());
        if own.len() != arguments.len() {
            let (wanted, given) = (own.len(), arguments.len());
            return Err(source.error(format!("the block has {wanted} arguments, not {given}")));
        }
        if arguments.iter().any(|value| own.contains(value) || self.value(*value).is_erased()) {
            return Err(source.error("a block's argument cannot be replaced by an erased value"));
        }
        for (&old, &new) in own.iter().zip(arguments) {
            self.replace_uses(old, new)?;
        }
        let mut to = to;
        while let Some(op) = self.store.blocks[block].first.expand() {
            self.unlink_op(op);
            self.link_op(op, target, to);
            to = InsertPoint::After(op);
        }
        self.erase_blocks(&[block])
    }

    /// Moves an op and all that follow it to a new block, right after theirs.
    pub fn split_block(&mut self, first: impl Into<OpId>) -> Result<BlockId> {
        let first = first.into();
        let old = self.block_of(InsertPoint::Before(first))?;
        let new = self.create_block();
        self.move_block(new, BlockPoint::After(old))?;
        let mut next = Some(first);
        while let Some(op) = next {
            next = self.store.ops[op].next.expand();
            self.unlink_op(op);
            self.link_op(op, new, InsertPoint::End(new));
        }
        Ok(new)
    }

    /// Puts a block in a region, taking it from where it was.
    pub fn move_block(&mut self, block: BlockId, to: BlockPoint) -> Result {
        if matches!(to, BlockPoint::Before(other) | BlockPoint::After(other) if other == block) {
            return Ok(());
        }
        let (view, region) = (self.block(block), self.region_of(to)?);
        if view.is_erased() {
            return Err(view.error("the block has been erased"));
        }
        let holder = self.region(region).parent_op().and_then(Op::block);
        if view.first_op().is_some() && holder.is_some_and(|holder| view.encloses(holder)) {
            return Err(view.error("a block cannot go inside itself"));
        }
        self.unlink_block(block);
        let previous = match to {
            BlockPoint::Before(next) => self.store.blocks[next].previous.expand(),
            BlockPoint::After(previous) => Some(previous),
            BlockPoint::Start(_) => None,
            BlockPoint::End(_) => self.store.regions[region].last.expand(),
        };
        self.link_block(block, region, previous);
        Ok(())
    }

    /// Moves all blocks of a region to a place in another, in order.
    pub fn move_blocks(&mut self, from: RegionId, mut to: BlockPoint) -> Result {
        if self.region(from).contains(self.region(self.region_of(to)?)) {
            return Err(Diagnostic::error("the blocks of a region cannot go inside that region"));
        }
        while let Some(block) = self.store.regions[from].first.expand() {
            self.move_block(block, to)?;
            to = BlockPoint::After(block);
        }
        Ok(())
    }

    /// The block that an op inserted at `point` is in.
    pub(crate) fn block_of(&self, point: InsertPoint) -> Result<BlockId> {
        let block = match point {
            InsertPoint::Before(op) | InsertPoint::After(op) => self.op(op).block(),
            InsertPoint::Start(block) | InsertPoint::End(block) => Some(self.block(block)),
        };
        let block = block.filter(|block| !block.is_erased()).map(Block::id);
        block.ok_or_else(|| Diagnostic::error("the insert point is in no block"))
    }

    pub(super) fn region_of(&self, point: BlockPoint) -> Result<RegionId> {
        let region = match point {
            BlockPoint::Before(block) | BlockPoint::After(block) => self.block(block).region(),
            BlockPoint::Start(region) | BlockPoint::End(region) => Some(self.region(region)),
        };
        let region = region.filter(|region| !region.parent_op().is_some_and(Op::is_erased));
        region.map(Region::id).ok_or_else(|| Diagnostic::error("the insert point is in no region"))
    }

    pub(super) fn link_block(&mut self, block: BlockId, region: RegionId, after: Option<BlockId>) {
        debug_assert!(self.store.blocks[block].region.is_none());
        let Store { blocks, regions, .. } = &mut self.store;
        let link = match after {
            Some(previous) => &mut blocks[previous].next,
            None => &mut regions[region].first,
        };
        let next = std::mem::replace(link, block.into());
        match next.expand() {
            Some(next) => blocks[next].previous = block.into(),
            None => regions[region].last = block.into(),
        }
        let data = &mut blocks[block];
        (data.region, data.previous, data.next) = (region.into(), after.into(), next);
        self.note_block_changed(block);
    }

    pub(super) fn unlink_block(&mut self, block: BlockId) {
        self.note_block_changed(block);
        let Store { blocks, regions, .. } = &mut self.store;
        let data = &mut blocks[block];
        let Some(region) = data.region.take() else { return };
        let (previous, next) = (data.previous.take(), data.next.take());
        match previous {
            Some(previous) => blocks[previous].next = next.into(),
            None => regions[region].first = next.into(),
        }
        match next {
            Some(next) => blocks[next].previous = previous.into(),
            None => regions[region].last = previous.into(),
        }
    }

    /// Links an op that is in no block at `to`, which is in `block`.
    pub(crate) fn link_op(&mut self, op: OpId, block: BlockId, to: InsertPoint) {
        debug_assert!(self.store.ops[op].block.is_none() && !self.store.ops[op].erased);
        debug_assert_eq!(self.block_of(to), Ok(block));
        let (previous, next) = match to {
            InsertPoint::Before(next) => (self.store.ops[next].previous, next.into()),
            InsertPoint::After(previous) => (previous.into(), self.store.ops[previous].next),
            InsertPoint::Start(_) => (None.into(), self.store.blocks[block].first),
            InsertPoint::End(_) => (self.store.blocks[block].last, None.into()),
        };
        let data = &mut self.store.ops[op];
        (data.block, data.previous, data.next) = (block.into(), previous, next);
        *self.link_after(block, previous) = op.into();
        *self.link_before(block, next) = op.into();
        self.assign_order(op);
        debug_assert!(self.op(op).previous().is_none_or(|it| it.is_before(self.op(op))));
        debug_assert!(self.op(op).next().is_none_or(|next| self.op(op).is_before(next)));
        self.note_block_edited(block);
        self.record(Edit::Placed(op));
    }

    pub(crate) fn unlink_op(&mut self, op: OpId) {
        let data = &mut self.store.ops[op];
        let Some(block) = data.block.take() else { return };
        let (previous, next) = (data.previous.take().into(), data.next.take().into());
        *self.link_after(block, previous) = next;
        *self.link_before(block, next) = previous;
        self.note_block_edited(block);
        self.record(Edit::Shrunk(block));
    }

    fn link_after(&mut self, block: BlockId, op: PackedOption<OpId>) -> &mut PackedOption<OpId> {
        match op.expand() {
            Some(op) => &mut self.store.ops[op].next,
            None => &mut self.store.blocks[block].first,
        }
    }

    fn link_before(&mut self, block: BlockId, op: PackedOption<OpId>) -> &mut PackedOption<OpId> {
        match op.expand() {
            Some(op) => &mut self.store.ops[op].previous,
            None => &mut self.store.blocks[block].last,
        }
    }

    /// Numbers an op between its neighbours. Where there is no room, it spreads out the shortest
    /// run of following ops that has some (Dietz and Sleator), so that insertion is O(log n).
    fn assign_order(&mut self, op: OpId) {
        let ops = &mut self.store.ops;
        let low = ops[op].previous.expand().map_or(0, |previous| ops[previous].order);
        let (mut count, mut end) = (1, ops[op].next.expand());
        while let Some(next) = end.filter(|&next| ops[next].order - low <= count * count) {
            (count, end) = (count + 1, ops[next].next.expand());
        }
        let step = end.map_or(ORDER_GAP, |end| (ops[end].order - low) / (count + 1));
        let mut current = Some(op);
        for position in 1..=count {
            let Some(op) = current else { break };
            ops[op].order = low + position * step;
            current = ops[op].next.expand();
        }
    }
}
