//! Arithmetic on complex numbers.

mod folds;
#[rustfmt::skip]
mod generated;
mod hooks;
mod scalar;

pub use self::generated::*;
