//! What each op computes on numbers whose parts are finite.
//!
//! Basic arithmetic rounds each step in the format of the parts. The other functions compute in
//! `f64`, and give `None` for a wider format.

use std::cmp::Ordering;

use opsmith_ir::{Float, FloatFormat, Int, Sign};

/// A complex number. Its parts have one format.
#[derive(Clone, Copy, Debug)]
pub struct Complex {
    /// The real part.
    pub re: Float,
    /// The imaginary part.
    pub im: Float,
}

impl Complex {
    fn wide(re: f64, im: f64) -> Self {
        Self { re: re.into(), im: im.into() }
    }

    fn parts(self) -> (f64, f64) {
        (self.re.to_f64(), self.im.to_f64())
    }

    fn widened(self) -> Self {
        let (re, im) = self.parts();
        Self::wide(re, im)
    }

    fn times_i(self) -> Self {
        Self { re: -self.im, im: self.re }
    }

    fn over_i(self) -> Self {
        Self { re: self.im, im: -self.re }
    }

    fn is_zero(self) -> bool {
        self.re.is_zero() && self.im.is_zero()
    }
}

/// `-z`.
pub fn neg(z: Complex) -> Complex {
    Complex { re: -z.re, im: -z.im }
}

pub(super) fn conj(z: Complex) -> Complex {
    Complex { re: z.re, im: -z.im }
}

pub(super) fn equal(a: Complex, b: Complex) -> bool {
    [a.re.compare(b.re), a.im.compare(b.im)] == [Some(Ordering::Equal); 2]
}

/// `a + b`.
pub fn add(a: Complex, b: Complex) -> Complex {
    Complex { re: a.re + b.re, im: a.im + b.im }
}

/// `a - b`.
pub fn sub(a: Complex, b: Complex) -> Complex {
    Complex { re: a.re - b.re, im: a.im - b.im }
}

/// `a * b`.
pub fn mul(a: Complex, b: Complex) -> Complex {
    Complex { re: a.re * b.re - a.im * b.im, im: a.im * b.re + a.re * b.im }
}

/// `a / b` by Smith's method, which squares nothing and so overflows late.
pub fn div(a: Complex, b: Complex) -> Complex {
    if b.re.abs().compare(b.im.abs()) == Some(Ordering::Less) {
        let ratio = b.re / b.im;
        let scale = b.im + ratio * b.re;
        return Complex { re: (a.re * ratio + a.im) / scale, im: (a.im * ratio - a.re) / scale };
    }
    let ratio = b.im / b.re;
    let scale = b.re + ratio * b.im;
    Complex { re: (a.re + a.im * ratio) / scale, im: (a.im - a.re * ratio) / scale }
}

/// A part of a result, in the format of `z`.
fn narrowed(z: Complex, part: f64) -> Option<Float> {
    let format = z.re.format();
    (format.precision() <= f64::MANTISSA_DIGITS).then(|| Float::new(format, part))
}

fn in_f64(z: Complex, function: impl FnOnce(f64, f64) -> Option<Complex>) -> Option<Complex> {
    let (x, y) = z.parts();
    let (re, im) = function(x, y)?.parts();
    Some(Complex { re: narrowed(z, re)?, im: narrowed(z, im)? })
}

/// The distance from 0.
pub fn abs(z: Complex) -> Option<Float> {
    narrowed(z, libm::hypot(z.re.to_f64(), z.im.to_f64()))
}

pub(super) fn angle(z: Complex) -> Option<Float> {
    narrowed(z, libm::atan2(z.im.to_f64(), z.re.to_f64()))
}

/// `z` over its magnitude, or 0 for 0. There is none if the magnitude is not finite.
pub fn sign(z: Complex) -> Option<Complex> {
    if z.is_zero() {
        return Some(z);
    }
    let size = abs(z).filter(|size| size.is_finite())?;
    Some(Complex { re: z.re / size, im: z.im / size })
}

/// The square root whose real part is not negative.
pub fn sqrt(z: Complex) -> Option<Complex> {
    in_f64(z, |x, y| {
        // The lesser part comes from the greater by a division, where nothing cancels.
        let greater = libm::sqrt((x.abs() + libm::hypot(x, y)) / 2.0);
        let lesser = if greater == 0.0 { 0.0 } else { y.abs() / (2.0 * greater) };
        let (re, im) = if x >= 0.0 { (greater, lesser) } else { (lesser, greater) };
        Some(Complex::wide(re, im.copysign(y)))
    })
}

/// One over [`sqrt`].
pub fn rsqrt(z: Complex) -> Option<Complex> {
    in_f64(z, |_, _| Some(div(Complex::wide(1.0, 0.0), sqrt(z.widened())?)))
}

/// `e` to the power of `z`.
pub fn exp(z: Complex) -> Option<Complex> {
    in_f64(z, |x, y| Some(Complex::wide(libm::exp(x) * libm::cos(y), libm::exp(x) * libm::sin(y))))
}

/// `exp(z) - 1`, accurate near 0.
pub fn expm1(z: Complex) -> Option<Complex> {
    in_f64(z, |x, y| {
        let half_sine = libm::sin(y / 2.0);
        let re = libm::expm1(x) * libm::cos(y) - 2.0 * half_sine * half_sine;
        Some(Complex::wide(re, libm::exp(x) * libm::sin(y)))
    })
}

/// The natural logarithm whose imaginary part is from -π to π.
pub fn log(z: Complex) -> Option<Complex> {
    in_f64(z, |x, y| Some(Complex::wide(libm::log(libm::hypot(x, y)), libm::atan2(y, x))))
}

/// `log(1 + z)`, accurate near 0.
pub fn log1p(z: Complex) -> Option<Complex> {
    in_f64(z, |x, y| {
        if libm::hypot(x, y) >= 0.5 {
            return log(Complex::wide(1.0 + x, y));
        }
        Some(Complex::wide(libm::log1p(x * (2.0 + x) + y * y) / 2.0, libm::atan2(y, 1.0 + x)))
    })
}

/// `exp(exponent * log(base))`, or 1 if the exponent is 0.
pub fn pow(base: Complex, exponent: Complex) -> Option<Complex> {
    in_f64(base, |_, _| {
        if exponent.is_zero() {
            return Some(Complex::wide(1.0, 0.0));
        }
        exp(mul(exponent.widened(), log(base.widened())?))
    })
}

pub(super) fn whole_power(base: Complex, exponent: &Int) -> Option<Complex> {
    let exponent = Float::from_int(FloatFormat::F64, exponent, Sign::Signed);
    pow(base, Complex::wide(exponent.to_f64(), 0.0))
}

/// The sine.
pub fn sin(z: Complex) -> Option<Complex> {
    in_f64(z, |x, y| {
        Some(Complex::wide(libm::sin(x) * libm::cosh(y), libm::cos(x) * libm::sinh(y)))
    })
}

/// The cosine.
pub fn cos(z: Complex) -> Option<Complex> {
    in_f64(z, |x, y| {
        Some(Complex::wide(libm::cos(x) * libm::cosh(y), -libm::sin(x) * libm::sinh(y)))
    })
}

/// The tangent.
pub fn tan(z: Complex) -> Option<Complex> {
    tanh(z.times_i()).map(Complex::over_i)
}

/// The hyperbolic tangent.
pub fn tanh(z: Complex) -> Option<Complex> {
    in_f64(z, |x, y| {
        let (real, imaginary) = (libm::tanh(x), libm::tan(y));
        let (cosh, scale) = (libm::cosh(x), 1.0 + real * real * imaginary * imaginary);
        let re = real * (1.0 + imaginary * imaginary) / scale;
        Some(Complex::wide(re, imaginary / (cosh * cosh * scale)))
    })
}

/// `-i * log((x + i * y) / sqrt(x * x + y * y))`.
pub fn atan2(y: Complex, x: Complex) -> Option<Complex> {
    in_f64(y, |_, _| {
        let (y, x) = (y.widened(), x.widened());
        let radius = sqrt(add(mul(x, x), mul(y, y)))?;
        log(div(add(x, y.times_i()), radius)).map(Complex::over_i)
    })
}
