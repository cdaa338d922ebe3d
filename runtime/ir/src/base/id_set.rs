//! A set of ids whose cost follows what it holds, and not how many ids there are.

use std::marker::PhantomData;

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

/// Ids that are near each other share a word, which keeps the table small enough for the cache.
pub(crate) struct IdSet<T> {
    words: FxHashMap<u32, u64>,
    id: PhantomData<T>,
}

impl<T> Default for IdSet<T> {
    fn default() -> Self {
        Self { words: FxHashMap::default(), id: PhantomData }
    }
}

impl<T: EntityRef> FromIterator<T> for IdSet<T> {
    fn from_iter<Ids: IntoIterator<Item = T>>(ids: Ids) -> Self {
        let mut set = Self::default();
        ids.into_iter().for_each(|id| _ = set.insert(id));
        set
    }
}

#[inline]
fn word_and_bit(id: impl EntityRef) -> (u32, u64) {
    ((id.index() / 64) as u32, 1 << (id.index() % 64))
}

impl<T: EntityRef> IdSet<T> {
    /// Adds an id, and tells whether it is new.
    #[inline]
    pub(crate) fn insert(&mut self, id: T) -> bool {
        let (word, bit) = word_and_bit(id);
        let word = self.words.entry(word).or_default();
        std::mem::replace(word, *word | bit) & bit == 0
    }

    #[inline]
    pub(crate) fn remove(&mut self, id: T) {
        let (word, bit) = word_and_bit(id);
        if let Some(word) = self.words.get_mut(&word) {
            *word &= !bit;
        }
    }

    #[inline]
    pub(crate) fn contains(&self, id: T) -> bool {
        let (word, bit) = word_and_bit(id);
        self.words.get(&word).is_some_and(|word| word & bit != 0)
    }
}
