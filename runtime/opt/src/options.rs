//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, CommandFactory, FromArgMatches, Parser};
use opsmith_ir::PrintOptions;
use opsmith_ir::passes::Pass;

use crate::Tool;
#[cfg(feature = "load")]
use crate::load::LoadOptions;

#[cfg(not(feature = "load"))]
#[derive(Default, clap::Args)]
pub(crate) struct LoadOptions {}

#[cfg(not(feature = "load"))]
impl LoadOptions {
    pub(crate) fn apply(
        &self,
        _: &mut opsmith_ir::Context,
        _: &std::path::Path,
    ) -> Result<Vec<PathBuf>, String> {
        Ok(Vec::new())
    }

    pub(crate) fn apply_patterns(
        &self,
        _: &mut opsmith_ir::Ir<'_>,
        _: opsmith_ir::OpId,
    ) -> opsmith_ir::Result {
        Ok(())
    }
}

/// Parses, verifies, transforms and prints IR in MLIR's text.
#[derive(Parser)]
#[command(version, args_override_self = true)]
pub(crate) struct Options {
    /// The file to read, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub(crate) input: PathBuf,

    /// The file to write, or - for standard output
    #[arg(short, value_name = "FILE", default_value = "-")]
    pub(crate) output: PathBuf,

    /// Let ops, types and attributes of unknown dialects through
    #[arg(long)]
    pub(crate) allow_unregistered_dialect: bool,

    /// Treat the pieces between `// -----` lines as files of their own
    #[arg(long)]
    pub(crate) split_input_file: bool,

    /// Succeed if the diagnostics are those that `expected-error` comments announce
    #[arg(long)]
    pub(crate) verify_diagnostics: bool,

    /// Print every op in the generic form
    #[arg(long)]
    mlir_print_op_generic: bool,

    /// Print no aliases and no resources
    #[arg(long)]
    mlir_print_local_scope: bool,

    /// Print locations
    #[arg(long)]
    mlir_print_debuginfo: bool,

    /// Verify on one thread
    #[arg(long)]
    pub(crate) mlir_disable_threading: bool,

    /// List the dialects, and exit
    #[arg(long)]
    pub(crate) show_dialects: bool,

    /// Print a completion script for a shell, and exit
    #[arg(long, value_name = "SHELL")]
    pub(crate) completions: Option<clap_complete::Shell>,

    /// Fail if a check could not be run for want of its hook
    #[arg(long)]
    pub(crate) deny_unchecked: bool,

    #[arg(skip)]
    pub(crate) load: LoadOptions,

    #[arg(skip)]
    pub(crate) passes: Vec<Pass>,
}

impl Options {
    pub(crate) fn print_options(&self) -> PrintOptions {
        PrintOptions::default()
            .generic(self.mlir_print_op_generic)
            .local_scope(self.mlir_print_local_scope)
            .debug_info(self.mlir_print_debuginfo)
            .assume_verified(true)
    }
}

impl Tool {
    pub(crate) fn command(&self) -> Command {
        let flag = |pass: Pass| {
            // A value that is never written gives each occurrence a place on the command line.
            let flag = Arg::new(pass.name()).long(pass.name()).action(ArgAction::Append);
            let flag = flag.num_args(0).default_missing_value("");
            flag.help(pass.summary()).help_heading("Passes, run in the order given")
        };
        let example =
            format!("Example:\n  {} input.mlir --canonicalize --cse -o out.mlir", self.name);
        let command = Options::command().name(self.name).args(self.all_passes().map(flag));
        let command = if self.can_load { LoadOptions::augment_args(command) } else { command };
        command.after_help(example)
    }

    /// Reads the arguments that follow the command's name.
    pub(crate) fn options(
        &self,
        arguments: impl IntoIterator<Item: Into<OsString>>,
    ) -> Result<Options, clap::Error> {
        let command = self.command().no_binary_name(true).bin_name(self.name);
        let arguments: Vec<_> =
            arguments.into_iter().map(|it| with_two_dashes(&command, it.into())).collect();
        let matches = command.try_get_matches_from(arguments)?;
        let load = if self.can_load {
            LoadOptions::from_arg_matches(&matches)?
        } else {
            LoadOptions::default()
        };
        Ok(Options {
            load,
            passes: self.chosen_passes(&matches),
            ..Options::from_arg_matches(&matches)?
        })
    }

    fn chosen_passes(&self, matches: &ArgMatches) -> Vec<Pass> {
        let places = |pass: Pass| {
            matches.indices_of(pass.name()).into_iter().flatten().map(move |place| (place, pass))
        };
        let mut chosen: Vec<_> = self.all_passes().flat_map(places).collect();
        chosen.sort_by_key(|&(place, _)| place);
        chosen.into_iter().map(|(_, pass)| pass).collect()
    }
}

/// MLIR's tools take `-flag` for `--flag`, and most of their tests write it so.
fn with_two_dashes(command: &Command, argument: OsString) -> OsString {
    let name = argument.to_str().and_then(|text| text.strip_prefix('-')?.split('=').next());
    if name.is_none() || !command.get_arguments().any(|known| known.get_long() == name) {
        return argument;
    }
    [OsString::from("-"), argument].into_iter().collect()
}
