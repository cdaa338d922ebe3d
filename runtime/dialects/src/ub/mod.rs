//! Undefined behaviour, deferred or immediate.

#[rustfmt::skip]
mod generated;
mod hooks;

pub use self::generated::*;
pub use self::hooks::is_poison;
