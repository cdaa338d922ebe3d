//! The record of edits, from which the rewrite driver and the verifier learn what to look at again.

use rustc_hash::FxHashSet;

use super::{BlockId, Ir, OpId, RegionId, ValueId};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Edit {
    /// The op was put in a block.
    Placed(OpId),
    /// An operand, successor, attribute or type of the op changed, or one of its blocks did.
    Changed(OpId),
    /// The value lost a use.
    Released(ValueId),
    /// A use was given a value of another type, or the type of its value changed.
    Retyped,
    /// The block lost an op.
    Shrunk(BlockId),
}

#[derive(Default)]
pub(super) struct EditedRegions {
    all: FxHashSet<RegionId>,
    /// Edits come in runs.
    last: Option<RegionId>,
}

impl EditedRegions {
    #[inline]
    fn insert(&mut self, region: RegionId) {
        if self.last.replace(region) != Some(region) {
            self.all.insert(region);
        }
    }
}

impl Ir<'_> {
    /// A number that rises with each edit of an op or block that is in place.
    pub fn revision(&self) -> u64 {
        self.store.revision
    }

    /// Starts or stops keeping the journal, and returns the one kept so far.
    pub(crate) fn replace_journal(&mut self, journal: Option<Vec<Edit>>) -> Option<Vec<Edit>> {
        std::mem::replace(&mut self.store.journal, journal)
    }

    /// The edits that have not been taken out yet.
    pub(crate) fn journal(&mut self) -> Option<&mut Vec<Edit>> {
        self.store.journal.as_mut()
    }

    /// Runs `edit`, and also gives the regions whose blocks or ops it changed, and those of the ops
    /// that it changed. They are unknown if it put another IR in the place of this one.
    pub(crate) fn with_edited_regions<T>(
        &mut self,
        edit: impl FnOnce(&mut Self) -> T,
    ) -> (T, Option<FxHashSet<RegionId>>) {
        let outer = self.store.edited_regions.replace(EditedRegions::default());
        let outcome = edit(self);
        let edited = self.store.edited_regions.take().map(|edited| edited.all);
        if let (Some(mut outer), Some(edited)) = (outer, &edited) {
            outer.all.extend(edited);
            self.store.edited_regions = Some(outer);
        }
        (outcome, edited)
    }

    #[inline]
    pub(super) fn note_block_edited(&mut self, block: BlockId) {
        if let Some(edited) = &mut self.store.edited_regions
            && let Some(region) = self.store.blocks[block].region.expand()
        {
            edited.insert(region);
        }
    }

    #[inline]
    pub(super) fn note_op_edited(&mut self, op: OpId) {
        let (regions, data) = (self.store.control(op).regions, &self.store.ops[op]);
        let Some(edited) = &mut self.store.edited_regions else { return };
        for &region in &self.store.op_regions[regions.range()] {
            edited.insert(region);
        }
        if let Some(block) = data.block.expand() {
            self.note_block_edited(block);
        }
    }

    #[inline]
    pub(super) fn record(&mut self, edit: Edit) {
        self.store.revision += 1;
        if let Some(journal) = &mut self.store.journal {
            journal.push(edit);
        }
    }

    pub(super) fn note_changed(&mut self, op: OpId) {
        self.store.ops[op].forget_checks();
        self.note_op_edited(op);
        self.record(Edit::Changed(op));
    }

    /// Regions have no part in the verdict that `checked` stands for, so that stays.
    pub(super) fn note_block_changed(&mut self, block: BlockId) {
        self.note_block_edited(block);
        if let Some(op) = self.block(block).parent_op() {
            self.record(Edit::Changed(op.id()));
        }
    }

    pub(super) fn note_operands_released(&mut self, op: OpId) {
        if let Some(journal) = &mut self.store.journal {
            let operands = self.store.operands.targets(self.store.ops[op].operands);
            journal.extend(operands.iter().map(|&value| Edit::Released(value)));
        }
    }
}
