//! Arithmetic on complex numbers.

mod folds;
#[rustfmt::skip]
mod generated;
mod hooks;
#[cfg(feature = "run")]
pub(crate) mod meaning;
pub mod scalar;

pub use self::generated::*;
