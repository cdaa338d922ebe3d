//! Between the values of an enum, their spellings and the attributes that store them.

use std::borrow::Cow;

use opsmith_spec::{EnumSpec, EnumStyle};

use crate::base::Int;
use crate::context::Context;
use crate::interned::{Attr, DialectAttr, IntegerAttr, IntegerType};

/// The integer attribute that stores a value.
pub(crate) fn to_attr<'a>(context: &'a Context, spec: &EnumSpec<'_>, value: u64) -> Attr<'a> {
    let ty = IntegerType::get(context, spec.width).id();
    *IntegerAttr::intern(context, ty, Int::from_unsigned(spec.width, value.into()))
}

/// The value in an integer attribute, or in a dialect attribute that wraps one.
pub(crate) fn value_of(attr: Attr<'_>) -> Option<u64> {
    let integer = attr.cast::<DialectAttr>().map_or(Some(attr), |wrapper| wrapper.param(0))?;
    integer.cast::<IntegerAttr>()?.value().to_u64()
}

/// Whether a value is a case, or for flags a set of them.
pub fn is_valid(spec: &EnumSpec<'_>, value: u64) -> bool {
    let mut values = spec.cases.iter().map(|&(_, value)| value);
    match spec.style {
        EnumStyle::Choice => values.any(|case| case == value),
        EnumStyle::Flags { .. } => value & !values.fold(0, |bits, case| bits | case) == 0,
    }
}

/// The value of one case or, for flags, of several between separators.
pub fn from_text(spec: &EnumSpec<'_>, text: &str) -> Option<u64> {
    let case = |text: &str| spec.cases.iter().find(|case| case.0 == text).map(|case| case.1);
    case(text).or_else(|| match spec.style {
        EnumStyle::Choice => None,
        EnumStyle::Flags { .. } if text.is_empty() => Some(0),
        EnumStyle::Flags { separator, .. } => {
            text.split(separator.trim()).try_fold(0, |bits, part| Some(bits | case(part.trim())?))
        }
    })
}

/// How IR text spells a value.
pub fn to_text(spec: &EnumSpec<'static>, value: u64) -> Cow<'static, str> {
    let (EnumStyle::Flags { separator, prefer_groups, .. }, 1..) = (spec.style, value) else {
        return spec.cases.iter().find(|case| case.1 == value).map_or("", |case| case.0).into();
    };
    let mut names = Vec::new();
    let mut left = value;
    if prefer_groups {
        for &(name, bits) in spec.cases.iter().rev().filter(|case| case.1.count_ones() > 1) {
            if left & bits == bits {
                names.push(name);
                left &= !bits;
            }
        }
    }
    let is_set = |bits: u64| bits != 0 && left & bits == bits;
    names.extend(spec.cases.iter().filter(|case| is_set(case.1)).map(|case| case.0));
    match names[..] {
        [only] => only.into(),
        _ => names.join(separator).into(),
    }
}

/// The spellings of all cases, for a message.
pub(crate) fn listing(spec: &EnumSpec<'_>) -> String {
    spec.cases.iter().map(|case| case.0).collect::<Vec<_>>().join(", ")
}
