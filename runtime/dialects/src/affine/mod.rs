//! Loops and accesses whose indices are affine.

#[rustfmt::skip]
mod generated;

pub use self::generated::*;
