//! Makes a def from its classes and its body.

use std::sync::Arc;

use super::{Env, Failed, Machine, Place, Result, Slot, State, Unfinished};
use crate::program::{Body, ExprId, How, Item, Operands, Parameter, Set};
use crate::store::{Base, Cell, Data, FieldDecl, RecordId, Val};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Maker {
    Def,
    /// `Class<...>`, whose fields may stay open as long as no def takes its value from one.
    Instance,
}

impl Machine {
    /// Gives a def its fields. `describe` says what they are, and gets the def's index as `this`.
    pub(super) fn build(
        &mut self,
        id: RecordId,
        maker: Maker,
        describe: impl FnOnce(&mut Self, u32) -> Result<()>,
    ) -> Result<()> {
        let record = self.store.record(id);
        let (shape, origin) = (Arc::clone(&record.shape), record.origin);
        let (first_slot, first_cell) = (self.slots.len() as u32, self.store.cells.len());
        let blank = Cell { value: Data::Unset.at(origin), set_at: origin };
        self.store.cells.resize(first_cell + shape.fields().len(), blank);
        self.slots.extend(shape.fields().iter().map(|field| Slot { ty: field.ty, ..Slot::BLANK }));

        let this = self.unfinished.len() as u32;
        self.unfinished.push(Unfinished { id, shape, first_slot, first_cell, checks: Vec::new() });
        let result = describe(self, this).and_then(|()| self.finish(this as usize, maker));
        self.unfinished.pop();
        self.slots.truncate(first_slot as usize);
        if result.is_ok() {
            self.store.record_mut(id).cells = Some(first_cell as u32);
        }
        result
    }

    /// Notes what `body` and its parents do to the def, without evaluating any of it.
    pub(super) fn apply_body(&mut self, body: &Body, env: Env) -> Result<()> {
        let origin = self.store.record(self.unfinished[env.this as usize].id).origin;
        self.charge(1 + body.items.len() + body.frame_size as usize, origin)?;
        for parent in &body.parents {
            let class = &parent.template;
            let record_frame = self.push_frame(class.body.frame_size);
            let inner = Env { record_frame, ..env };
            self.bind(&class.parameters, record_frame, inner, parent.arguments, env);
            self.apply_body(&class.body, inner)?;
        }
        for &item in &body.items {
            match item {
                Item::Set(set) => self.set(set, env),
                Item::Define(var, value) => self.define(var, value, env),
                Item::Check(check) => self.unfinished[env.this as usize].checks.push((check, env)),
            }
        }
        Ok(())
    }

    /// Binds the parameters in `frame` to the arguments, or to their defaults.
    pub(super) fn bind(
        &mut self,
        parameters: &[Parameter],
        frame: u32,
        inner: Env,
        arguments: Operands,
        outer: Env,
    ) {
        for (parameter, &argument) in parameters.iter().zip(self.program.operands(arguments)) {
            self.slots[(frame + parameter.slot) as usize] = match argument {
                ExprId::DEFAULT => Slot::default_of(parameter, inner),
                _ => Slot { state: State::Pending(argument, outer), ty: parameter.ty },
            };
        }
    }

    fn set(&mut self, Set { field, origin, how, value }: Set, env: Env) {
        let record = &self.unfinished[env.this as usize];
        let Some(index) = record.shape.index_of(field) else { return };
        self.store.cells[record.first_cell + index].set_at = origin;
        let slot = record.first_slot as usize + index;
        self.slots[slot].state = if how == How::Replace {
            State::Pending(value, env)
        } else {
            self.slots.push(self.slots[slot]);
            State::Amended { previous: self.slots.len() as u32 - 1, how, value, env }
        };
    }

    /// Evaluates every field, to find every error, and then the assertions.
    fn finish(&mut self, this: usize, maker: Maker) -> Result<()> {
        let Unfinished { first_slot, first_cell, .. } = self.unfinished[this];
        let shape = Arc::clone(&self.unfinished[this].shape);
        let mut result = if shape.incomplete { Err(Failed) } else { Ok(()) };
        for (index, &field) in shape.fields().iter().enumerate() {
            let value = self.force(Place::Stack(first_slot + index as u32), field.origin);
            match value.and_then(|value| self.settle(field, value, maker)) {
                Ok(value) => self.store.cells[first_cell + index].value = value,
                Err(Failed) => result = Err(Failed),
            }
        }
        result?;
        for (check, env) in std::mem::take(&mut self.unfinished[this].checks) {
            self.check(check, env);
        }
        Ok(())
    }

    /// A field's value as it is stored.
    fn settle(&mut self, field: FieldDecl, value: Val, maker: Maker) -> Result<Val> {
        let value = match field.ty.scalar() {
            Some(Base::Bits(width)) => self.close_bits(field.name, value, width)?,
            // Only a bit among bits keeps its reference.
            _ if matches!(value.data, Data::OpenBit(..)) => Data::Unset.at(value.origin),
            _ => value,
        };
        // Values are shared, but whoever reads the records walks each in full.
        self.charge(self.store.weight(value.data), field.origin)?;
        let must_close = maker == Maker::Def && !field.may_stay_open;
        if !must_close || !self.store.has_open(value.data) {
            return Ok(value);
        }
        let is_reference = |bit: &Val| !matches!(bit.data, Data::OpenOperator(_));
        match value.data {
            Data::Bits(bits) if self.store.seq(bits).iter().all(is_reference) => Ok(value),
            _ => Err(self.unresolved(value, &format!("`{}`", self.store.name(field.name)))),
        }
    }
}

impl Slot {
    pub(super) fn default_of(parameter: &Parameter, env: Env) -> Slot {
        let state = parameter.default.map_or(State::Failed, |default| State::Pending(default, env));
        Slot { state, ty: parameter.ty }
    }
}
