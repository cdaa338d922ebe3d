//! Reads the parts of an op, and stored attributes as plain values.

use std::fmt;
use std::marker::PhantomData;

use opsmith_spec::Arity;

use super::known;
use crate::base::Cast;
use crate::graph::{Block, Op, Region, Value, Values};
use crate::interned::{
    ArrayAttr, Attr, AttrIter, BoolAttr, DenseArrayAttr, DenseArrayElement, FlatSymbolRefAttr,
    FloatAttr, IntegerAttr, StringAttr, Type,
};

#[inline]
pub fn operands(op: Op<'_>, group: usize) -> Values<'_> {
    op.operand_group(group)
}

#[inline]
pub fn operand(op: Op<'_>, group: usize) -> Value<'_> {
    known(op.operand_group(group).first())
}

pub fn operand_lists(op: Op<'_>, group: usize) -> Vec<Values<'_>> {
    let mut rest = op.operand_group(group);
    let lengths: &[i32] = attr(op, known(lengths_slot(op.spec(), group)));
    let take = |&length| {
        let list = rest.slice(..length as usize);
        rest = rest.slice(list.len()..);
        list
    };
    lengths.iter().map(take).collect()
}

/// The attribute that holds the lengths of an operand group's lists.
pub(super) fn lengths_slot(spec: Option<&opsmith_spec::OpSpec<'_>>, group: usize) -> Option<usize> {
    match spec?.operands.get(group)?.arity {
        Arity::Nested(slot) => Some(slot.into()),
        _ => None,
    }
}

#[inline]
pub fn results(op: Op<'_>, group: usize) -> Values<'_> {
    op.result_group(group)
}

#[inline]
pub fn result(op: Op<'_>, group: usize) -> Value<'_> {
    known(op.result_group(group).first())
}

pub fn region(op: Op<'_>, index: usize) -> Region<'_> {
    known(op.regions().nth(index))
}

pub fn successor(op: Op<'_>, index: usize) -> Block<'_> {
    known(op.successors().nth(index))
}

#[inline]
pub fn type_of<'a, T: Cast<Type<'a>>>(value: Value<'a>) -> T {
    known(value.ty().cast())
}

#[inline]
pub fn attr<'a, T: FromAttr<'a>>(op: Op<'a>, slot: usize) -> T {
    read(op.slot_or_default(slot))
}

#[inline]
pub fn read<'a, T: FromAttr<'a>>(stored: Option<Attr<'a>>) -> T {
    known(T::from_attr(stored))
}

/// The value of an enum, from the integer or the dialect attribute that stores it.
pub fn enum_bits(stored: Option<Attr<'_>>) -> Option<u64> {
    crate::declared::enums::value_of(stored?)
}

/// What a stored attribute, or its absence, can be read as.
pub trait FromAttr<'a>: Sized {
    fn from_attr(stored: Option<Attr<'a>>) -> Option<Self>;
}

impl<'a, T: FromAttr<'a>> FromAttr<'a> for Option<T> {
    fn from_attr(stored: Option<Attr<'a>>) -> Option<Self> {
        if stored.is_some() { T::from_attr(stored).map(Some) } else { Some(None) }
    }
}

impl FromAttr<'_> for bool {
    fn from_attr(stored: Option<Attr<'_>>) -> Option<Self> {
        Some(stored.is_some_and(|attr| attr.cast::<BoolAttr>().is_none_or(BoolAttr::value)))
    }
}

macro_rules! numbers {
    ($($($number:ty)* = |$attr:ident: $view:ident| $wide:expr;)*) => {$($(
        impl FromAttr<'_> for $number {
            #[inline]
            fn from_attr(stored: Option<Attr<'_>>) -> Option<Self> {
                stored?.cast().map(|$attr: $view<'_>| $wide as Self)
            }
        }
    )*)*};
}

numbers! {
    i8 i16 i32 i64 u8 u16 u32 u64 = |attr: IntegerAttr| attr.value().low_bits();
    f32 f64 = |attr: FloatAttr| attr.value().to_f64();
}

impl<'a> FromAttr<'a> for &'a str {
    fn from_attr(stored: Option<Attr<'a>>) -> Option<Self> {
        let symbol = || stored?.cast().map(FlatSymbolRefAttr::value);
        stored?.cast().map(StringAttr::value).or_else(symbol)
    }
}

impl<'a, T: DenseArrayElement> FromAttr<'a> for &'a [T] {
    fn from_attr(stored: Option<Attr<'a>>) -> Option<Self> {
        stored?.cast::<DenseArrayAttr>()?.as_slice()
    }
}

/// An [`ArrayAttr`] whose items a definition declares to be `T`s.
pub struct ArrayOf<'a, T>(ArrayAttr<'a>, PhantomData<fn() -> T>);

impl<'a, T: FromAttr<'a>> ArrayOf<'a, T> {
    /// How many items it has.
    pub fn len(self) -> usize {
        self.0.len()
    }

    /// Whether it has none.
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// The item at an index.
    pub fn get(self, index: usize) -> Option<T> {
        T::from_attr(Some(self.0.items().get(index)?))
    }

    /// The items in order.
    pub fn iter(self) -> <Self as IntoIterator>::IntoIter {
        self.into_iter()
    }

    /// The items, collected.
    pub fn to_vec(self) -> Vec<T> {
        self.iter().collect()
    }

    /// The attribute itself.
    pub fn attr(self) -> ArrayAttr<'a> {
        self.0
    }
}

impl<'a, T: FromAttr<'a>> IntoIterator for ArrayOf<'a, T> {
    type Item = T;
    type IntoIter = std::iter::Map<AttrIter<'a>, fn(Attr<'a>) -> T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter().map(|item| read(Some(item)))
    }
}

impl<'a, T: FromAttr<'a>> FromAttr<'a> for ArrayOf<'a, T> {
    fn from_attr(stored: Option<Attr<'a>>) -> Option<Self> {
        Some(Self(stored?.cast()?, PhantomData))
    }
}

impl<T> Clone for ArrayOf<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ArrayOf<'_, T> {}

impl<T> PartialEq for ArrayOf<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> fmt::Debug for ArrayOf<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
