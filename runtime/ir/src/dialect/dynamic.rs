//! What the interpreter hands to hand-written predicates and `custom<>` directives. Generated code
//! turns these into the types that the declaration settles.

use crate::{
    Attr, Block, BlockId, Context, Op, Operand, Parser, Printer, Region, RegionId, Result, Type,
    Value,
};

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
    /// A string.
    Str(&'a str),
    /// A type.
    Type(Type<'a>),
    /// An attribute.
    Attr(Attr<'a>),
    /// A region.
    Region(Region<'a>),
    /// An op. Its declared constraints may not hold, so it has no typed view.
    Op(Op<'a>),
    /// A list.
    List(Vec<Dynamic<'a>>),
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

conversions!(Bool(bool), Int(i64), Type(Type<'a>), Attr(Attr<'a>), Region(Region<'a>), Op(Op<'a>));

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

/// A `custom<>` directive. Each function gets one item for each argument in the format.
#[derive(Clone, Copy)]
pub struct Directive {
    /// Fills in the arguments. One in `ref(...)` comes filled in, and changes to it are dropped.
    pub parse: for<'a> fn(&mut Parser<'a>, &mut [Parsed<'a>]) -> Result,
    /// Writes the arguments.
    pub print: fn(&mut Printer<'_>, &[Printed<'_>]),
}

/// An argument of a directive that is being read. Only the fields of its kind count.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Parsed<'a> {
    /// An operand group.
    pub operands: Vec<Operand<'a>>,
    /// `type(...)` of a group.
    pub types: Vec<Type<'a>>,
    /// For operands that come in lists, the length of each list.
    pub lengths: Vec<usize>,
    /// An attribute, property or parameter as stored, or the dictionary of `attr-dict`.
    pub attr: Option<Attr<'a>>,
    /// A region group. Single ones that are left out are made empty.
    pub regions: Vec<RegionId>,
    /// A successor group.
    pub successors: Vec<BlockId>,
    /// A string argument.
    pub text: &'a str,
}

/// An argument of a directive that is being written. Only the fields of its kind count.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Printed<'a> {
    /// An operand group.
    pub operands: Vec<Value<'a>>,
    /// `type(...)` of a group.
    pub types: Vec<Type<'a>>,
    /// For operands that come in lists, the length of each list.
    pub lengths: Vec<usize>,
    /// An attribute, property or parameter as stored, or the dictionary of `attr-dict`.
    pub attr: Option<Attr<'a>>,
    /// A region group.
    pub regions: Vec<Region<'a>>,
    /// A successor group.
    pub successors: Vec<Block<'a>>,
    /// A string argument.
    pub text: &'a str,
}
