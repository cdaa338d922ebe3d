//! The numbers of a dense constant as MLIR stores them: in hexadecimal text, and in bytecode.
//!
//! That is how they are kept here too, except that MLIR packs elements of one bit.

use std::borrow::Cow;

use bytes::Bytes;

use super::{DenseElementsAttr, Payload};
use crate::interned::{ComplexType, ShapedType};

impl<'a> DenseElementsAttr<'a> {
    /// The constant of numbers that these bytes hold, unless there are too few or too many.
    pub(crate) fn from_raw(ty: ShapedType<'a>, mut bytes: Bytes) -> Option<Self> {
        let element = ty.element_type();
        let width = element.cast().map_or(element, ComplexType::element_type).storage_width()?;
        if element.bit_width() == Some(1) && !matches!(bytes[..], [0 | 0xFF]) {
            let count = usize::try_from(ty.num_elements()?).ok()?;
            if count.div_ceil(8) != bytes.len() {
                return None;
            }
            bytes = (0..count).map(|bit| bytes[bit / 8] >> (bit % 8) & 1).collect();
        }
        // The bits above a number's width mean nothing, and must be clear.
        let (size, mask) = (width.div_ceil(8).max(1) as usize, (1 << (width % 8)) - 1);
        let has_spare_bits = !width.is_multiple_of(8) || width == 0;
        if has_spare_bits && bytes.iter().skip(size - 1).step_by(size).any(|&top| top > mask) {
            let mut cleared = Vec::from(bytes);
            cleared.iter_mut().skip(size - 1).step_by(size).for_each(|top| *top &= mask);
            bytes = cleared.into();
        }
        Self::intern(*ty, Payload::Bytes(bytes)).ok()
    }

    /// What [`from_raw`](Self::from_raw) takes. A constant of strings has no bytes.
    pub(crate) fn raw(self) -> Cow<'a, [u8]> {
        let Payload::Bytes(bytes) = self.payload() else { return Cow::Borrowed(&[]) };
        if self.element_type().bit_width() != Some(1) {
            return Cow::Borrowed(bytes);
        }
        if self.is_splat() {
            return Cow::Borrowed(if bytes[0] == 0 { &[0] } else { &[0xFF] });
        }
        let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
        bytes.chunks(8).map(pack).collect()
    }
}
