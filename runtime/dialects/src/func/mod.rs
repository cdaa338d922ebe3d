//! Functions and calls.

mod body;
#[rustfmt::skip]
mod generated;
mod hooks;
#[cfg(feature = "run")]
pub(crate) mod meaning;

pub use self::generated::*;
