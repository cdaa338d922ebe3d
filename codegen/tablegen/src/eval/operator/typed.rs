//! The operators that ask about types, or look defs up.

use std::cmp::Ordering;

use super::{Call, Outcome, Stop};
use crate::Diagnostic;
use crate::eval::Machine;
use crate::program::TypedOp;
use crate::store::{Base, Data, RecordId, RecordKind, Ty, Val};

impl Machine {
    pub(super) fn typed_op(
        &mut self,
        operator: TypedOp,
        call: Call,
        operands: &[Val],
    ) -> Outcome<Val> {
        let data = match (operator, operands) {
            (TypedOp::Cast, &[value]) => return self.cast(value, call),
            (
                TypedOp::Isa | TypedOp::Initialized,
                &[value @ Val { data: Data::OpenOperator(_), .. }],
            ) => {
                return Err(Stop::Open(value));
            }
            (TypedOp::Isa, &[value]) => Data::int(self.has_type(value, call.ty).into()),
            (TypedOp::Initialized, &[value]) => {
                Data::int((value.data != Data::Unset && !value.data.is_open()).into())
            }
            (TypedOp::Exists, &[name]) => {
                let def = self.def_named(name)?.map(|def| Data::Def(def).at(call.origin));
                Data::int(def.is_some_and(|def| self.has_type(def, call.ty)).into())
            }
            (TypedOp::Instances, pattern) => {
                self.charge(self.store.defs.len(), call.origin)?;
                let defs =
                    self.store.finished_defs().map(|def| (def, Data::Def(def).at(call.origin)));
                let mut defs: Vec<_> =
                    defs.filter(|&(_, def)| self.has_type(def, call.ty)).collect();
                if let &[pattern] = pattern {
                    let bytes =
                        defs.iter().map(|&(def, _)| self.store.record_name(def).len()).sum();
                    let pattern = self.regex(pattern, bytes, call)?;
                    defs.retain(|&(def, _)| pattern.is_match(self.store.record_name(def)));
                }
                defs.sort_by(|a, b| {
                    natural_order(self.store.record_name(a.0), self.store.record_name(b.0))
                });
                self.new_list(&defs.into_iter().map(|(_, def)| def).collect::<Vec<_>>(), call)?
            }
            _ => return Err(Stop::Failed),
        };
        Ok(data.at(call.origin))
    }

    fn def_named(&self, name: Val) -> Outcome<Option<RecordId>> {
        Ok(self.store.symbol(self.str(name)?).and_then(|name| self.store.defs.get(&name).copied()))
    }

    fn cast(&mut self, value: Val, call: Call) -> Outcome<Val> {
        let value = match (value.data, call.ty.scalar()) {
            (Data::Unset, _) => value,
            (data, _) if data.is_open() => return Err(Stop::Open(value)),
            (_, Some(Base::String)) => self.spell(value)?,
            (Data::String(_) | Data::Code(_), Some(Base::Class(class))) => {
                match self.def_named(value)? {
                    Some(def) => Data::Def(def).at(call.origin),
                    None if self.has_lost_defs => return Err(Stop::Failed),
                    None => {
                        let name = self.str(value)?;
                        let defs = self.store.finished_defs().filter(|&def| {
                            let record = self.store.record(def);
                            record.kind == RecordKind::Named && record.shape.is_a(class)
                        });
                        let message = format!("there is no def named `{name}`");
                        let error = Diagnostic::error(self.span(call.origin), message)
                            .did_you_mean(name, defs.map(|def| self.store.record_name(def)));
                        return Err(self.report(error).into());
                    }
                }
            }
            _ => value,
        };
        Ok(self.convert(value, call.ty)?)
    }

    /// Whether a value is of a kind that converts to `ty`, whatever its size.
    pub(super) fn has_type(&self, value: Val, ty: Ty) -> bool {
        match (value.data, ty.scalar()) {
            (Data::List(list), None) => {
                let ty = ty.element().unwrap_or(Ty::UNKNOWN);
                self.store.seq(list).iter().all(|&e| e.data == Data::Unset || self.has_type(e, ty))
            }
            (Data::Def(def), Some(Base::Class(class))) => self.store.record(def).shape.is_a(class),
            (Data::Bits(bits), Some(Base::Bits(width))) => {
                self.store.seq(bits).len() == width as usize
            }
            (Data::Bits(bits), Some(Base::Bit)) => self.store.seq(bits).len() == 1,
            (Data::Int(_), Some(Base::Bits(_)))
            | (Data::Bit(_), Some(Base::Bits(1)))
            | (Data::Int(_) | Data::Bit(_), Some(Base::Bit))
            | (Data::Int(_) | Data::Bit(_) | Data::Bits(_), Some(Base::Int))
            | (Data::String(_) | Data::Code(_), Some(Base::String))
            | (Data::Dag(_), Some(Base::Dag)) => true,
            _ => false,
        }
    }
}

/// Orders names by their bytes, but a run of digits by its size, so that `R2` precedes `R10`.
fn natural_order(a: &str, b: &str) -> Ordering {
    fn runs(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| (if run[0].is_ascii_digit() { b'0' } else { run[0] }, run.len(), run))
    }
    runs(a).cmp(runs(b))
}
