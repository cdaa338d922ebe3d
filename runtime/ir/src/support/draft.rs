//! Makes and changes ops of a known kind.

use std::mem::take;

use opsmith_spec::Hook;
use smallvec::SmallVec;

use super::read::lengths_slot;
use super::{Plain, ToPlain, known};
use crate::base::{Diagnostic, Result};
use crate::declared::{Id, OpKind};
use crate::graph::{BlockId, Ir, OpId, RegionId, ValueId};
use crate::interned::{Attr, DenseArrayAttr, TypeId};
use crate::rewrite::Builder;

/// An op's parts by their index in its table, gathered before there is a context at hand.
#[derive(Default)]
pub struct Draft {
    operands: Groups<ValueId>,
    results: Groups<TypeId>,
    /// All result types, where they are given in place of inferred ones.
    result_types: Option<SmallVec<[TypeId; 4]>>,
    attrs: SmallVec<[(usize, Plain); 2]>,
    /// For each operand group of lists, their lengths.
    lengths: Vec<(usize, Vec<i32>)>,
    regions: SmallVec<[RegionId; 2]>,
    successors: SmallVec<[BlockId; 2]>,
}

type Groups<T> = SmallVec<[SmallVec<[T; 4]>; 3]>;

fn set_group<T: Copy>(groups: &mut Groups<T>, index: usize, items: &[T]) {
    while groups.len() <= index {
        groups.push(SmallVec::new());
    }
    groups[index] = SmallVec::from_slice(items);
}

fn lengths(lists: &[&[ValueId]]) -> Vec<i32> {
    lists.iter().map(|list| list.len() as i32).collect()
}

impl Draft {
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    #[inline]
    pub fn operands(mut self, group: usize, values: &[ValueId]) -> Self {
        set_group(&mut self.operands, group, values);
        self
    }

    pub fn operand_lists(mut self, group: usize, lists: &[&[ValueId]]) -> Self {
        self.lengths.push((group, lengths(lists)));
        self.operands(group, &lists.concat())
    }

    #[inline]
    pub fn results(mut self, group: usize, types: &[TypeId]) -> Self {
        set_group(&mut self.results, group, types);
        self
    }

    #[inline]
    pub fn result_types(mut self, types: &[TypeId]) -> Self {
        self.result_types = Some(SmallVec::from_slice(types));
        self
    }

    #[inline]
    pub fn attr(mut self, slot: usize, value: impl ToPlain) -> Self {
        self.attrs.push((slot, value.to_plain()));
        self
    }

    #[inline]
    pub fn regions(mut self, regions: &[RegionId]) -> Self {
        self.regions.extend_from_slice(regions);
        self
    }

    #[inline]
    pub fn successors(mut self, blocks: &[BlockId]) -> Self {
        self.successors.extend_from_slice(blocks);
        self
    }

    #[inline]
    pub fn build<T: OpKind>(mut self, builder: &mut Builder<'_, '_>) -> Result<Id<T>> {
        let op = self.create(T::def(), builder)?;
        Ok(Id::new(builder.op(op)))
    }

    fn create(
        &mut self,
        def: &'static crate::dialect::OpDef,
        builder: &mut Builder<'_, '_>,
    ) -> Result<OpId> {
        let (context, spec) = (builder.context(), &def.spec);
        let mut state = builder.state(spec.name);
        let placed = |error: Diagnostic| error.or_at(builder.location().position(context));
        if !context.op_info(state.name).def.is_some_and(|known| std::ptr::eq(known, def)) {
            let why = match context.dialect_of(spec.name) {
                Some(_) => "another dialect of that name is registered",
                None => "its dialect is not registered",
            };
            let message = format!("'{}' op cannot be built: {why}", spec.name);
            return Err(placed(Diagnostic::error(message)));
        }
        for group in 0..spec.operands.len() {
            state.push_operand_group(self.operands.get(group).map_or(&[], |values| values));
        }
        let inferable = spec.result_types.is_some() || spec.has_hook(Hook::InferTypes);
        let infer = inferable && self.result_types.is_none();
        state.result_types = self.result_types.take().unwrap_or_default();
        for group in (0..spec.results.len()).filter(|_| !inferable) {
            state.push_result_group(self.results.get(group).map_or(&[], |types| types));
        }
        state.slots.resize(spec.attrs.len(), None);
        for (slot, value) in &self.attrs {
            let stored = value.store(context, spec.attrs[*slot].storage).map_err(placed)?;
            state.slots[*slot] = stored.map(Attr::id);
        }
        for (group, lengths) in &self.lengths {
            let slot = known(lengths_slot(Some(spec), *group));
            state.slots[slot] = Some(DenseArrayAttr::get(context, lengths).id());
        }
        (state.regions, state.successors) = (take(&mut self.regions), take(&mut self.successors));
        builder.create(&state, infer)
    }
}

pub fn set_operands<T>(ir: &mut Ir<'_>, op: Id<T>, group: usize, values: &[ValueId]) -> Result {
    ir.set_operand_group(op.op(), group, values)
}

pub fn set_operand_lists<T: OpKind>(
    ir: &mut Ir<'_>,
    op: Id<T>,
    group: usize,
    lists: &[&[ValueId]],
) -> Result {
    ir.set_operand_group(op.op(), group, &lists.concat())?;
    set_attr(ir, op, known(lengths_slot(Some(&T::def().spec), group)), lengths(lists))
}

pub fn set_attr<T: OpKind>(ir: &mut Ir<'_>, op: Id<T>, slot: usize, value: impl ToPlain) -> Result {
    let (view, spec) = (ir.op(op), &T::def().spec.attrs[slot]);
    if view.is_erased() {
        return Err(view.error("has been erased"));
    }
    match value
        .to_plain()
        .store(ir.context(), spec.storage)
        .map_err(|e| e.or_at(view.position()))?
    {
        Some(attr) => ir.set_attr(op, spec.name, attr),
        None => ir.remove_attr(op, spec.name),
    }
    Ok(())
}
