//! How the elements of arrays and buffers are stored.

use super::Datum;
use crate::base::{Float, FloatFormat, Int};
use crate::interned::{ComplexType, FloatType, Type};

/// The kind of the elements of an array or a buffer. A number is stored in whole bytes, the least
/// significant first, as in a `dense` attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Element {
    /// An integer of this width.
    Int(u32),
    /// A float.
    Float(FloatFormat),
    /// Two floats.
    Complex(FloatFormat),
    /// Any other datum, kept as it is.
    Other,
}

impl Element {
    /// The kind for a type of elements.
    pub fn of(ty: Type<'_>) -> Self {
        let format = |ty: Type<'_>| ty.cast().map(FloatType::format);
        if let Some(format) = format(ty) {
            return Self::Float(format);
        }
        if let Some(complex) = ty.cast::<ComplexType>() {
            return format(complex.element_type()).map_or(Self::Other, Self::Complex);
        }
        ty.storage_width().filter(|_| ty.is_int_or_index()).map_or(Self::Other, Self::Int)
    }

    /// How many bytes one takes.
    #[inline]
    pub fn size(self) -> usize {
        match self {
            Self::Int(width) => width.div_ceil(8).max(1) as usize,
            Self::Float(format) => format.width().div_ceil(8) as usize,
            Self::Complex(format) => 2 * Self::Float(format).size(),
            Self::Other => size_of::<Datum>(),
        }
    }

    /// The number of this kind whose bits are all 0. There is none of the kind `Other`.
    pub fn zero(self) -> Datum {
        self.decode(&vec![0; self.size()])
    }

    /// Whether a datum is of this kind, or poison.
    #[inline]
    pub(super) fn holds(self, datum: &Datum) -> bool {
        match (self, datum) {
            (Self::Int(width), Datum::Int(number)) => number.width() == width,
            (Self::Float(format), Datum::Float(number)) => number.format() == format,
            (Self::Complex(format), Datum::Complex(parts)) => {
                parts.iter().all(|it| it.format() == format)
            }
            (Self::Other, _) | (_, Datum::Poison) => true,
            _ => false,
        }
    }

    /// The number in [`size`](Self::size) bytes.
    #[inline]
    pub(super) fn decode(self, bytes: &[u8]) -> Datum {
        match self {
            Self::Int(width @ ..=128) => Datum::Int(Int::from_unsigned(width, read_bits(bytes))),
            Self::Int(width) => Datum::Int(Int::from_le_bytes(width, bytes)),
            Self::Float(format) => Datum::Float(Float::from_bits(format, read_bits(bytes))),
            Self::Complex(format) => {
                let (re, im) = bytes.split_at(bytes.len() / 2);
                [re, im].map(|part| Float::from_bits(format, read_bits(part))).into()
            }
            Self::Other => Datum::Poison,
        }
    }
}

/// Writes a number over as many bytes as its kind takes.
#[inline]
pub(super) fn encode(datum: &Datum, bytes: &mut [u8]) {
    match datum {
        Datum::Int(number) if number.width() <= 128 => write_bits(number.low_bits(), bytes),
        Datum::Int(number) => {
            let mut wide = Vec::new();
            number.write_le_bytes(&mut wide);
            bytes.copy_from_slice(&wide);
        }
        Datum::Float(number) => write_bits(number.to_bits(), bytes),
        Datum::Complex(parts) => {
            let (re, im) = bytes.split_at_mut(bytes.len() / 2);
            write_bits(parts[0].to_bits(), re);
            write_bits(parts[1].to_bits(), im);
        }
        _ => {}
    }
}

// The common sizes are spelled out, as a copy of any length is a call.
#[inline]
fn read_bits(bytes: &[u8]) -> u128 {
    match *bytes {
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        [a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]).into(),
        _ => bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u128::from(byte)),
    }
}

#[inline]
fn write_bits(bits: u128, bytes: &mut [u8]) {
    copy(bytes, &bits.to_le_bytes()[..bytes.len()]);
}

#[inline]
pub(super) fn copy(to: &mut [u8], from: &[u8]) {
    match to.len() {
        1 => to[0] = from[0],
        4 => to[..4].copy_from_slice(&from[..4]),
        8 => to[..8].copy_from_slice(&from[..8]),
        _ => to.copy_from_slice(from),
    }
}
