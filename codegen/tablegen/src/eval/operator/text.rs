//! Operators on strings.

use regex_lite::Regex;

use super::{Call, Outcome, Stop, posix};
use crate::eval::Machine;
use crate::eval::expr::Vals;
use crate::program::{ListOp, TextOp};
use crate::store::{Data, TooBig, Val};
use crate::{Record, limits};

impl Machine {
    pub(super) fn text_op(
        &mut self,
        operator: TextOp,
        call: Call,
        operands: &[Val],
    ) -> Outcome<Val> {
        let weight = operands.iter().map(|operand| self.store.weight(operand.data)).sum();
        self.charge(weight, call.origin)?;
        let data = match (operator, operands) {
            (TextOp::Paste, [Val { data: Data::List(_), .. }, ..]) => {
                return self.list_op(ListOp::Concat, call, operands);
            }
            (TextOp::Paste, _) => {
                let pieces: Outcome<Vals> = operands.iter().map(|&v| self.spell(v)).collect();
                let pieces = pieces?;
                self.join(&pieces, pieces.iter().any(is_code), call)?
            }
            (TextOp::Concat, _) => self.join(operands, operands.iter().any(is_code), call)?,
            (TextOp::Interleave, &[list, separator]) => {
                self.str(separator)?;
                let mut pieces = Vals::new();
                for element in Vals::from_slice(self.list(list)?) {
                    pieces.extend([self.spell(element)?, separator]);
                }
                pieces.pop();
                // As in llvm-tblgen, the first element has no say.
                self.join(&pieces, pieces.iter().step_by(2).skip(1).any(is_code), call)?
            }
            (TextOp::Subst, &[target, replacement, value]) => {
                return self.substitute(target, replacement, value, call);
            }
            (TextOp::Substr, [value, start, len @ ..]) => {
                let start = self.offset(*value, *start, call)?;
                let len = len.first().map_or(Ok(i64::MAX), |&len| self.int(len))?;
                let Ok(len) = usize::try_from(len) else {
                    return Err(self.refuse(call, format!("the length {len} is negative")));
                };
                let rest = &self.str(*value)?.as_bytes()[start..];
                let part = String::from_utf8_lossy(&rest[..len.min(rest.len())]).into_owned();
                let part = self.store.add_text(&part);
                if is_code(value) { Data::Code(part) } else { Data::String(part) }
            }
            (TextOp::Find, [value, target, start @ ..]) => {
                let start =
                    start.first().map_or(Ok(0), |&start| self.offset(*value, start, call))?;
                let text = self.str(*value)?;
                let start = text.ceil_char_boundary(start);
                let found = text[start..].find(self.str(*target)?);
                Data::int(found.map_or(-1, |at| (start + at) as i64))
            }
            (TextOp::Match, &[value, pattern]) => {
                let pattern = self.regex(pattern, self.str(value)?.len(), call)?;
                Data::Bit(pattern.is_match(self.str(value)?))
            }
            (TextOp::ToLower, &[value]) => {
                self.new_string(self.str(value)?.to_ascii_lowercase(), call)?
            }
            (TextOp::ToUpper, &[value]) => {
                self.new_string(self.str(value)?.to_ascii_uppercase(), call)?
            }
            (TextOp::Repr, &[value]) => match value.data {
                Data::Def(def) => {
                    self.new_string(Record::new(&self.store, def).to_string(), call)?
                }
                _ => self.new_string(self.print(value), call)?,
            },
            _ => return Err(Stop::Failed),
        };
        Ok(data.at(call.origin))
    }

    /// A string as it is, a number in decimal, or the name of a def.
    pub(super) fn spell(&mut self, value: Val) -> Outcome<Val> {
        let data = match value.data {
            Data::String(_) | Data::Code(_) => value.data,
            Data::Def(def) => self.name_of(def),
            data => match self.store.int(data) {
                Some(number) => self.store.add_string(&number.to_string()),
                None => return Err(self.unfit("a string, a number or a record", value)),
            },
        };
        Ok(data.at(value.origin))
    }

    fn join(&mut self, pieces: &[Val], is_code: bool, call: Call) -> Outcome<Data> {
        pieces.iter().try_for_each(|&piece| self.str(piece).map(drop))?;
        let text = self.store.join(pieces).map_err(|limit| self.too_big(limit, call.origin))?;
        Ok(if is_code { Data::Code(text) } else { Data::String(text) })
    }

    fn new_string(&mut self, text: String, call: Call) -> Outcome<Data> {
        if text.len() > limits::STRING_BYTES {
            return Err(self.too_big(TooBig::String, call.origin).into());
        }
        self.charge(text.len(), call.origin)?;
        Ok(self.store.add_string(&text))
    }

    fn substitute(
        &mut self,
        target: Val,
        replacement: Val,
        value: Val,
        call: Call,
    ) -> Outcome<Val> {
        if let Some(&open) = [target, replacement, value].iter().find(|v| v.data.is_open()) {
            return Err(Stop::Open(open));
        }
        let texts = [target, replacement, value].map(|operand| self.store.str(operand.data));
        match (texts, target.data, value.data) {
            ([Some(target), Some(replacement), Some(text)], ..) if !target.is_empty() => {
                let growth = text.matches(target).count().saturating_mul(replacement.len());
                if growth > limits::STRING_BYTES {
                    return Err(self.too_big(TooBig::String, call.origin).into());
                }
                Ok(self.new_string(text.replace(target, replacement), call)?.at(call.origin))
            }
            ([Some(_), None, Some(_)], ..) => Err(self.unfit("a string", replacement)),
            (_, Data::Def(_), Data::Def(_)) if self.order(target, value)?.is_eq() => {
                Ok(replacement)
            }
            _ => Ok(value),
        }
    }

    /// `offset` as a position in a string, which may be its end.
    fn offset(&mut self, string: Val, offset: Val, call: Call) -> Outcome<usize> {
        let (len, offset) = (self.str(string)?.len(), self.int(offset)?);
        let position = usize::try_from(offset).ok().filter(|&position| position <= len);
        let message = || format!("the start {offset} is outside the range from 0 to {len}");
        position.ok_or_else(|| self.refuse(call, message()))
    }

    /// Compiles a pattern that will search `bytes` of text.
    pub(super) fn regex(&mut self, pattern: Val, bytes: usize, call: Call) -> Outcome<Regex> {
        const STEPS_TO_COMPILE: usize = 100;
        let steps = (self.str(pattern)?.len() + 1).saturating_mul(bytes / 4 + 1);
        self.charge(STEPS_TO_COMPILE + steps.min(limits::STEPS), call.origin)?;
        let regex = Regex::new(&posix::translate(self.str(pattern)?));
        regex.map_err(|error| self.refuse(call, format!("invalid regular expression: {error}")))
    }
}

fn is_code(value: &Val) -> bool {
    matches!(value.data, Data::Code(_))
}
