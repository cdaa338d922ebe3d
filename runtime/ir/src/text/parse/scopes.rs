//! What each name of a value stands for, in the regions that are open.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Operand;
use crate::graph::ValueId;
use crate::text::Mark;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ValueName<'a> {
    name: &'a str,
    number: u32,
    /// Tells apart the regions whose names are their own.
    namespace: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub(super) value: ValueId,
    pub(super) mark: Mark,
    /// If not, `value` is a placeholder, and `mark` is its first use.
    pub(super) defined: bool,
}

/// Where a definition is on the stack. It is small so that a long function's table stays in cache.
#[derive(Clone, Copy, PartialEq)]
struct Slot {
    hash: u32,
    index: u32,
}

struct Definition<'a> {
    key: ValueName<'a>,
    binding: Binding,
    slot: Slot,
}

impl Slot {
    #[inline]
    fn is_for(self, key: ValueName<'_>, hash: u32, definitions: &[Definition<'_>]) -> bool {
        self.hash == hash && definitions[self.index as usize].key == key
    }
}

/// One table for all scopes, so that entering and leaving a region allocates nothing.
#[derive(Default)]
pub(super) struct Scopes<'a> {
    /// What the open regions define, the innermost last.
    definitions: Vec<Definition<'a>>,
    slots: HashTable<Slot>,
    awaited: FxHashMap<ValueName<'a>, Binding>,
    namespace: u32,
    namespace_count: u32,
}

/// What to go back to when a region ends.
pub(super) struct OuterScope {
    definitions: usize,
    namespace: u32,
}

/// The table looks at both ends of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl<'a> Scopes<'a> {
    pub(super) fn is_empty(&self) -> bool {
        self.definitions.is_empty() && self.awaited.is_empty()
    }

    pub(super) fn enter(&mut self, isolated: bool) -> OuterScope {
        let outer = OuterScope { definitions: self.definitions.len(), namespace: self.namespace };
        if isolated {
            self.namespace_count += 1;
            self.namespace = self.namespace_count;
        }
        outer
    }

    pub(super) fn leave(&mut self, outer: OuterScope) {
        for Definition { slot, .. } in self.definitions.drain(outer.definitions..) {
            if let Ok(entry) = self.slots.find_entry(widened(slot.hash), |&other| other == slot) {
                entry.remove();
            }
        }
        self.namespace = outer.namespace;
    }

    #[inline]
    fn key(&self, operand: Operand<'a>) -> (ValueName<'a>, u32) {
        let key =
            ValueName { name: operand.name, number: operand.number, namespace: self.namespace };
        (key, FxBuildHasher.hash_one(key) as u32)
    }

    #[inline]
    pub(super) fn get(&self, operand: Operand<'a>) -> Option<Binding> {
        let (key, hash) = self.key(operand);
        match self.slots.find(widened(hash), |slot| slot.is_for(key, hash, &self.definitions)) {
            Some(slot) => Some(self.definitions[slot.index as usize].binding),
            None => self.awaited.get(&key).copied(),
        }
    }

    /// Returns what the name stood for so far. An earlier definition stays.
    #[inline]
    pub(super) fn define(&mut self, name: Operand<'a>, value: ValueId) -> Option<Binding> {
        let (key, hash) = self.key(name);
        let is_it = |slot: &Slot| slot.is_for(key, hash, &self.definitions);
        match self.slots.entry(widened(hash), is_it, |slot| widened(slot.hash)) {
            Entry::Occupied(slot) => Some(self.definitions[slot.get().index as usize].binding),
            Entry::Vacant(vacant) => {
                let slot = Slot { hash, index: self.definitions.len() as u32 };
                vacant.insert(slot);
                let binding = Binding { value, mark: name.mark, defined: true };
                self.definitions.push(Definition { key, binding, slot });
                if self.awaited.is_empty() { None } else { self.awaited.remove(&key) }
            }
        }
    }

    pub(super) fn await_definition(&mut self, operand: Operand<'a>, placeholder: ValueId) {
        let binding = Binding { value: placeholder, mark: operand.mark, defined: false };
        self.awaited.insert(self.key(operand).0, binding);
    }

    /// The first use of a name that was never defined.
    pub(super) fn first_undefined(&self) -> Option<Mark> {
        self.awaited.values().map(|binding| binding.mark).min()
    }
}
