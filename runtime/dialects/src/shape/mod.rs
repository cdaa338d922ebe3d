//! Computations on the shapes of values.

mod hooks;

include!("generated.rs");
