//! Making and changing IR.

use std::sync::atomic::AtomicBool;

use smallvec::SmallVec;

use super::*;
use crate::Result;

/// The gap that appending leaves in the order of ops, for later insertions.
const ORDER_GAP: u64 = 1 << 32;

/// The parts of an op that is about to be made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpState {
    /// What kind of op it is.
    pub name: OpName,
    /// Where it came from.
    pub location: Location,
    /// The operands.
    pub operands: SmallVec<[ValueId; 4]>,
    /// The types of the results.
    pub result_types: SmallVec<[TypeId; 4]>,
    /// Regions that no op holds yet.
    pub regions: SmallVec<[RegionId; 2]>,
    /// The successors.
    pub successors: SmallVec<[BlockId; 2]>,
    pub(crate) slots: SmallVec<[Option<AttrId>; 4]>,
    pub(crate) extra_attrs: Option<AttrId>,
}

impl OpState {
    /// An op with no parts yet.
    pub fn new(name: OpName, location: Location) -> Self {
        Self {
            name,
            location,
            operands: SmallVec::new(),
            result_types: SmallVec::new(),
            regions: SmallVec::new(),
            successors: SmallVec::new(),
            slots: SmallVec::new(),
            extra_attrs: None,
        }
    }
}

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

impl Ir<'_> {
    /// Makes a region that no op holds yet.
    pub fn create_region(&mut self) -> RegionId {
        self.store.regions.push(RegionData::default())
    }

    /// Makes a block at the end of a region.
    pub fn append_block(&mut self, region: RegionId) -> BlockId {
        let previous = self.store.regions[region].last;
        let data = BlockData { region: region.into(), previous, ..BlockData::default() };
        let block = self.store.blocks.push(data);
        match previous.expand() {
            Some(previous) => self.store.blocks[previous].next = block.into(),
            None => self.store.regions[region].first = block.into(),
        }
        self.store.regions[region].last = block.into();
        block
    }

    /// Adds an argument to a block.
    pub fn add_argument(
        &mut self,
        block: BlockId,
        ty: impl Into<TypeId>,
        location: Location,
    ) -> ValueId {
        let index = self.store.blocks[block].arguments.len() as u32;
        let value = self.push_value(ty.into(), Owner::Block(block, index));
        self.store.blocks[block].arguments.push(value);
        self.store.blocks[block].argument_locations.push(location);
        value
    }

    fn push_value(&mut self, ty: TypeId, owner: Owner) -> ValueId {
        let value = self.store.values.push(ValueData { ty, owner });
        self.store.value_ids.push(value);
        value
    }

    /// Makes an op that is in no block yet. Nothing about it is checked.
    pub fn create_op(&mut self, state: &OpState) -> OpId {
        let store = &mut self.store;
        let op = store.ops.next_key();
        let regions =
            Run::new(store.op_regions.len()..store.op_regions.len() + state.regions.len());
        store.op_regions.extend(&state.regions);
        for &region in &state.regions {
            store.regions[region].op = op.into();
        }
        let declared = self.context.op_info(state.name).def.map_or(0, |def| def.spec.attrs.len());
        let slots = store.slots.len()..store.slots.len() + declared.max(state.slots.len());
        store.slots.extend(&state.slots);
        store.slots.resize(slots.end, None);
        store.ops.push(OpData {
            name: state.name,
            location: state.location,
            block: None.into(),
            previous: None.into(),
            next: None.into(),
            order: 0,
            operands: store.operands.push(op, &state.operands),
            results: Run::default(),
            regions,
            successors: store.successors.push(op, &state.successors),
            slots: Run::new(slots),
            extra_attrs: state.extra_attrs,
            erased: false,
            checked: AtomicBool::new(false),
        });
        self.set_results(op, &state.result_types);
        op
    }

    /// Gives results to an op that was made without, once their types have been inferred.
    pub(crate) fn set_results(&mut self, op: OpId, types: &[TypeId]) {
        let start = self.store.values.len();
        for &ty in types {
            self.push_value(ty, Owner::Op(op));
        }
        self.store.ops[op].results = Run::new(start..start + types.len());
    }

    /// Puts an op in a block, taking it from where it was.
    pub fn move_op(&mut self, op: OpId, to: InsertPoint) -> Result {
        if matches!(to, InsertPoint::Before(other) | InsertPoint::After(other) if other == op) {
            return Ok(());
        }
        let block = match to {
            InsertPoint::Before(other) | InsertPoint::After(other) => {
                self.op(other).block().map(Block::id)
            }
            InsertPoint::Start(block) | InsertPoint::End(block) => Some(block),
        };
        let block = block.ok_or_else(|| self.op(op).error("cannot go beside an op in no block"))?;
        self.unlink_op(op);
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
        Ok(())
    }

    fn unlink_op(&mut self, op: OpId) {
        let data = &mut self.store.ops[op];
        let Some(block) = data.block.take() else { return };
        let (previous, next) = (data.previous.take().into(), data.next.take().into());
        *self.link_after(block, previous) = next;
        *self.link_before(block, next) = previous;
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

    /// Changes one operand.
    pub fn set_operand(&mut self, op: OpId, index: usize, value: ValueId) -> Result {
        let slot = self.store.ops[op].operands.range().nth(index);
        let slot = slot.ok_or_else(|| self.op(op).error(format!("has no operand #{index}")))?;
        self.store.operands.set(slot, value);
        *self.store.ops[op].checked.get_mut() = false;
        Ok(())
    }

    /// Replaces all operands.
    pub fn set_operands(&mut self, op: OpId, values: &[ValueId]) {
        let data = &mut self.store.ops[op];
        self.store.operands.release(data.operands);
        data.operands = self.store.operands.push(op, values);
        *data.checked.get_mut() = false;
    }
}
