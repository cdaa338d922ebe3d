//! Works on ops that are isolated from above side by side, each in an IR of its own.
//!
//! Invariant: each op is taken apart, and sees the others as they were before any was changed, at
//! any number of threads. So that number has no part in the outcome.

use std::sync::{Mutex, PoisonError};

use crate::analysis::SymbolTables;
use crate::base::{Diagnostic, Result, map_on_threads};
use crate::graph::{Ir, Op, OpId, Region};

/// Runs `work` on a copy of each op, and gives each the outcome unless `keep` refuses what `work`
/// returned. The notices come back in the order of the ops.
pub fn for_each_apart<T: Send>(
    ir: &mut Ir<'_>,
    ops: &[OpId],
    work: impl Fn(&mut Ir<'_>, OpId) -> T + Sync,
    keep: impl Fn(&T) -> bool + Sync,
) -> Result<Vec<T>> {
    let (whole, symbols) = (&*ir, Mutex::new(SymbolTables::new()));
    let lookup = |table: OpId, name: &str| {
        let mut symbols = symbols.lock().unwrap_or_else(PoisonError::into_inner);
        let found = symbols.lookup_in(whole.op(table), name);
        found.filter(|op| op.parent_op() == Some(whole.op(table))).map(Op::id)
    };
    let threads = if ir.context().allows_threads { ops.len() } else { 1 };
    let outcomes = map_on_threads(ops, threads, |(): &mut (), &op| {
        let (mut part, root) = Ir::take_apart(whole.op(op), &lookup);
        let revision = part.revision();
        let output = work(&mut part, root);
        let notices = part.take_notices();
        let is_kept = part.revision() != revision && keep(&output);
        if is_kept {
            part.erase_strays(root);
        }
        (output, notices, is_kept.then_some((part.store, root)))
    });
    let mut outputs = Vec::with_capacity(ops.len());
    for (&op, (output, notices, changed)) in ops.iter().zip(outcomes) {
        notices.into_iter().for_each(|notice| ir.op(op).emit(notice));
        if let Some((store, root)) = changed {
            ir.adopt(op, store, root)?;
        }
        outputs.push(output);
    }
    Ok(outputs)
}

/// The errors of an op whose isolated ops are valid by themselves, such as calls that no longer fit.
pub fn errors_around_isolated(op: Op<'_>) -> Vec<Diagnostic> {
    op.errors_trusting(op.regions().flat_map(Region::ops).map(Op::id).collect())
}
