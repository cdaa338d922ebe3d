//! Views of regions and blocks.

use std::fmt::Display;
use std::iter::successors;

use super::{BlockData, BlockId, Ir, Op, RegionId, Values, view};
use crate::base::Diagnostic;

view! {
    /// A list of blocks inside an op.
    Region, RegionId
}

view! {
    /// A list of ops, with arguments.
    Block, BlockId
}

impl<'a> Region<'a> {
    /// The op that holds it.
    #[inline]
    pub fn parent_op(self) -> Option<Op<'a>> {
        self.ir.store.regions[self.id].op.map(|id| self.ir.op(id))
    }

    /// The first block.
    #[inline]
    pub fn entry(self) -> Option<Block<'a>> {
        self.ir.store.regions[self.id].first.map(|id| self.ir.block(id))
    }

    /// The last block.
    pub fn last_block(self) -> Option<Block<'a>> {
        self.ir.store.regions[self.id].last.map(|id| self.ir.block(id))
    }

    /// The region that holds its op.
    #[inline]
    pub fn parent_region(self) -> Option<Self> {
        self.parent_op()?.block()?.region()
    }

    /// Whether `other` is this region, or inside it.
    pub fn contains(self, other: Self) -> bool {
        successors(Some(other), |region| region.parent_region()).any(|region| region == self)
    }

    /// The blocks in order.
    pub fn blocks(self) -> impl Iterator<Item = Block<'a>> + Clone {
        successors(self.entry(), |block| block.next())
    }

    /// Whether it has no block.
    pub fn is_empty(self) -> bool {
        self.entry().is_none()
    }

    /// The block, if there is exactly one.
    #[inline]
    pub fn only_block(self) -> Option<Block<'a>> {
        self.entry().filter(|entry| entry.next().is_none())
    }

    /// The arguments of the first block.
    pub fn arguments(self) -> Values<'a> {
        self.entry().map_or(Values { ir: self.ir, ids: &[] }, Block::arguments)
    }

    /// The ops of all its blocks, without nested ones.
    pub fn ops(self) -> impl Iterator<Item = Op<'a>> + Clone {
        self.blocks().flat_map(Block::ops)
    }
}

impl<'a> Block<'a> {
    #[inline]
    pub(super) fn data(self) -> &'a BlockData {
        &self.ir.store.blocks[self.id]
    }

    /// The region that holds it.
    #[inline]
    pub fn region(self) -> Option<Region<'a>> {
        self.data().region.map(|id| self.ir.region(id))
    }

    /// The op that holds its region.
    #[inline]
    pub fn parent_op(self) -> Option<Op<'a>> {
        self.region()?.parent_op()
    }

    /// Whether it has been erased.
    pub fn is_erased(self) -> bool {
        self.data().erased
    }

    /// Whether `other` is this block, or inside one of its ops.
    pub(crate) fn encloses(self, other: Self) -> bool {
        successors(Some(other), |block| block.parent_op()?.block()).any(|block| block == self)
    }

    /// An error at the op that holds it.
    pub(super) fn error(self, message: impl Display) -> Diagnostic {
        Diagnostic::error(message).or_at(self.parent_op().and_then(Op::position))
    }

    /// Whether it is the first of its region.
    pub fn is_entry(self) -> bool {
        self.data().region.is_some() && self.data().previous.is_none()
    }

    /// The next block of its region.
    #[inline]
    pub fn next(self) -> Option<Self> {
        self.data().next.map(|id| self.ir.block(id))
    }

    /// The arguments.
    #[inline]
    pub fn arguments(self) -> Values<'a> {
        Values { ir: self.ir, ids: &self.data().arguments }
    }

    /// The first op.
    #[inline]
    pub fn first_op(self) -> Option<Op<'a>> {
        self.data().first.map(|id| self.ir.op(id))
    }

    /// The last op, which in valid IR is the terminator if the block needs one.
    #[inline]
    pub fn last_op(self) -> Option<Op<'a>> {
        self.data().last.map(|id| self.ir.op(id))
    }

    /// The ops in order.
    pub fn ops(self) -> impl Iterator<Item = Op<'a>> + Clone {
        successors(self.first_op(), |op| op.next())
    }

    /// The blocks that its last op may branch to.
    pub fn successors(self) -> impl Iterator<Item = Self> + Clone {
        self.last_op().into_iter().flat_map(Op::successors)
    }

    /// Each branch to it: the op, and which of that op's successors this is.
    pub fn incoming(self) -> impl Iterator<Item = (Op<'a>, usize)> + Clone {
        self.ir.store.successors.uses(self.id).map(move |(op, slot)| {
            let op = self.ir.op(op);
            (op, slot - self.ir.store.control(op.id).successors.range().start)
        })
    }

    /// The blocks that branch to it, once for each branch.
    pub fn predecessors(self) -> impl Iterator<Item = Self> + Clone {
        self.incoming().filter_map(|(op, _)| op.block())
    }
}
