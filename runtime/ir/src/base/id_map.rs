//! A map from ids that takes room only near those that it holds.

use std::marker::PhantomData;

use cranelift_entity::EntityRef;

const PAGE_LENGTH: usize = 256;

/// An id that has not been set has the default value.
pub(crate) struct IdMap<K, V> {
    pages: Vec<Option<Box<[V; PAGE_LENGTH]>>>,
    id: PhantomData<K>,
}

impl<K, V> Default for IdMap<K, V> {
    fn default() -> Self {
        Self { pages: Vec::new(), id: PhantomData }
    }
}

impl<K: EntityRef, V: Copy + Default> IdMap<K, V> {
    #[inline]
    pub(crate) fn get(&self, id: K) -> V {
        match self.pages.get(id.index() / PAGE_LENGTH) {
            Some(Some(page)) => page[id.index() % PAGE_LENGTH],
            _ => V::default(),
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, id: K, value: V) {
        let page = match self.pages.get_mut(id.index() / PAGE_LENGTH) {
            Some(Some(page)) => page,
            _ => self.add_page(id.index() / PAGE_LENGTH),
        };
        page[id.index() % PAGE_LENGTH] = value;
    }

    #[cold]
    fn add_page(&mut self, number: usize) -> &mut [V; PAGE_LENGTH] {
        if number >= self.pages.len() {
            self.pages.resize(number + 1, None);
        }
        self.pages[number].insert(Box::new([V::default(); PAGE_LENGTH]))
    }
}
