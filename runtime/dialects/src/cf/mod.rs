//! Control flow between the blocks of a region.

#[rustfmt::skip]
mod generated;
mod hooks;
mod jumps;
mod switch;

pub use self::generated::*;
