//! The module, and a cast for conversions in progress.

#[rustfmt::skip]
mod generated;
mod hooks;

pub use self::generated::*;
