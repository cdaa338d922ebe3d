//! Floats of any format.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use rustc_apfloat::Float as _;
use rustc_apfloat::ieee::{Double, Quad, Single, X87DoubleExtended};
use rustc_apfloat::{Round, Status};

use super::format::{Magnitude, QUIET};
use super::{FloatFormat, Int, Rounding, Sign};

/// A float of any [`FloatFormat`].
///
/// `==` compares formats and bits; [`compare`](Self::compare) compares values. Arithmetic rounds
/// to nearest-even, in the format of the left operand, and is the same on every host.
///
/// ```
/// use opsmith_ir::{Float, FloatFormat};
///
/// let third = Float::new(FloatFormat::F16, 1.0) / Float::new(FloatFormat::F16, 3.0);
/// assert_eq!(third.to_bits(), 0x3555);
/// assert_eq!(third.to_string(), "3.332520e-01");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Float {
    format: FloatFormat,
    /// Low half first. A `u128` would align every attribute to 16 bytes.
    bits: [u64; 2],
}

/// Evaluates `$body` with `$soft` as the software float that holds every value of a format, and
/// `$carrier` as its format.
///
/// A double has more than twice the precision of any narrower format, so that rounding a sum,
/// product or quotient to a double and then to that format is the same as rounding it once.
macro_rules! with_carrier {
    ($format:expr, |$soft:ident, $carrier:ident| $body:expr) => {
        match $format {
            $carrier @ FloatFormat::F128 => {
                type $soft = Quad;
                $body
            }
            $carrier @ FloatFormat::F80 => {
                type $soft = X87DoubleExtended;
                $body
            }
            _ => {
                type $soft = Double;
                let $carrier = FloatFormat::F64;
                $body
            }
        }
    };
}

impl Float {
    /// The float of a format that is nearest to `value`.
    #[inline]
    pub fn new(format: FloatFormat, value: f64) -> Self {
        if format == FloatFormat::F32 && !value.is_nan() {
            return Self::from(value as f32);
        }
        Self::from(value).round_to(format)
    }

    /// The float with these bits. Those above the format's width are ignored.
    #[inline]
    pub fn from_bits(format: FloatFormat, bits: u128) -> Self {
        let bits = bits & format.mask();
        Self { format, bits: [bits as u64, (bits >> 64) as u64] }
    }

    /// The float of a format that is nearest to an integer.
    pub fn from_int(format: FloatFormat, value: &Int, sign: Sign) -> Self {
        let small = value.to_i64().filter(|&small| small >= 0 || sign == Sign::Signed);
        match (format, small) {
            (FloatFormat::F32, Some(small)) => return Self::from(small as f32),
            (FloatFormat::F64, Some(small)) => return Self::from(small as f64),
            _ => {}
        }
        let value = value.to_big(sign);
        let excess = value.bits().saturating_sub(128);
        // The last bit is far below any precision, and stands for all that are cut off.
        let sticky = value.trailing_zeros().is_some_and(|zeros| zeros < excess);
        let size = match (value.magnitude() >> excess).to_u128() {
            Some(0) | None => Magnitude::Zero,
            Some(top) => {
                Magnitude::Finite { significand: top | u128::from(sticky), exponent: excess as i64 }
            }
        };
        Self::from_bits(format, format.encode(value.is_negative(), size, Rounding::default()).0)
    }

    /// The format.
    #[inline]
    pub fn format(self) -> FloatFormat {
        self.format
    }

    /// The bits.
    #[inline]
    pub fn to_bits(self) -> u128 {
        u128::from(self.bits[1]) << 64 | u128::from(self.bits[0])
    }

    /// The nearest `f64`.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self.on_host() {
            Some(number) => number,
            None => self.round_to(FloatFormat::F64).as_f64(),
        }
    }

    #[inline]
    fn as_f32(self) -> f32 {
        f32::from_bits(self.bits[0] as u32)
    }

    #[inline]
    fn as_f64(self) -> f64 {
        f64::from_bits(self.bits[0])
    }

    /// Its value, if it is a number of a format that the host has.
    #[inline]
    fn on_host(self) -> Option<f64> {
        let number = match self.format {
            FloatFormat::F32 => self.as_f32().into(),
            FloatFormat::F64 => self.as_f64(),
            _ => return None,
        };
        (!f64::is_nan(number)).then_some(number)
    }

    /// The value rounded toward zero, if `width` bits read with `sign` can hold that.
    pub fn to_int(self, width: u32, sign: Sign) -> Option<Int> {
        let size = match self.magnitude() {
            Magnitude::Zero => BigInt::ZERO,
            Magnitude::Finite { significand, exponent: exponent @ 0.. } => {
                BigInt::from(significand) << exponent
            }
            Magnitude::Finite { significand, exponent } => BigInt::from(significand) >> -exponent,
            Magnitude::Infinite | Magnitude::Nan(_) => return None,
        };
        Int::fit_big(width, &if self.is_negative() { -size } else { size }, sign)
    }

    /// This value in another format, and whether that lost nothing. A signalling NaN turns quiet,
    /// which counts as a loss.
    pub fn convert(self, format: FloatFormat, rounding: Rounding) -> (Self, bool) {
        if format == self.format {
            return (self, true);
        }
        let (negative, size) = self.format.decode(self.to_bits());
        let (bits, exact) = format.encode(negative, size, rounding);
        (Self::from_bits(format, bits), exact)
    }

    fn round_to(self, format: FloatFormat) -> Self {
        self.convert(format, Rounding::NearestEven).0
    }

    fn magnitude(self) -> Magnitude {
        self.format.decode(self.to_bits()).1
    }

    /// Whether the sign bit is set, as it also is in `-0.0`.
    pub fn is_negative(self) -> bool {
        self.format.decode(self.to_bits()).0
    }

    /// Whether it is zero, of either sign.
    pub fn is_zero(self) -> bool {
        self.magnitude() == Magnitude::Zero
    }

    /// Whether it is exactly one.
    pub fn is_one(self) -> bool {
        self == Self::new(self.format, 1.0)
    }

    /// Whether it is an infinity, of either sign.
    pub fn is_infinite(self) -> bool {
        self.magnitude() == Magnitude::Infinite
    }

    /// Whether it is neither an infinity nor a NaN.
    pub fn is_finite(self) -> bool {
        matches!(self.magnitude(), Magnitude::Zero | Magnitude::Finite { .. })
    }

    /// Whether it is finite, and neither zero nor subnormal.
    pub fn is_normal(self) -> bool {
        let leading_one = 1 << (self.format.precision() - 1);
        matches!(self.magnitude(), Magnitude::Finite { significand, .. } if significand >= leading_one)
    }

    /// Whether it is a NaN.
    pub fn is_nan(self) -> bool {
        self.on_host().is_none() && matches!(self.magnitude(), Magnitude::Nan(_))
    }

    /// Whether it is a signalling NaN.
    pub fn is_signaling(self) -> bool {
        matches!(self.magnitude(), Magnitude::Nan(payload) if payload & QUIET == 0)
    }

    /// A signalling NaN made quiet; any other value as it is.
    pub fn quiet(self) -> Self {
        if !self.is_signaling() {
            return self;
        }
        Self::from_bits(self.format, self.to_bits() | 1 << (self.format.precision() - 2))
    }

    /// The value without its sign.
    pub fn abs(self) -> Self {
        if self.is_negative() { -self } else { self }
    }

    /// The whole number that it rounds to.
    pub fn round(self, rounding: Rounding) -> Self {
        let mode = match rounding {
            Rounding::NearestEven => Round::NearestTiesToEven,
            Rounding::NearestAway => Round::NearestTiesToAway,
            Rounding::Down => Round::TowardNegative,
            Rounding::Up => Round::TowardPositive,
            Rounding::TowardZero => Round::TowardZero,
        };
        with_carrier!(self.format, |Soft, carrier| {
            let whole = Soft::from_bits(self.round_to(carrier).to_bits()).round_to_integral(mode);
            Self::from_bits(carrier, whole.value.to_bits()).round_to(self.format)
        })
    }

    /// `self * factor + addend`, rounded once.
    pub fn mul_add(self, factor: Self, addend: Self) -> Self {
        with_carrier!(self.format, |Soft, carrier| {
            let [a, b, c] =
                [self, factor, addend].map(|it| Soft::from_bits(it.round_to(carrier).to_bits()));
            if carrier == self.format {
                return Self::from_bits(carrier, a.mul_add(b, c).value.to_bits());
            }
            // The last bit stands for all that the carrier cuts off, so that no false tie arises.
            let cut = a.mul_add_r(b, c, Round::TowardZero);
            let sticky = u128::from(cut.status.contains(Status::INEXACT));
            Self::from_bits(carrier, cut.value.to_bits() | sticky).round_to(self.format)
        })
    }

    /// The order of two values, unless one is a NaN. The two zeros are equal.
    pub fn compare(self, rhs: Self) -> Option<Ordering> {
        if let (Some(lhs), Some(rhs)) = (self.on_host(), rhs.on_host()) {
            return lhs.partial_cmp(&rhs);
        }
        let quad = |value: Self| Quad::from_bits(value.round_to(FloatFormat::F128).to_bits());
        quad(self).partial_cmp(&quad(rhs))
    }

    /// The greater value, or a quiet NaN if either is a NaN.
    pub fn maximum(self, rhs: Self) -> Self {
        self.first_nan(rhs).unwrap_or_else(|| self.pick(rhs, Ordering::Greater))
    }

    /// The lesser value, or a quiet NaN if either is a NaN.
    pub fn minimum(self, rhs: Self) -> Self {
        self.first_nan(rhs).unwrap_or_else(|| self.pick(rhs, Ordering::Less))
    }

    /// The greater value. A quiet NaN yields to the other operand.
    pub fn max_num(self, rhs: Self) -> Self {
        self.pick_number(rhs, Ordering::Greater)
    }

    /// The lesser value. A quiet NaN yields to the other operand.
    pub fn min_num(self, rhs: Self) -> Self {
        self.pick_number(rhs, Ordering::Less)
    }

    fn first_nan(self, rhs: Self) -> Option<Self> {
        [self, rhs].into_iter().find(|value| value.is_nan()).map(Self::quiet)
    }

    fn pick_number(self, rhs: Self, wanted: Ordering) -> Self {
        match [self, rhs].into_iter().find(|value| value.is_signaling()) {
            Some(signaling) => signaling.quiet(),
            None if self.is_nan() => rhs,
            None => self.pick(rhs, wanted),
        }
    }

    /// `rhs` if it is on the wanted side of `self`, with `-0.0` below `0.0`.
    fn pick(self, rhs: Self, wanted: Ordering) -> Self {
        let by_sign = self.is_negative().cmp(&rhs.is_negative());
        if rhs.compare(self).map(|order| order.then(by_sign)) == Some(wanted) { rhs } else { self }
    }

    /// The value of a decimal such as `-1.5e3`.
    ///
    /// MLIR rounds to a double first, whatever the format, and so does this. But a wider format is
    /// given all that a double would lose: digits past the 17th, and a size beyond its range.
    pub(crate) fn from_decimal(format: FloatFormat, text: &str) -> Option<Self> {
        const DOUBLE_DIGITS: usize = 17;
        let double = text.parse::<f64>().ok()?;
        let mantissa = text.split(['e', 'E']).next().unwrap_or(text).trim_matches(['-', '0', '.']);
        let digits = mantissa.bytes().filter(u8::is_ascii_digit).count();
        let fits_double = digits == 0 || (digits <= DOUBLE_DIGITS && double.is_normal());
        if fits_double || format.precision() <= f64::MANTISSA_DIGITS {
            return Some(Self::new(format, double));
        }
        with_carrier!(format, |Soft, carrier| {
            Some(Self::from_bits(carrier, text.parse::<Soft>().ok()?.to_bits()))
        })
    }

    /// The decimal text that MLIR prints, where there is one: six digits if they read back as this
    /// value, or else as many as the format can need, provided that those include a point and
    /// read back too.
    fn to_decimal(self) -> Option<String> {
        if self.is_nan() || self.is_infinite() {
            return None;
        }
        with_carrier!(self.format, |Soft, carrier| {
            let soft = Soft::from_bits(self.round_to(carrier).to_bits());
            let short = format!("{soft:#0$.6}", 0);
            let is_exact =
                || carrier == FloatFormat::F64 || short.parse().is_ok_and(|it| soft.bitwise_eq(it));
            if Self::from_decimal(self.format, &short) == Some(self) && is_exact() {
                return Some(short);
            }
            let full = match self.format {
                FloatFormat::F32 => Single::from_bits(self.to_bits()).to_string(),
                _ => soft.to_string(),
            };
            let reads_back = || {
                carrier == FloatFormat::F64 || Self::from_decimal(self.format, &full) == Some(self)
            };
            (full.contains('.') && reads_back()).then_some(full)
        })
    }

    /// Writes the value as IR text does, and says whether that is in hexadecimal.
    pub(crate) fn write(self, out: &mut impl fmt::Write) -> Result<bool, fmt::Error> {
        match self.to_decimal() {
            Some(text) => out.write_str(&text).map(|()| false),
            None => write!(out, "0x{:X}", self.to_bits()).map(|()| true),
        }
    }
}

macro_rules! arithmetic {
    ($($name:ident $method:ident $exactly:ident,)*) => {$(
        impl $name for Float {
            type Output = Self;

            #[inline]
            fn $method(self, rhs: Self) -> Self {
                let on_host = match (self.format, rhs.format) {
                    (FloatFormat::F32, FloatFormat::F32) => Some(self.as_f32().$method(rhs.as_f32())).filter(|it| !it.is_nan()).map(Self::from),
                    (FloatFormat::F64, FloatFormat::F64) => Some(self.as_f64().$method(rhs.as_f64())).filter(|it| !it.is_nan()).map(Self::from),
                    _ => None,
                };
                // Hosts differ only in the bits of a NaN.
                on_host.unwrap_or_else(|| self.$exactly(rhs))
            }
        }

        impl Float {
            fn $exactly(self, rhs: Self) -> Self {
                with_carrier!(self.format, |Soft, carrier| {
                    let soft = |value: Self| Soft::from_bits(value.round_to(carrier).to_bits());
                    let result = soft(self).$method(soft(rhs)).value;
                    Self::from_bits(carrier, result.to_bits()).round_to(self.format)
                })
            }
        }
    )*};
}

// The remainder has the sign of the dividend, as with C's `fmod`.
arithmetic!(Add add soft_add, Sub sub soft_sub, Mul mul soft_mul, Div div soft_div, Rem rem soft_rem,);

impl Neg for Float {
    type Output = Self;

    fn neg(self) -> Self {
        Self::from_bits(self.format, self.format.negate(self.to_bits()))
    }
}

impl From<f32> for Float {
    #[inline]
    fn from(value: f32) -> Self {
        Self { format: FloatFormat::F32, bits: [value.to_bits().into(), 0] }
    }
}

impl From<f64> for Float {
    #[inline]
    fn from(value: f64) -> Self {
        Self { format: FloatFormat::F64, bits: [value.to_bits(), 0] }
    }
}

impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f).map(drop)
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} : {}", self.format.name())
    }
}
