//! Arithmetic on indices, whose width the target decides.

#[rustfmt::skip]
mod generated;
mod hooks;
mod scalar;

pub use self::generated::*;
