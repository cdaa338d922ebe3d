//! Changing what an op or a value refers to.

use super::{BlockId, Edit, Ir, Op, OpId, Owner, Use, ValueId};
use crate::base::{Diagnostic, Result};
use crate::interned::{AttrId, Location, TypeId};

impl Ir<'_> {
    /// Changes one operand.
    pub fn set_operand(&mut self, op: impl Into<OpId>, index: usize, value: ValueId) -> Result {
        let op = self.op(op);
        let slot = op.data().operands.range().nth(index);
        let slot = slot.ok_or_else(|| op.error(format!("has no operand #{index}")))?;
        op.check_usable(&[value])?;
        self.set_use(op.id(), slot, value);
        Ok(())
    }

    /// Replaces all operands, with no regard for the sizes of their groups.
    pub(crate) fn set_all_operands(&mut self, op: OpId, values: &[ValueId]) -> Result {
        self.op(op).check_usable(values)?;
        self.note_operands_released(op);
        let data = &mut self.store.ops[op];
        data.operands = self.store.operands.replace(op, data.operands, values);
        self.note_changed(op);
        Ok(())
    }

    /// Makes every user of `old` use `new`.
    pub fn replace_uses(&mut self, old: ValueId, new: ValueId) -> Result {
        self.replace_uses_if(old, new, |_| true)
    }

    /// Makes the users of `old` that `filter` picks use `new`.
    pub fn replace_uses_if(
        &mut self,
        old: ValueId,
        new: ValueId,
        mut filter: impl FnMut(Use<'_>) -> bool,
    ) -> Result {
        if self.value(new).is_erased() {
            let position = self.value(old).location().position(self.context);
            return Err(Diagnostic::error("an erased value cannot replace another").or_at(position));
        }
        if old == new {
            return Ok(());
        }
        let picked = self.value(old).uses().filter(|&used| filter(used));
        let slots: smallvec::SmallVec<[_; 8]> = picked
            .map(|used| (used.op.id(), used.op.data().operands.range().start + used.index))
            .collect();
        for (op, slot) in slots {
            self.set_use(op, slot, new);
        }
        Ok(())
    }

    fn set_use(&mut self, op: OpId, slot: usize, value: ValueId) {
        let old = self.store.operands.set(slot, value);
        self.record(Edit::Released(old));
        if self.store.values[old].ty != self.store.values[value].ty {
            self.record(Edit::Retyped);
        }
        self.note_changed(op);
    }

    /// Changes one successor.
    pub fn set_successor(&mut self, op: impl Into<OpId>, index: usize, block: BlockId) -> Result {
        let op = self.op(op);
        let slot = op.ir.store.control(op.id).successors.range().nth(index);
        let slot = slot.ok_or_else(|| op.error(format!("has no successor #{index}")))?;
        if self.block(block).is_erased() {
            return Err(op.error("cannot branch to an erased block"));
        }
        let op = op.id();
        self.store.successors.set(slot, block);
        self.note_changed(op);
        Ok(())
    }

    /// Changes the type of a value.
    pub fn set_type(&mut self, value: ValueId, ty: impl Into<TypeId>) {
        self.store.values[value].ty = ty.into();
        self.record(Edit::Retyped);
        if let Owner::Block(block, _) = self.store.values[value].owner {
            self.note_block_edited(block);
        }
        let view = self.value(value);
        let affected = view.uses().map(|used| used.op).chain(view.defining_op());
        for op in affected.map(Op::id).collect::<Vec<_>>() {
            self.note_changed(op);
        }
    }

    /// Changes where an op came from.
    pub fn set_location(&mut self, op: impl Into<OpId>, location: Location) {
        let op = op.into();
        self.store.locations[op] = location;
        self.note_op_edited(op);
        self.store.revision += 1;
    }

    /// Changes where a block argument came from. A result has the location of its op.
    pub fn set_argument_location(&mut self, argument: ValueId, location: Location) {
        if let Owner::Block(block, index) = self.store.values[argument].owner
            && let Some(old) = self.store.blocks[block].argument_locations.get_mut(index as usize)
        {
            *old = location;
            self.note_block_edited(block);
            self.store.revision += 1;
        }
    }

    /// Sets or clears the declared attribute of this index.
    pub(crate) fn set_slot(&mut self, op: OpId, index: usize, attr: Option<AttrId>) {
        if let Some(slot) = self.store.slots[self.store.ops[op].slots()].get_mut(index) {
            *slot = attr;
            self.note_changed(op);
        }
    }

    /// Replaces the dictionary of the attributes that the op's kind does not declare.
    pub(crate) fn set_extra_attrs(&mut self, op: OpId, dictionary: Option<AttrId>) {
        self.store.ops[op].extra_attrs = dictionary;
        self.note_changed(op);
    }
}

impl Op<'_> {
    /// Checks that this op may be given these operands.
    fn check_usable(self, values: &[ValueId]) -> Result {
        if self.is_erased() {
            return Err(self.error("has been erased"));
        }
        if values.iter().any(|&value| self.ir.value(value).is_erased()) {
            return Err(self.error("cannot use an erased value"));
        }
        Ok(())
    }
}
