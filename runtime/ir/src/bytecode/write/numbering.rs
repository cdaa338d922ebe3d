//! Numbers things in the order in which they are first met.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::interned::{AttrId, Location};

pub(super) struct Table<K> {
    pub(super) keys: Vec<K>,
    numbers: FxHashMap<K, usize>,
}

impl<K> Default for Table<K> {
    fn default() -> Self {
        Self { keys: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<K: Clone + Eq + Hash> Table<K> {
    #[inline]
    pub(super) fn number(&mut self, key: K) -> usize {
        if let Some(&number) = self.numbers.get(&key) {
            return number;
        }
        self.keys.push(key.clone());
        self.numbers.insert(key, self.keys.len() - 1);
        self.keys.len() - 1
    }
}

/// Most attributes of a file are the locations of ops, which need not be interned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum AttrKey {
    Attr(AttrId),
    Location(Location),
}

/// Most locations come in the order of their file. Those are found by bisection, and not hashed.
#[derive(Default)]
pub(super) struct AttrTable {
    pub(super) table: Table<AttrKey>,
    /// The numbers of the places that came after all before them.
    rising: Vec<usize>,
}

impl AttrTable {
    #[inline]
    pub(super) fn number(&mut self, key: AttrKey) -> usize {
        let place_of = |key| match key {
            AttrKey::Location(location) => location.sort_key(),
            AttrKey::Attr(_) => None,
        };
        let (keys, place) = (&mut self.table.keys, place_of(key));
        if place.is_none() {
            return self.table.number(key);
        }
        if self.rising.last().is_none_or(|&last| place_of(keys[last]) < place) {
            self.rising.push(keys.len());
            keys.push(key);
            return keys.len() - 1;
        }
        match self.rising.binary_search_by_key(&place, |&number| place_of(keys[number])) {
            Ok(found) => self.rising[found],
            Err(_) => self.table.number(key),
        }
    }
}
