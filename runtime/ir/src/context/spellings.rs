//! The types and attributes that definitions give as IR text, each read once.
//!
//! Constraints need these and the parser needs constraints, so the two meet here.

use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::Context;
use crate::base::recurse;
use crate::interned::{Attr, AttrId, Type, TypeId};

#[derive(Default)]
pub(super) struct Spellings {
    types: RwLock<FxHashMap<&'static str, Option<TypeId>>>,
    attrs: RwLock<FxHashMap<&'static str, Option<AttrId>>>,
}

impl Context {
    /// The type that a definition spells.
    pub(crate) fn spelled_type(&self, text: &'static str) -> Option<Type<'_>> {
        let parse = || Type::parse(self, text).ok().map(Type::id);
        memoized(&self.spellings.types, text, parse).map(|id| self.ty(id))
    }

    /// The attribute that a definition spells.
    pub(crate) fn spelled_attr(&self, text: &'static str) -> Option<Attr<'_>> {
        let parse = || Attr::parse(self, text).ok().map(Attr::id);
        memoized(&self.spellings.attrs, text, parse).map(|id| self.attr(id))
    }
}

/// `parse` runs with no lock held, since it may come back here.
fn memoized<T: Copy>(
    table: &RwLock<FxHashMap<&'static str, Option<T>>>,
    text: &'static str,
    parse: impl FnOnce() -> Option<T>,
) -> Option<T> {
    let known = table.read().unwrap_or_else(PoisonError::into_inner).get(text).copied();
    known.unwrap_or_else(|| {
        let parsed = recurse(parse);
        table.write().unwrap_or_else(PoisonError::into_inner).insert(text, parsed);
        parsed
    })
}
