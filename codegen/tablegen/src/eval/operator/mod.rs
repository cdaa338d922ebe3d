//! Applies operators. Lowering has checked how many operands each has.

mod dag;
mod list;
mod number;
mod posix;
mod text;
mod typed;

use super::expr::Vals;
use super::{Env, Failed, Machine, Result};
use crate::lower::spelling_of;
use crate::program::{NumberOp, Operands, Operator};
use crate::store::{Data, Origin, Ty, Val};

/// The name of the open operator that an index past the end of a list gives.
pub(super) const OUT_OF_RANGE: &str = "!element";

/// One use of an operator.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub operator: Operator,
    /// The type in angle brackets, or else unknown.
    pub ty: Ty,
    pub origin: Origin,
}

/// Why an operator has no result.
pub(super) enum Stop {
    Failed,
    /// This operand is unset or open. That is an error only if a def needs the result.
    Open(Val),
    /// This operand is not what the text says that it should be.
    Expected(&'static str, Val),
}

impl From<Failed> for Stop {
    fn from(Failed: Failed) -> Stop {
        Stop::Failed
    }
}

pub(super) type Outcome<T> = std::result::Result<T, Stop>;

impl Machine {
    pub(super) fn apply(&mut self, call: Call, operands: Operands, env: Env) -> Result<Val> {
        // The first operand that settles the result ends the evaluation.
        let decisive = match call.operator {
            Operator::Control(operator) => {
                let outcome = self.control(operator, call, operands, env);
                return outcome.or_else(|stop| self.stop(call, stop, None));
            }
            Operator::Number(NumberOp::And) => Some(0),
            Operator::Number(NumberOp::Or) => Some(-1),
            _ => None,
        };
        let mut values = Vals::new();
        for index in 0..self.program.operands(operands).len() {
            let value = self.eval(self.program.operands(operands)[index], env)?;
            if let Some(decisive) = decisive
                && self.store.int(value.data) == Some(decisive)
            {
                return Ok(Data::int(decisive).at(call.origin));
            }
            values.push(value);
        }
        self.call(call, &values)
    }

    pub(super) fn call(&mut self, call: Call, operands: &[Val]) -> Result<Val> {
        let here = |data: Data| data.at(call.origin);
        let outcome = match call.operator {
            Operator::Number(operator) => self.number_op(operator, call, operands).map(here),
            Operator::Compare(operator) => self.compare(operator, call, operands).map(here),
            Operator::Text(operator) => self.text_op(operator, call, operands),
            Operator::List(operator) => self.list_op(operator, call, operands),
            Operator::Dag(operator) => self.dag_op(operator, call, operands),
            Operator::Typed(operator) => self.typed_op(operator, call, operands),
            Operator::Control(_) => Err(Stop::Failed),
        };
        outcome.or_else(|stop| self.stop(call, stop, Some(operands)))
    }

    fn stop(&mut self, call: Call, stop: Stop, operands: Option<&[Val]>) -> Result<Val> {
        match stop {
            Stop::Failed => Err(Failed),
            Stop::Open(operand) => {
                let mut name = spelling_of(call.operator);
                if call.ty != Ty::UNKNOWN {
                    name += &format!("<{}>", self.store.type_name(call.ty));
                }
                self.open(&name, operands.unwrap_or(&[operand]), call.origin)
            }
            Stop::Expected(what, operand) => {
                let found = self.describe(operand);
                Err(self.error(call.origin, format!("expected {what}, found {found}")))
            }
        }
    }

    /// The result of an operator that lacks the value of an operand.
    pub(super) fn open(&mut self, name: &str, operands: &[Val], origin: Origin) -> Result<Val> {
        let mut parts = Vals::from_slice(operands);
        parts.insert(0, self.store.add_string(name).at(origin));
        Ok(Data::OpenOperator(self.seq(&parts, origin)?).at(origin))
    }

    pub(super) fn refuse(&mut self, call: Call, message: impl Into<String>) -> Stop {
        self.error(call.origin, message).into()
    }

    fn unfit(&self, what: &'static str, value: Val) -> Stop {
        let is_unset = |value: &Val| value.data == Data::Unset || value.data.is_open();
        match value.data {
            Data::Bits(bits) if self.store.seq(bits).iter().any(is_unset) => Stop::Open(value),
            _ if is_unset(&value) => Stop::Open(value),
            _ => Stop::Expected(what, value),
        }
    }

    pub(super) fn int(&self, value: Val) -> Outcome<i64> {
        self.store.int(value.data).ok_or_else(|| self.unfit("a number", value))
    }

    fn str(&self, value: Val) -> Outcome<&str> {
        self.store.str(value.data).ok_or_else(|| self.unfit("a string", value))
    }

    pub(super) fn list(&self, value: Val) -> Outcome<&[Val]> {
        let Data::List(list) = value.data else { return Err(self.unfit("a list", value)) };
        Ok(self.store.seq(list))
    }

    /// The values and names of a dag, in turn. The operator comes first.
    pub(super) fn dag(&self, value: Val) -> Outcome<&[Val]> {
        let Data::Dag(dag) = value.data else { return Err(self.unfit("a dag", value)) };
        Ok(self.store.seq(dag))
    }

    pub(super) fn new_list(&mut self, elements: &[Val], call: Call) -> Result<Data> {
        self.seq(elements, call.origin).map(Data::List)
    }

    /// `index` as a position among `len` things that the error calls `things`.
    fn position(&mut self, index: Val, len: usize, things: &str, call: Call) -> Outcome<usize> {
        let index = self.int(index)?;
        let position = usize::try_from(index).ok().filter(|&position| position < len);
        position.ok_or_else(|| {
            self.refuse(call, format!("index {index} is outside the {len} {things}"))
        })
    }
}
