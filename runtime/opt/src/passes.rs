//! The flags that choose passes, and those that watch them.

use std::io::Write;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};
use opsmith_ir::passes::Pass;
use opsmith_ir::{Diagnostic, Ir, OpId, PrintOptions};
use opsmith_transforms::{Dumps, Pipeline, RunOptions, RunReport};

#[derive(clap::Args)]
#[command(next_help_heading = "Running passes")]
pub(crate) struct PassOptions {
    /// Run these passes, as in 'builtin.module(func.func(cse,canonicalize{max-iterations=3}))'
    #[arg(long, short = 'p', value_name = "PIPELINE")]
    pass_pipeline: Option<String>,

    /// Verify after each pass; on unless it is given as --verify-each=false
    #[arg(long, default_value = "true")]
    verify_each: bool,

    /// Run the public functions on seeded inputs, and fail if a pass changes what they do
    #[cfg(feature = "run")]
    #[arg(long)]
    check_passes: bool,

    /// Remark on each pattern that is tried: that it fired, or what stopped it
    #[arg(long)]
    pub(crate) trace_patterns: bool,

    /// Print the IR to standard error before these passes
    #[arg(long, value_name = "PASS", value_delimiter = ',')]
    mlir_print_ir_before: Vec<String>,

    /// Print the IR to standard error after these passes
    #[arg(long, value_name = "PASS", value_delimiter = ',')]
    mlir_print_ir_after: Vec<String>,

    /// Print the IR before every pass
    #[arg(long)]
    mlir_print_ir_before_all: bool,

    /// Print the IR after every pass
    #[arg(long)]
    mlir_print_ir_after_all: bool,

    /// Print the IR after a pass only if that has changed it
    #[arg(long)]
    mlir_print_ir_after_change: bool,

    /// Print the IR after a pass that fails
    #[arg(long)]
    mlir_print_ir_after_failure: bool,

    /// Report the time that each pass takes
    #[arg(long)]
    pub(crate) mlir_timing: bool,

    /// Report what each pass has counted
    #[arg(long)]
    pub(crate) mlir_pass_statistics: bool,

    #[arg(skip)]
    pub(crate) pipeline: Pipeline,
}

/// Gives a command a flag for each pass.
pub(crate) fn add_flags(command: Command, passes: &[Pass]) -> Command {
    // A tool's own pass keeps its name when a general flag is added under the same one.
    let make_way = |flag: Arg| match passes.iter().find(|it| flag.get_long() == Some(it.name())) {
        Some(pass) => flag.long(&*format!("tool-{}", pass.name()).leak()),
        None => flag,
    };
    command.mut_args(make_way).args(passes.iter().map(flag))
}

fn flag(pass: &Pass) -> Arg {
    let options = pass.options().iter().map(|it| format!("\n  {}: {}", it.name, it.summary));
    // Even a value that is not written gives each occurrence its place on the command line.
    let flag = Arg::new(pass.name()).long(pass.name()).action(ArgAction::Append);
    let flag = flag.num_args(0..=1).require_equals(true).default_missing_value("");
    flag.value_name("OPTIONS")
        .help(pass.summary())
        .long_help(pass.summary().to_owned() + &options.collect::<String>())
        .help_heading("Passes, run in the order given")
}

impl PassOptions {
    /// Makes the pipeline that the command line asks for.
    pub(crate) fn choose(
        &mut self,
        matches: &ArgMatches,
        passes: &[Pass],
    ) -> Result<(), clap::Error> {
        let mut chosen = Vec::new();
        for &pass in passes {
            let places = matches.indices_of(pass.name()).into_iter().flatten();
            let options = matches.get_many::<String>(pass.name()).into_iter().flatten();
            chosen.extend(places.zip(options).map(|(place, options)| (place, pass, options)));
        }
        chosen.sort_by_key(|&(place, ..)| place);
        let pipeline = match &self.pass_pipeline {
            Some(_) if !chosen.is_empty() => Err(Diagnostic::error(
                "'-pass-pipeline' option can't be used with individual pass options",
            )),
            Some(text) if text.trim().is_empty() => Ok(Pipeline::new()),
            Some(text) => Pipeline::parse(text, passes),
            None => chosen.into_iter().try_fold(Pipeline::new(), |pipeline, (_, pass, options)| {
                match options.as_str() {
                    "true" | "1" => Ok(pipeline.pass(pass)),
                    "false" | "0" => Ok(pipeline),
                    _ => pipeline.pass_with_options(pass, options),
                }
            }),
        };
        self.pipeline = pipeline.map_err(usage_error)?;
        let mut watched = self.mlir_print_ir_before.iter().chain(&self.mlir_print_ir_after);
        match watched.find(|&name| passes.iter().all(|pass| pass.name() != name)) {
            Some(name) => Err(usage_error(Diagnostic::error(format!("there is no pass '{name}'")))),
            None => Ok(()),
        }
    }

    /// Runs the pipeline. Dumps of the IR go to `log`.
    pub(crate) fn run(
        &self,
        ir: &mut Ir<'_>,
        top: OpId,
        print: PrintOptions,
        log: &mut dyn Write,
    ) -> RunReport {
        #[cfg(feature = "run")]
        if self.check_passes {
            return crate::check_passes::run(&self.pipeline, ir, top, self.run_options(print), log);
        }
        self.pipeline.clone().run_with(ir, top, &self.run_options(print), log)
    }

    fn run_options(&self, print: PrintOptions) -> RunOptions {
        let names_none = self.mlir_print_ir_after.is_empty();
        let dumps = Dumps::default()
            .before_all(self.mlir_print_ir_before_all)
            .after_all(
                self.mlir_print_ir_after_all || (self.mlir_print_ir_after_change && names_none),
            )
            .only_after_change(self.mlir_print_ir_after_change)
            .after_failure(self.mlir_print_ir_after_failure)
            .print_options(print);
        let dumps = self.mlir_print_ir_before.iter().fold(dumps, Dumps::before);
        let dumps = self.mlir_print_ir_after.iter().fold(dumps, Dumps::after);
        RunOptions::default().assume_verified(true).verify_each(self.verify_each).dumps(dumps)
    }
}

fn usage_error(error: Diagnostic) -> clap::Error {
    let notes = error.notes().iter().map(|note| format!("note: {}\n", note.message()));
    clap::Error::raw(
        ErrorKind::InvalidValue,
        format!("{}\n{}", error.message(), notes.collect::<String>()),
    )
}
