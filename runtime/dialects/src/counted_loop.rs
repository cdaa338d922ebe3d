//! What the loops that count and carry values have in common, in any dialect.

use std::cmp::Ordering;
use std::collections::HashMap;

use opsmith_ir::hooks::Edge;
use opsmith_ir::{Int, Op, Region, Result, Sign, Value, ValueDef, ValueId, Values};

use crate::regions::{is_defined_outside, terminator};

/// How often a counted loop runs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trips {
    None,
    One,
    AtLeastOne,
}

impl Trips {
    pub(crate) fn between(lower: &Int, upper: &Int, step: Option<Int>, sign: Sign) -> Self {
        if lower.compare(upper, sign) != Ordering::Less {
            return Self::None;
        }
        let is_forward = |step: &Int| sign == Sign::Unsigned || !step.is_negative();
        match step
            .filter(is_forward)
            .map(|step| upper.wrapping_sub(lower).compare(&step, Sign::Unsigned))
        {
            Some(Ordering::Less | Ordering::Equal) => Self::One,
            _ => Self::AtLeastOne,
        }
    }
}

/// A loop whose body takes the counter and then the carried values, and yields the next of those.
#[derive(Clone, Copy)]
pub(crate) struct CountedLoop<'a> {
    pub(crate) op: Op<'a>,
    pub(crate) body: Region<'a>,
    pub(crate) initial: Values<'a>,
}

impl<'a> CountedLoop<'a> {
    fn carried(self) -> Values<'a> {
        self.body.arguments().slice(1..)
    }

    fn yielded(self) -> Values<'a> {
        terminator(self.body).map_or(self.initial.slice(..0), Op::operands)
    }

    /// Which of the carried values a value is.
    fn carried_index(self, value: Value<'_>) -> Option<usize> {
        match value.def() {
            ValueDef::Argument(block, index) if block.region() == Some(self.body) => {
                index.checked_sub(1)
            }
            _ => None,
        }
    }

    /// Checks each carried value against its start, its next value and its result.
    pub(crate) fn check_carried(self) -> Result {
        let (initial, carried, yielded) = (self.initial, self.carried(), self.yielded());
        let (given, taken) = (initial.len(), carried.len());
        if given != taken {
            return Err(self.op.error(format!(
                "different number of inits and region iter_args: {given} != {taken}"
            )));
        }
        if !yielded.is_empty() && yielded.len() != taken {
            let yielded = yielded.len();
            return Err(self.op.error(format!(
                "different number of region iter_args and yielded values: {taken} != {yielded}"
            )));
        }
        let compare =
            |index: usize, (a, these): (&str, Values<'_>), (b, those): (&str, Values<'_>)| {
                match these.get(index).map(Value::ty).zip(those.get(index).map(Value::ty)) {
                Some((this, that)) if this != that => Err(self.op.error(format!(
                    "{index}-th {a} and {index}-th {b} have different type: '{this}' != '{that}'"
                ))),
                _ => Ok(()),
            }
            };
        let carried = ("region iter_arg", carried);
        for index in 0..taken {
            compare(index, ("init", initial), carried)?;
            compare(index, carried, ("yielded value", yielded))?;
        }
        (0..taken).try_for_each(|index| compare(index, carried, ("loop result", self.op.results())))
    }

    pub(crate) fn edges(self) -> Vec<Edge<'a>> {
        // Carried values that do not line up get a clearer error from `verify_regions`.
        if self.check_carried().is_err() {
            return Vec::new();
        }
        let targets = [(Some(self.body), self.carried()), (None, self.op.results())];
        let entering =
            targets.map(|(to, inputs)| Edge { from: self.op, values: self.initial, to, inputs });
        let leaving =
            targets.into_iter().flat_map(|(to, inputs)| Edge::leaving(self.body, to, inputs));
        entering.into_iter().chain(leaving).collect()
    }

    pub(crate) fn may_take(self, edge: &Edge<'_>, trips: Option<Trips>) -> bool {
        let is_first = edge.from == self.op;
        match trips {
            Some(Trips::None) => edge.to.is_none(),
            Some(Trips::One) => edge.to.is_some() == is_first,
            Some(Trips::AtLeastOne) => edge.to.is_some() || !is_first,
            None => true,
        }
    }

    /// For each carried value, whether it keeps the value that it starts with. Some do so only by
    /// taking turns with others that start the same.
    fn invariants(self) -> Vec<bool> {
        let initial = self.initial.ids();
        let (mut changing, mut followers) = (Vec::new(), vec![Vec::new(); initial.len()]);
        for (index, (&start, next)) in initial.iter().zip(self.yielded()).enumerate() {
            match self.carried_index(next).filter(|&source| initial.get(source) == Some(&start)) {
                Some(source) => followers[source].push(index),
                None if next.id() == start => {}
                None => changing.push(index),
            }
        }
        let mut invariants = vec![true; initial.len()];
        while let Some(index) = changing.pop() {
            invariants[index] = false;
            changing.append(&mut followers[index]);
        }
        invariants
    }

    /// The carried values and results that are always some other value.
    pub(crate) fn known_values(self, does_run: bool) -> Vec<(ValueId, ValueId)> {
        let (mut pairs, mut first_with) = (Vec::new(), HashMap::new());
        let sources = self.initial.ids().iter().zip(self.yielded()).zip(self.invariants());
        let receivers = self.carried().ids().iter().zip(self.op.results().ids());
        for (((&initial, next), is_invariant), (&argument, &result)) in sources.zip(receivers) {
            if is_invariant {
                pairs.extend([(argument, initial), (result, initial)]);
            } else if does_run && is_defined_outside(next, self.op) {
                pairs.push((result, next.id()));
            } else {
                let twin = *first_with.entry((initial, next.id())).or_insert((argument, result));
                pairs.extend([(argument, twin.0), (result, twin.1)]);
            }
        }
        pairs
    }
}
