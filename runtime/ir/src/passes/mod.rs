//! Passes: named transformations of all that is inside one op.
//!
//! A [`Pass`] describes one, for a command to offer. A [`PassInstance`] is one that is ready to run,
//! with its options and its state.

mod cse;
mod instance;
mod nested;
mod options;
mod pass;

pub use self::instance::{PassInstance, Transform};
#[doc(hidden)]
pub use self::nested::{errors_around_isolated, for_each_apart};
pub use self::options::OptionValue;
#[doc(hidden)]
pub use self::options::split_outside_brackets;
#[doc(hidden)]
pub use self::pass::{Anchor, DeclaredPass, OptionResult, PassSpec};
pub use self::pass::{Pass, PassOption};
#[doc(hidden)]
pub use crate::analysis::{Buffers, EffectSummary, Effects};
use crate::base::Result;
use crate::graph::{Ir, OpId};
use crate::rewrite::{RewriteOptions, Rewriter, holds_own_uses, rewrite, run_driver};
#[doc(hidden)]
pub use crate::verify::Edited;

/// Folds ops, runs their `Canonicalize` hooks, and erases dead code.
pub const CANONICALIZE: Pass =
    Pass::new("canonicalize", "Fold and simplify ops, and erase dead code", |ir, root| {
        rewrite(ir, root, canonicalize).map(drop)
    });

/// Replaces each op by an equal one that dominates it.
pub const CSE: Pass = Pass::new("cse", "Eliminate common subexpressions", cse::run);

/// Does what [`CANONICALIZE`] does, with options, and tells whether it reached a fixed point.
#[doc(hidden)]
pub fn canonicalize_with(
    ir: &mut Ir<'_>,
    root: impl Into<OpId>,
    options: RewriteOptions,
) -> Result<bool> {
    Ok(run_driver(ir, root.into(), options, &mut canonicalize)?.converged)
}

/// The pattern that offers an op to the context's canonicalizers, and then to its `Canonicalize` hooks.
pub fn canonicalize(op: OpId, rewriter: &mut Rewriter<'_, '_>) -> Result {
    if rewriter.context().canonicalizers.offer(op, rewriter)? {
        return Ok(());
    }
    let Some(def) = rewriter.op(op).def() else { return Ok(()) };
    for hook in def.with_families().rev().filter_map(|def| def.canonicalize) {
        let view = rewriter.op(op);
        let may_run = view.check_declared().is_ok() && !holds_own_uses(view);
        if !may_run || rewriter.attempt("Canonicalize", op, |b| b.as_rewriter(op, hook))? {
            break;
        }
    }
    Ok(())
}
