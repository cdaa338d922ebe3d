//! `--check-passes`: runs the functions before and after each pass.

use std::io::Write;

use opsmith_ir::{Ir, OpId};
use opsmith_run::check::Behaviour;
use opsmith_transforms::{Pipeline, RunOptions, RunReport};

/// Does what [`Pipeline::run_with`] does, and fails at the first pass that changes what a function does.
pub(crate) fn run(
    pipeline: &Pipeline,
    ir: &mut Ir<'_>,
    top: OpId,
    options: RunOptions,
    log: &mut dyn Write,
) -> RunReport {
    let (mut before, options) = (Behaviour::of(ir.op(top)), options.verify_each(true));
    before.gaps(ir.op(top)).into_iter().for_each(|gap| ir.op(top).emit(gap));
    let mut report = RunReport::default();
    for (name, mut alone) in pipeline.one_by_one() {
        let revision = ir.revision();
        let RunReport { errors, steps, .. } = alone.run_with(ir, top, &options, log);
        report.steps.extend(steps);
        report.errors = errors;
        if report.errors.is_empty() && ir.revision() != revision {
            let after = Behaviour::of(ir.op(top));
            report.errors.extend(before.difference(
                &after,
                ir.op(top),
                &format!("the pass '{name}'"),
            ));
            before = after;
        }
        if !report.errors.is_empty() {
            break;
        }
    }
    report
}
