//! Computations on the shapes of values.

#[rustfmt::skip]
mod generated;
mod hooks;

pub use generated::*;
