//! The record of edits, from which the rewrite driver learns what to look at again.

use super::{BlockId, Ir, OpId, ValueId};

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

    #[inline]
    pub(super) fn record(&mut self, edit: Edit) {
        self.store.revision += 1;
        if let Some(journal) = &mut self.store.journal {
            journal.push(edit);
        }
    }

    pub(super) fn note_changed(&mut self, op: OpId) {
        *self.store.ops[op].checked.get_mut() = false;
        self.record(Edit::Changed(op));
    }

    /// Regions have no part in the verdict that `checked` stands for, so that stays.
    pub(super) fn note_block_changed(&mut self, block: BlockId) {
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
