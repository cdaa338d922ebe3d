//! Stores each distinct value once, through a shared reference.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

use hashbrown::{Equivalent, HashTable};
use rustc_hash::FxBuildHasher;

pub(crate) struct Interner<T> {
    values: boxcar::Vec<T>,
    /// Each index beside its hash, so that growing the table reads no value.
    indices: Mutex<HashTable<(u64, u32)>>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self { values: boxcar::Vec::new(), indices: Mutex::default() }
    }
}

impl<T> Interner<T> {
    /// The index of the value that `key` stands for, which `make` builds if it is new.
    pub(crate) fn intern_with<K>(&self, key: K, make: impl FnOnce(K) -> T) -> u32
    where
        K: Hash + Equivalent<T>,
    {
        let hash = FxBuildHasher.hash_one(&key);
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
