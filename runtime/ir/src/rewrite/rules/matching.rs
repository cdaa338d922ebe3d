//! Runs the steps of a rule that match.

use opsmith_spec::{MatchStep, PatternSpec};
use smallvec::{SmallVec, smallvec};

use super::held::Held;
use super::slots::Slots;
use crate::declared::Dynamic;
use crate::declared::eval::Missing;
use crate::graph::{Ir, Op, OpId};

pub(super) enum Mismatch {
    Because(&'static str),
    /// The outcome depends on this code, which is not there.
    Missing(&'static str),
}

impl From<Missing> for Mismatch {
    fn from(Missing(code): Missing) -> Self {
        Self::Missing(code)
    }
}

/// The ops of the source, the root first.
pub(super) type Matched = SmallVec<[OpId; 4]>;

pub(super) fn run(
    ir: &Ir<'_>,
    spec: &PatternSpec<'static>,
    slots: &mut Slots,
) -> Result<Matched, Mismatch> {
    let root = ir.op(slots.root);
    check_declared(root)?;
    let mut matched = smallvec![root.id()];
    steps(ir, spec.matching, slots, &mut matched)?;
    // That happens in graphs and in unreachable loops, where the root would replace itself.
    let uses_root =
        |&op: &OpId| ir.op(op).operands().iter().any(|it| it.defining_op() == Some(root));
    if matched.iter().any(uses_root) {
        return Err(Mismatch::Because("the matched ops form a cycle"));
    }
    Ok(matched)
}

fn check_declared(op: Op<'_>) -> Result<(), Mismatch> {
    if !op.is_registered() {
        return Err(Mismatch::Because("the dialect of a matched op is not registered"));
    }
    op.check_declared()
        .map_err(|_| Mismatch::Because("a matched op breaks its declared constraints"))
}

fn steps(
    ir: &Ir<'_>,
    all: &[MatchStep<'static>],
    slots: &mut Slots,
    matched: &mut Matched,
) -> Result<(), Mismatch> {
    for step in all {
        match *step {
            MatchStep::Let(slot, expr) => slots[slot] = Held::of(&slots.eval(ir, &expr)?),
            MatchStep::DefiningOp(slot, value, name, otherwise) => {
                let op = match slots.eval(ir, &value)? {
                    Dynamic::Value(value) => value.defining_op().filter(|op| op.name() == name),
                    _ => None,
                };
                let op = op.ok_or(Mismatch::Because(otherwise))?;
                check_declared(op)?;
                slots[slot] = Held::Op(op.id());
                matched.push(op.id());
            }
            MatchStep::Require(test, otherwise) => {
                if slots.eval(ir, &test)? != Dynamic::Bool(true) {
                    return Err(Mismatch::Because(otherwise));
                }
            }
            MatchStep::Either(first, second, inner) => {
                let before = matched.len();
                match steps(ir, inner, slots, matched) {
                    Err(Mismatch::Because(_)) => {
                        matched.truncate(before);
                        slots.exchange(first, second);
                        steps(ir, inner, slots, matched)?;
                    }
                    outcome => outcome?,
                }
            }
        }
    }
    Ok(())
}
