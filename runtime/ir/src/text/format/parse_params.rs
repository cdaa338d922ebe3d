//! Reads `params` and `struct(...)`, the lists of a type's or an attribute's parameters.

use opsmith_spec::Element;
use smallvec::SmallVec;

use super::param_of;
use super::parse::FormatParser;
use crate::base::Result;
use crate::declared::storage::fits;

impl FormatParser<'_, '_> {
    fn is_required(&self, param: &Element<'_>) -> bool {
        param_of(param).is_none_or(|slot| !self.may_be_omitted(slot))
    }

    /// Reads parameters between commas. Optional ones are left out together with their comma.
    pub(super) fn param_list(&mut self, params: &[Element<'static>]) -> Result {
        let mut needs_comma = false;
        for (index, param) in params.iter().enumerate() {
            if needs_comma && params[index..].iter().any(|it| self.is_required(it)) {
                if !self.parser.at(",") && self.shift_to_required(params, index) {
                    break;
                }
                self.parser.expect(",")?;
            } else if needs_comma && !self.parser.eat(",") {
                break;
            }
            needs_comma = match self.is_required(param) {
                true => self.element(param).map(|()| true)?,
                false => self.attempt(param)?,
            };
        }
        Ok(())
    }

    /// The list has ended before `params[next]`. So some values that were taken for optional
    /// parameters may belong to later, required ones. Moves them there, if they fit.
    fn shift_to_required(&mut self, params: &[Element<'static>], next: usize) -> bool {
        let slots: Option<Vec<_>> = params.iter().map(param_of).collect();
        let Some(slots) = slots else { return false };
        let values: Vec<_> = slots[..next].iter().filter_map(|&it| self.state.slots[it]).collect();
        let required = slots.iter().filter(|&&slot| !self.may_be_omitted(slot)).count();
        let Some(mut spare) = values.len().checked_sub(required) else { return false };

        let mut targets = Vec::new();
        for &slot in &slots {
            if !self.may_be_omitted(slot) {
                targets.push(slot);
            } else if spare > 0 && self.state.slots[slot].is_some() {
                spare -= 1;
                targets.push(slot);
            }
        }
        let context = self.parser.context();
        let mut moves = targets.iter().zip(&values);
        if !moves.all(|(&slot, &value)| fits(self.attrs[slot].storage, context.attr(value))) {
            return false;
        }
        slots.iter().for_each(|&slot| self.state.slots[slot] = None);
        targets.into_iter().zip(values).for_each(|(slot, value)| self.state.set_slot(slot, value));
        true
    }

    /// Reads `name = value` pairs in any order.
    pub(super) fn param_struct(&mut self, params: &[Element<'static>]) -> Result {
        let attrs = self.attrs;
        let name = |param: &Element<'_>| param_of(param).map_or("", |slot| attrs[slot].name);
        let mut left: SmallVec<[_; 8]> = params.iter().collect();
        let mut goes_on =
            self.parser.peek_keyword().is_some() || left.iter().any(|it| self.is_required(it));
        while goes_on {
            let key = self.parser.keyword()?;
            self.parser.expect("=")?;
            let Some(index) = left.iter().position(|param| name(param) == key) else {
                let message = format!("duplicate or unknown struct parameter name: {key}");
                return Err(self.parser.error(message));
            };
            self.parser.in_struct = true;
            self.element(left.remove(index))?;
            self.parser.in_struct = false;
            // A comma after the last parameter belongs to what follows, if all are required.
            let is_done = left.is_empty() && params.iter().all(|it| self.is_required(it));
            goes_on = !is_done && self.parser.eat(",");
        }
        match left.iter().find(|param| self.is_required(param)) {
            Some(param) => {
                let message = format!("struct is missing required parameter: {}", name(param));
                Err(self.parser.error(message))
            }
            None => Ok(()),
        }
    }
}
