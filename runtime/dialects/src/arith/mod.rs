//! Arithmetic on integers and floats.

mod casts;
mod compare;
#[cfg(feature = "run")]
pub(crate) mod meaning;

pub(crate) mod constants;
mod float;
#[rustfmt::skip]
mod generated;
mod hooks;
mod integer;
mod select;
mod speculation;
mod terms;

pub(crate) use self::constants::known_int;
pub use self::generated::*;
pub use self::hooks::materialize;
pub(crate) use self::integer::complement_of;
