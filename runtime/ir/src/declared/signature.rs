//! Remembers which combinations of kind, types and attributes have been found valid.
//!
//! Most ops of a program repeat a few such signatures. The local checks of a declaration, and the
//! result types that it states, depend on nothing else, so they seldom run twice for one.

use std::hash::BuildHasher;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering, fence};

use rustc_hash::FxBuildHasher;

use crate::graph::Op;
use crate::interned::{AttrId, TypeId};

const SLOT_COUNT: usize = 1 << 11;

/// How many operands, results and declared attributes a signature holds in all.
const MAX_PARTS: usize = 10;
const WORDS: usize = 1 + MAX_PARTS / 2;

/// The kind of an op and the numbers of its parts, and then each type and attribute as 32 bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Signature([u64; WORDS]);

impl Signature {
    /// There is none for an op with many parts, with attributes that it does not declare, or
    /// whose constraints look further.
    #[inline]
    pub(super) fn of(op: Op<'_>) -> Option<Self> {
        let (operands, results, slots) = (op.operands(), op.results(), op.slots());
        let (regions, successors) = (op.regions().len(), op.successors().len());
        if operands.len() + results.len() + slots.len() > MAX_PARTS
            || regions.max(successors) > MAX_PARTS
            || op.extra_attrs().is_some()
            || op.is_erased()
            || !op.prepared().has_signature
        {
            return None;
        }
        let counts = operands.len() << 12 | results.len() << 8 | regions << 4 | successors;
        let (mut words, mut place) = ([0; WORDS], 2);
        // The high bit tells it from an empty slot.
        words[0] = 1 << 63 | (counts as u64) << 32 | u64::from(op.op_name().0);
        let mut add = |id: usize| {
            words[place / 2] |= (id as u64) << (place % 2 * 32);
            place += 1;
        };
        operands.iter().for_each(|value| add(value.type_id().index()));
        results.iter().for_each(|value| add(value.type_id().index()));
        slots.iter().for_each(|slot| add(slot.map_or(0, |attr| AttrId::index(attr) + 1)));
        Some(Self(words))
    }

    /// The same for an op whose results are yet to be inferred.
    pub(super) fn before_inference(mut self) -> Self {
        self.0[0] |= 1 << 62;
        self
    }
}

/// A newer signature may take the slot of an older. Threads read it with no lock.
#[derive(Default)]
pub(crate) struct ValidSignatures(OnceLock<Box<[Slot]>>);

/// A sequence lock: `version` is odd while a thread writes, and a reader checks that it has stayed.
#[derive(Default)]
#[repr(align(64))]
struct Slot {
    version: AtomicU64,
    words: [AtomicU64; WORDS],
    inferred: AtomicU64,
}

impl ValidSignatures {
    #[inline]
    fn slot(&self, signature: &Signature) -> &Slot {
        let slots = self.0.get_or_init(|| (0..SLOT_COUNT).map(|_| Slot::default()).collect());
        &slots[FxBuildHasher.hash_one(signature.0) as usize % SLOT_COUNT]
    }

    /// What [`insert`](Self::insert) was given with a signature, if that is known to be valid.
    #[inline]
    pub(super) fn get(&self, signature: &Signature) -> Option<TypeId> {
        let slot = self.slot(signature);
        let version = slot.version.load(Ordering::Acquire);
        let mut words = slot.words.iter().zip(signature.0);
        let is_same = words.all(|(stored, word)| stored.load(Ordering::Relaxed) == word);
        let inferred = slot.inferred.load(Ordering::Relaxed);
        fence(Ordering::Acquire);
        let is_whole = version.is_multiple_of(2) && slot.version.load(Ordering::Relaxed) == version;
        (is_same && is_whole).then(|| TypeId::new(inferred as u32))
    }

    /// `inferred` is the type of the one result, for a signature from before inference.
    pub(super) fn insert(&self, signature: &Signature, inferred: TypeId) {
        let slot = self.slot(signature);
        let version = slot.version.fetch_or(1, Ordering::Acquire);
        if !version.is_multiple_of(2) {
            return;
        }
        fence(Ordering::Release);
        for (stored, word) in slot.words.iter().zip(signature.0) {
            stored.store(word, Ordering::Relaxed);
        }
        slot.inferred.store(inferred.index() as u64, Ordering::Relaxed);
        slot.version.store(version + 2, Ordering::Release);
    }
}
