//! The types of fields, template arguments and expressions.

use super::{RecordId, Store};

/// A base type inside `lists` levels of `list<>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ty {
    pub lists: u32,
    pub base: Base,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Base {
    /// Fits anywhere: the type of `?`, of the elements of `[]`, and of an error.
    Unknown,
    Bit,
    Bits(u32),
    Int,
    /// `string` and `code` alike.
    String,
    Dag,
    /// Any def that derives from this class.
    Class(RecordId),
    /// This very def. Only an expression has such a type.
    Def(RecordId),
    /// Any def that derives from every class of a set that lowering keeps. Only an expression has
    /// such a type.
    Classes(u32),
}

impl Ty {
    pub const UNKNOWN: Ty = Ty::of(Base::Unknown);
    pub const BIT: Ty = Ty::of(Base::Bit);
    pub const INT: Ty = Ty::of(Base::Int);
    pub const STRING: Ty = Ty::of(Base::String);
    pub const DAG: Ty = Ty::of(Base::Dag);

    pub const fn of(base: Base) -> Ty {
        Ty { lists: 0, base }
    }

    pub const fn list(self) -> Ty {
        Ty { lists: self.lists.saturating_add(1), ..self }
    }

    pub fn element(self) -> Option<Ty> {
        Some(Ty { lists: self.lists.checked_sub(1)?, ..self })
    }

    /// The base, unless this is a list.
    pub fn scalar(self) -> Option<Base> {
        (self.lists == 0).then_some(self.base)
    }

    pub fn is_number(self) -> bool {
        matches!(self.scalar(), Some(Base::Bit | Base::Bits(_) | Base::Int))
    }

    pub fn is_record(self) -> bool {
        matches!(self.scalar(), Some(Base::Class(_) | Base::Def(_) | Base::Classes(_)))
    }
}

impl Store {
    /// A type as it is written.
    pub fn type_name(&self, ty: Ty) -> String {
        let base = match ty.base {
            Base::Unknown => "?",
            Base::Bit => "bit",
            Base::Bits(width) => &format!("bits<{width}>"),
            Base::Int => "int",
            Base::String => "string",
            Base::Dag => "dag",
            Base::Class(class) => self.record_name(class),
            Base::Def(def) => self.parents(def).first().map_or("record", |&c| self.record_name(c)),
            Base::Classes(_) => "record",
        };
        format!("{}{base}{}", "list<".repeat(ty.lists as usize), ">".repeat(ty.lists as usize))
    }
}
