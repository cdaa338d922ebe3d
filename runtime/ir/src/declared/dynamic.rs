//! What the interpreter hands to hand-written predicates. Generated code turns it into the types
//! that the declaration settles.

use crate::context::Context;
use crate::graph::{Block, Op, Region, Value};
use crate::interned::{Attr, Type};

/// What an expression in a constraint yields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dynamic<'a> {
    /// No answer.
    #[default]
    Nothing,
    /// A flag.
    Bool(bool),
    /// An integer.
    Int(i64),
    /// The bits of an `f64`.
    Float(u64),
    /// A string.
    Str(&'a str),
    /// A type.
    Type(Type<'a>),
    /// An attribute.
    Attr(Attr<'a>),
    /// A region.
    Region(Region<'a>),
    /// A successor.
    Block(Block<'a>),
    /// An op. Its declared constraints may not hold, so it has no typed view.
    Op(Op<'a>),
    /// A list.
    List(Vec<Dynamic<'a>>),
    /// A value, which only a rewrite rule meets.
    Value(Value<'a>),
}

macro_rules! conversions {
    ($($variant:ident($ty:ty)),*) => {$(
        impl<'a> From<$ty> for Dynamic<'a> {
            #[inline]
            fn from(value: $ty) -> Self {
                Self::$variant(value)
            }
        }
    )*};
}

conversions!(
    Bool(bool),
    Int(i64),
    Type(Type<'a>),
    Attr(Attr<'a>),
    Region(Region<'a>),
    Block(Block<'a>),
    Op(Op<'a>),
    Value(Value<'a>)
);

impl From<f64> for Dynamic<'_> {
    fn from(value: f64) -> Self {
        Self::Float(value.to_bits())
    }
}

impl<T: Into<Self>> From<Option<T>> for Dynamic<'_> {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, Into::into)
    }
}

impl<T: Into<Self>> FromIterator<T> for Dynamic<'_> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

/// A hand-written function that a constraint or a type rule calls.
pub type Predicate = for<'a> fn(&'a Context, &[Dynamic<'a>]) -> Dynamic<'a>;
