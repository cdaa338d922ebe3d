//! Where uses may form a cycle: in unreachable blocks, and in graph regions.
//!
//! Such IR is valid, but a pattern may assume that an operand comes before its user.

use crate::analysis::Dominance;
use crate::base::IdSet;
use crate::graph::{Block, Op, Value};

/// Whether control never reaches a block, or one around it.
pub(super) fn is_unreachable(block: Block<'_>) -> bool {
    let mut blocks = std::iter::successors(Some(block), |block| block.parent_op()?.block());
    blocks.any(|block| block.is_erased() || !Dominance::new().is_reachable(block))
}

/// Whether an op with regions takes its own results, or holds an op that does. A hook that puts a
/// region in the op's place would fail with half of that done.
pub(crate) fn holds_own_uses(op: Op<'_>) -> bool {
    op.regions().len() > 0
        && op.block().is_some_and(|block| !block.is_ordered())
        && op.results().iter().flat_map(Value::uses).any(|used| op.contains(used.op))
}

/// Whether following operands from an op, and from those inside it, leads round in a circle.
pub(super) fn depends_on_cycle<'a>(op: Op<'a>) -> bool {
    let needs = |op: Op<'a>| op.walk().flat_map(Op::operands);
    let (mut entered, mut finished) = (IdSet::default(), IdSet::default());
    let mut path = vec![(op, needs(op))];
    entered.insert(op.id());
    while let Some((user, operands)) = path.last_mut() {
        match operands.find_map(Value::defining_op) {
            Some(next) if entered.insert(next.id()) => path.push((next, needs(next))),
            Some(next) if !finished.contains(next.id()) => return true,
            Some(_) => {}
            None => {
                finished.insert(user.id());
                path.pop();
            }
        }
    }
    false
}
