//! The registered dialects.

use cranelift_entity::{PrimaryMap, entity_impl};

use crate::dialect::Dialect;

/// The place of a dialect among those of one context.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct DialectId(u32);
entity_impl!(DialectId);

/// A dialect that a context has.
#[derive(Clone, Copy)]
pub(crate) struct Registered {
    pub(crate) dialect: &'static Dialect,
    pub(crate) id: DialectId,
}

#[derive(Default)]
pub(super) struct Dialects(PrimaryMap<DialectId, &'static Dialect>);

impl Dialects {
    /// Adds a dialect, in the place of any of its name.
    pub(super) fn insert(&mut self, dialect: &'static Dialect) {
        match self.named(dialect.name) {
            Some(old) => self.0[old.id] = dialect,
            None => _ = self.0.push(dialect),
        }
    }

    /// Gives an id to a later part of a dialect. No name leads to it.
    pub(super) fn push_part(&mut self, dialect: &'static Dialect) -> Registered {
        debug_assert!(self.named(dialect.name).is_some());
        Registered { dialect, id: self.0.push(dialect) }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &'static Dialect> {
        let is_whole = |id, dialect: &Dialect| {
            !dialect.is_open() || self.named(dialect.name).is_some_and(|first| first.id == id)
        };
        self.0
            .iter()
            .filter(move |&(id, dialect)| is_whole(id, dialect))
            .map(|(_, &dialect)| dialect)
    }

    pub(super) fn named(&self, name: &str) -> Option<Registered> {
        let (id, &dialect) = self.0.iter().find(|(_, dialect)| dialect.name == name)?;
        Some(Registered { dialect, id })
    }

    /// The dialect that a full name such as `shape.add` starts with.
    pub(super) fn of(&self, name: &str) -> Option<Registered> {
        self.named(name.split_once('.').map_or(name, |(prefix, _)| prefix))
    }
}
