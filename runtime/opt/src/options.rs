//! The command line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, Args, Command, CommandFactory, FromArgMatches, Parser};
use opsmith_ir::bytecode::{LATEST_VERSION, WriteOptions};
use opsmith_ir::{Context, PrintOptions};

use crate::Tool;
#[cfg(feature = "load")]
use crate::load::LoadOptions;
use crate::passes::{self, PassOptions};

#[cfg(not(feature = "load"))]
#[derive(Default, clap::Args)]
pub(crate) struct LoadOptions {}

#[cfg(not(feature = "load"))]
impl LoadOptions {
    pub(crate) fn apply(&self, _: &mut Context, _: &Path) -> Result<Vec<PathBuf>, String> {
        Ok(Vec::new())
    }
}

/// Parses, verifies, transforms and prints IR in MLIR's text or bytecode.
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

    /// Write bytecode, and not text
    #[arg(long)]
    emit_bytecode: bool,

    /// Write this version of bytecode, for an older reader
    #[arg(long, value_name = "N", requires = "emit_bytecode")]
    #[arg(value_parser = clap::value_parser!(u64).range(..=LATEST_VERSION))]
    emit_bytecode_version: Option<u64>,

    /// Read, verify, run nested passes and print on one thread
    #[arg(long)]
    pub(crate) mlir_disable_threading: bool,

    /// List the dialects, and exit
    #[arg(long)]
    pub(crate) show_dialects: bool,

    /// Test a dialect's syntax and hooks on instances made from its definitions, and exit
    #[arg(long, value_name = "NAME")]
    pub(crate) test_dialect: Option<String>,

    /// Print a completion script for a shell, and exit
    #[arg(long, value_name = "SHELL")]
    pub(crate) completions: Option<clap_complete::Shell>,

    /// Fail if a check could not be run for want of its hook
    #[arg(long)]
    pub(crate) deny_unchecked: bool,

    #[arg(skip)]
    pub(crate) load: LoadOptions,

    /// Fail unless the IR reads back the same from both its forms, before and after the passes
    #[arg(long)]
    pub(crate) verify_roundtrip: bool,

    #[command(flatten)]
    pub(crate) passes: PassOptions,
}

impl Options {
    /// Sets up a context as the flags say, and returns the files that `--load` has read. Its paths
    /// start in `folder`.
    pub(crate) fn prepare(
        &self,
        context: &mut Context,
        folder: &Path,
    ) -> Result<Vec<PathBuf>, String> {
        context.allow_unregistered_dialects(self.allow_unregistered_dialect);
        context.allow_threads(!self.mlir_disable_threading);
        context.trace_patterns(self.passes.trace_patterns);
        self.load.apply(context, folder)
    }

    /// How to write bytecode, unless the output is text.
    pub(crate) fn write_options(&self) -> Option<WriteOptions> {
        let version = self.emit_bytecode_version.unwrap_or(LATEST_VERSION);
        self.emit_bytecode.then(|| WriteOptions::default().version(version))
    }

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
        let example =
            format!("Example:\n  {} input.mlir --canonicalize --cse -o out.mlir", self.name);
        let command = Options::command().name(self.name);
        let command = if self.can_load { LoadOptions::augment_args(command) } else { command };
        passes::add_flags(command.mut_args(takes_true_or_false), &self.all_passes())
            .after_help(example)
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
        let mut options = Options { load, ..Options::from_arg_matches(&matches)? };
        options.passes.choose(&matches, &self.all_passes())?;
        Ok(options)
    }
}

/// MLIR's tools take `--flag=true` and `--flag=0` as well as `--flag`.
fn takes_true_or_false(flag: Arg) -> Arg {
    if !matches!(flag.get_action(), ArgAction::SetTrue) {
        return flag;
    }
    let default = if flag.get_default_values().is_empty() { "false" } else { "true" };
    let flag = flag.action(ArgAction::Set).num_args(0..=1).require_equals(true).value_name("BOOL");
    let flag = flag.value_parser(BoolishValueParser::new()).hide_possible_values(true);
    flag.default_value(default).default_missing_value("true").hide_default_value(true)
}

/// MLIR's tools take `-flag` for `--flag`, and most of their tests write it so.
fn with_two_dashes(command: &Command, argument: OsString) -> OsString {
    let name = argument.to_str().and_then(|text| text.strip_prefix('-')?.split('=').next());
    if name.is_none() || !command.get_arguments().any(|known| known.get_long() == name) {
        return argument;
    }
    [OsString::from("-"), argument].into_iter().collect()
}
