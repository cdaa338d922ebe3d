//! Remembers which combinations of kind, types and attributes have been found valid.
//!
//! Most ops of a program repeat a few such signatures. The local checks of a declaration, and the
//! result types that it states, depend on nothing else, so they run once for each.

use std::sync::atomic::Ordering;

use rustc_hash::FxHashSet;

use crate::graph::{Op, OpName};

/// Past this many, the program repeats itself too little for more to pay.
const CAPACITY: usize = 1 << 13;

/// How many operands, results and declared attributes a signature holds in all.
const MAX_PARTS: usize = 6;

/// The kind of an op, the numbers of its operands and results, their types, and its declared
/// attributes, as 32 bits each. They are shifted in so as to stay in registers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Signature(OpName, u128, u128);

impl Signature {
    /// There is none for an op with many parts, or with any that a signature leaves out.
    #[inline]
    pub(super) fn of(op: Op<'_>) -> Option<Self> {
        let (operands, results, slots) = (op.operands(), op.results(), op.slots());
        if operands.len() + results.len() + slots.len() > MAX_PARTS
            || op.regions().len() + op.successors().len() > 0
            || op.extra_attrs().is_some()
        {
            return None;
        }
        let types = operands.iter().chain(results).map(|value| value.type_id().index());
        let attrs = slots.iter().map(|slot| slot.map_or(0, |attr| attr.index() + 1));
        let counts = Self(op.op_name(), 0, (operands.len() << 8 | results.len()) as u128);
        Some(types.chain(attrs).fold(counts, |Self(name, high, low), id| {
            Self(name, high << 32 | low >> 96, low << 32 | id as u128)
        }))
    }
}

#[derive(Default)]
pub(super) struct ValidSignatures(FxHashSet<Signature>);

impl ValidSignatures {
    /// If the signature of an op is known to be valid, marks the op as checked and says so.
    #[inline]
    pub(super) fn vouch_for(&self, op: Op<'_>, signature: Signature) -> bool {
        let is_known = self.0.contains(&signature);
        if is_known {
            op.data().checked.store(true, Ordering::Relaxed);
        }
        is_known
    }

    pub(super) fn insert(&mut self, signature: Signature) {
        if self.0.len() < CAPACITY {
            self.0.insert(signature);
        }
    }
}
