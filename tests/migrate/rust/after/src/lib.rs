//! A dialect with every form of `verifier`.
#![deny(warnings)]

mod hooks;

use hooks::{LIMIT};
use opsmith_opt::Tool;

opsmith_ir::include_dialect!("aged");

/// Whether an op passes its check.
pub fn is_valid(op: OwnOp<'_>) -> bool {
    opsmith_ir::hooks::Verify::verify(op).is_ok()
}

/// The command.
pub static TOOL: Tool = Tool::new("aged-opt").dialects(&[&DIALECT]);
