//! Runs IR as it stands.
//!
//! A [`Machine`] holds a [`Datum`] for each value. An op gets its meaning from the first of these
//! that it has: one that is attached to the context, its [`Evaluate`](crate::hooks::Evaluate) hook,
//! or its folder. A terminator needs none: a branch with one successor goes there, and one with no
//! successor hands its operands to the op around it.
//!
//! Undefined behaviour is an error, never a guess. Poison is a datum like any other, until it
//! decides a branch, an index or what is printed.

mod array;
mod buffer;
mod calls;
mod constants;
mod datum;
mod element;
mod folding;
mod lanewise;
mod machine;
mod meanings;
mod memory;
mod places;
mod plan;
mod shortcut;

pub use self::array::Array;
pub use self::buffer::{Buffer, Storage};
pub use self::datum::{Datum, OtherDatum};
pub use self::element::Element;
pub use self::lanewise::lanewise;
pub use self::machine::{Limits, Machine, Stop};
pub(crate) use self::meanings::Meanings;
pub use self::meanings::{Step, step};
pub use self::memory::{Lease, Memory};
pub use self::places::{Dims, Places, for_each_index, row_major_strides};
pub use self::shortcut::{Native, shortcut};
