//! Functions and calls.

#[rustfmt::skip]
mod generated;
mod hooks;

pub use self::generated::*;
