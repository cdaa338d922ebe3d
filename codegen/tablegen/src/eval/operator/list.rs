//! Operators on lists.

use super::{Call, OUT_OF_RANGE, Outcome, Stop};
use crate::eval::Machine;
use crate::eval::expr::Vals;
use crate::limits;
use crate::program::ListOp;
use crate::store::{Data, TooBig, Val};

impl Machine {
    pub(super) fn list_op(
        &mut self,
        operator: ListOp,
        call: Call,
        operands: &[Val],
    ) -> Outcome<Val> {
        let elements = match (operator, operands) {
            (ListOp::Literal, elements) => {
                let list = self.new_list(elements, call)?.at(call.origin);
                return Ok(self.convert(list, call.ty)?);
            }
            (ListOp::Element, &[list, index]) => return self.element(list, index, call),
            (ListOp::Head | ListOp::Tail, &[list]) if self.list(list)?.is_empty() => {
                return Err(self.refuse(call, "the list is empty"));
            }
            (ListOp::Head, &[list]) => return Ok(self.list(list)?[0]),
            (ListOp::Size, &[value]) => {
                return Ok(Data::int(self.size(value)? as i64).at(call.origin));
            }
            (ListOp::Empty, &[value]) => {
                return Ok(Data::int((self.size(value)? == 0).into()).at(call.origin));
            }

            (ListOp::Tail, &[list]) => Vals::from_slice(&self.list(list)?[1..]),
            (ListOp::Slice, &[list, indices]) => {
                let indices = Vals::from_slice(self.list(indices)?).into_iter();
                indices.map(|index| self.element(list, index, call)).collect::<Outcome<_>>()?
            }
            (ListOp::Concat, lists) => {
                let mut elements = Vals::new();
                for &list in lists {
                    elements.extend_from_slice(self.list(list)?);
                    self.check_len(elements.len() as i128, call)?;
                }
                elements
            }
            (ListOp::Flatten, &[list]) => {
                let mut elements = Vals::new();
                for &element in self.list(list)? {
                    match element.data {
                        Data::List(inner) => elements.extend_from_slice(self.store.seq(inner)),
                        data if data.is_open() => return Err(Stop::Open(element)),
                        _ => elements.push(element),
                    }
                }
                elements
            }
            (ListOp::Splat, &[value, count]) => match self.int(count)? {
                ..0 => return Err(Stop::Expected("a count that is not negative", count)),
                count => Vals::from_elem(value, self.check_len(count.into(), call)?),
            },
            (ListOp::Remove, &[list, unwanted]) => {
                let steps = self.store.weight(list.data).saturating_mul(self.list(unwanted)?.len());
                self.charge(steps, call.origin)?;
                let unwanted = self.list(unwanted)?;
                let is_unwanted = |element| {
                    unwanted
                        .iter()
                        .any(|&other| self.order(element, other).is_ok_and(|o| o.is_eq()))
                };
                self.list(list)?.iter().copied().filter(|&element| !is_unwanted(element)).collect()
            }
            (ListOp::Through, &[first, last]) => {
                let (first, last) = (self.int(first)?, self.int(last)?);
                let step = if first <= last { 1 } else { -1 };
                self.range(first, i128::from(last) + i128::from(step), step, call)?
            }
            (ListOp::Range, &[list @ Val { data: Data::List(_), .. }]) => {
                self.range(0, self.size(list)? as i128, 1, call)?
            }
            (ListOp::Range, &[end]) => self.range(0, self.int(end)?.into(), 1, call)?,
            (ListOp::Range, [start, end, step @ ..]) => {
                let step = step.first().map_or(Ok(1), |&step| self.int(step))?;
                self.range(self.int(*start)?, self.int(*end)?.into(), step, call)?
            }
            _ => return Err(Stop::Failed),
        };
        Ok(self.new_list(&elements, call)?.at(call.origin))
    }

    fn element(&mut self, list: Val, index: Val, call: Call) -> Outcome<Val> {
        let position = usize::try_from(self.int(index)?).ok();
        let elements = self.list(list)?;
        match position.and_then(|position| elements.get(position)) {
            Some(&element) => Ok(element),
            // As in llvm-tblgen, that is an error only if a def needs the element.
            None => Ok(self.open(OUT_OF_RANGE, &[list, index], call.origin)?),
        }
    }

    fn size(&self, value: Val) -> Outcome<usize> {
        match value.data {
            Data::String(text) | Data::Code(text) => Ok(self.store.text(text).len()),
            Data::Dag(dag) => Ok(self.store.seq(dag).len() / 2 - 1),
            _ => Ok(self.list(value)?.len()),
        }
    }

    /// The numbers from `start` up to, or down to, `end`, without it.
    fn range(&mut self, start: i64, end: i128, step: i64, call: Call) -> Outcome<Vals> {
        if step == 0 {
            return Err(self.refuse(call, "the step of a range cannot be 0"));
        }
        let (start, step) = (i128::from(start), i128::from(step));
        let len = self.check_len((end - start + step - step.signum()) / step, call)?;
        Ok((0..len).map(|i| Data::int((start + i as i128 * step) as i64).at(call.origin)).collect())
    }

    /// Refuses a list that is too long before it takes any memory. A negative length counts as 0.
    pub(super) fn check_len(&mut self, len: i128, call: Call) -> Outcome<usize> {
        if len > limits::ELEMENTS as i128 {
            return Err(self.too_big(TooBig::Elements, call.origin).into());
        }
        Ok(len.max(0) as usize)
    }
}
