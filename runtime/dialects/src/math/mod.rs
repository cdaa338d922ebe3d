//! Mathematical functions beyond basic arithmetic.

#[rustfmt::skip]
mod generated;

pub use self::generated::*;
