//! Small expressions that a pattern returns while it still reads the IR, and that are built after.

use std::collections::VecDeque;

use opsmith_ir::{Attr, AttrId, Builder, Id, Op, OpKind, Result, Rewriter, Value, ValueId};

use crate::arith::ConstantOp;

type Build = dyn FnOnce(&mut Builder<'_, '_>) -> Result<ValueId>;

pub(crate) enum Term {
    Value(ValueId),
    Constant(AttrId),
    Op(Box<Build>),
}

impl From<Value<'_>> for Term {
    fn from(value: Value<'_>) -> Self {
        Self::Value(value.id())
    }
}

impl From<Attr<'_>> for Term {
    fn from(constant: Attr<'_>) -> Self {
        Self::Constant(constant.id())
    }
}

impl Term {
    pub(crate) fn op(
        build: impl FnOnce(&mut Builder<'_, '_>) -> Result<ValueId> + 'static,
    ) -> Self {
        Self::Op(Box::new(build))
    }

    pub(crate) fn build(self, b: &mut Builder<'_, '_>) -> Result<ValueId> {
        match self {
            Self::Value(value) => Ok(value),
            Self::Constant(value) => Ok(ConstantOp::build(b, value)?.result()),
            Self::Op(build) => build(b),
        }
    }
}

/// Replaces an op that has one result by the term that `pattern` finds, if any.
pub(crate) fn apply<T: OpKind>(
    op: Id<T>,
    rewriter: &mut Rewriter<'_, '_>,
    pattern: impl FnOnce(T::View<'_>) -> Option<Term>,
) -> Result {
    let Some(term) = rewriter.get(op).and_then(pattern) else { return Ok(()) };
    if is_on_short_cycle(rewriter.op(op)) {
        return Ok(());
    }
    let value = term.build(rewriter)?;
    rewriter.replace_op(op, &[value])
}

/// Whether an op in a graph is among the nearest that it depends on. No rule makes progress there:
/// `%x = %x + 1` is a sum of a sum for ever.
fn is_on_short_cycle(op: Op<'_>) -> bool {
    const NEAREST: usize = 256;
    if op.block().is_none_or(|block| block.is_ordered()) {
        return false;
    }
    let mut pending = VecDeque::from([op]);
    for _ in 0..NEAREST {
        let Some(user) = pending.pop_front() else { break };
        let mut definers = user.operands().iter().filter_map(Value::defining_op);
        pending.extend(definers.clone());
        if definers.any(|definer| definer == op) {
            return true;
        }
    }
    false
}
