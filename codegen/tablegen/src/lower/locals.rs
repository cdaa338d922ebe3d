//! The variables in scope.

use rustc_hash::FxHashMap;

use super::Typed;
use crate::store::{Origin, Symbol};

#[derive(Clone, Copy)]
pub(super) struct Local {
    pub name: Symbol,
    pub origin: Origin,
    pub value: Typed,
}

/// A stack of variables, in which a later one hides an earlier one of its name.
#[derive(Default)]
pub(super) struct Locals {
    /// Each with the index of the one that it hides.
    stack: Vec<(Local, Option<usize>)>,
    visible: FxHashMap<Symbol, usize>,
}

impl Locals {
    pub fn len(&self) -> usize {
        self.stack.len()
    }

    pub fn push(&mut self, local: Local) {
        self.stack.push((local, self.visible.insert(local.name, self.stack.len())));
    }

    pub fn truncate(&mut self, len: usize) {
        for (local, hidden) in self.stack.drain(len..).rev() {
            match hidden {
                Some(index) => self.visible.insert(local.name, index),
                None => self.visible.remove(&local.name),
            };
        }
    }

    /// The variable that a name stands for, and its index.
    pub fn find(&self, name: Symbol) -> Option<(usize, Local)> {
        self.visible.get(&name).map(|&index| (index, self.stack[index].0))
    }

    pub fn names(&self) -> impl Iterator<Item = Symbol> {
        self.visible.keys().copied()
    }
}
