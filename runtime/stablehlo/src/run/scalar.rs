//! What elementwise ops compute on single numbers, where that takes more than a line.
//!
//! Where the specification leaves a result to the implementation, it is that of XLA.

use std::cmp::Ordering;

use opsmith_dialects::complex::scalar::{self as complex, Complex};
use opsmith_ir::{Float, FloatFormat};

use super::numbers::{Complexes, Ints};

/// Dividing by 0 sets all bits.
pub(super) fn quotient(ints: Ints, a: i64, b: i64) -> i64 {
    ints.value(a).checked_div(ints.value(b)).map_or(-1, |it| it as i64)
}

/// Dividing by 0 leaves all.
pub(super) fn remainder(ints: Ints, a: i64, b: i64) -> i64 {
    ints.value(a).checked_rem(ints.value(b)).map_or(a, |it| it as i64)
}

/// A negative power is 0, but for those of 1 and -1.
pub(super) fn power(ints: Ints, base: i64, exponent: i64) -> i64 {
    if ints.value(exponent) < 0 && base.unsigned_abs() != 1 {
        return 0;
    }
    let (high, low) = ((exponent >> 32) as u32, exponent as u32);
    let high_power = base.wrapping_pow(high).wrapping_pow(1 << 16).wrapping_pow(1 << 16);
    high_power.wrapping_mul(base.wrapping_pow(low))
}

/// The amount of a shift is unsigned, and may be the width or more.
pub(super) fn shift_left(ints: Ints, x: i64, amount: i64) -> i64 {
    x.unbounded_shl(ints.bits(amount).min(64) as u32)
}

pub(super) fn shift_right_logical(ints: Ints, x: i64, amount: i64) -> i64 {
    ints.bits(x).unbounded_shr(ints.bits(amount).min(64) as u32) as i64
}

pub(super) fn shift_right_arithmetic(ints: Ints, x: i64, amount: i64) -> i64 {
    ints.sign_extended(x) >> ints.bits(amount).min(63)
}

pub(super) fn int_maximum(ints: Ints, a: i64, b: i64) -> i64 {
    if ints.value(a) < ints.value(b) { b } else { a }
}

pub(super) fn int_minimum(ints: Ints, a: i64, b: i64) -> i64 {
    if ints.value(b) < ints.value(a) { b } else { a }
}

/// NaN wins, and -0 is less than 0.
#[inline]
pub(super) fn maximum(a: f64, b: f64) -> f64 {
    if a.is_nan() || a > b || (a == b && b.is_sign_negative()) { a } else { b }
}

#[inline]
pub(super) fn minimum(a: f64, b: f64) -> f64 {
    if a.is_nan() || a < b || (a == b && a.is_sign_negative()) { a } else { b }
}

pub(super) fn sign(x: f64) -> f64 {
    if x == 0.0 || x.is_nan() { x } else { x.signum() }
}

/// Rounds the fraction of `x` as it is stored, and then gives infinity or 0 if the exponent does
/// not fit.
pub(super) fn reduce_precision(
    format: FloatFormat,
    x: f64,
    exponent_bits: u32,
    mantissa_bits: u32,
) -> f64 {
    if !x.is_finite() {
        return x;
    }
    // A carry needs an infinity to end in.
    let format = if format.has_infinity() { format } else { FloatFormat::F32 };
    let mut bits = Float::new(format, x.abs()).to_bits();
    if let dropped @ 1.. = (format.precision() - 1).saturating_sub(mantissa_bits) {
        let below_half = (1 << (dropped - 1)) - 1;
        bits = (bits + below_half + (bits >> dropped & 1)) >> dropped << dropped;
    }
    let mut size = Float::from_bits(format, bits).to_f64();
    if exponent_bits < format.width() - format.precision() {
        let bias = (1 << (exponent_bits - 1)) - 1;
        if size >= libm::ldexp(1.0, bias + 1) {
            size = f64::INFINITY;
        } else if size < libm::ldexp(1.0, 1 - bias) {
            size = 0.0;
        }
    }
    size.copysign(x)
}

/// By the real parts, and then by the imaginary ones.
pub(super) fn complex_order(a: Complex, b: Complex) -> Option<Ordering> {
    match a.re.compare(b.re)? {
        Ordering::Equal => a.im.compare(b.im),
        order => Some(order),
    }
}

pub(super) fn complex_maximum(a: Complex, b: Complex) -> Complex {
    if complex_order(a, b) == Some(Ordering::Greater) { a } else { b }
}

pub(super) fn complex_minimum(a: Complex, b: Complex) -> Complex {
    if complex_order(a, b) == Some(Ordering::Less) { a } else { b }
}

/// Dividing by 0 gives infinities.
pub(super) fn complex_quotient(a: Complex, b: Complex) -> Complex {
    if b.re.is_zero() && b.im.is_zero() {
        return Complex { re: a.re / b.re, im: a.im / b.re };
    }
    complex::div(a, b)
}

/// The powers of 0 are 0, where the logarithm would give NaN.
pub(super) fn complex_power(base: Complex, exponent: Complex) -> Option<Complex> {
    if base.re.is_zero() && base.im.is_zero() && exponent.re.to_f64() > 0.0 {
        return Some(Complexes(base.re.format()).number(0.0, 0.0));
    }
    complex::pow(base, exponent)
}

pub(super) fn complex_cbrt(z: Complex) -> Option<Complex> {
    complex_power(z, Complexes(FloatFormat::F64).number(1.0 / 3.0, 0.0))
}

pub(super) fn complex_logistic(z: Complex) -> Option<Complex> {
    let wide = Complexes(FloatFormat::F64);
    let (one, negated) = (wide.number(1.0, 0.0), wide.number(-z.re.to_f64(), -z.im.to_f64()));
    Some(complex::div(one, complex::add(one, complex::exp(negated)?)))
}
