//! Parses and verifies IR, as `mlir-opt` does.

use opsmith_ir::{Context, Ir, Op, Result};

/// Checks the ops in `text`.
pub fn check(file: &str, text: &str) -> Result {
    let mut context = Context::new();
    context.register(&opsmith_dialects::shape::DIALECT);
    let mut ir = Ir::new(&context);
    let block = opsmith_ir::parse(&mut ir, file, text)?;
    ir.block(block).ops().try_for_each(Op::verify)
}
