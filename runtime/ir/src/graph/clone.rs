//! Copying ops and regions, within one IR or from another.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    Block, BlockId, BlockPoint, InsertPoint, Ir, Op, OpId, OpState, Region, RegionId, Value,
    ValueId,
};
use crate::base::{Diagnostic, Result, recurse};

/// What stands for each value and block in a copy.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: FxHashMap<ValueId, ValueId>,
    blocks: FxHashMap<BlockId, BlockId>,
}

impl Mapping {
    pub(super) fn reserve(&mut self, values: usize) {
        self.values.reserve(values);
    }

    /// Makes copies use `new` where the original uses `old`.
    pub fn insert(&mut self, old: ValueId, new: ValueId) {
        self.values.insert(old, new);
    }

    /// What stands for a value: itself, unless it has been mapped or copied.
    pub fn get(&self, value: ValueId) -> ValueId {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// Makes copies branch to `new` where the original branches to `old`.
    pub fn insert_block(&mut self, old: BlockId, new: BlockId) {
        self.blocks.insert(old, new);
    }

    /// What stands for a block: itself, unless it has been mapped or copied.
    pub fn get_block(&self, block: BlockId) -> BlockId {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

impl Ir<'_> {
    /// Puts a copy of an op, with all that is inside it, at `to`. `mapping` says what the copy
    /// uses, and learns what it defines.
    pub fn clone_op(
        &mut self,
        op: impl Into<OpId>,
        to: InsertPoint,
        mapping: &mut Mapping,
    ) -> Result<OpId> {
        let (root, block) = (self.op(op), self.block_of(to)?);
        root.check_copyable(mapping)?;
        let root = root.id();
        let mut copier = Copier::new(self, None, mapping);
        let copy = copier.op(root);
        copier.finish();
        self.link_op(copy, block, to);
        Ok(copy)
    }

    /// Puts copies of a region's blocks at `to`, in order. `mapping` says what they use, and learns
    /// what they define, the blocks included.
    pub fn clone_region(
        &mut self,
        region: RegionId,
        to: BlockPoint,
        mapping: &mut Mapping,
    ) -> Result {
        self.region_of(to)?;
        if self.region(region).parent_op().is_some_and(Op::is_erased) {
            return Err(Diagnostic::error("the region has been erased"));
        }
        self.region(region).ops().try_for_each(|op| op.check_copyable(mapping))?;
        let copy = self.create_region();
        let mut copier = Copier::new(self, None, mapping);
        copier.region(region, copy);
        copier.finish();
        self.move_blocks(copy, to)
    }
}

pub(super) struct Copier<'a, 'c> {
    ir: &'a mut Ir<'c>,
    /// The IR of the originals, unless that is the same.
    other: Option<&'a Ir<'a>>,
    mapping: &'a mut Mapping,
    /// The copies, each beside its original, that may use a value which is copied later.
    unsettled: Vec<(OpId, OpId)>,
}

impl<'a, 'c> Copier<'a, 'c> {
    pub(super) fn new(
        ir: &'a mut Ir<'c>,
        other: Option<&'a Ir<'a>>,
        mapping: &'a mut Mapping,
    ) -> Self {
        Self { ir, other, mapping, unsettled: Vec::new() }
    }

    fn source(&self) -> &Ir<'_> {
        self.other.unwrap_or(self.ir)
    }

    /// Copies an op, into no block.
    pub(super) fn op(&mut self, original: OpId) -> OpId {
        let mut state = self.source().op(original).state();
        // Within one IR, the mapping may still hold what an earlier copy defined.
        let mut is_settled = self.other.is_some();
        for operand in &mut state.operands {
            *operand = match (self.mapping.values.get(operand), self.other) {
                (Some(&known), _) => known,
                (None, None) => *operand,
                (None, Some(other)) => {
                    is_settled = false;
                    self.ir.create_placeholder(other.value(*operand).type_id())
                }
            };
        }
        state.successors.iter_mut().for_each(|block| *block = self.mapping.get_block(*block));
        let regions: SmallVec<[_; 2]> =
            self.source().op(original).regions().map(Region::id).collect();
        for region in regions {
            let copy = self.ir.create_region();
            recurse(|| self.region(region, copy));
            state.regions.push(copy);
        }
        let copy = self.ir.push_op(&state);
        self.ir.set_results(copy, &state.result_types);
        let source = self.other.unwrap_or(self.ir);
        // Within one IR, a mapping may give the copy operands of other types.
        if self.other.is_some() {
            self.ir.op(copy).data().take_over_checks(source.op(original).data());
        }
        let results = source.op(original).results().ids().iter().zip(self.ir.op(copy).results());
        self.mapping.values.extend(results.map(|(&old, new)| (old, new.id())));
        if !is_settled {
            self.unsettled.push((copy, original));
        }
        copy
    }

    /// Copies the blocks of a region to the end of another.
    pub(super) fn region(&mut self, original: RegionId, copy: RegionId) {
        let blocks: SmallVec<[_; 1]> =
            self.source().region(original).blocks().map(Block::id).collect();
        for &old in &blocks {
            let new = self.ir.append_block(copy);
            self.mapping.blocks.insert(old, new);
            for index in 0..self.source().block(old).arguments().len() {
                let argument =
                    self.source().value(self.source().block(old).arguments().ids()[index]);
                let (id, ty, location) = (argument.id(), argument.type_id(), argument.location());
                self.mapping.insert(id, self.ir.add_argument(new, ty, location));
            }
        }
        for old in blocks {
            let new = self.mapping.get_block(old);
            let mut next = self.source().block(old).first_op().map(Op::id);
            while let Some(op) = next {
                next = self.source().op(op).next().map(Op::id);
                let copy = self.op(op);
                self.ir.link_op(copy, new, InsertPoint::End(new));
            }
        }
    }

    /// Only now is every definition known: a use may come before it.
    pub(super) fn finish(self) {
        for &(copy, original) in &self.unsettled {
            for (index, slot) in self.ir.store.ops[copy].operands.range().enumerate() {
                let old = self.other.unwrap_or(self.ir).op(original).operands().ids()[index];
                if let Some(&new) = self.mapping.values.get(&old)
                    && new != self.ir.op(copy).operands().ids()[index]
                {
                    self.ir.store.operands.set(slot, new);
                }
            }
        }
    }
}

impl Op<'_> {
    /// Its parts without its regions, to make a similar op from.
    pub fn state(self) -> OpState {
        OpState {
            operands: SmallVec::from_slice(self.operands().ids()),
            result_types: self.results().iter().map(Value::type_id).collect(),
            successors: self.successors().map(Block::id).collect(),
            slots: SmallVec::from_slice(self.slots()),
            extra_attrs: self.data().extra_attrs,
            ..OpState::new(self.op_name(), self.location())
        }
    }

    fn check_copyable(self, mapping: &Mapping) -> Result {
        let is_gone = |value: Value<'_>| self.ir.value(mapping.get(value.id())).is_erased();
        if self.is_erased() || self.walk().flat_map(Op::operands).any(is_gone) {
            return Err(self.error("cannot be copied: it or a value that it would use is erased"));
        }
        Ok(())
    }
}
