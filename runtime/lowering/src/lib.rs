//! Conversions between the dialects that ship with opsmith, written on the public API.

#[rustfmt::skip]
mod generated;
mod scf_to_cf;

use opsmith_ir::passes::Pass;

pub use self::generated::*;
pub use self::scf_to_cf::scf_to_cf_patterns;

/// Every pass of this crate.
pub const ALL: &[Pass] = &[ScfToControlFlow::PASS];

#[cfg(doctest)]
#[doc = include_str!("../../../docs/transforming.md")]
struct TransformingPage;
