//! Puts the uses of values in the order that they had when the file was written.
//!
//! The usual order, which a file does not state, has the last use in the file first.

use super::cursor::Cursor;
use crate::base::Result;
use crate::graph::{Ir, ValueId};

pub(super) struct UseOrder<'a> {
    place: Cursor<'a>,
    /// Whether `numbers` has only the uses that move, each as its position and its usual one.
    /// Otherwise it has the position of each use, in the usual order.
    is_pairs: bool,
    numbers: Vec<u64>,
}

impl<'a> UseOrder<'a> {
    pub(super) fn usual(place: Cursor<'a>) -> Self {
        Self { place, is_pairs: true, numbers: Vec::new() }
    }

    /// Reads the orders of some of `count` values, each with the index of its value.
    pub(super) fn read_all(at: &mut Cursor<'a>, count: usize) -> Result<Vec<(usize, Self)>> {
        let mut orders = Vec::new();
        for _ in 0..if count > 1 { at.count()? } else { 1 } {
            let index = if count > 1 { at.varint()? } else { 0 };
            let (index, place) = (at.index(index, count, "value")?, *at);
            let (length, is_pairs) = at.flagged()?;
            let numbers = (0..at.bounded(length)?).map(|_| at.varint()).collect::<Result<_>>()?;
            orders.push((index, Self { place, is_pairs, numbers }));
        }
        Ok(orders)
    }

    /// The ops must have been made in the order of the file.
    pub(super) fn apply(&self, ir: &mut Ir<'_>, value: ValueId) -> Result {
        let mut usual: Vec<_> = ir.value(value).uses().map(|it| (it.op.id(), it.index)).collect();
        usual.sort_unstable_by(|a, b| b.cmp(a));
        let invalid = || self.place.error("the order of a value's uses does not match them");
        let positions = self.positions(usual.len()).ok_or_else(invalid)?;
        let mut wanted: Vec<_> = positions.into_iter().zip(usual).collect();
        wanted.sort_unstable();
        if (0..).zip(&wanted).any(|(expected, &(position, _))| position != expected) {
            return Err(invalid());
        }
        // Setting an operand makes it the first use of its value.
        wanted.iter().rev().try_for_each(|&(_, (op, index))| ir.set_operand(op, index, value))
    }

    fn positions(&self, count: usize) -> Option<Vec<u64>> {
        if !self.is_pairs {
            return (self.numbers.len() == count).then(|| self.numbers.clone());
        }
        let (pairs, []) = self.numbers.as_chunks() else { return None };
        let mut positions: Vec<_> = (0..count as u64).collect();
        for &[position, usual] in pairs {
            *positions.get_mut(usize::try_from(usual).ok()?)? = position;
        }
        Some(positions)
    }
}
