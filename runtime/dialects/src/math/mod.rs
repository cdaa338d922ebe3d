//! Mathematical functions beyond basic arithmetic.

#[rustfmt::skip]
mod generated;
mod hooks;
mod scalar;

pub use self::generated::*;
