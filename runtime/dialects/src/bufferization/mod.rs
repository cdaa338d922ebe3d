//! The border between tensors and buffers.

mod attributes;
#[rustfmt::skip]
mod generated;
mod hooks;
mod ownership;

pub use self::generated::*;
