//! Mathematical functions beyond basic arithmetic.

#[rustfmt::skip]
mod generated;
mod hooks;
#[cfg(feature = "run")]
pub(crate) mod meaning;
mod scalar;

pub use self::generated::*;
