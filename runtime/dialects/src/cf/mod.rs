//! Control flow between the blocks of a region.

#[rustfmt::skip]
mod generated;
mod hooks;
mod jumps;
#[cfg(feature = "run")]
pub(crate) mod meaning;
mod switch;

pub use self::generated::*;
