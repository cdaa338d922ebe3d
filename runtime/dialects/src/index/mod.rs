//! Arithmetic on indices, whose width the target decides.

#[rustfmt::skip]
mod generated;
mod hooks;
#[cfg(feature = "run")]
pub(crate) mod meaning;
mod predicate;

pub use self::generated::*;
