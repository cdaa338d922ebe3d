//! The kinds of elements, and the numbers that their bytes stand for.

use std::num::Wrapping;

use num_complex::{Complex32, Complex64};
use opsmith_dialects::complex::scalar::Complex;
use opsmith_ir::run::Element;
use opsmith_ir::{Float, FloatFormat, IntegerType, Result, Signedness, Value};

/// An [`Element`] that knows whether it is signed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Int(Ints),
    Float(Floats),
    Complex(Complexes),
}

impl Kind {
    pub(super) const F32: Self = Self::Float(Floats(FloatFormat::F32));
    pub(super) const F64: Self = Self::Float(Floats(FloatFormat::F64));

    pub(super) fn unsigned(width: u32) -> Self {
        Self::Int(Ints { width, is_signed: false })
    }

    /// The kind of a tensor's elements.
    pub(super) fn of(value: Value<'_>) -> Result<Self> {
        let ty = value.ty().scalar_type();
        let is_unsigned =
            ty.cast().is_some_and(|ty: IntegerType| ty.signedness() == Signedness::Unsigned);
        Ok(match Element::of(ty) {
            Element::Int(1) => Self::Int(Ints::BOOL),
            Element::Int(width @ (2..=8 | 16 | 32 | 64)) => {
                Self::Int(Ints { width, is_signed: !is_unsigned })
            }
            Element::Float(format) if matches!(format.width(), 1..=16 | 32 | 64) => {
                Self::Float(Floats(format))
            }
            Element::Complex(format @ (FloatFormat::F32 | FloatFormat::F64)) => {
                Self::Complex(Complexes(format))
            }
            _ => fail!("cannot compute with '{ty}'"),
        })
    }

    pub(super) fn element(self) -> Element {
        match self {
            Self::Int(ints) => Element::Int(ints.width),
            Self::Float(floats) => Element::Float(floats.0),
            Self::Complex(complexes) => Element::Complex(complexes.0),
        }
    }

    /// How many bits one has.
    pub(super) fn width(self) -> u32 {
        match self {
            Self::Int(ints) => ints.width,
            Self::Float(floats) => floats.0.width(),
            Self::Complex(complexes) => 2 * complexes.0.width(),
        }
    }

    /// How many bytes one takes.
    pub(super) fn size(self) -> usize {
        self.width().div_ceil(8) as usize
    }
}

/// Reads and writes one element, given just its bytes.
pub(super) trait Codec: Copy + 'static {
    /// What holds any element exactly.
    type Number: Copy;

    fn size(self) -> usize;

    fn read(self, bytes: &[u8]) -> Self::Number;

    /// An integer wraps, and a float is rounded.
    fn write(self, number: Self::Number, bytes: &mut [u8]);
}

/// Integers, extended to an `i64` by their sign. An `ui64` keeps its bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ints {
    pub(super) width: u32,
    pub(super) is_signed: bool,
}

impl Ints {
    pub(super) const BOOL: Self = Self { width: 1, is_signed: false };

    /// The bits of a number, with zeros above its width.
    #[inline]
    pub(super) fn bits(self, number: i64) -> u64 {
        number as u64 & u64::MAX >> (64 - self.width)
    }

    /// The bits of a number, with the highest repeated above its width.
    #[inline]
    pub(super) fn sign_extended(self, number: i64) -> i64 {
        number << (64 - self.width) >> (64 - self.width)
    }

    /// What a number is worth.
    #[inline]
    pub(super) fn value(self, number: i64) -> i128 {
        if self.is_signed { number.into() } else { (number as u64).into() }
    }

    /// The number that is closest to a value.
    pub(super) fn saturated(self, value: i128) -> i64 {
        let least = if self.is_signed { -1 << (self.width - 1) } else { 0 };
        value.clamp(least, least + (1 << self.width) - 1) as i64
    }
}

impl Codec for Ints {
    type Number = i64;

    #[inline]
    fn size(self) -> usize {
        self.width.div_ceil(8) as usize
    }

    #[inline]
    fn read(self, bytes: &[u8]) -> i64 {
        let number = read_bits(bytes) as i64;
        if self.is_signed { self.sign_extended(number) } else { self.bits(number) as i64 }
    }

    #[inline]
    fn write(self, number: i64, bytes: &mut [u8]) {
        write_bits(self.bits(number), bytes);
    }
}

/// Floats, as `f64`. That is so wide that basic arithmetic, rounded again, gives what a narrower
/// format would have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Floats(pub(super) FloatFormat);

impl Floats {
    #[inline]
    pub(super) fn read_exactly(self, bytes: &[u8]) -> Float {
        Float::from_bits(self.0, read_bits(bytes).into())
    }

    // These two stay out of the loops, which are then small enough to be fast for `f32` and `f64`.
    #[inline(never)]
    fn read_narrow(self, bytes: &[u8]) -> f64 {
        self.read_exactly(bytes).to_f64()
    }

    #[inline(never)]
    fn write_narrow(self, number: f64, bytes: &mut [u8]) {
        write_bits(Float::new(self.0, number).to_bits() as u64, bytes);
    }
}

impl Codec for Floats {
    type Number = f64;

    #[inline]
    fn size(self) -> usize {
        self.0.width().div_ceil(8) as usize
    }

    #[inline]
    fn read(self, bytes: &[u8]) -> f64 {
        match self.0 {
            FloatFormat::F32 => f32::read(bytes).into(),
            FloatFormat::F64 => f64::read(bytes),
            _ => self.read_narrow(bytes),
        }
    }

    #[inline]
    fn write(self, number: f64, bytes: &mut [u8]) {
        match self.0 {
            FloatFormat::F32 => (number as f32).write(bytes),
            FloatFormat::F64 => number.write(bytes),
            _ => self.write_narrow(number, bytes),
        }
    }
}

/// Complex numbers whose parts have this format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Complexes(pub(super) FloatFormat);

impl Complexes {
    pub(super) fn parts(self) -> Floats {
        Floats(self.0)
    }

    pub(super) fn number(self, re: f64, im: f64) -> Complex {
        Complex { re: Float::new(self.0, re), im: Float::new(self.0, im) }
    }
}

impl Codec for Complexes {
    type Number = Complex;

    fn size(self) -> usize {
        2 * self.parts().size()
    }

    fn read(self, bytes: &[u8]) -> Complex {
        let (re, im) = bytes.split_at(bytes.len() / 2);
        Complex { re: self.parts().read_exactly(re), im: self.parts().read_exactly(im) }
    }

    fn write(self, number: Complex, bytes: &mut [u8]) {
        let (re, im) = bytes.split_at_mut(bytes.len() / 2);
        self.parts().write(number.re.to_f64(), re);
        self.parts().write(number.im.to_f64(), im);
    }
}

// The common sizes are spelled out, as a copy of any length is a call.
#[inline]
fn read_bits(bytes: &[u8]) -> u64 {
    match *bytes {
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        [a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
        _ => bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)),
    }
}

#[inline]
fn write_bits(bits: u64, bytes: &mut [u8]) {
    match bytes.len() {
        1 => bytes[0] = bits as u8,
        4 => bytes.copy_from_slice(&(bits as u32).to_le_bytes()),
        8 => bytes.copy_from_slice(&bits.to_le_bytes()),
        size => bytes.copy_from_slice(&bits.to_le_bytes()[..size]),
    }
}

/// A type of Rust's that is just like one kind of elements.
pub(super) trait RustNumber: Copy {
    const KIND: Kind;

    fn read(bytes: &[u8]) -> Self;

    fn write(self, bytes: &mut [u8]);
}

impl RustNumber for Wrapping<i64> {
    const KIND: Kind = Kind::Int(Ints { width: 64, is_signed: true });

    fn read(bytes: &[u8]) -> Self {
        Self(read_bits(bytes) as i64)
    }

    fn write(self, bytes: &mut [u8]) {
        write_bits(self.0 as u64, bytes);
    }
}

macro_rules! rust_floats {
    ($($float:ident $complex:ident $format:ident,)*) => {$(
        impl RustNumber for $float {
            const KIND: Kind = Kind::$format;

            #[inline]
            fn read(bytes: &[u8]) -> Self {
                bytes.first_chunk().copied().map_or(0.0, Self::from_le_bytes)
            }

            #[inline]
            fn write(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_le_bytes());
            }
        }

        impl RustNumber for $complex {
            const KIND: Kind = Kind::Complex(Complexes(FloatFormat::$format));

            fn read(bytes: &[u8]) -> Self {
                let (re, im) = bytes.split_at(size_of::<$float>());
                Self::new($float::read(re), $float::read(im))
            }

            fn write(self, bytes: &mut [u8]) {
                let (re, im) = bytes.split_at_mut(size_of::<$float>());
                self.re.write(re);
                self.im.write(im);
            }
        }
    )*};
}

rust_floats!(f32 Complex32 F32, f64 Complex64 F64,);
