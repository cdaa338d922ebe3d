//! Runs folders and a pattern over a worklist until nothing changes.

use std::cmp::Reverse;

use opsmith_spec::Trait;

use super::constants::Constants;
use super::{RewriteOptions, Rewriter, cycles, dead, is_isolated};
use crate::base::{IdSet, Result, recurse};
use crate::graph::{Block, Edit, Ir, Op, OpId, Region};

/// A round may take this many steps for each op, operand and result that it starts with.
const STEPS_PER_ITEM: usize = 16;
const SPARE_STEPS: usize = 1000;

type Rule<'p, 'c> = dyn FnMut(OpId, &mut Rewriter<'_, 'c>) -> Result + 'p;

/// Offers each op inside `root` to `pattern`, and again whenever something near it has changed.
///
/// Along the way it folds ops, merges and hoists constants, and erases dead ops, blocks and block
/// arguments. What is inside an op that is isolated from above, such as a function, is finished
/// before that op is offered. It ends whatever the pattern does, and tells whether it reached a
/// fixed point. It does not verify, so a lowering may take several calls to get back to valid IR.
pub fn rewrite<'c>(
    ir: &mut Ir<'c>,
    root: impl Into<OpId>,
    mut pattern: impl FnMut(OpId, &mut Rewriter<'_, 'c>) -> Result,
) -> Result<bool> {
    Ok(run(ir, root.into(), RewriteOptions::default(), &mut pattern)?.converged)
}

pub(crate) struct Ending {
    pub(crate) converged: bool,
    /// Whether any op got an operand of another type.
    pub(super) retyped: bool,
}

pub(crate) fn run<'c>(
    ir: &mut Ir<'c>,
    root: OpId,
    options: RewriteOptions,
    pattern: &mut Rule<'_, 'c>,
) -> Result<Ending> {
    let outer = ir.replace_journal(Some(Vec::new()));
    let mut driver = Driver {
        root,
        options,
        pattern,
        pending: Vec::new(),
        holders: Vec::new(),
        queued: IdSet::default(),
        inside: IdSet::default(),
        constants: Constants::default(),
        retyped: false,
        outer,
    };
    let converged = driver.run(ir);
    driver.follow_edits(ir);
    ir.replace_journal(driver.outer);
    Ok(Ending { converged: converged?, retyped: driver.retyped })
}

struct Driver<'d, 'p, 'c> {
    /// The op whose regions are being rewritten.
    root: OpId,
    options: RewriteOptions,
    pattern: &'d mut Rule<'p, 'c>,
    pending: Vec<OpId>,
    /// Ops whose regions have changed. They wait, as a look at one may cost as much as it holds.
    holders: Vec<OpId>,
    queued: IdSet<OpId>,
    /// Ops with regions that are known to be inside the root.
    inside: IdSet<OpId>,
    constants: Constants,
    retyped: bool,
    /// The journal of a driver whose pattern started this one.
    outer: Option<Vec<Edit>>,
}

/// One look at all ops of the root.
struct Round {
    /// Each op before those that it holds.
    ops: Vec<OpId>,
    steps: usize,
    /// Whether dead code may keep itself alive, through branches or in a graph.
    may_have_cycles: bool,
}

impl Round {
    fn of(root: Op<'_>) -> Self {
        let mut round = Self { ops: Vec::new(), steps: SPARE_STEPS, may_have_cycles: false };
        round.add_ops_of(root);
        round
    }

    fn add_ops_of(&mut self, holder: Op<'_>) {
        for block in holder.regions().flat_map(Region::blocks) {
            self.may_have_cycles |= !block.is_entry() || !block.is_ordered();
            for op in block.ops() {
                self.ops.push(op.id());
                self.steps += (1 + op.operands().len() + op.results().len()) * STEPS_PER_ITEM;
                if op.regions().len() > 0 && !is_isolated(op) {
                    recurse(|| self.add_ops_of(op));
                }
            }
        }
    }
}

impl<'c> Driver<'_, '_, 'c> {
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
        (self.constants, self.inside) = Default::default();
        for _ in 0..self.options.max_rounds {
            let round = Round::of(ir.op(self.root));
            let sweeps = round.may_have_cycles && self.options.simplifies_regions;
            let mut steps_left = self.options.max_steps.unwrap_or(round.steps);
            if sweeps {
                dead::erase_unreachable_blocks(ir, self.root)?;
            }
            self.seed(ir, round.ops)?;
            let mut changed = false;
            while let Some(op) = self.pending.pop().or_else(|| self.holders.pop()) {
                self.queued.remove(op);
                if steps_left > 0 && self.owns(ir.op(op)) && self.step(ir, op)? {
                    steps_left -= 1;
                    changed = true;
                }
            }
            if sweeps {
                dead::erase_unreachable_blocks(ir, self.root)?;
                dead::erase_dead_code(ir, self.root)?;
            }
            if !self.follow_edits(ir) && !changed {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Queues the ops of a round.
    fn seed(&mut self, ir: &mut Ir<'c>, mut ops: Vec<OpId>) -> Result {
        for op in self.pending.drain(..).chain(self.holders.drain(..)) {
            self.queued.remove(op);
        }
        for &op in &ops {
            self.queued.insert(op);
            if self.options.folds && ir.op(op).has_trait(Trait::ConstantLike) {
                self.constants.gather(ir, self.root, op)?;
            }
        }
        if self.options.is_top_down {
            ops.reverse();
        }
        self.pending = ops;
        self.follow_edits(ir);
        Ok(())
    }

    /// An edit may have touched an op outside the root, which is not ours to change.
    fn owns(&mut self, op: Op<'_>) -> bool {
        let is_known =
            |holder: Op<'_>| holder.id() == self.root || self.inside.contains(holder.id());
        let Some(unknown) = op.ancestors().position(is_known) else { return false };
        for holder in op.ancestors().take(unknown) {
            self.inside.insert(holder.id());
        }
        true
    }

    /// Simplifies one op, and tells whether anything changed.
    fn step(&mut self, ir: &mut Ir<'c>, op: OpId) -> Result<bool> {
        let block = ir.op(op).block().map(Block::id);
        if let Err(error) = self.simplify(ir, op) {
            // On a cycle, a sound rule may ask for what cannot be, such as an op in its own place.
            if block.is_some_and(|block| cycles::is_unreachable(ir.block(block))) {
                dead::erase_unreachable_blocks(ir, self.root)?;
            } else if cycles::depends_on_cycle(ir.op(op)) {
                // What the rule made on its way is dead, and erasing that is no progress.
                self.follow_edits(ir);
                return Ok(false);
            } else {
                return Err(error);
            }
        }
        Ok(self.follow_edits(ir))
    }

    fn simplify(&mut self, ir: &mut Ir<'c>, op: OpId) -> Result {
        let view = ir.op(op);
        if self.options.erases_dead_ops && view.is_dead() {
            return ir.erase_op(op);
        }
        if self.options.folds && !view.has_trait(Trait::ConstantLike) {
            if let Some(folded) = view.fold() {
                if Rewriter::new(ir, op).replace_with(op, folded)? {
                    if ir.context().traces_patterns {
                        ir.op(op).emit_remark(format_args!("'{}' folded", ir.op(op).name()));
                    }
                    return Ok(());
                }
                // Any constants made for it are gone again, which is no progress.
                ir.journal().map(Vec::clear);
            }
            if let Some(operands) = ir.op(op).constants_last() {
                return ir.set_all_operands(op, &operands);
            }
        }
        (self.pattern)(op, &mut Rewriter::new(ir, op))
    }

    /// Queues what the edits so far may have made simpler, and tells whether there were any.
    fn follow_edits(&mut self, ir: &mut Ir<'_>) -> bool {
        let Some(mut edits) = ir.journal().filter(|it| !it.is_empty()).map(std::mem::take) else {
            return false;
        };
        for &edit in &edits {
            let op = match edit {
                Edit::Placed(op) => {
                    // It may have left the root, with all that it holds.
                    if self.inside.contains(op) && !self.owns(ir.op(op)) {
                        self.inside = IdSet::default();
                    }
                    Some(ir.op(op))
                }
                Edit::Changed(op) => Some(ir.op(op)),
                Edit::Shrunk(block) => ir.block(block).parent_op(),
                // With no use left it is dead, and some patterns wait for a single use.
                Edit::Released(value) => Some(ir.value(value))
                    .filter(|it| it.uses().nth(1).is_none())
                    .and_then(|it| it.defining_op()),
                Edit::Retyped => {
                    self.retyped = true;
                    None
                }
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
