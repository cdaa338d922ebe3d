//! Making, slicing and reshaping tensors.

mod casts;
mod creation;
mod elements;
mod gather;
#[rustfmt::skip]
mod generated;
mod hooks;
#[cfg(feature = "run")]
pub(crate) mod meaning;
mod padding;
mod reshapes;
mod slices;

pub(crate) use self::casts::{cast_to, replace_by_cast, reshaped, uncast};
pub(crate) use self::creation::settled_type;
pub use self::generated::*;
pub(crate) use self::hooks::destination_of;
pub(crate) use self::reshapes::splat_like;
