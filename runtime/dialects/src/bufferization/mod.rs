//! The border between tensors and buffers.

#[rustfmt::skip]
mod generated;

pub use self::generated::*;
