//! Conversions between the dialects that ship with opsmith, written on the public API.

#[cfg(feature = "affine")]
mod affine;
mod constants;
#[rustfmt::skip]
mod generated;
#[cfg(feature = "linalg")]
mod linalg;
mod scf_to_cf;

use opsmith_ir::passes::Pass;

#[cfg(feature = "affine")]
pub use self::affine::{LowerAffine, expand_affine_map, lower_affine_patterns};
pub use self::generated::*;
#[cfg(feature = "linalg")]
pub use self::linalg::{
    ConvertLinalgToLoops, LinalgGeneralizeNamedOps, generalization_patterns,
    linalg_to_loops_patterns,
};
pub use self::scf_to_cf::scf_to_cf_patterns;

/// Every pass of this crate.
pub const ALL: &[Pass] = &[
    #[cfg(feature = "affine")]
    LowerAffine::PASS,
    #[cfg(feature = "linalg")]
    ConvertLinalgToLoops::PASS,
    #[cfg(feature = "linalg")]
    LinalgGeneralizeNamedOps::PASS,
    ScfToControlFlow::PASS,
];

#[cfg(doctest)]
#[doc = include_str!("../../../docs/transforming.md")]
struct TransformingPage;
