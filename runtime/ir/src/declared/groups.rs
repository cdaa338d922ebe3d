//! The declared groups of operands and results, and the attributes that hold their sizes.

use std::ops::Range;

use opsmith_spec::{Arity, ValueSpec};
use smallvec::SmallVec;

use super::eval::EvalScope;
use super::prepared::GroupLayout;
use crate::base::Result;
use crate::context::Context;
use crate::graph::{Ir, Op, OpId, OpState, Value, ValueId, Values};
use crate::interned::{AttrId, DenseArrayAttr, TypeId};

impl<'a> Op<'a> {
    /// The operands of the declared group of this index.
    #[inline]
    pub(crate) fn operand_group(self, index: usize) -> Values<'a> {
        self.operands().slice(if self.is_flat() {
            index..index + 1
        } else {
            self.operand_range(index)
        })
    }

    /// The results of the declared group of this index.
    #[inline]
    pub(crate) fn result_group(self, index: usize) -> Values<'a> {
        self.results().slice(if self.is_flat() {
            index..index + 1
        } else {
            self.result_range(index)
        })
    }

    #[inline]
    fn is_flat(self) -> bool {
        self.def().is_some_and(|def| def.is_flat)
    }

    fn operand_range(self, index: usize) -> Range<usize> {
        let groups = self.spec().map_or(&[][..], |spec| spec.operands);
        self.group_range(self.prepared().operands, groups, self.operands().len(), index)
    }

    fn result_range(self, index: usize) -> Range<usize> {
        let groups = self.spec().map_or(&[][..], |spec| spec.results);
        self.group_range(self.prepared().results, groups, self.results().len(), index)
    }

    #[inline]
    pub(crate) fn group_range(
        self,
        layout: GroupLayout,
        groups: &[ValueSpec<'_>],
        total: usize,
        index: usize,
    ) -> Range<usize> {
        match layout {
            GroupLayout::Fixed => index..index + 1,
            GroupLayout::Even(_) if groups.len() == 1 && index == 0 => 0..total,
            GroupLayout::Even(variadic) => {
                let share = total.saturating_sub(groups.len() - variadic) / variadic;
                let size = |it: &ValueSpec<'_>| if it.arity == Arity::Single { 1 } else { share };
                nth_run(groups.iter().map(size), index)
            }
            GroupLayout::Sized(slot) => nth_run(self.lengths(slot), index),
        }
    }

    /// The sizes in a declared attribute.
    pub(crate) fn sizes(self, slot: usize) -> Option<&'a [i32]> {
        self.slot(slot)?.cast::<DenseArrayAttr>()?.as_slice()
    }

    pub(crate) fn lengths(self, slot: usize) -> impl Iterator<Item = usize> + Clone {
        self.sizes(slot).unwrap_or_default().iter().map(|&size| size.max(0) as usize)
    }

    /// Suggests names for its values: those of its hook, or else, if it declares several result
    /// groups, their names.
    #[inline]
    pub(crate) fn suggest_names(self, name: &mut dyn FnMut(Value<'_>, &str)) {
        let Some(def) = self.def() else { return };
        if let Some(declared) = def.result_name
            && let Some(first) = self.results().first()
        {
            name(first, declared);
        }
        let groups = def.spec.results;
        let has_group_names = groups.len() > 1 && groups.iter().any(|it| !it.name.is_empty());
        match def.value_names {
            Some(hook) if self.check_declared().is_ok() => hook(self, name),
            None if has_group_names
                && def.result_name.is_none()
                && self.check_declared().is_ok() =>
            {
                for (index, group) in groups.iter().enumerate() {
                    if let Some(first) = self.result_group(index).first() {
                        name(first, group.name);
                    }
                }
            }
            _ => {}
        }
    }

    /// The operands that become the arguments of a successor, if the op's `Branch` hook says.
    pub fn successor_operands(self, successor: usize) -> Option<Values<'a>> {
        Some(self.operands().slice(self.successor_range(successor)?))
    }

    /// Where the [`successor_operands`](Self::successor_operands) are among all its operands.
    pub fn successor_range(self, successor: usize) -> Option<Range<usize>> {
        let hook = self.def()?.branch?.successor_operands;
        if successor >= self.successors().len() || self.check_declared().is_err() {
            return None;
        }
        Some(hook(self, successor))
    }
}

fn nth_run(mut sizes: impl Iterator<Item = usize>, index: usize) -> Range<usize> {
    let start = sizes.by_ref().take(index).fold(0, usize::saturating_add);
    start..start.saturating_add(sizes.next().unwrap_or(0))
}

/// Each of the consecutive runs of these sizes.
pub(crate) fn runs(sizes: impl Iterator<Item = usize>) -> impl Iterator<Item = Range<usize>> {
    sizes.scan(0, |start: &mut usize, size| {
        let end = start.saturating_add(size);
        Some(std::mem::replace(start, end)..end)
    })
}

pub(crate) fn sizes_attr(context: &Context, sizes: impl IntoIterator<Item = usize>) -> AttrId {
    let sizes = sizes.into_iter().map(|size| i32::try_from(size).unwrap_or(i32::MAX));
    DenseArrayAttr::get(context, &sizes.collect::<SmallVec<[i32; 8]>>()).id()
}

impl OpState {
    /// Adds the operands of the next declared group. Where the op keeps the sizes of its groups in
    /// an attribute, that is filled in from these.
    pub fn push_operand_group(&mut self, values: &[ValueId]) {
        self.operands.extend_from_slice(values);
        self.end_operand_group();
    }

    /// Makes the operands added since the last group the next one.
    pub fn end_operand_group(&mut self) {
        self.operand_ends.push(self.operands.len() as u32);
    }

    /// Adds the result types of the next declared group.
    pub fn push_result_group(&mut self, types: &[TypeId]) {
        self.result_types.extend_from_slice(types);
        self.result_ends.push(self.result_types.len() as u32);
    }

    /// Adds segment sizes and defaults to the declared attributes of the op being made from this.
    #[inline]
    pub(crate) fn complete(&self, context: &Context, slots: &mut [Option<AttrId>]) {
        let prepared = context.op_info(self.name).prepared(context);
        for (layout, ends) in
            [(prepared.operands, &self.operand_ends), (prepared.results, &self.result_ends)]
        {
            if let (GroupLayout::Sized(slot), false) = (layout, ends.is_empty()) {
                let starts = std::iter::once(&0).chain(ends);
                let sizes = ends.iter().zip(starts).map(|(end, start)| end.saturating_sub(*start));
                slots[slot] = Some(sizes_attr(context, sizes.map(|size| size as usize)));
            }
        }
        for &(slot, default) in &prepared.filled {
            slots[slot].get_or_insert(default);
        }
    }
}

impl Ir<'_> {
    /// Replaces the operands of one declared group, and keeps the segment sizes in step.
    pub(crate) fn set_operand_group(
        &mut self,
        op: OpId,
        group: usize,
        values: &[ValueId],
    ) -> Result {
        let view = self.op(op);
        let (range, layout) = (view.operand_range(group), view.prepared().operands);
        let mut operands = view.operands().ids().to_vec();
        let is_tied = matches!(layout, GroupLayout::Fixed | GroupLayout::Even(2..));
        if range.end > operands.len() || (is_tied && range.len() != values.len()) {
            return Err(view.error(format!("cannot change the size of operand group #{group}")));
        }
        operands.splice(range, values.iter().copied());
        self.set_all_operands(op, &operands)?;
        if let GroupLayout::Sized(slot) = layout {
            let old = self.op(op).lengths(slot).enumerate();
            let sizes = old.map(|(index, size)| if index == group { values.len() } else { size });
            self.set_slot(op, slot, Some(sizes_attr(self.context(), sizes)));
        }
        Ok(())
    }

    /// Replaces all operands. Their number may change only if no attribute records it.
    pub fn set_operands(&mut self, op: impl Into<OpId>, values: &[ValueId]) -> Result {
        let op = self.op(op);
        if op.operands().len() != values.len() && op.size_records().next().is_some() {
            return Err(op.error("keeps the sizes of its operand groups: set one group at a time"));
        }
        self.set_all_operands(op.id(), values)
    }

    /// Drops the operands whose indices `filter` picks, and keeps the segment sizes in step.
    pub fn erase_operands(
        &mut self,
        op: impl Into<OpId>,
        filter: impl Fn(usize) -> bool,
    ) -> Result {
        let view = self.op(op);
        view.check_declared()?;
        let records = view.resized_records(|index| usize::from(!filter(index)));
        let kept = view.operands().ids().iter().enumerate().filter(|&(index, _)| !filter(index));
        let (op, kept): (_, Vec<_>) = (view.id(), kept.map(|(_, &value)| value).collect());
        self.set_all_operands(op, &kept)?;
        records.into_iter().for_each(|(slot, sizes)| self.set_slot(op, slot, Some(sizes)));
        Ok(())
    }
}

impl Op<'_> {
    /// Whether its declaration lets values of these types stand in place of one operand.
    pub fn admits_operand(self, index: usize, types: &[TypeId]) -> bool {
        let Some(spec) = self.spec() else { return true };
        let mut groups = spec.operands.iter().enumerate();
        let Some((_, group)) =
            groups.find(|&(group, _)| self.operand_range(group).contains(&index))
        else {
            return false;
        };
        let scope = EvalScope::of(&self);
        (types.len() == 1 || matches!(group.arity, Arity::Variadic | Arity::Nested(_)))
            && types.iter().all(|&ty| scope.accepts(group.constraint, self.context().ty(ty)))
    }

    /// What [`state`](Self::state) gives, with a list of values in place of each operand, and the
    /// segment sizes to match.
    pub fn state_with_operands(self, lists: &[impl AsRef<[ValueId]>]) -> OpState {
        let mut state = self.state();
        state.operands = lists.iter().flat_map(|list| list.as_ref()).copied().collect();
        let length = |index: usize| lists.get(index).map_or(0, |list| list.as_ref().len());
        for (slot, sizes) in self.resized_records(length) {
            state.slots[slot] = Some(sizes);
        }
        state
    }

    /// What each attribute of sizes becomes, if `length` values take the place of each operand.
    fn resized_records(self, length: impl Fn(usize) -> usize) -> Vec<(usize, AttrId)> {
        let resized = |(slot, start): (usize, usize)| {
            let size = |run: Range<usize>| run.map(|index| length(start + index)).sum();
            (slot, sizes_attr(self.context(), runs(self.lengths(slot)).map(size)))
        };
        self.size_records().map(resized).collect()
    }

    /// Each attribute that divides a run of the operands, and where that run starts.
    fn size_records(self) -> impl Iterator<Item = (usize, usize)> {
        let whole = match self.prepared().operands {
            GroupLayout::Sized(slot) => Some((slot, 0)),
            _ => None,
        };
        let groups = self.spec().map_or(&[][..], |spec| spec.operands).iter().enumerate();
        whole.into_iter().chain(groups.filter_map(move |(index, group)| match group.arity {
            Arity::Nested(slot) => Some((slot.into(), self.operand_range(index).start)),
            _ => None,
        }))
    }
}
