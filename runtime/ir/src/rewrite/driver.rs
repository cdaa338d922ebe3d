//! Runs folders and a pattern over a worklist until nothing changes.

use std::cmp::Reverse;

use opsmith_spec::Trait;

use super::constants::Constants;
use super::dead;
use super::{Rewriter, is_isolated};
use crate::base::IdSet;
use crate::base::{Result, recurse};
use crate::graph::{Edit, Ir, Op, OpId, Region};

/// How often all ops are looked at, at most.
const MAX_ROUNDS: usize = 10;
/// A round may take this many steps for each op, operand and result that it starts with.
const STEPS_PER_ITEM: usize = 16;
const SPARE_STEPS: usize = 1000;

/// Offers each op inside `root` to `pattern`, and again whenever something near it has changed.
///
/// Along the way it folds ops, merges and hoists constants, and erases dead ops, blocks and block
/// arguments. What is inside an op that is isolated from above, such as a function, is finished
/// before that op is offered. It ends whatever the pattern does, and tells whether it reached a
/// fixed point.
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
        queued: IdSet::default(),
        constants: Constants::default(),
        outer,
    };
    let converged = driver.run(ir);
    driver.follow_edits(ir);
    ir.replace_journal(driver.outer);
    converged
}

struct Driver<'p, 'c> {
    /// The op whose regions are being rewritten.
    root: OpId,
    pattern: &'p mut dyn FnMut(OpId, &mut Rewriter<'_, 'c>) -> Result,
    pending: Vec<OpId>,
    /// Ops whose regions have changed. They wait, as a look at one may cost as much as it holds.
    holders: Vec<OpId>,
    queued: IdSet<OpId>,
    constants: Constants,
    /// The journal of a driver whose pattern started this one.
    outer: Option<Vec<Edit>>,
}

/// One look at all ops of the root.
struct Round {
    steps_left: usize,
    /// Whether dead code may keep itself alive, through branches or in a graph.
    may_have_cycles: bool,
}

impl Round {
    /// Lists the ops inside `holder`, each before those that it holds.
    fn add_ops_of(&mut self, holder: Op<'_>, ops: &mut Vec<OpId>) {
        for block in holder.regions().flat_map(Region::blocks) {
            self.may_have_cycles |= !block.is_entry() || !block.is_ordered();
            for op in block.ops() {
                ops.push(op.id());
                self.steps_left += (1 + op.operands().len() + op.results().len()) * STEPS_PER_ITEM;
                if op.regions().len() > 0 && !is_isolated(op) {
                    recurse(|| self.add_ops_of(op, ops));
                }
            }
        }
    }
}

impl<'c> Driver<'_, 'c> {
    /// Takes one isolated op at a time, so that one which needs many rounds costs the others none.
    fn run(&mut self, ir: &mut Ir<'c>) -> Result<bool> {
        let root = ir.op(self.root);
        let isolated = root.walk().skip(1).filter(|&op| is_isolated(op));
        let mut scopes: Vec<_> =
            isolated.map(|op| (Reverse(op.ancestors().count()), op.id())).collect();
        scopes.sort_by_key(|&(depth, _)| depth);
        let mut converged = true;
        for scope in scopes.into_iter().map(|(_, op)| op).chain([self.root]) {
            self.root = scope;
            converged &= self.settle(ir)?;
        }
        Ok(converged)
    }

    fn settle(&mut self, ir: &mut Ir<'c>) -> Result<bool> {
        self.constants = Constants::default();
        for _ in 0..MAX_ROUNDS {
            let Round { mut steps_left, may_have_cycles } = self.seed(ir)?;
            let mut changed = false;
            while let Some(op) = self.pending.pop().or_else(|| self.holders.pop()) {
                self.queued.remove(op);
                // An edit may have touched an op outside the root, which is not ours to change.
                let is_ours = || ir.op(op).ancestors().any(|holder| holder.id() == self.root);
                if steps_left > 0 && is_ours() && self.step(ir, op)? {
                    steps_left -= 1;
                    changed = true;
                }
            }
            if may_have_cycles {
                dead::erase_unreachable_blocks(ir, self.root)?;
                dead::erase_dead_code(ir, self.root)?;
            }
            if !self.follow_edits(ir) && !changed {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Queues all ops, the first on top.
    fn seed(&mut self, ir: &mut Ir<'c>) -> Result<Round> {
        let mut round = Round { steps_left: SPARE_STEPS, may_have_cycles: false };
        let mut ops = Vec::new();
        round.add_ops_of(ir.op(self.root), &mut ops);
        for op in self.pending.drain(..).chain(self.holders.drain(..)) {
            self.queued.remove(op);
        }
        for &op in &ops {
            self.queued.insert(op);
            if ir.op(op).has_trait(Trait::ConstantLike) {
                self.constants.gather(ir, self.root, op)?;
            }
        }
        self.pending.extend(ops.into_iter().rev());
        self.follow_edits(ir);
        Ok(round)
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
