//! Making, slicing and reshaping tensors.

#[rustfmt::skip]
mod generated;

pub use self::generated::*;
