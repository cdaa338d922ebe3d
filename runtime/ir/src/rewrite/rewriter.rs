//! The builder that hooks and [`rewrite`](super::rewrite) work with.

use std::ops::{Deref, DerefMut};

use super::{Builder, Folded};
use crate::base::Result;
use crate::graph::{InsertPoint, Ir, OpId};

/// What a pattern changes the IR with: a [`Builder`] that inserts before the op being rewritten,
/// and through that the [`Ir`] with all its edits.
pub struct Rewriter<'a, 'c> {
    builder: Builder<'a, 'c>,
}

impl<'a, 'c> Rewriter<'a, 'c> {
    /// A rewriter whose new ops go before `op`, and have its location.
    pub fn new(ir: &'a mut Ir<'c>, op: impl Into<OpId>) -> Self {
        let op = op.into();
        let location = ir.op(op).location();
        let mut builder = Builder::new(ir, InsertPoint::Before(op));
        builder.set_location(location);
        Self { builder }
    }

    /// The builder that it is. Passing that to a `build` function leaves it free for the other
    /// arguments to read: `let b = r.builder(); ConstantOp::build(b, value_in(b.context()))`.
    pub fn builder(&mut self) -> &mut Builder<'a, 'c> {
        &mut self.builder
    }

    /// See [`Builder::replace_with`].
    pub fn replace_with(&mut self, op: impl Into<OpId>, with: impl Into<Folded>) -> Result<bool> {
        self.builder.replace_with(op, with)
    }
}

impl Builder<'_, '_> {
    /// Runs a hook as the current pattern.
    pub(crate) fn as_rewriter(
        &mut self,
        op: OpId,
        hook: fn(OpId, &mut Rewriter<'_, '_>) -> Result,
    ) -> Result {
        let mut rewriter = Rewriter { builder: self.at(InsertPoint::Before(op)) };
        let outcome = hook(op, &mut rewriter);
        self.reason = rewriter.builder.reason;
        outcome
    }
}

impl<'a, 'c> Deref for Rewriter<'a, 'c> {
    type Target = Builder<'a, 'c>;

    fn deref(&self) -> &Self::Target {
        &self.builder
    }
}

impl DerefMut for Rewriter<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}
