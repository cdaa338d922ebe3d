//! The tables of `--mlir-timing` and `--mlir-pass-statistics`.

use std::time::Duration;

use opsmith_transforms::{Measurement, Statistic};

/// Where the time went for one piece of input.
#[derive(Default)]
pub(crate) struct Times {
    /// Parsing, with the first verification.
    pub(crate) parsing: Duration,
    /// The whole pipeline, with the verifying between its passes.
    pub(crate) pipeline: Duration,
    pub(crate) steps: Vec<Measurement>,
    pub(crate) output: Duration,
}

fn heading(title: &str) -> String {
    let rule = format!("==={}===\n", "-".repeat(73));
    format!("{rule}{}\n{rule}", format!("{:^79}", format!("... {title} ...")).trim_end())
}

impl Times {
    /// A nested pass counts the time of all threads, so the shares may add up to more than all.
    pub(crate) fn table(&self) -> String {
        let total = self.parsing + self.pipeline + self.output;
        let in_passes =
            self.steps.iter().filter(|step| step.depth == 0).map(|step| step.time).sum();
        let row = |time: Duration, depth: usize, name: &str| {
            let share = 100.0 * time.div_duration_f64(total.max(Duration::from_nanos(1)));
            format!("  {:8.4} ({share:5.1}%)  {}{name}\n", time.as_secs_f64(), "  ".repeat(depth))
        };
        let mut table = heading("Execution time report");
        table += &format!("  Total Execution Time: {:.4} seconds\n\n", total.as_secs_f64());
        table += "  ----Wall Time----  ----Name----\n";
        table += &row(self.parsing, 0, "Parser");
        table.extend(self.steps.iter().map(|step| row(step.time, step.depth, &step.title)));
        table += &row(self.output, 0, "Output");
        table += &row(self.pipeline.saturating_sub(in_passes), 0, "Rest");
        table + &row(total, 0, "Total")
    }

    pub(crate) fn statistics(&self) -> String {
        let mut table = heading("Pass statistics report");
        for step in &self.steps {
            let margin = "  ".repeat(step.depth);
            table += &format!("{margin}{}\n", step.title);
            for Statistic { name, summary, count, .. } in &step.statistics {
                table += &format!("{margin}  (S) {count} {name} - {summary}\n");
            }
        }
        table
    }
}
