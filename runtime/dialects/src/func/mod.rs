//! Functions and calls.

mod body;
#[rustfmt::skip]
mod generated;
mod hooks;

pub use self::generated::*;
