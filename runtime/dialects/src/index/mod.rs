//! Arithmetic on indices, whose width the target decides.

#[rustfmt::skip]
mod generated;

pub use self::generated::*;
