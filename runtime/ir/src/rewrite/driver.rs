//! Runs folders and a pattern over a worklist until nothing changes.

use cranelift_entity::EntitySet;

use super::constants::Constants;
use super::{Rewriter, dead};
use crate::ir::Edit;
use crate::spec::Trait;
use crate::{Ir, Op, OpId, Result};

/// How often all ops are looked at, at most.
const MAX_ROUNDS: usize = 10;
/// A round may take this many steps for each op, operand and result that it starts with.
const STEPS_PER_ITEM: usize = 16;
const SPARE_STEPS: usize = 1000;

/// Offers each op inside `root` to `pattern`, and again whenever something near it has changed.
///
/// Along the way it folds ops, merges and hoists constants, and erases dead ops, blocks and block
/// arguments. It ends whatever the pattern does, and tells whether it reached a fixed point.
pub fn rewrite<'c>(
    ir: &mut Ir<'c>,
    root: impl Into<OpId>,
    mut pattern: impl FnMut(OpId, &mut Rewriter<'_, 'c>) -> Result,
) -> Result<bool> {
    let outer = ir.replace_journal(Some(Vec::new()));
    let mut driver = Driver {
        root: root.into(),
        pattern: &mut pattern,
        pending: Vec::new(),
        holders: Vec::new(),
        queued: EntitySet::new(),
        outer,
    };
    let converged = driver.run(ir);
    driver.follow_edits(ir);
    ir.replace_journal(driver.outer);
    converged
}

struct Driver<'p, 'c> {
    root: OpId,
    pattern: &'p mut dyn FnMut(OpId, &mut Rewriter<'_, 'c>) -> Result,
    pending: Vec<OpId>,
    /// Ops whose regions have changed. They wait, as a look at one may cost as much as it holds.
    holders: Vec<OpId>,
    queued: EntitySet<OpId>,
    /// The journal of a driver whose pattern started this one.
    outer: Option<Vec<Edit>>,
}

impl<'c> Driver<'_, 'c> {
    fn run(&mut self, ir: &mut Ir<'c>) -> Result<bool> {
        let mut constants = Constants::default();
        for _ in 0..MAX_ROUNDS {
            let mut steps_left = self.seed(ir, &mut constants)?;
            let mut changed = false;
            while steps_left > 0
                && let Some(op) = self.pending.pop().or_else(|| self.holders.pop())
            {
                self.queued.remove(op);
                // An edit may have touched an op outside the root, which is not ours to change.
                if ir.op(op).ancestors().any(|holder| holder.id() == self.root)
                    && self.step(ir, op)?
                {
                    steps_left -= 1;
                    changed = true;
                }
            }
            dead::erase_unreachable_blocks(ir, self.root)?;
            dead::erase_dead_code(ir, self.root)?;
            if !self.follow_edits(ir) && !changed {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Queues all ops, the first on top, and returns how many steps the round may take.
    fn seed(&mut self, ir: &mut Ir<'c>, constants: &mut Constants) -> Result<usize> {
        let ops: Vec<OpId> = ir.op(self.root).walk().skip(1).map(Op::id).collect();
        let mut items = 0;
        for &op in &ops {
            let view = ir.op(op);
            items += 1 + view.operands().len() + view.results().len();
            if view.has_trait(Trait::ConstantLike) {
                constants.gather(ir, self.root, op)?;
            }
        }
        self.queued.clear();
        self.holders.clear();
        ops.iter().for_each(|&op| _ = self.queued.insert(op));
        self.pending = ops;
        self.pending.reverse();
        self.follow_edits(ir);
        Ok(items * STEPS_PER_ITEM + SPARE_STEPS)
    }

    /// Simplifies one op, and tells whether anything changed.
    fn step(&mut self, ir: &mut Ir<'c>, op: OpId) -> Result<bool> {
        let view = ir.op(op);
        if view.is_dead() {
            ir.erase_op(op)?;
            return Ok(self.follow_edits(ir));
        }
        if !view.has_trait(Trait::ConstantLike) {
            if let Some(folded) = view.fold() {
                if Rewriter::new(ir, op).replace_with(op, folded)? {
                    return Ok(self.follow_edits(ir));
                }
                // Any constants made for it are gone again, which is no progress.
                ir.journal().map(Vec::clear);
            }
            if let Some(operands) = ir.op(op).constants_last() {
                ir.set_all_operands(op, &operands)?;
                return Ok(self.follow_edits(ir));
            }
        }
        (self.pattern)(op, &mut Rewriter::new(ir, op))?;
        Ok(self.follow_edits(ir))
    }

    /// Queues what the edits so far may have made simpler, and tells whether there were any.
    fn follow_edits(&mut self, ir: &mut Ir<'_>) -> bool {
        let Some(mut edits) = ir.journal().filter(|it| !it.is_empty()).map(std::mem::take) else {
            return false;
        };
        for &edit in &edits {
            let op = match edit {
                Edit::Placed(op) | Edit::Changed(op) => Some(ir.op(op)),
                Edit::Shrunk(block) => ir.block(block).parent_op(),
                // With no use left it is dead, and some patterns wait for a single use.
                Edit::Released(value) => Some(ir.value(value))
                    .filter(|it| it.uses().nth(1).is_none())
                    .and_then(|it| it.defining_op()),
            };
            if let Some(op) = op.filter(|op| !op.is_erased() && op.id() != self.root)
                && self.queued.insert(op.id())
            {
                let is_holder = matches!(edit, Edit::Shrunk(_));
                if is_holder { &mut self.holders } else { &mut self.pending }.push(op.id());
            }
        }
        if let Some(outer) = &mut self.outer {
            outer.extend(&edits);
        }
        edits.clear();
        ir.replace_journal(Some(edits));
        true
    }
}
