//! Remembers which combinations of kind, types and attributes have been found valid.
//!
//! Most ops of a program repeat a few such signatures. The local checks of a declaration, and the
//! result types that it states, depend on nothing else, so they run once for each.

use std::sync::atomic::Ordering;

use rustc_hash::FxHashSet;

use crate::{Op, OpName};

/// Past this many, the program repeats itself too little for more to pay.
const CAPACITY: usize = 1 << 13;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Signature {
    name: OpName,
    /// The numbers of operands and results, and then their types and the declared attributes.
    parts: [u32; 7],
}

impl Signature {
    /// There is none for an op with many parts, or with any that a signature leaves out.
    #[inline]
    pub(super) fn of(op: Op<'_>) -> Option<Self> {
        let (operands, results, slots) = (op.operands(), op.results(), op.slots());
        let mut parts = [0; 7];
        if operands.len() + results.len() + slots.len() >= parts.len()
            || op.regions().len() + op.successors().len() > 0
            || op.extra_attrs().is_some()
        {
            return None;
        }
        parts[0] = (operands.len() << 8 | results.len()) as u32;
        let types = operands.iter().chain(results).map(|value| value.type_id().index());
        let attrs = slots.iter().map(|slot| slot.map_or(0, |attr| attr.index() + 1));
        let mut next = 1;
        types.chain(attrs).for_each(|id| {
            parts[next] = id as u32;
            next += 1;
        });
        Some(Self { name: op.op_name(), parts })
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
