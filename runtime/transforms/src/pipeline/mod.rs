//! Passes in order, some of them nested on the ops inside another.

mod dumps;
mod parse;
mod report;
mod run;

use std::io::{self, Write};

use opsmith_ir::passes::PassInstance;
use opsmith_ir::{Ir, OpId, Result};

pub use self::dumps::Dumps;
pub use self::report::{Measurement, RunReport, Statistic};

/// Passes that run in order on one op, and pipelines that run on each of the ops directly inside it.
#[derive(Clone, Debug, Default)]
pub struct Pipeline {
    /// The name of the ops that it runs on, unless that may be any.
    anchor: Option<String>,
    steps: Vec<Step>,
}

#[derive(Clone, Debug)]
enum Step {
    Pass(PassInstance),
    Nested(Pipeline),
}

/// What a pipeline does around each pass. By default it only verifies.
#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    skips_verifying: bool,
    assumes_verified: bool,
    dumps: Dumps,
}

impl RunOptions {
    /// Whether to verify after each pass that has changed something, or else only at the end. A
    /// pass that is given invalid IR may then panic.
    pub fn verify_each(self, verifies: bool) -> Self {
        Self { skips_verifying: !verifies, ..self }
    }

    /// Whether the op has just been verified. Otherwise all of it is after the first change, and only
    /// from then on just the isolated ops that a pass has changed.
    pub fn assume_verified(self, assumes_verified: bool) -> Self {
        Self { assumes_verified, ..self }
    }

    /// Sets when the IR is written to the log.
    pub fn dumps(self, dumps: Dumps) -> Self {
        Self { dumps, ..self }
    }
}

impl Pipeline {
    /// An empty pipeline for any op. Nested, it takes each op that is isolated from above.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty pipeline for the ops of a full name, such as `func.func`.
    pub fn on(op: impl Into<String>) -> Self {
        Self { anchor: Some(op.into()), steps: Vec::new() }
    }

    /// Adds a pass. One that is declared for another kind of op is nested on those.
    pub fn pass(mut self, pass: impl Into<PassInstance>) -> Self {
        self.steps.push(Step::Pass(pass.into()));
        self
    }

    /// Adds a pipeline for the ops directly inside, which must be isolated from above.
    ///
    /// Each is worked on in an IR of its own, on several threads if the context allows that. There
    /// the passes see the ops around it and their symbols as they were before, and change neither.
    /// The op keeps its id, but what is inside it gets new ones.
    pub fn nest(mut self, nested: Pipeline) -> Self {
        self.steps.push(Step::Nested(nested));
        self
    }

    /// Transforms a valid op, and returns the first error. Warnings and remarks wait in the IR.
    pub fn run(&mut self, ir: &mut Ir<'_>, root: impl Into<OpId>) -> Result {
        let report = self.run_with(ir, root, &RunOptions::default(), &mut io::sink());
        report.errors.into_iter().next().map_or(Ok(()), Err)
    }

    /// Does what [`run`](Self::run) does, with options. Dumps of the IR go to `log`.
    pub fn run_with(
        &mut self,
        ir: &mut Ir<'_>,
        root: impl Into<OpId>,
        options: &RunOptions,
        log: &mut dyn Write,
    ) -> RunReport {
        run::run(self, ir, root.into(), options, log)
    }

    /// Each of its passes by name, alone in a pipeline that is nested as this one is.
    #[doc(hidden)]
    pub fn one_by_one(&self) -> Vec<(&'static str, Self)> {
        let around = |step| Self { anchor: self.anchor.clone(), steps: vec![step] };
        let mut alone = Vec::new();
        for step in &self.steps {
            match step {
                Step::Pass(pass) => alone.push((pass.name(), around(step.clone()))),
                Step::Nested(nested) => {
                    alone.extend(
                        nested
                            .one_by_one()
                            .into_iter()
                            .map(|(name, it)| (name, around(Step::Nested(it)))),
                    );
                }
            }
        }
        alone
    }

    /// How many steps it has, at any depth.
    fn size(&self) -> usize {
        self.steps.iter().map(Step::size).sum()
    }
}

impl Step {
    fn size(&self) -> usize {
        match self {
            Self::Pass(_) => 1,
            Self::Nested(nested) => 1 + nested.size(),
        }
    }
}
