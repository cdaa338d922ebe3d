//! Computations on the shapes of values.

mod constraints;
mod functions;
#[rustfmt::skip]
mod generated;
mod hooks;
mod shapes;
mod sizes;

pub use self::generated::*;
