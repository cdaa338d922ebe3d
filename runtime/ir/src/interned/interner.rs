//! Stores each distinct value once, through a shared reference.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use hashbrown::{Equivalent, HashTable};
use rustc_hash::FxBuildHasher;

const RECENT_COUNT: usize = 1 << 11;

pub(crate) struct Interner<T> {
    values: boxcar::Vec<T>,
    /// Each index beside its hash, so that growing the table reads no value.
    indices: Mutex<HashTable<(u64, u32)>>,
    /// Finds most values with no lock. An entry holds half of a hash and an index, or is zero.
    recent: Box<[AtomicU64]>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        let recent = (0..RECENT_COUNT).map(|_| AtomicU64::new(0)).collect();
        Self { values: boxcar::Vec::new(), indices: Mutex::default(), recent }
    }
}

impl<T> Interner<T> {
    /// The index of the value that `key` stands for, which `make` builds if it is new.
    pub(crate) fn intern_with<K>(&self, key: K, make: impl FnOnce(K) -> T) -> u32
    where
        K: Hash + Equivalent<T>,
    {
        let hash = FxBuildHasher.hash_one(&key);
        let (recent, tag) = (&self.recent[hash as usize % RECENT_COUNT], hash >> 32 | 1);
        let entry = recent.load(Ordering::Acquire);
        if entry >> 32 == tag && key.equivalent(self.get(entry as u32)) {
            return entry as u32;
        }
        let index = self.find_or_add(hash, key, make);
        recent.store(tag << 32 | u64::from(index), Ordering::Release);
        index
    }

    fn find_or_add<K: Equivalent<T>>(&self, hash: u64, key: K, make: impl FnOnce(K) -> T) -> u32 {
        let mut indices = self.indices.lock().unwrap_or_else(PoisonError::into_inner);
        let same = |&(other, index): &(u64, u32)| other == hash && key.equivalent(self.get(index));
        if let Some(&(_, index)) = indices.find(hash, same) {
            return index;
        }
        let index = self.values.push(make(key)) as u32;
        indices.insert_unique(hash, (hash, index), |&(hash, _)| hash);
        index
    }

    pub(crate) fn intern(&self, value: T) -> u32
    where
        T: Hash + Eq,
    {
        self.intern_with(value, |value| value)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.values.iter().map(|(_, value)| value)
    }

    #[inline]
    pub(crate) fn get(&self, index: u32) -> &T {
        &self.values[index as usize]
    }
}
