//! Buffers, and views of them.

#[rustfmt::skip]
mod generated;

pub use self::generated::*;
