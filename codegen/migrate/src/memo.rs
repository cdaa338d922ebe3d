//! Answers that many ops share. Working them out for each op would take quadratic time.

use std::cell::RefCell;
use std::hash::Hash;

use rustc_hash::FxHashMap;

pub(crate) struct Memo<K, V>(RefCell<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    /// `compute` must depend on nothing but the key, and must not use this memo.
    pub fn get(&self, key: K, compute: impl FnOnce() -> V) -> V {
        self.0.borrow_mut().entry(key).or_insert_with(compute).clone()
    }
}
