//! Linear algebra on tensors and buffers.
//!
//! [`StructuredOp`] reads any op that is a nest of loops, and [`NamedOp::build`] makes those whose
//! body is declared.

mod casts;
mod contraction;
mod elementwise;
mod fill;
#[rustfmt::skip]
mod generated;
mod generic;
mod hooks;
#[cfg(feature = "run")]
pub(crate) mod meaning;
mod named;
mod pack;
mod padding;
mod payload;
mod rearrange;
mod scalar;
mod simplify;
mod structured;
mod syntax;
mod verify;
mod winograd;

pub use self::generated::*;
pub use self::structured::LoopSource;
