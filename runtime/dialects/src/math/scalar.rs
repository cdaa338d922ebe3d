//! What each op computes on one number. A function gives `None` where it cannot tell.

use std::cmp::Ordering;

use opsmith_ir::{Float, FloatFormat, Int, Rounding, Sign};

pub(super) fn abs_int(x: Int) -> Int {
    if x.is_negative() { x.wrapping_neg() } else { x }
}

pub(super) fn leading_zeros(x: Int) -> Int {
    Int::new(x.width(), x.leading_zeros().into())
}

pub(super) fn trailing_zeros(x: Int) -> Int {
    Int::new(x.width(), x.trailing_zeros().into())
}

pub(super) fn count_ones(x: Int) -> Int {
    Int::new(x.width(), x.count_ones().into())
}

fn is_odd(x: &Int) -> bool {
    x.low_bits() & 1 == 1
}

/// A negative power of 0 divides by zero.
pub(super) fn int_power(base: Int, exponent: Int) -> Option<Int> {
    let (zero, one) = (Int::new(base.width(), 0), Int::new(base.width(), 1));
    if exponent.is_negative() {
        if base.is_one() || base.is_all_ones() {
            return Some(if is_odd(&exponent) { base } else { one });
        }
        return (!base.is_zero()).then_some(zero);
    }
    let (mut power, mut square, mut rest) = (one, base, exponent.to_u64()?);
    while rest > 0 {
        if rest & 1 == 1 {
            power = power.wrapping_mul(&square);
        }
        square = square.wrapping_mul(&square);
        rest >>= 1;
    }
    Some(power)
}

pub(super) fn copy_sign(x: Float, sign: Float) -> Float {
    if x.is_negative() == sign.is_negative() { x } else { -x }
}

/// Bounds that are out of order give poison.
pub(super) fn clamp(x: Float, min: Float, max: Float) -> Option<Float> {
    (min.compare(max)? != Ordering::Greater).then(|| x.minimum(max).maximum(min))
}

macro_rules! roundings {
    ($($name:ident $rounding:ident,)*) => {$(
        pub(super) fn $name(x: Float) -> Float {
            x.round(Rounding::$rounding)
        }
    )*};
}

roundings!(ceil Up, floor Down, trunc TowardZero, round NearestAway, round_even NearestEven,);

/// Computes in `f64`, which is too coarse for a wider format. A narrower one may lack the result.
fn in_f64(x: Float, function: impl FnOnce(f64) -> f64) -> Option<Float> {
    if x.format().precision() > f64::MANTISSA_DIGITS {
        return None;
    }
    let result = function(x.to_f64());
    (result.is_finite() || x.format().has_infinity()).then(|| Float::new(x.format(), result))
}

macro_rules! from_libm {
    ($($name:ident)*) => {$(
        pub(super) fn $name(x: Float) -> Option<Float> {
            in_f64(x, libm::$name)
        }
    )*};
}

from_libm!(sqrt cbrt exp exp2 expm1 log log2 log10 log1p erf erfc);
from_libm!(sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh);

/// The root is rounded before the division, as it is on a target.
pub(super) fn rsqrt(x: Float) -> Option<Float> {
    let root = sqrt(x).filter(|root| !root.is_zero() || x.format().has_infinity())?;
    Some(Float::new(x.format(), 1.0) / root)
}

pub(super) fn atan2(y: Float, x: Float) -> Option<Float> {
    in_f64(y, |y| libm::atan2(y, x.to_f64()))
}

pub(super) fn power(base: Float, exponent: Float) -> Option<Float> {
    in_f64(base, |base| libm::pow(base, exponent.to_f64()))
}

pub(super) fn whole_power(base: Float, exponent: Int) -> Option<Float> {
    // An `f64` would round away whether a long exponent is odd.
    let rounded = Float::from_int(FloatFormat::F64, &exponent, Sign::Signed);
    let size = power(base.abs(), rounded)?;
    Some(if base.is_negative() && is_odd(&exponent) { -size } else { size })
}
