//! Polynomials with 32-bit coefficients, the lowest degree first.

use opsmith_opt::Tool;

mod convert;
mod hooks;
mod lower;

opsmith_ir::include_dialect!("poly");

/// `poly-opt`, which is `opsmith-opt` with this dialect and its passes.
pub static TOOL: Tool =
    Tool::new("poly-opt").dialects(&[&DIALECT]).passes(&[LowerEval::PASS, PolyToArith::PASS]);
