//! Types, attributes, affine expressions and locations.
//!
//! Invariants:
//! - Each is stored once in its context, so equal ones have equal ids.
//! - Nothing changes once it is stored, and it refers only to what was stored before it.

pub(crate) mod affine;
pub(crate) mod attrs;
mod extension;
mod interner;
mod location;
pub(crate) mod opaque;
pub(crate) mod types;
mod views;

pub use self::affine::*;
pub use self::attrs::*;
pub use self::extension::{DialectAttr, DialectType, OpaqueAttr, OpaqueType};
pub(crate) use self::interner::Interner;
pub use self::location::{Location, LocationAttr, LocationKind};
pub use self::types::*;
