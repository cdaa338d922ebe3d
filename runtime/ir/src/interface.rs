//! Which ops, types and attributes implement the interfaces that definitions declare.

use std::any::{Any, TypeId};

use rustc_hash::FxHashMap;

use crate::Context;

/// The trait object of a generated interface, such as `dyn Emit`.
pub trait Interface: 'static {
    /// A function from an op, type or attribute to its implementation, if it has one.
    type Lookup: Copy + Send + Sync + 'static;
}

/// For each interface, a `Vec` of its lookups.
#[derive(Default)]
pub(crate) struct Interfaces(FxHashMap<TypeId, Box<dyn Any + Send + Sync>>);

impl Context {
    /// Implements an interface for whatever `lookup` answers for. What is attached later is asked
    /// first.
    ///
    /// A crate that owns neither the interface nor the op implements it on a wrapper of its own:
    /// `context.attach::<dyn Emit>(|op| Some(Box::new(Add(op.cast()?))))`.
    pub fn attach<I: Interface + ?Sized>(&mut self, lookup: I::Lookup) {
        let lookups = self.interfaces.0.entry(TypeId::of::<I>());
        let lookups = lookups.or_insert_with(|| Box::new(Vec::<I::Lookup>::new()));
        if let Some(lookups) = lookups.downcast_mut::<Vec<I::Lookup>>() {
            lookups.insert(0, lookup);
        }
    }

    #[doc(hidden)]
    pub fn attached<I: Interface + ?Sized>(&self) -> &[I::Lookup] {
        let lookups = self.interfaces.0.get(&TypeId::of::<I>());
        lookups.and_then(|lookups| lookups.downcast_ref::<Vec<I::Lookup>>()).map_or(&[], |all| all)
    }
}
