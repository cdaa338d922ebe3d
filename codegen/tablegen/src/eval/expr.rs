//! Evaluates expressions, and the slots and fields that they read.

use smallvec::SmallVec;

use super::operator::Call;
use super::{Env, Failed, Machine, Place, Result, State};
use crate::program::{DagOp, Expr, ExprId, ExprKind, How, ListOp, Operator, TextOp};
use crate::store::{Base, Data, Origin, RecordId, Symbol, Ty, Val};
use crate::{Diagnostic, limits};

pub(super) type Vals = SmallVec<[Val; 8]>;

impl Machine {
    /// Evaluates an expression that reads no slot of a record or a multiclass.
    pub fn constant(&mut self, id: ExprId) -> Result<Val> {
        self.eval(id, Env::default())
    }

    #[inline]
    pub(super) fn eval(&mut self, id: ExprId, env: Env) -> Result<Val> {
        let expr = self.program.expr(id);
        self.steps += 1;
        if let ExprKind::Const(data) = expr.kind {
            return Ok(data.at(expr.origin));
        }
        self.deeper(expr.origin, |machine| machine.compute(expr, env))
    }

    fn deeper(&mut self, at: Origin, job: impl FnOnce(&mut Self) -> Result<Val>) -> Result<Val> {
        if self.depth >= limits::EVALUATION_DEPTH {
            return Err(self.too_deep(at));
        }
        self.depth += 1;
        let value = job(self);
        self.depth -= 1;
        value
    }

    fn compute(&mut self, Expr { kind, origin }: Expr, env: Env) -> Result<Val> {
        match kind {
            ExprKind::Error => Err(Failed),
            ExprKind::Const(data) => Ok(data.at(origin)),
            ExprKind::Var(var) => self.force(env.place(var), origin),
            ExprKind::Field(field) => self.own_field(env.this as usize, field, origin),
            ExprKind::This => Ok(Data::Def(self.unfinished[env.this as usize].id).at(origin)),
            ExprKind::ThisName => {
                let id = self.unfinished[env.this as usize].id;
                Ok(self.name_of(id).at(self.store.record(id).origin))
            }
            ExprKind::Member(record, field) => {
                let record = self.eval(record, env)?;
                self.member(record, field, origin)
            }
            ExprKind::Instance(class, arguments) => self.instance(class, arguments, env, origin),
            ExprKind::Apply(operator, ty, operands) => {
                self.apply(Call { operator, ty, origin }, operands, env)
            }
        }
    }

    pub(super) fn name_of(&mut self, def: RecordId) -> Data {
        let name = self.store.record_name(def).to_owned();
        self.store.add_string(&name)
    }

    /// The value of a slot, which `reader` asks for.
    pub(super) fn force(&mut self, place: Place, reader: Origin) -> Result<Val> {
        let slot = self.slot(place);
        let (state, ty) = (slot.state, slot.ty);
        let value = match state {
            State::Done(value) => return Ok(value),
            State::Failed => return Err(Failed),
            State::Running => return Err(self.error(reader, "this value depends on itself")),
            State::Pending(value, env) => {
                slot.state = State::Running;
                self.eval(value, env)
            }
            State::Amended { previous, how, value, env } => {
                slot.state = State::Running;
                self.deeper(reader, |machine| {
                    let previous = machine.force(Place::Stack(previous), reader)?;
                    let value = machine.eval(value, env)?;
                    machine.amend(previous, how, value, ty)
                })
            }
        };
        let value = value.and_then(|value| self.convert(value, ty));
        self.slot(place).state = value.map_or(State::Failed, State::Done);
        value
    }

    fn amend(&mut self, previous: Val, how: How, value: Val, ty: Ty) -> Result<Val> {
        let operands = match how {
            How::Bits(indices) => return self.set_bits(previous, indices, value, ty),
            How::Append if previous.data != Data::Unset => [previous, self.convert(value, ty)?],
            How::Prepend if previous.data != Data::Unset => [self.convert(value, ty)?, previous],
            _ => return Ok(value),
        };
        let operator = match ty.scalar() {
            Some(Base::Dag) => Operator::Dag(DagOp::Concat),
            Some(_) => Operator::Text(TextOp::Concat),
            None => Operator::List(ListOp::Concat),
        };
        self.call(Call { operator, ty: Ty::UNKNOWN, origin: value.origin }, &operands)
    }

    /// A field as its own record sees it: what is unset there is a reference to the field.
    fn own_field(&mut self, this: usize, field: Symbol, reader: Origin) -> Result<Val> {
        let record = &self.unfinished[this];
        let index = record.shape.index_of(field).ok_or(Failed)?;
        let place = Place::Stack(record.first_slot + index as u32);
        let ty = record.shape.fields()[index].ty;
        let is_running = matches!(self.slot(place).state, State::Running);

        if let Some(Base::Bits(width)) = ty.scalar() {
            // One bit may be set from another of the same field, which `close_bits` settles.
            let value =
                if is_running { Data::Unset.at(reader) } else { self.force(place, reader)? };
            let value = self.close_bits(field, value, width)?;
            let mut bits = self.bits_of(value, width)?;
            for (index, bit) in bits.iter_mut().enumerate() {
                if bit.data == Data::Unset {
                    *bit = Data::OpenBit(field, index as u16).at(reader);
                }
            }
            return Ok(Data::Bits(self.seq(&bits, reader)?).at(value.origin));
        }
        if is_running {
            let name = self.store.name(field);
            let error = Diagnostic::error(self.span(reader), format!("`{name}` depends on itself"))
                .note("a field's name stands for its final value, and hides a template argument");
            let append = format!("to add to the inherited value, write `let append {name} = ...`");
            let can_append = !ty.is_number() && !ty.is_record();
            return Err(self.report(if can_append { error.help(append) } else { error }));
        }
        let value = self.force(place, reader)?;
        Ok(if value.data == Data::Unset { Data::OpenField(field).at(reader) } else { value })
    }

    fn member(&mut self, record: Val, field: Symbol, reader: Origin) -> Result<Val> {
        let def = match record.data {
            Data::Def(def) => def,
            data if data == Data::Unset || data.is_open() => {
                let name = format!(".{}", self.store.name(field));
                return self.open(&name, &[record], reader);
            }
            _ => {
                let found = self.describe(record);
                return Err(self.error(reader, format!("expected a record, found {found}")));
            }
        };
        if let Some(cell) = self.store.cell(def, field) {
            return Ok(cell.value);
        }
        let shape = &self.store.record(def).shape;
        let Some(index) = shape.index_of(field) else {
            let owner = self.describe_record(def);
            let error =
                self.no_such_field(&owner, shape, self.store.name(field), self.span(reader));
            return Err(error.map_or(Failed, |error| self.report(error)));
        };
        // A def with an error is never finished.
        let record = self.unfinished.iter().rfind(|record| record.id == def).ok_or(Failed)?;
        self.force(Place::Stack(record.first_slot + index as u32), reader)
    }
}
