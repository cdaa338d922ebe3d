//! Types, interned in the context.

use std::fmt;

use crate::Context;

/// The id of a type. Equal types have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(pub(crate) u32);

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum TypeData {
    Index,
    Opaque(Box<str>),
}

/// A type of any kind.
#[derive(Clone, Copy)]
pub struct Type<'a> {
    context: &'a Context,
    id: TypeId,
}

impl Context {
    /// The view of a type.
    pub fn ty(&self, id: TypeId) -> Type<'_> {
        Type { context: self, id }
    }
}

impl<'a> Type<'a> {
    pub(crate) fn data(self) -> &'a TypeData {
        self.context.types.get(self.id.0)
    }
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.data() {
            TypeData::Index => f.write_str("index"),
            TypeData::Opaque(name) => write!(f, "!{name}"),
        }
    }
}
