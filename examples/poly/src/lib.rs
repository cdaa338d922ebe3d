//! Polynomials with 32-bit coefficients, the lowest degree first.

use opsmith_opt::Tool;

mod hooks;
mod lower;

opsmith_ir::include_dialect!("poly");

/// `poly-opt`, which is `opsmith-opt` with this dialect and its pass.
pub static TOOL: Tool = Tool::new("poly-opt").dialects(&[&DIALECT]).passes(&[lower::LOWER_EVAL]);
