//! The border between tensors and buffers.

mod attributes;
#[rustfmt::skip]
mod generated;
mod hooks;
#[cfg(feature = "run")]
pub(crate) mod meaning;
mod ownership;

pub use self::generated::*;
