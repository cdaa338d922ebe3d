//! Making ops, blocks, regions and values.

use std::sync::atomic::AtomicBool;

use smallvec::SmallVec;

use super::{
    BlockData, BlockId, Control, Ir, OpData, OpId, OpName, Owner, RegionData, RegionId, Run,
    ValueData, ValueId,
};
use crate::dialect::OpDef;
use crate::interned::{AttrId, Location, TypeId};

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
    /// Where each declared group ends, if the groups have been marked.
    pub(crate) operand_ends: SmallVec<[u32; 4]>,
    pub(crate) result_ends: SmallVec<[u32; 4]>,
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
            operand_ends: SmallVec::new(),
            result_ends: SmallVec::new(),
        }
    }
}

impl Ir<'_> {
    /// Makes a region that no op holds yet.
    pub fn create_region(&mut self) -> RegionId {
        self.store.regions.push(RegionData::default())
    }

    /// Makes a block that is in no region yet.
    pub fn create_block(&mut self) -> BlockId {
        self.store.blocks.push(BlockData::default())
    }

    /// Makes a block at the end of a region.
    pub fn append_block(&mut self, region: RegionId) -> BlockId {
        let block = self.create_block();
        self.link_block(block, region, self.store.regions[region].last.expand());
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
        self.note_block_changed(block);
        value
    }

    /// Makes a value that stands in for one not yet defined, until `replace_uses` puts that in.
    pub(crate) fn create_placeholder(&mut self, ty: impl Into<TypeId>) -> ValueId {
        let block = self.limbo();
        self.add_argument(block, ty, Location::UNKNOWN)
    }

    pub(super) fn limbo(&mut self) -> BlockId {
        let store = &mut self.store;
        *store.limbo.get_or_insert_with(|| store.blocks.push(BlockData::default()))
    }

    #[inline]
    fn push_value(&mut self, ty: TypeId, owner: Owner) -> ValueId {
        let value = self.store.values.push(ValueData { ty, owner });
        self.store.value_ids.push(value);
        value
    }

    /// Makes an op with no results yet, in no block, of exactly the parts given.
    pub(crate) fn push_op(&mut self, state: &OpState) -> OpId {
        let store = &mut self.store;
        let op = store.ops.next_key();
        let mut control = None;
        if !state.regions.is_empty() || !state.successors.is_empty() {
            let start = store.op_regions.len();
            for &region in &state.regions {
                store.op_regions.push(region);
                store.regions[region].op = op.into();
            }
            let regions = Run::new(start..store.op_regions.len());
            let successors = store.successors.push(op, &state.successors);
            control = Some(store.controls.push(Control { regions, successors }));
        }
        let (def, first_slot) = (self.context.op_info(state.name).def, store.slots.len() as u32);
        for index in 0..OpDef::slot_count(def) {
            store.slots.push(state.slots.get(index).copied().flatten());
        }
        store.locations.push(state.location);
        store.ops.push(OpData {
            name: state.name,
            def,
            block: None.into(),
            previous: None.into(),
            next: None.into(),
            order: 0,
            operands: store.operands.push(op, &state.operands),
            results: Run::default(),
            control: control.into(),
            first_slot,
            extra_attrs: state.extra_attrs,
            erased: false,
            checked: AtomicBool::new(false),
            has_valid_signature: AtomicBool::new(false),
        })
    }

    /// The slots of an op that was just pushed.
    pub(crate) fn fresh_slots(&mut self, op: OpId) -> &mut [Option<AttrId>] {
        debug_assert!(self.store.ops[op].block.is_none());
        &mut self.store.slots[self.store.ops[op].slots()]
    }

    pub(crate) fn set_results(&mut self, op: OpId, types: &[TypeId]) {
        debug_assert!(self.op(op).results().is_empty(), "the number of results never changes");
        let start = self.store.values.len();
        for &ty in types {
            self.push_value(ty, Owner::Op(op));
        }
        self.store.ops[op].results = Run::new(start..start + types.len());
    }

    /// Takes back an op that was just made and that nothing knows of. Its regions are free again.
    pub(crate) fn discard_op(&mut self, op: OpId) {
        let store = &mut self.store;
        let (control, data) = (store.control(op), &mut store.ops[op]);
        store.operands.release(std::mem::take(&mut data.operands));
        store.successors.release(control.successors);
        data.control = None.into();
        for &region in &store.op_regions[control.regions.range()] {
            store.regions[region].op = None.into();
        }
        data.erased = true;
    }
}
