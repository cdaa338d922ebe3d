//! How reductions and atomic updates join two numbers, in any dialect.

use opsmith_ir::run::{Datum, Element};
use opsmith_ir::{Float, FloatFormat, Int, Rounding, Sign};

use crate::integers;

#[derive(Clone, Copy)]
pub(crate) enum Join {
    Add,
    Mul,
    And,
    Or,
    Xor,
    MaxSigned,
    MaxUnsigned,
    MinSigned,
    MinUnsigned,
    /// Of floats. NaN wins here, and loses in `MaxNum` and `MinNum`.
    Maximum,
    Minimum,
    MaxNum,
    MinNum,
    /// The new number takes the place of the old.
    Replace,
}

impl Join {
    pub(crate) fn apply(self, old: &Datum, new: &Datum) -> Datum {
        match (self, old, new) {
            (Self::Replace, ..) => new.clone(),
            (_, Datum::Int(a), Datum::Int(b)) => self.of_ints(a, b).into(),
            (_, &Datum::Float(a), &Datum::Float(b)) => self.of_floats(a, b).into(),
            _ => Datum::Poison,
        }
    }

    fn of_ints(self, a: &Int, b: &Int) -> Option<Int> {
        match self {
            Self::Add => integers::add(a, b),
            Self::Mul => integers::mul(a, b),
            Self::And => integers::and(a, b),
            Self::Or => integers::or(a, b),
            Self::Xor => integers::xor(a, b),
            Self::MaxSigned => integers::max_signed(a, b),
            Self::MaxUnsigned => integers::max_unsigned(a, b),
            Self::MinSigned => integers::min_signed(a, b),
            Self::MinUnsigned => integers::min_unsigned(a, b),
            _ => None,
        }
    }

    fn of_floats(self, a: Float, b: Float) -> Option<Float> {
        Some(match self {
            Self::Add => a + b,
            Self::Mul => a * b,
            Self::Maximum => a.maximum(b),
            Self::Minimum => a.minimum(b),
            Self::MaxNum => a.max_num(b),
            Self::MinNum => a.min_num(b),
            _ => return None,
        })
    }

    /// What a reduction of no numbers gives.
    pub(crate) fn neutral(self, element: Element) -> Datum {
        match (self, element) {
            (Self::Mul, Element::Float(format)) => Float::new(format, 1.0).into(),
            (Self::Maximum, Element::Float(format)) => farthest(format, -1.0).into(),
            (Self::Minimum, Element::Float(format)) => farthest(format, 1.0).into(),
            (Self::MaxNum | Self::MinNum, Element::Float(format)) => {
                Float::new(format, f64::NAN).into()
            }
            (Self::Mul, Element::Int(width)) => Int::new(width, 1).into(),
            (Self::And | Self::MinUnsigned, Element::Int(width)) => {
                Int::max_value(width, Sign::Unsigned).into()
            }
            (Self::MaxSigned, Element::Int(width)) => Int::min_value(width, Sign::Signed).into(),
            (Self::MinSigned, Element::Int(width)) => Int::max_value(width, Sign::Signed).into(),
            _ => element.zero(),
        }
    }
}

/// The infinity of a sign or, in a format that has none, the last number on that side.
fn farthest(format: FloatFormat, sign: f64) -> Float {
    let size = if format.has_infinity() { f64::INFINITY } else { f64::MAX };
    Float::from(size.copysign(sign)).convert(format, Rounding::TowardZero).0
}
