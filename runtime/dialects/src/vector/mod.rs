//! Vectors of any rank, and their moves to and from memory.

mod bitcast;
mod constants;
mod contract;
mod dim;
mod elements;
#[rustfmt::skip]
mod generated;
mod hooks;
mod insertions;
mod masking;
mod masks;
#[cfg(feature = "run")]
pub(crate) mod meaning;
mod memory;
mod positions;
mod reductions;
mod retired;
mod shapes;
mod shuffle;
mod simplify;
mod slices;
mod transfer;
mod transfer_folds;
mod transfer_syntax;
mod window;

pub use self::generated::*;
