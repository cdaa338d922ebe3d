//! Buffers, and views of them.

mod accesses;
mod allocations;
mod casts;
mod dma;
#[rustfmt::skip]
mod generated;
mod globals;
mod hooks;
mod layout;
#[cfg(feature = "run")]
pub(crate) mod meaning;
mod queries;
mod reshapes;
mod scopes;
mod subviews;
mod views;

pub(crate) use self::casts::{only_forgets, replace_by_cast, uncast};
pub use self::generated::*;
