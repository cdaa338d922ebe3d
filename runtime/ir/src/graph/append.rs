//! Builds a run of ops in a store of their own, and moves them to the end of a block in another.
//!
//! Invariant: all gets the id that it would have got had it been made there.

use std::sync::atomic::Ordering::Relaxed;

use cranelift_entity::EntityRef;
use cranelift_entity::packed_option::PackedOption;

use super::{
    BlockData, BlockId, Control, ControlId, InsertPoint, Ir, Op, OpData, OpId, Owner, RegionData,
    RegionId, Run, Store, ValueData, ValueId,
};

/// How the ids of a part change as it is appended.
#[derive(Clone, Copy)]
pub(crate) struct Shift {
    ops: usize,
    values: usize,
    regions: usize,
    blocks: usize,
    /// What stands for the blocks that every part starts with.
    fixed_blocks: [BlockId; FIXED_BLOCKS],
}

/// A part starts with the block of its placeholders, and that of its ops.
const FIXED_BLOCKS: usize = 2;

impl Shift {
    pub(crate) fn op(self, id: OpId) -> OpId {
        OpId::new(id.index() + self.ops)
    }

    pub(crate) fn value(self, id: ValueId) -> ValueId {
        ValueId::new(id.index() + self.values)
    }

    fn region(self, id: RegionId) -> RegionId {
        RegionId::new(id.index() + self.regions)
    }

    fn block(self, id: BlockId) -> BlockId {
        match id.index().checked_sub(FIXED_BLOCKS) {
            Some(index) => BlockId::new(index + self.blocks),
            None => self.fixed_blocks[id.index()],
        }
    }

    fn any_op(self, id: PackedOption<OpId>) -> PackedOption<OpId> {
        id.map(|id| self.op(id)).into()
    }

    fn any_block(self, id: PackedOption<BlockId>) -> PackedOption<BlockId> {
        id.map(|id| self.block(id)).into()
    }
}

impl Run {
    fn after(self, earlier: usize) -> Self {
        Self { start: self.start + earlier as u32, ..self }
    }
}

impl Ir<'_> {
    /// Makes this IR an empty part, which keeps the memory that it has, and gives the block for its ops.
    pub(crate) fn start_part(&mut self) -> BlockId {
        let store = &mut self.store;
        store.ops.clear();
        store.locations.clear();
        store.controls.clear();
        store.blocks.clear();
        store.regions.clear();
        store.values.clear();
        store.value_ids.clear();
        store.operands.clear();
        store.successors.clear();
        store.op_regions.clear();
        store.slots.clear();
        store.notices = Default::default();
        self.store.limbo = Some(self.create_block());
        self.create_block()
    }

    /// Moves the ops of a part to the end of a block. It refuses a part with notices, and the first
    /// one with placeholders, whose block is made when it is first needed.
    pub(crate) fn append_part(&mut self, part: &mut Ir<'_>, block: BlockId) -> Option<Shift> {
        let [limbo, own_block] = [0, 1].map(BlockId::new);
        let has_placeholders = !part.block(limbo).arguments().is_empty();
        if (has_placeholders && self.store.limbo.is_none()) || !part.take_notices().is_empty() {
            return None;
        }
        let ops: Vec<_> = part.block(own_block).ops().map(Op::id).collect();
        ops.iter().for_each(|&op| part.unlink_op(op));
        let shift = self.store.append(&mut part.store, block);
        for op in ops {
            self.link_op(shift.op(op), block, InsertPoint::End(block));
        }
        Some(shift)
    }
}

impl Store {
    /// Moves all of a part here, where `block` stands for the block of its ops, which must be empty.
    pub(super) fn append(&mut self, part: &mut Self, block: BlockId) -> Shift {
        let shift = Shift {
            ops: self.ops.len(),
            values: self.values.len(),
            regions: self.regions.len(),
            blocks: self.blocks.len(),
            fixed_blocks: [self.limbo.unwrap_or(block), block],
        };
        self.append_ops(part, shift);
        self.append_values(part, shift);
        self.append_regions(part, shift);
        shift
    }

    fn append_ops(&mut self, part: &Self, shift: Shift) {
        let (regions, slots) = (self.op_regions.len(), self.slots.len());
        self.op_regions.extend(part.op_regions.iter().map(|&id| shift.region(id)));
        self.slots.extend_from_slice(&part.slots);
        let operands = self.operands.append(&part.operands, shift, Shift::value);
        let successors = self.successors.append(&part.successors, shift, Shift::block);
        let controls = self.controls.len();
        for control in part.controls.values() {
            let regions = control.regions.after(regions);
            self.controls
                .push(Control { regions, successors: control.successors.after(successors) });
        }
        part.locations.values().for_each(|&location| _ = self.locations.push(location));
        self.ops.reserve(part.ops.len());
        for op in part.ops.values() {
            self.ops.push(OpData {
                block: shift.any_block(op.block),
                previous: shift.any_op(op.previous),
                next: shift.any_op(op.next),
                operands: op.operands.after(operands),
                results: op.results.after(shift.values),
                control: op.control.map(|id| ControlId::new(id.index() + controls)).into(),
                first_slot: op.first_slot + slots as u32,
                checked: op.checked.load(Relaxed).into(),
                has_valid_signature: op.has_valid_signature.load(Relaxed).into(),
                ..*op
            });
        }
    }

    fn append_values(&mut self, part: &Self, shift: Shift) {
        self.value_ids.extend(part.value_ids.iter().map(|&id| shift.value(id)));
        self.values.reserve(part.values.len());
        for &ValueData { ty, owner } in part.values.values() {
            let owner = match owner {
                Owner::Op(op) => Owner::Op(shift.op(op)),
                Owner::Block(block, index) => Owner::Block(shift.block(block), index),
            };
            self.values.push(ValueData { ty, owner });
        }
    }

    fn append_regions(&mut self, part: &mut Self, shift: Shift) {
        for region in part.regions.values() {
            let (first, last) = (shift.any_block(region.first), shift.any_block(region.last));
            self.regions.push(RegionData { op: shift.any_op(region.op), first, last });
        }
        for mut block in part.blocks.values_mut().skip(FIXED_BLOCKS).map(std::mem::take) {
            block.arguments.iter_mut().for_each(|id| *id = shift.value(*id));
            self.blocks.push(BlockData {
                region: block.region.map(|id| shift.region(id)).into(),
                previous: shift.any_block(block.previous),
                next: shift.any_block(block.next),
                first: shift.any_op(block.first),
                last: shift.any_op(block.last),
                ..block
            });
        }
    }
}
