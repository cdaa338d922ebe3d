//! Arithmetic on complex numbers.

#[rustfmt::skip]
mod generated;

pub use self::generated::*;
