//! What a rule keeps while it changes the IR: the answers of expressions, as ids.

use crate::base::{Diagnostic, Result};
use crate::context::Context;
use crate::declared::Dynamic;
use crate::graph::{BlockId, Ir, OpId, RegionId, ValueId};
use crate::interned::{AttrId, StringAttr, TypeId};

/// A [`Dynamic`] that does not borrow the IR.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants are those of `Dynamic`")]
pub enum Held {
    #[default]
    Nothing,
    Bool(bool),
    Int(i64),
    Float(u64),
    Str(String),
    Type(TypeId),
    Attr(AttrId),
    Value(ValueId),
    Region(RegionId),
    Block(BlockId),
    Op(OpId),
    List(Vec<Held>),
}

impl Held {
    pub(super) fn of(thing: &Dynamic<'_>) -> Self {
        match thing {
            Dynamic::Nothing => Self::Nothing,
            Dynamic::Bool(flag) => Self::Bool(*flag),
            Dynamic::Int(number) => Self::Int(*number),
            Dynamic::Float(bits) => Self::Float(*bits),
            Dynamic::Str(text) => Self::Str((*text).to_owned()),
            Dynamic::Type(ty) => Self::Type(ty.id()),
            Dynamic::Attr(attr) => Self::Attr(attr.id()),
            Dynamic::Value(value) => Self::Value(value.id()),
            Dynamic::Region(region) => Self::Region(region.id()),
            Dynamic::Block(block) => Self::Block(block.id()),
            Dynamic::Op(op) => Self::Op(op.id()),
            Dynamic::List(items) => Self::List(items.iter().map(Self::of).collect()),
        }
    }

    pub(super) fn view<'a>(&self, ir: &'a Ir<'_>) -> Dynamic<'a> {
        let context: &Context = ir.context();
        match self {
            Self::Nothing => Dynamic::Nothing,
            Self::Bool(flag) => Dynamic::Bool(*flag),
            Self::Int(number) => Dynamic::Int(*number),
            Self::Float(bits) => Dynamic::Float(*bits),
            Self::Str(text) => Dynamic::Str(StringAttr::get(context, text).value()),
            Self::Type(ty) => context.ty(*ty).into(),
            Self::Attr(attr) => context.attr(*attr).into(),
            Self::Value(value) => ir.value(*value).into(),
            Self::Region(region) => ir.region(*region).into(),
            Self::Block(block) => ir.block(*block).into(),
            Self::Op(op) => ir.op(*op).into(),
            Self::List(items) => items.iter().map(|item| item.view(ir)).collect(),
        }
    }

    /// Its items if it is a list, none if it is nothing, and otherwise itself.
    pub(super) fn items(&self) -> &[Self] {
        match self {
            Self::Nothing => &[],
            Self::List(items) => items,
            one => std::slice::from_ref(one),
        }
    }
}

/// A type that an action takes.
pub trait FromHeld: Sized {
    /// The thing, if it is of this type.
    fn from_held(held: &Held) -> Option<Self>;
}

macro_rules! conversions {
    ($($variant:ident: $ty:ty),*) => {$(
        impl FromHeld for $ty {
            fn from_held(held: &Held) -> Option<Self> {
                if let Held::$variant(inner) = held { Some(inner.clone()) } else { None }
            }
        }

        impl From<$ty> for Held {
            fn from(value: $ty) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

conversions!(Bool: bool, Int: i64, Str: String, Type: TypeId, Attr: AttrId, Value: ValueId, Region: RegionId, Op: OpId);

impl FromHeld for Held {
    fn from_held(held: &Held) -> Option<Self> {
        Some(held.clone())
    }
}

impl<T: FromHeld> FromHeld for Option<T> {
    fn from_held(held: &Held) -> Option<Self> {
        if let Held::Nothing = held { Some(None) } else { T::from_held(held).map(Some) }
    }
}

impl<T: FromHeld> FromHeld for Vec<T> {
    fn from_held(held: &Held) -> Option<Self> {
        held.items().iter().map(T::from_held).collect()
    }
}

impl From<()> for Held {
    fn from((): ()) -> Self {
        Self::Nothing
    }
}

impl<T: Into<Self>> From<Vec<T>> for Held {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

/// The argument of an action at an index.
pub fn held<T: FromHeld>(given: &[Held], index: usize) -> Result<T> {
    let argument = given.get(index).and_then(T::from_held);
    argument
        .ok_or_else(|| Diagnostic::error(format!("a call is given the wrong thing as `${index}`")))
}
