//! The result of evaluation, as views that are cheap to copy.

mod json;
mod print;
mod value;

use std::fmt;
use std::hash::{Hash, Hasher};

pub use self::value::{Dag, DagArg, Value};
use crate::Span;
use crate::store::{Cell, RecordData, RecordId, RecordKind, Store};

/// The classes and defs of a file and of all that it includes.
pub struct Records {
    store: Store,
}

impl Records {
    pub(crate) fn new(store: Store) -> Records {
        Records { store }
    }

    /// The def with this name.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        let id = self.store.defs.get(&self.store.symbol(name)?)?;
        Some(Record::new(&self.store, *id))
    }

    /// The class with this name.
    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        let id = self.store.classes.get(&self.store.symbol(name)?)?;
        Some(Record::new(&self.store, *id))
    }

    /// Every def, anonymous ones too, in the order of definition.
    pub fn defs(&self) -> impl Iterator<Item = Record<'_>> {
        self.store.finished_defs().map(|id| Record::new(&self.store, id))
    }

    /// Every class, in no particular order.
    pub fn classes(&self) -> impl Iterator<Item = Record<'_>> {
        self.store.classes.values().map(|&id| Record::new(&self.store, id))
    }

    /// The defs that derive from the class with this name, in the order of definition.
    pub fn derived_from<'a>(&'a self, class: &str) -> impl Iterator<Item = Record<'a>> + use<'a> {
        let class = self.class(class).map(|class| class.id);
        self.defs().filter(move |def| class.is_some_and(|class| def.data().shape.is_a(class)))
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.defs()).finish()
    }
}

/// The declaration of a field.
#[derive(Clone, Debug)]
pub struct Field<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its type, as TableGen writes that.
    pub type_name: String,
}

/// A def or a class. Only a def has values for its fields.
///
/// Two instances of a class with equal arguments, such as `Foo<1>` written twice, are equal.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    store: &'a Store,
    id: RecordId,
}

impl<'a> Record<'a> {
    pub(crate) fn new(store: &'a Store, id: RecordId) -> Self {
        Record { store, id }
    }

    fn data(self) -> &'a RecordData {
        self.store.record(self.id)
    }

    /// Its name, which is `anonymous_N` if it was given none.
    pub fn name(self) -> &'a str {
        self.store.record_name(self.id)
    }

    /// The place of its name, or of the `Foo<..>` or `def` that made an anonymous one.
    pub fn span(self) -> Span {
        self.store.span(self.data().origin)
    }

    /// Whether it was given no name.
    pub fn is_anonymous(self) -> bool {
        self.data().kind == RecordKind::Anonymous
    }

    /// Whether it is, or derives from, the class with this name.
    pub fn is_a(self, class: &str) -> bool {
        let class = self.store.symbol(class).and_then(|name| self.store.classes.get(&name));
        class.is_some_and(|&class| self.data().shape.is_a(class))
    }

    /// Every superclass, each after its own.
    pub fn classes(self) -> impl DoubleEndedIterator<Item = Record<'a>> {
        let classes = self.data().shape.classes.iter().filter(move |&&class| class != self.id);
        classes.map(move |&class| Record::new(self.store, class))
    }

    /// The classes that it names as its parents.
    pub fn direct_classes(self) -> impl DoubleEndedIterator<Item = Record<'a>> {
        self.store.parents(self.id).iter().map(move |&class| Record::new(self.store, class))
    }

    fn cell(self, field: &str) -> Option<Cell> {
        self.store.cell(self.id, self.store.symbol(field)?)
    }

    /// The value of a field, which may be unset, or `None` if there is no such field.
    pub fn get(self, field: &str) -> Option<Value<'a>> {
        self.cell(field).map(|cell| Value::new(self.store, cell.value))
    }

    /// The place of the field's name in the last `let` or declaration that set it.
    pub fn field_span(self, field: &str) -> Option<Span> {
        self.cell(field).map(|cell| self.store.span(cell.set_at))
    }

    /// The name and the value of every field, in the order of declaration.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, Value<'a>)> {
        let Record { store, id } = self;
        let fields = self.data().shape.fields().iter().zip(store.cells_of(id));
        fields.map(|(field, cell)| (store.name(field.name), Value::new(store, cell.value)))
    }

    /// Every field as it is declared, which a class has too.
    pub fn declared_fields(self) -> impl Iterator<Item = Field<'a>> {
        let store = self.store;
        self.data().shape.fields().iter().map(move |field| Field {
            name: store.name(field.name),
            type_name: store.type_name(field.ty),
        })
    }

    /// The places of the `defm`s and `foreach`es that made it, innermost first.
    pub fn instantiated_from(self) -> impl Iterator<Item = Span> {
        self.data().instantiated_from.iter().map(move |&origin| self.store.span(origin))
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.data().identity == other.data().identity
    }
}

impl Eq for Record<'_> {}

impl Hash for Record<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.data().identity.hash(state);
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
