//! Integers of any fixed width.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use num_bigint::{BigInt, BigUint};
use num_traits::{CheckedDiv, Signed, ToPrimitive};

/// How an operation reads the top bit of an [`Int`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    /// In two's complement.
    Signed,
    /// As a digit like the others.
    Unsigned,
}

/// A pattern of bits of a fixed width. It has no sign: operations that need one take a [`Sign`].
///
/// The result of an operation has the width of its left operand.
///
/// ```
/// use opsmith_ir::{Int, Sign};
///
/// let (a, b) = (Int::new(8, 100), Int::new(8, 50));
/// assert_eq!(a.wrapping_add(&b).to_i64(), Some(-106));
/// assert_eq!(a.checked_add(&b, Sign::Signed), None);
/// assert_eq!(a.checked_add(&b, Sign::Unsigned), Some(Int::new(8, 150)));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Int(Repr);

/// Bits above the width are zero, and the width alone decides the variant.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Narrow(u32, u64),
    Wide(u32, Box<BigUint>),
}

/// Evaluates `$exact` on the true values of two integers, in `i128` where both are narrow, and
/// yields the result if it fits.
macro_rules! checked {
    ($lhs:expr, $rhs:expr, $sign:expr, |$a:ident, $b:ident| $exact:expr) => {
        match ($lhs.narrow_value($sign), $rhs.narrow_value($sign)) {
            (Some($a), Some($b)) => Self::fit_narrow($lhs.width(), $exact?, $sign),
            _ => {
                let ($a, $b) = ($lhs.to_big($sign), $rhs.to_big($sign));
                Self::fit_big($lhs.width(), &$exact?, $sign)
            }
        }
    };
}

impl Int {
    /// `value`, sign-extended or truncated to `width` bits.
    #[inline]
    pub fn new(width: u32, value: i64) -> Self {
        if width <= 64 {
            Self::narrow(width, value as u64)
        } else {
            Self::wrap(width, value.into())
        }
    }

    /// `value`, zero-extended or truncated to `width` bits.
    #[inline]
    pub fn from_unsigned(width: u32, value: u128) -> Self {
        if width <= 64 {
            Self::narrow(width, value as u64)
        } else {
            Self::wrap(width, value.into())
        }
    }

    /// The least value of a width.
    pub fn min_value(width: u32, sign: Sign) -> Self {
        match sign {
            Sign::Signed => Self::new(width, 1).shift_left(width.saturating_sub(1)),
            Sign::Unsigned => Self::new(width, 0),
        }
    }

    /// The greatest value of a width.
    pub fn max_value(width: u32, sign: Sign) -> Self {
        !&Self::min_value(width, sign)
    }

    #[inline]
    fn narrow(width: u32, bits: u64) -> Self {
        Self(Repr::Narrow(width, bits & u64::MAX.checked_shr(64 - width).unwrap_or(0)))
    }

    /// The low `width` bits of `value` in two's complement.
    pub(crate) fn wrap(width: u32, value: BigInt) -> Self {
        let (_, bits) = if value.is_negative() || value.bits() > u64::from(width) {
            (value & ((BigInt::from(1) << width) - 1u8)).into_parts()
        } else {
            value.into_parts()
        };
        match bits.to_u64() {
            Some(bits) if width <= 64 => Self(Repr::Narrow(width, bits)),
            _ => Self(Repr::Wide(width, Box::new(bits))),
        }
    }

    pub(crate) fn fit_narrow(width: u32, value: i128, sign: Sign) -> Option<Self> {
        let result = Self::narrow(width, value as u64);
        (result.narrow_value(sign) == Some(value)).then_some(result)
    }

    /// `value`, if `width` bits read with `sign` can hold it.
    pub(crate) fn fit_big(width: u32, value: &BigInt, sign: Sign) -> Option<Self> {
        let result = Self::wrap(width, value.clone());
        (result.to_big(sign) == *value).then_some(result)
    }

    pub(crate) fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        if width > 64 {
            return Self::wrap(width, BigUint::from_bytes_le(bytes).into());
        }
        Self::narrow(width, bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    }

    /// Appends as many bytes as the width needs.
    pub(crate) fn write_le_bytes(&self, out: &mut Vec<u8>) {
        let end = out.len() + self.width().div_ceil(8) as usize;
        match &self.0 {
            Repr::Narrow(_, bits) => out.extend(bits.to_le_bytes()),
            Repr::Wide(_, bits) => out.extend(bits.to_bytes_le()),
        }
        out.resize(end, 0);
    }

    #[inline]
    fn narrow_value(&self, sign: Sign) -> Option<i128> {
        let Repr::Narrow(width, bits) = self.0 else { return None };
        let borrow = sign == Sign::Signed && self.is_negative();
        Some(i128::from(bits) - (i128::from(borrow) << width))
    }

    fn bits(&self) -> Cow<'_, BigUint> {
        match &self.0 {
            Repr::Narrow(_, bits) => Cow::Owned(BigUint::from(*bits)),
            Repr::Wide(_, bits) => Cow::Borrowed(bits),
        }
    }

    pub(crate) fn to_big(&self, sign: Sign) -> BigInt {
        let value = BigInt::from(self.bits().into_owned());
        if sign == Sign::Signed && self.is_negative() {
            value - (BigInt::from(1) << self.width())
        } else {
            value
        }
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> u32 {
        let (Repr::Narrow(width, _) | Repr::Wide(width, _)) = self.0;
        width
    }

    /// The signed value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.narrow_value(Sign::Signed) {
            Some(value) => Some(value as i64),
            None => self.to_big(Sign::Signed).to_i64(),
        }
    }

    /// The unsigned value, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match &self.0 {
            Repr::Narrow(_, bits) => Some(*bits),
            Repr::Wide(_, bits) => bits.to_u64(),
        }
    }

    /// The low 128 bits.
    #[inline]
    pub fn low_bits(&self) -> u128 {
        match &self.0 {
            Repr::Narrow(_, bits) => u128::from(*bits),
            Repr::Wide(_, bits) => {
                bits.iter_u64_digits().take(2).zip([0, 64]).map(|(d, at)| u128::from(d) << at).sum()
            }
        }
    }

    /// Its bits, if its width is at most 64.
    #[inline]
    pub(crate) fn narrow_bits(&self) -> Option<u64> {
        if let Repr::Narrow(_, bits) = self.0 { Some(bits) } else { None }
    }

    /// Whether no bit is set.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.to_u64() == Some(0)
    }

    /// Whether only the lowest bit is set.
    #[inline]
    pub fn is_one(&self) -> bool {
        self.to_u64() == Some(1)
    }

    /// Whether every bit is set.
    pub fn is_all_ones(&self) -> bool {
        self.count_ones() == self.width()
    }

    /// Whether the top bit is set.
    #[inline]
    pub fn is_negative(&self) -> bool {
        self.width() > 0 && self.leading_zeros() == 0
    }

    /// How many bits are set.
    pub fn count_ones(&self) -> u32 {
        match &self.0 {
            Repr::Narrow(_, bits) => bits.count_ones(),
            Repr::Wide(_, bits) => bits.count_ones() as u32,
        }
    }

    /// How many bits are clear above the highest that is set.
    #[inline]
    pub fn leading_zeros(&self) -> u32 {
        match &self.0 {
            Repr::Narrow(width, bits) => bits.leading_zeros() - (64 - width),
            Repr::Wide(width, bits) => width - bits.bits() as u32,
        }
    }

    /// How many bits are clear below the lowest that is set.
    pub fn trailing_zeros(&self) -> u32 {
        self.bits().trailing_zeros().map_or(self.width(), |count| count as u32)
    }

    /// This value truncated, or extended as `sign` says, to another width.
    pub fn resize(&self, width: u32, sign: Sign) -> Self {
        match self.narrow_value(sign) {
            Some(value) if width <= 64 => Self::narrow(width, value as u64),
            _ => Self::wrap(width, self.to_big(sign)),
        }
    }

    /// The order of two values.
    pub fn compare(&self, rhs: &Self, sign: Sign) -> Ordering {
        match (self.narrow_value(sign), rhs.narrow_value(sign)) {
            (Some(lhs), Some(rhs)) => lhs.cmp(&rhs),
            _ => self.to_big(sign).cmp(&rhs.to_big(sign)),
        }
    }

    #[inline]
    fn wrapping(
        &self,
        rhs: &Self,
        narrow: fn(u64, u64) -> u64,
        wide: fn(BigInt, BigInt) -> BigInt,
    ) -> Self {
        match (&self.0, &rhs.0) {
            (&Repr::Narrow(width, a), &Repr::Narrow(_, b)) => Self::narrow(width, narrow(a, b)),
            _ => {
                Self::wrap(self.width(), wide(self.to_big(Sign::Signed), rhs.to_big(Sign::Signed)))
            }
        }
    }

    /// The sum, wrapped to the width.
    pub fn wrapping_add(&self, rhs: &Self) -> Self {
        self.wrapping(rhs, u64::wrapping_add, |a, b| a + b)
    }

    /// The difference, wrapped to the width.
    pub fn wrapping_sub(&self, rhs: &Self) -> Self {
        self.wrapping(rhs, u64::wrapping_sub, |a, b| a - b)
    }

    /// The product, wrapped to the width.
    pub fn wrapping_mul(&self, rhs: &Self) -> Self {
        self.wrapping(rhs, u64::wrapping_mul, |a, b| a * b)
    }

    /// The negation, wrapped to the width.
    pub fn wrapping_neg(&self) -> Self {
        Self::new(self.width(), 0).wrapping_sub(self)
    }

    /// The half of the full product that [`wrapping_mul`](Self::wrapping_mul) drops.
    pub fn mul_high(&self, rhs: &Self, sign: Sign) -> Self {
        Self::wrap(self.width(), (self.to_big(sign) * rhs.to_big(sign)) >> self.width())
    }

    /// The sum, unless it overflows.
    pub fn checked_add(&self, rhs: &Self, sign: Sign) -> Option<Self> {
        checked!(self, rhs, sign, |a, b| Some(a + b))
    }

    /// The difference, unless it overflows.
    pub fn checked_sub(&self, rhs: &Self, sign: Sign) -> Option<Self> {
        checked!(self, rhs, sign, |a, b| Some(a - b))
    }

    /// The product, unless it overflows.
    pub fn checked_mul(&self, rhs: &Self, sign: Sign) -> Option<Self> {
        checked!(self, rhs, sign, |a, b| num_traits::CheckedMul::checked_mul(&a, &b))
    }

    /// The quotient rounded toward zero, unless it overflows or `rhs` is zero.
    pub fn checked_div(&self, rhs: &Self, sign: Sign) -> Option<Self> {
        checked!(self, rhs, sign, |a, b| CheckedDiv::checked_div(&a, &b))
    }

    /// The remainder, which has the sign of `self`, unless `rhs` is zero.
    pub fn checked_rem(&self, rhs: &Self, sign: Sign) -> Option<Self> {
        checked!(self, rhs, sign, |a, b| (!rhs.is_zero()).then(|| a % b))
    }

    /// The quotient rounded down, unless it overflows or `rhs` is zero.
    pub fn checked_div_floor(&self, rhs: &Self, sign: Sign) -> Option<Self> {
        self.div_toward(rhs, sign, -1)
    }

    /// The quotient rounded up, unless it overflows or `rhs` is zero.
    pub fn checked_div_ceil(&self, rhs: &Self, sign: Sign) -> Option<Self> {
        self.div_toward(rhs, sign, 1)
    }

    fn div_toward(&self, rhs: &Self, sign: Sign, step: i64) -> Option<Self> {
        let quotient = self.checked_div(rhs, sign)?;
        let negative = sign == Sign::Signed && self.is_negative() != rhs.is_negative();
        let truncated_the_wrong_way = negative == (step < 0) && quotient.wrapping_mul(rhs) != *self;
        let step = if truncated_the_wrong_way { step } else { 0 };
        Some(quotient.wrapping_add(&Self::new(self.width(), step)))
    }

    /// The bits moved up by `amount`, which may exceed the width.
    pub fn shift_left(&self, amount: u32) -> Self {
        match self.0 {
            Repr::Narrow(width, bits) => Self::narrow(width, bits.checked_shl(amount).unwrap_or(0)),
            Repr::Wide(width, _) => {
                Self::wrap(width, self.to_big(Sign::Unsigned) << amount.min(width))
            }
        }
    }

    /// The bits moved down by `amount`, which may exceed the width.
    pub fn shift_right(&self, amount: u32, sign: Sign) -> Self {
        match self.narrow_value(sign) {
            Some(value) => Self::narrow(self.width(), (value >> amount.min(64)) as u64),
            None => Self::wrap(self.width(), self.to_big(sign) >> amount),
        }
    }

    /// The value in decimal.
    pub fn display(&self, sign: Sign) -> impl fmt::Display {
        fmt::from_fn(move |f| match self.narrow_value(sign) {
            Some(value) => write!(f, "{value}"),
            None => write!(f, "{}", self.to_big(sign)),
        })
    }
}

macro_rules! bitwise {
    ($($name:ident $method:ident,)*) => {$(
        impl $name for &Int {
            type Output = Int;

            fn $method(self, rhs: Self) -> Int {
                self.wrapping(rhs, u64::$method, BigInt::$method)
            }
        }
    )*};
}

bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor,);

impl Not for &Int {
    type Output = Int;

    fn not(self) -> Int {
        self ^ &Int::new(self.width(), -1)
    }
}

impl From<bool> for Int {
    fn from(value: bool) -> Self {
        Self::new(1, value.into())
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} : i{}", self.display(Sign::Signed), self.width())
    }
}
