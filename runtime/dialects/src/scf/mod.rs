//! Structured control flow: conditionals and loops as ops with regions.

mod bodies;
mod conditional;
mod for_loop;
mod forall;
#[rustfmt::skip]
mod generated;
mod liveness;
#[cfg(feature = "run")]
pub(crate) mod meaning;
mod once;
mod parallel;
mod while_loop;

pub use self::generated::*;
