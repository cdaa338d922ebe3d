//! What a run of a pipeline found and measured.

use std::time::Duration;

use opsmith_ir::Diagnostic;

use super::{Pipeline, Step};

/// What a run of a pipeline found and measured.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RunReport {
    /// Why it stopped. A nested pipeline may fail on several ops, and these are in their order.
    pub errors: Vec<Diagnostic>,
    /// One for each step, a nested pipeline before its own.
    pub steps: Vec<Measurement>,
}

/// What one pass or nested pipeline did, on all its ops together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measurement {
    /// The name of the pass's definition, or `'ANCHOR' Pipeline`.
    pub title: String,
    /// How many pipelines around it are nested.
    pub depth: usize,
    /// The time of all threads, without that of verifying.
    pub time: Duration,
    /// What it has counted.
    pub statistics: Vec<Statistic>,
}

/// Something that a pass counts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Statistic {
    /// Its name in the pass's definition.
    pub name: &'static str,
    /// What it counts.
    pub summary: &'static str,
    /// The sum over all runs.
    pub count: u64,
}

/// What one step has done so far.
#[derive(Clone, Default)]
pub(super) struct Tally {
    pub(super) time: Duration,
    pub(super) counts: Vec<u64>,
}

impl Tally {
    pub(super) fn add(&mut self, other: &Self) {
        self.time += other.time;
        self.counts.resize(self.counts.len().max(other.counts.len()), 0);
        self.counts.iter_mut().zip(&other.counts).for_each(|(count, more)| *count += more);
    }
}

/// Names the tallies of a pipeline, which are in the order of [`RunReport::steps`].
pub(super) fn measure(
    pipeline: &Pipeline,
    depth: usize,
    tallies: &mut impl Iterator<Item = Tally>,
    out: &mut Vec<Measurement>,
) {
    for step in &pipeline.steps {
        let Tally { time, counts } = tallies.next().unwrap_or_default();
        match step {
            Step::Pass(pass) => {
                let counts = counts.into_iter().chain(std::iter::repeat(0));
                let named = pass.spec().statistics.iter().zip(counts);
                let statistics = named
                    .map(|(&(name, summary), count)| Statistic { name, summary, count })
                    .collect();
                out.push(Measurement { title: pass.spec().title.into(), depth, time, statistics });
            }
            Step::Nested(nested) => {
                let title = format!("'{}' Pipeline", nested.anchor.as_deref().unwrap_or("any"));
                out.push(Measurement { title, depth, time, statistics: Vec::new() });
                measure(nested, depth + 1, tallies, out);
            }
        }
    }
}
