//! Passes: named transformations of all that is inside one op.

mod cse;

use crate::base::Result;
use crate::graph::{Ir, OpId};
use crate::rewrite::{Rewriter, rewrite};

/// A transformation that a command can offer as a flag.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    name: &'static str,
    summary: &'static str,
    transform: fn(&mut Ir<'_>, OpId) -> Result,
}

/// Folds ops, runs their `Canonicalize` hooks, and erases dead code.
pub const CANONICALIZE: Pass =
    Pass::new("canonicalize", "Fold and simplify ops, and erase dead code", |ir, root| {
        rewrite(ir, root, canonicalize).map(drop)
    });

/// Replaces each op by an equal one that dominates it.
pub const CSE: Pass = Pass::new("cse", "Eliminate common subexpressions", cse::run);

impl Pass {
    /// A pass whose flag is `--NAME`. `transform` is given a valid op, and works inside it.
    pub const fn new(
        name: &'static str,
        summary: &'static str,
        transform: fn(&mut Ir<'_>, OpId) -> Result,
    ) -> Self {
        Self { name, summary, transform }
    }

    /// The name of its flag.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in a line.
    pub const fn summary(&self) -> &'static str {
        self.summary
    }

    /// Transforms a valid op, and verifies the outcome.
    pub fn run(&self, ir: &mut Ir<'_>, root: impl Into<OpId>) -> Result {
        let root = root.into();
        (self.transform)(ir, root)?;
        let verified = ir.op(root).verify();
        verified.map_err(|error| error.note(format!("after the pass '{}'", self.name)))
    }
}

/// The pattern that runs an op's `Canonicalize` hook.
pub fn canonicalize(op: OpId, rewriter: &mut Rewriter<'_, '_>) -> Result {
    let view = rewriter.op(op);
    match view.def().and_then(|def| def.canonicalize) {
        Some(hook) if view.check_declared().is_ok() => {
            rewriter.attempt("Canonicalize", op, |rewriter| hook(op, rewriter)).map(drop)
        }
        _ => Ok(()),
    }
}
