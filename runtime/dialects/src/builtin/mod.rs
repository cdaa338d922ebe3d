//! The module, and a cast for conversions in progress.

#[rustfmt::skip]
mod generated;
mod hooks;
#[cfg(feature = "run")]
pub(crate) mod meaning;

pub use self::generated::*;
