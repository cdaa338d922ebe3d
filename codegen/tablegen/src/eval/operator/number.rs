//! Arithmetic, bits and comparison.

use std::cmp::Ordering;

use super::{Call, Outcome, Stop};
use crate::eval::Machine;
use crate::eval::expr::Vals;
use crate::program::{CompareOp, NumberOp};
use crate::store::{Data, Ty, Val};

impl Machine {
    pub(super) fn number_op(
        &mut self,
        operator: NumberOp,
        call: Call,
        operands: &[Val],
    ) -> Outcome<Data> {
        match (operator, operands) {
            (NumberOp::Bits, parts) => self.bits_literal(parts, call),
            (NumberOp::Select, &[value, indices]) => self.select_bits(value, indices, call),
            (NumberOp::Not, &[value]) => Ok(Data::int((self.int(value)? == 0).into())),
            (NumberOp::LogTwo, &[value]) => match self.int(value)?.checked_ilog2() {
                Some(logarithm) => Ok(Data::int(logarithm.into())),
                None => Err(Stop::Expected("a positive number", value)),
            },
            (_, [first, rest @ ..]) => {
                let mut total = self.int(*first)?;
                for &operand in rest {
                    let result = arithmetic(operator, total, self.int(operand)?);
                    total = result.map_err(|problem| self.refuse(call, problem))?;
                }
                Ok(Data::int(total))
            }
            _ => Err(Stop::Failed),
        }
    }

    fn bits_literal(&mut self, parts: &[Val], call: Call) -> Outcome<Data> {
        let mut bits = Vals::new();
        for &part in parts.iter().rev() {
            match part.data {
                Data::Bits(inner) => bits.extend_from_slice(self.store.seq(inner)),
                _ => bits.push(self.convert(part, Ty::BIT)?),
            }
        }
        Ok(Data::Bits(self.seq(&bits, call.origin)?))
    }

    fn select_bits(&mut self, value: Val, indices: Val, call: Call) -> Outcome<Data> {
        let mut selected = Vals::from_slice(self.list(indices)?);
        selected.reverse();
        for bit in &mut selected {
            *bit = match value.data {
                Data::Unset => value,
                Data::Bits(bits) => {
                    let index = self.position(*bit, self.store.seq(bits).len(), "bits", call)?;
                    self.store.seq(bits)[index]
                }
                _ => {
                    let index = self.position(*bit, i64::BITS as usize, "bits", call)?;
                    Data::Bit((self.int(value)? >> index) & 1 == 1).at(call.origin)
                }
            };
        }
        Ok(Data::Bits(self.seq(&selected, call.origin)?))
    }

    pub(super) fn compare(
        &mut self,
        operator: CompareOp,
        call: Call,
        operands: &[Val],
    ) -> Outcome<Data> {
        let &[left, right] = operands else { return Err(Stop::Failed) };
        self.charge(self.store.weight(left.data), call.origin)?;
        let order = self.order(left, right)?;
        Ok(Data::Bit(match operator {
            CompareOp::Eq => order.is_eq(),
            CompareOp::Ne => order.is_ne(),
            CompareOp::Lt => order.is_lt(),
            CompareOp::Le => order.is_le(),
            CompareOp::Gt => order.is_gt(),
            CompareOp::Ge => order.is_ge(),
        }))
    }

    /// Compares two numbers, two strings or two defs.
    pub(super) fn order(&self, left: Val, right: Val) -> Outcome<Ordering> {
        let identity = |def| self.store.record(def).identity;
        Ok(match (left.data, right.data) {
            (Data::Def(left), Data::Def(right)) => identity(left).cmp(&identity(right)),
            (Data::Def(_), _) => return Err(self.unfit("a record", right)),
            (Data::String(_) | Data::Code(_), _) => self.str(left)?.cmp(self.str(right)?),
            _ => self.int(left)?.cmp(&self.int(right)?),
        })
    }
}

fn arithmetic(operator: NumberOp, left: i64, right: i64) -> Result<i64, String> {
    Ok(match operator {
        NumberOp::Add => left.wrapping_add(right),
        NumberOp::Sub => left.wrapping_sub(right),
        NumberOp::Mul => left.wrapping_mul(right),
        NumberOp::Div if right == 0 => return Err("division by zero".to_owned()),
        NumberOp::Div => left.checked_div(right).ok_or("this division overflows")?,
        NumberOp::And => left & right,
        NumberOp::Or => left | right,
        NumberOp::Xor => left ^ right,
        _ if !(0..64).contains(&right) => {
            return Err(format!("the shift count {right} is outside the range from 0 to 63"));
        }
        NumberOp::Shl => left << right,
        NumberOp::Sra => left >> right,
        _ => (left.cast_unsigned() >> right).cast_signed(),
    })
}
