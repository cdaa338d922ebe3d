//! Runs a pipeline.
//!
//! Invariant: what happens on a nested op is gathered apart and handed on in the order of the ops,
//! so the log, the errors and the counts are the same at any number of threads.

use std::io::Write;
use std::time::Instant;

use opsmith_ir::passes::{Edited, PassInstance, errors_around_isolated, for_each_apart};
use opsmith_ir::{Diagnostic, Ir, Op, OpId, Region, Trait};

use super::dumps::Ending;
use super::report::{self, RunReport, Tally};
use super::{Pipeline, RunOptions, Step};

type Outcome = Result<(), Vec<Diagnostic>>;

pub(super) fn run(
    pipeline: &mut Pipeline,
    ir: &mut Ir<'_>,
    root: OpId,
    options: &RunOptions,
    log: &mut dyn Write,
) -> RunReport {
    let (mut tallies, revision) = (vec![Tally::default(); pipeline.size()], ir.revision());
    let mut outcome = match &pipeline.anchor {
        Some(anchor) if anchor != ir.op(root).name() => {
            let message =
                format!("can't run '{anchor}' pass manager on '{}' op", ir.op(root).name());
            Err(vec![ir.op(root).plain_error(message)])
        }
        _ => {
            let mut runner = Runner { options, log, is_verified: options.assumes_verified };
            runner.steps(&mut pipeline.steps, ir, root, &mut tallies)
        }
    };
    if outcome.is_ok() && options.skips_verifying && ir.revision() != revision {
        outcome = none_of(ir.op(root).errors(), "after the last pass");
    }
    let mut steps = Vec::new();
    report::measure(pipeline, 0, &mut tallies.into_iter(), &mut steps);
    RunReport { errors: outcome.err().unwrap_or_default(), steps }
}

struct Runner<'r> {
    options: &'r RunOptions,
    log: &'r mut dyn Write,
    /// Whether all of the root has been verified.
    is_verified: bool,
}

impl Runner<'_> {
    /// `tallies` has one for each step, at any depth.
    fn steps(
        &mut self,
        steps: &mut [Step],
        ir: &mut Ir<'_>,
        root: OpId,
        mut tallies: &mut [Tally],
    ) -> Outcome {
        for step in steps {
            let own;
            (own, tallies) = tallies.split_at_mut(step.size());
            match step {
                Step::Pass(pass) if pass.runs_on(ir.op(root)) => {
                    self.pass(pass, ir, root, &mut own[0])?
                }
                Step::Pass(pass) => {
                    let ops = children(ir.op(root), |op| pass.runs_on(op));
                    self.nested(std::slice::from_ref(step), ir, root, &ops, own)?;
                }
                Step::Nested(nested) => {
                    let ops = children(ir.op(root), |op| nested.takes(op));
                    let (whole, inner) = own.split_at_mut(1);
                    let outcome = self.nested(&nested.steps, ir, root, &ops, inner);
                    whole[0].time += time_of(&nested.steps, inner);
                    outcome?;
                }
            }
        }
        Ok(())
    }

    fn pass(
        &mut self,
        pass: &mut PassInstance,
        ir: &mut Ir<'_>,
        root: OpId,
        tally: &mut Tally,
    ) -> Outcome {
        self.options.dumps.write_before(pass, ir.op(root), self.log);
        let (revision, start) = (ir.revision(), Instant::now());
        let (outcome, edited) = Edited::by(ir, |ir| pass.run(ir, root));
        let mut outcome = outcome.map_err(|error| vec![error]);
        tally.add(&Tally { time: start.elapsed(), counts: pass.take_statistics() });

        let has_changed = ir.revision() != revision;
        if outcome.is_ok() && has_changed && !self.options.skips_verifying {
            let errors = match std::mem::replace(&mut self.is_verified, true) {
                true => edited.errors(ir.op(root)),
                false => ir.op(root).errors(),
            };
            outcome = none_of(errors, &format!("after the pass '{}'", pass.name()));
        }
        let ending = match outcome {
            Err(_) => Ending::Failed,
            Ok(()) if has_changed => Ending::Changed,
            Ok(()) => Ending::Unchanged,
        };
        self.options.dumps.write_after(pass, ir.op(root), ending, self.log);
        outcome
    }

    /// Runs `steps` on each of `ops`, which are directly inside `root`.
    fn nested(
        &mut self,
        steps: &[Step],
        ir: &mut Ir<'_>,
        root: OpId,
        ops: &[OpId],
        tallies: &mut [Tally],
    ) -> Outcome {
        if let Some(op) = ops.iter().map(|&op| ir.op(op)).find(|&op| !stands_alone(op)) {
            let message =
                "trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'";
            return Err(vec![op.error(message)]);
        }
        let (options, size, revision) = (self.options, tallies.len(), ir.revision());
        let is_verified = self.is_verified;
        let work = |ir: &mut Ir<'_>, op| {
            let (mut log, mut tallies) = (Vec::new(), vec![Tally::default(); size]);
            let mut runner = Runner { options, log: &mut log, is_verified };
            (runner.steps(&mut steps.to_vec(), ir, op, &mut tallies), log, tallies)
        };
        let done = for_each_apart(ir, ops, work, |(outcome, ..)| outcome.is_ok());

        let mut errors = Vec::new();
        for (outcome, log, counted) in done.map_err(|error| vec![error])? {
            errors.extend(outcome.err().unwrap_or_default());
            _ = self.log.write_all(&log);
            tallies.iter_mut().zip(&counted).for_each(|(tally, more)| tally.add(more));
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        if ir.revision() == revision || options.skips_verifying {
            return Ok(());
        }
        none_of(errors_around_isolated(ir.op(root)), "after a nested pipeline")
    }
}

impl Pipeline {
    fn takes(&self, op: Op<'_>) -> bool {
        let Some(anchor) = &self.anchor else {
            let is_for_it = |step: &Step| match step {
                Step::Pass(pass) => pass.runs_on(op),
                Step::Nested(_) => true,
            };
            return stands_alone(op) && self.steps.iter().all(is_for_it);
        };
        op.name() == anchor
    }
}

fn stands_alone(op: Op<'_>) -> bool {
    op.has_trait(Trait::IsolatedFromAbove) && op.successors().len() == 0
}

fn children(root: Op<'_>, is_wanted: impl Fn(Op<'_>) -> bool) -> Vec<OpId> {
    root.regions().flat_map(Region::ops).filter(|&op| is_wanted(op)).map(Op::id).collect()
}

fn time_of(steps: &[Step], mut tallies: &[Tally]) -> std::time::Duration {
    let own = |step: &Step| tallies.split_off(..step.size()).map(|own| own[0].time);
    steps.iter().filter_map(own).sum()
}

/// Fails with the verifier's errors, if there are any.
fn none_of(errors: Vec<Diagnostic>, when: &str) -> Outcome {
    if errors.is_empty() {
        return Ok(());
    }
    Err(errors.into_iter().map(|error| error.note(when)).collect())
}
