//! The values inside attributes, and how expressions compare and compute with them.
//!
//! A number is a number however it is held: as a flag, an integer, a float, or the attribute that
//! stores one of these, as the items of an array are.

use std::cmp::Ordering;

use opsmith_spec::{Function, Storage};

use super::{Dynamic, enums};
use crate::base::{Float, Int, Sign};
use crate::interned::attrs::AttrData;
use crate::interned::{
    ArrayAttr, Attr, DenseArrayAttr, DenseElementsAttr, FlatSymbolRefAttr, FloatAttr, FloatType,
    StringAttr, Type, TypeId,
};

/// A splat may stand for billions of elements, and no rule needs them listed.
pub(super) const MAX_LISTED_ELEMENTS: usize = 1 << 20;

/// What an attribute holds.
pub(super) fn value(attr: Attr<'_>) -> Option<Dynamic<'_>> {
    match attr.data() {
        AttrData::Integer(ty, bits) => Some(from_bits(attr.context().ty(*ty), bits)),
        AttrData::String(_) => Some(Dynamic::Str(attr.cast::<StringAttr>()?.value())),
        AttrData::SymbolRef(_) => Some(Dynamic::Str(attr.cast::<FlatSymbolRefAttr>()?.value())),
        AttrData::Type(ty) => Some(attr.context().ty(*ty).into()),
        AttrData::Array(_) => Some(attr.cast::<ArrayAttr>()?.iter().collect()),
        AttrData::DenseArray(_) => {
            let array = attr.cast::<DenseArrayAttr>()?;
            listed(array.bits().map(|bits| from_bits(array.element_type(), &bits)))
        }
        AttrData::Dense(_) => {
            let dense = attr.cast::<DenseElementsAttr>()?;
            match dense.ints() {
                Some(ints) => listed(ints.map(|bits| from_bits(dense.element_type(), &bits))),
                None => listed(dense.floats()?.map(|float| float.to_f64().into())),
            }
        }
        AttrData::Dialect(instance) => match instance.def.spec.params {
            [only] if matches!(only.storage, Storage::Enum(_)) => {
                Some((enums::value_of(attr)? as i64).into())
            }
            _ => None,
        },
        _ => Some(attr.cast::<FloatAttr>()?.value().to_f64().into()),
    }
}

fn listed<'a>(items: impl Iterator<Item = Dynamic<'a>>) -> Option<Dynamic<'a>> {
    if items.size_hint().0 > MAX_LISTED_ELEMENTS {
        return None;
    }
    Some(items.collect())
}

/// An integer beyond the range of an `i64` counts as the nearest within, so that bounds still hold.
fn from_bits<'a>(ty: Type<'_>, bits: &Int) -> Dynamic<'a> {
    if ty.id() == TypeId::I1 {
        return bits.is_one().into();
    }
    if let Some(float) = ty.cast::<FloatType>() {
        return Float::from_bits(float.format(), bits.low_bits()).to_f64().into();
    }
    Dynamic::Int(match Sign::of(ty) {
        Sign::Signed => {
            bits.to_i64().unwrap_or(if bits.is_negative() { i64::MIN } else { i64::MAX })
        }
        Sign::Unsigned => bits.to_u64().and_then(|it| it.try_into().ok()).unwrap_or(i64::MAX),
    })
}

#[derive(Clone, Copy)]
enum Number {
    Int(i64),
    Float(f64),
}

impl Number {
    fn of(thing: &Dynamic<'_>) -> Option<Self> {
        match *thing {
            Dynamic::Bool(flag) => Some(Self::Int(flag.into())),
            Dynamic::Int(value) => Some(Self::Int(value)),
            Dynamic::Float(bits) => Some(Self::Float(f64::from_bits(bits))),
            Dynamic::Attr(attr) => Self::of(&value(attr)?),
            _ => None,
        }
    }

    fn real(self) -> f64 {
        match self {
            Self::Int(value) => value as f64,
            Self::Float(value) => value,
        }
    }
}

/// The order of two numbers. A NaN has none.
pub(super) fn order(lhs: &Dynamic<'_>, rhs: &Dynamic<'_>) -> Option<Ordering> {
    match (Number::of(lhs)?, Number::of(rhs)?) {
        (Number::Int(lhs), Number::Int(rhs)) => Some(lhs.cmp(&rhs)),
        (lhs, rhs) => lhs.real().partial_cmp(&rhs.real()),
    }
}

/// Two attributes are equal if they are the same. One equals a number or a string if it holds that,
/// but never a flag: to C++, an attribute is true whatever it holds.
#[inline]
pub(super) fn are_equal<'a>(lhs: &Dynamic<'a>, rhs: &Dynamic<'a>) -> bool {
    use Dynamic::{Attr, Bool, Float, Int, List, Str};
    match (lhs, rhs) {
        (Attr(attr), plain @ (Int(_) | Float(_) | Str(_)))
        | (plain @ (Int(_) | Float(_) | Str(_)), Attr(attr)) => {
            value(*attr).is_some_and(|held| are_equal(&held, plain))
        }
        (Float(_), _) | (_, Float(_)) | (Bool(_), Int(_)) | (Int(_), Bool(_)) => {
            order(lhs, rhs) == Some(Ordering::Equal)
        }
        (List(lhs), List(rhs)) => {
            lhs.len() == rhs.len() && lhs.iter().zip(rhs).all(|(lhs, rhs)| are_equal(lhs, rhs))
        }
        _ => lhs == rhs,
    }
}

pub(super) fn arithmetic<'a>(
    function: Function,
    lhs: &Dynamic<'_>,
    rhs: &Dynamic<'_>,
) -> Option<Dynamic<'a>> {
    Some(match (Number::of(lhs)?, Number::of(rhs)?) {
        (Number::Int(lhs), Number::Int(rhs)) => Dynamic::Int(match function {
            Function::Add => lhs.checked_add(rhs)?,
            Function::Subtract => lhs.checked_sub(rhs)?,
            Function::Multiply => lhs.checked_mul(rhs)?,
            Function::Divide => lhs.checked_div(rhs)?,
            Function::Remainder => lhs.checked_rem(rhs)?,
            Function::BitAnd => lhs & rhs,
            _ => return None,
        }),
        (lhs, rhs) => Dynamic::from(match function {
            Function::Add => lhs.real() + rhs.real(),
            Function::Subtract => lhs.real() - rhs.real(),
            Function::Multiply => lhs.real() * rhs.real(),
            Function::Divide => lhs.real() / rhs.real(),
            _ => return None,
        }),
    })
}
