//! Between the interpreter's dynamic values and the typed signatures of predicates and directives.

use crate::base::{Diagnostic, Result};
use crate::declared::Dynamic;
use crate::graph::{Block, Op, Region, Value};
use crate::interned::{Attr, Type};

/// A type that a predicate takes or returns.
pub trait PredicateValue<'a>: Sized {
    fn from_dynamic(value: &Dynamic<'a>) -> Option<Self>;
    fn into_dynamic(self) -> Dynamic<'a>;
}

macro_rules! typed {
    ($($variant:ident: $ty:ty),*) => {$(
        impl<'a> PredicateValue<'a> for $ty {
            fn from_dynamic(value: &Dynamic<'a>) -> Option<Self> {
                if let Dynamic::$variant(inner) = *value { Some(inner) } else { None }
            }

            fn into_dynamic(self) -> Dynamic<'a> {
                Dynamic::$variant(self)
            }
        }
    )*};
}

typed!(Bool: bool, Int: i64, Str: &'a str, Type: Type<'a>, Attr: Attr<'a>, Region: Region<'a>);
typed!(Block: Block<'a>, Op: Op<'a>, Value: Value<'a>);

impl<'a> PredicateValue<'a> for f64 {
    fn from_dynamic(value: &Dynamic<'a>) -> Option<Self> {
        if let Dynamic::Float(bits) = *value { Some(f64::from_bits(bits)) } else { None }
    }

    fn into_dynamic(self) -> Dynamic<'a> {
        self.into()
    }
}

impl<'a> PredicateValue<'a> for Dynamic<'a> {
    fn from_dynamic(value: &Dynamic<'a>) -> Option<Self> {
        Some(value.clone())
    }

    fn into_dynamic(self) -> Dynamic<'a> {
        self
    }
}

impl<'a, T: PredicateValue<'a>> PredicateValue<'a> for Option<T> {
    fn from_dynamic(value: &Dynamic<'a>) -> Option<Self> {
        if let Dynamic::Nothing = value { Some(None) } else { T::from_dynamic(value).map(Some) }
    }

    fn into_dynamic(self) -> Dynamic<'a> {
        self.map_or(Dynamic::Nothing, T::into_dynamic)
    }
}

impl<'a, T: PredicateValue<'a>> PredicateValue<'a> for Vec<T> {
    fn from_dynamic(value: &Dynamic<'a>) -> Option<Self> {
        let Dynamic::List(items) = value else { return None };
        items.iter().map(T::from_dynamic).collect()
    }

    fn into_dynamic(self) -> Dynamic<'a> {
        Dynamic::List(self.into_iter().map(T::into_dynamic).collect())
    }
}

pub fn argument<'a, T: PredicateValue<'a>>(given: &[Dynamic<'a>], index: usize) -> Option<T> {
    T::from_dynamic(given.get(index)?)
}

/// What a predicate says, or nothing if an argument was not of the kind that it takes.
pub fn answer<'a, T: PredicateValue<'a>>(call: impl FnOnce() -> Option<T>) -> Dynamic<'a> {
    call().into_dynamic()
}

/// An argument in `ref(...)`, which the text may have left out.
pub fn given<T>(argument: Option<T>) -> Result<T> {
    argument.ok_or_else(|| Diagnostic::error("something that this syntax depends on is missing"))
}

pub fn flatten<T>(lists: Vec<Vec<T>>) -> (Vec<T>, Vec<usize>) {
    let lengths = lists.iter().map(Vec::len).collect();
    (lists.into_iter().flatten().collect(), lengths)
}

pub fn split<T: Clone>(mut items: &[T], lengths: &[usize]) -> Option<Vec<Vec<T>>> {
    lengths.iter().map(|&length| Some(items.split_off(..length)?.to_vec())).collect()
}

/// The first of several ways to one hook that the author has written.
pub const fn first_written<T: Copy>(mut ways: &[Option<T>]) -> Option<T> {
    while let [first, rest @ ..] = ways {
        if first.is_some() {
            return *first;
        }
        ways = rest;
    }
    None
}

/// Stops the build for a hook that is missing, unless it `is_idle`, since others do its work.
pub const fn required<T: Copy>(hook: Option<T>, is_idle: bool, message: &str) -> Option<T> {
    assert!(hook.is_some() || is_idle, "{}", message);
    hook
}
