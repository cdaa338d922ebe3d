//! What the interpreter remembers for a whole context.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use super::signature::ValidSignatures;
use crate::context::Context;
use crate::context::DialectId;

const VERDICT_BITS: u32 = 12;

pub(crate) struct Caches {
    /// Recent constraints that held. A newer one may take the slot of an older.
    verdicts: Box<[AtomicU64]>,
    /// Each with whether it has been skipped since [`Context::take_newly_unchecked`] last ran.
    unchecked: Mutex<BTreeMap<Unchecked, bool>>,
    /// How often a check has been skipped. What is found valid meanwhile is not remembered.
    pub(super) skips: AtomicU64,
    pub(crate) signatures: ValidSignatures,
}

impl Default for Caches {
    fn default() -> Self {
        Self {
            verdicts: (0..1 << VERDICT_BITS).map(|_| AtomicU64::new(0)).collect(),
            unchecked: Mutex::default(),
            skips: AtomicU64::new(0),
            signatures: ValidSignatures::default(),
        }
    }
}

/// One constraint on one type or attribute, packed exactly into a word that is never zero.
#[derive(Clone, Copy)]
pub(super) struct Verdict(u64);

impl Verdict {
    #[inline]
    pub(super) fn new(dialect: DialectId, key: u32, is_attr: bool, subject: usize) -> Option<Self> {
        let dialect = dialect.as_u32();
        if dialect >= 1 << 10 || key >= 1 << 20 {
            return None;
        }
        let constraint = 1 << 31 | u32::from(is_attr) << 30 | dialect << 20 | key;
        Some(Self(u64::from(constraint) << 32 | subject as u64))
    }

    #[inline]
    fn slot(self, caches: &Caches) -> &AtomicU64 {
        let mixed = self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        &caches.verdicts[(mixed >> (64 - VERDICT_BITS)) as usize]
    }

    #[inline]
    pub(super) fn is_known(self, context: &Context) -> bool {
        self.slot(&context.caches).load(Ordering::Relaxed) == self.0
    }

    pub(super) fn remember(self, context: &Context) {
        self.slot(&context.caches).store(self.0, Ordering::Relaxed);
    }
}

/// A check that was not run, because a dialect was loaded without its hand-written code, or left
/// that out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Unchecked {
    /// The op, type, attribute, dialect or rewrite rule that declares the check.
    pub owner: &'static str,
    /// The hook that is missing.
    pub hook: &'static str,
    /// Whether the owner is a rewrite rule, which was then not applied.
    is_rule: bool,
}

impl fmt::Display for Unchecked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { owner, hook, is_rule } = self;
        if *is_rule {
            return write!(
                f,
                "the pattern '{owner}' was not applied, as its code `{hook}` is not compiled in"
            );
        }
        write!(f, "'{owner}' was not checked by its hook `{hook}`")
    }
}

impl Context {
    /// The checks that the IR so far has called for, but whose hooks are not available.
    pub fn unchecked(&self) -> Vec<Unchecked> {
        let unchecked = self.caches.unchecked.lock().unwrap_or_else(PoisonError::into_inner);
        unchecked.keys().cloned().collect()
    }

    /// Those of them that have been skipped, for the first time or again, since the last call.
    #[doc(hidden)]
    pub fn take_newly_unchecked(&self) -> Vec<Unchecked> {
        let mut unchecked = self.caches.unchecked.lock().unwrap_or_else(PoisonError::into_inner);
        let mut taken = Vec::new();
        for (check, is_recent) in unchecked.iter_mut() {
            if std::mem::take(is_recent) {
                taken.push(check.clone());
            }
        }
        taken
    }

    pub(crate) fn skipped_checks(&self) -> BTreeMap<Unchecked, bool> {
        self.caches.unchecked.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn restore_skipped_checks(&self, earlier: BTreeMap<Unchecked, bool>) {
        *self.caches.unchecked.lock().unwrap_or_else(PoisonError::into_inner) = earlier;
    }

    pub(crate) fn note_unchecked(&self, owner: &'static str, hook: &'static str) {
        self.note(Unchecked { owner, hook, is_rule: false });
    }

    /// Notes that a rewrite rule might have applied, had its code been there.
    pub(crate) fn note_unapplied(&self, rule: &'static str, code: &'static str) {
        self.note(Unchecked { owner: rule, hook: code, is_rule: true });
    }

    fn note(&self, skipped: Unchecked) {
        let mut unchecked = self.caches.unchecked.lock().unwrap_or_else(PoisonError::into_inner);
        unchecked.insert(skipped, true);
        self.caches.skips.fetch_add(1, Ordering::Relaxed);
    }
}
