//! Offsets, sizes and strides, of which each is a number or a value.
//!
//! `include "slices.ops"` declares an op that has them.

pub use crate::declared::{Mixed, Slice};
use crate::graph::Ir;
use crate::interned::DYNAMIC;

impl Mixed {
    /// The number in place of a value that is a constant.
    pub fn folded(self, ir: &Ir<'_>) -> Self {
        let constant = self.value().and_then(|value| ir.value(value).constant()?.to_i64());
        constant.filter(|&number| number != DYNAMIC).map_or(self, Self::Static)
    }

    /// The same for a size or an offset, which stays a value if it is negative, as no such number
    /// is valid.
    pub fn folded_size(self, ir: &Ir<'_>) -> Self {
        match self.folded(ir) {
            Self::Static(..0) => self,
            folded => folded,
        }
    }
}

impl Slice {
    /// The same slice, with numbers in place of constants.
    pub fn folded(&self, ir: &Ir<'_>) -> Self {
        Self {
            offsets: self.offsets.iter().map(|it| it.folded_size(ir)).collect(),
            sizes: self.sizes.iter().map(|it| it.folded_size(ir)).collect(),
            strides: self.strides.iter().map(|it| it.folded(ir)).collect(),
        }
    }
}
