//! Which ops, types and attributes implement the interfaces that definitions declare.

use std::any::{Any, TypeId};

use rustc_hash::FxHashMap;

use super::Context;
use crate::graph::Op;
use crate::interned::{Attr, DialectAttr, DialectType, Type};

/// The trait object of a generated interface, such as `dyn Emit`.
pub trait Interface: 'static {
    /// A function from an op, type or attribute to its implementation, if it has one.
    type Lookup: Copy + Send + Sync + 'static;
}

/// The kind of an op, type or attribute that a dialect defines: the address of its table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Definition(usize);

impl Definition {
    /// The kind that a table defines.
    pub fn of<Table>(table: &'static Table) -> Self {
        Self(std::ptr::from_ref(table).addr())
    }
}

/// The lookups of one interface. In each list, what was attached later comes first.
struct Lookups<L> {
    /// Those that may answer for anything.
    general: Vec<L>,
    /// For each kind that declares the interface, its own among the general ones.
    declared: FxHashMap<Definition, Vec<L>>,
}

/// For each interface, its [`Lookups`].
#[derive(Default)]
pub(super) struct Interfaces(FxHashMap<TypeId, Box<dyn Any + Send + Sync>>);

impl Interfaces {
    fn of<I: Interface + ?Sized>(&mut self) -> &mut Lookups<I::Lookup> {
        let lookups = self.0.entry(TypeId::of::<I>()).or_insert_with(|| {
            Box::new(Lookups::<I::Lookup> { general: Vec::new(), declared: FxHashMap::default() })
        });
        lookups.downcast_mut().expect("an interface has one type of lookup")
    }
}

impl Context {
    /// Implements an interface for whatever `lookup` answers for. What is attached later is asked
    /// first.
    ///
    /// A crate that owns neither the interface nor the op implements it on a wrapper of its own:
    /// `context.attach::<dyn Emit>(|op| Some(Box::new(Add(op.cast()?))))`.
    pub fn attach<I: Interface + ?Sized>(&mut self, lookup: I::Lookup) {
        let Lookups { general, declared } = self.interfaces.of::<I>();
        for lookups in declared.values_mut().chain([general]) {
            lookups.insert(0, lookup);
        }
    }

    /// Attaches a lookup that is asked about one kind only.
    #[doc(hidden)]
    pub fn attach_to<I: Interface + ?Sized>(&mut self, kind: Definition, lookup: I::Lookup) {
        let Lookups { general, declared } = self.interfaces.of::<I>();
        declared.entry(kind).or_insert_with(|| general.clone()).insert(0, lookup);
    }

    /// The lookups that may answer for something of this kind.
    #[doc(hidden)]
    pub fn attached<I: Interface + ?Sized>(&self, kind: Option<Definition>) -> &[I::Lookup] {
        let lookups = self.interfaces.0.get(&TypeId::of::<I>());
        let Some(lookups) = lookups.and_then(|it| it.downcast_ref::<Lookups<I::Lookup>>()) else {
            return &[];
        };
        kind.and_then(|kind| lookups.declared.get(&kind)).unwrap_or(&lookups.general)
    }
}

/// What may implement an interface.
pub trait Implementor {
    /// Its kind, if a registered dialect defines it.
    fn definition(self) -> Option<Definition>;
}

impl Implementor for Op<'_> {
    fn definition(self) -> Option<Definition> {
        self.def().map(Definition::of)
    }
}

impl Implementor for Type<'_> {
    fn definition(self) -> Option<Definition> {
        Some(Definition::of(self.cast::<DialectType>()?.def()))
    }
}

impl Implementor for Attr<'_> {
    fn definition(self) -> Option<Definition> {
        Some(Definition::of(self.cast::<DialectAttr>()?.def()))
    }
}
