//! The subcommands that read one dialect: `check`, `gen`, `stubs` and `doc`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use opsmith_build::Config;

use crate::depfile;
use crate::input::Input;
use crate::session::{Result, Session, print, unwritable};

#[derive(clap::Args)]
pub struct DialectInput {
    #[command(flatten)]
    pub input: Input,
    /// Take this dialect, where the file has several
    #[arg(long, value_name = "NAME")]
    dialect: Option<String>,
    /// Translate C++ functions by the rows of this file too
    #[arg(long, value_name = "FILE")]
    predicates: Vec<PathBuf>,
    /// Make the use of anything deprecated an error
    #[arg(long)]
    deny_deprecated: bool,
    /// Do without this hook, or without `all`, unless it is written; repeatable
    #[arg(long, value_name = "HOOK")]
    leave_out: Vec<String>,
}

impl DialectInput {
    pub fn config(&self) -> Config {
        let config = self.input.includes.config().deny_deprecated(self.deny_deprecated);
        let config = self.predicates.iter().fold(config, Config::predicates);
        let config = self.leave_out.iter().fold(config, Config::leave_out);
        self.dialect.iter().fold(config, Config::dialect)
    }
}

/// Report what is wrong with a file's definitions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  opsmith check --message-format short poly.ops")]
pub struct Check {
    #[command(flatten)]
    dialect: DialectInput,
}

impl Check {
    pub fn run(&self, session: &mut Session) -> Result {
        session.take(self.dialect.config().check(&self.dialect.input.file))
    }
}

/// Write the Rust for a dialect
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  opsmith gen poly.ops -o src/generated.rs --depfile generated.d"
)]
pub struct Gen {
    #[command(flatten)]
    dialect: DialectInput,
    /// Write to this file, not to standard output
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Also list the files that were read, as a rule for Make, Ninja or Bazel
    #[arg(long, value_name = "FILE", requires = "output")]
    depfile: Option<PathBuf>,
}

impl Gen {
    pub fn run(&self, session: &mut Session) -> Result {
        let rust = session.take(self.dialect.config().rust(&self.dialect.input.file))?;
        let (Some(depfile), Some(output)) = (&self.depfile, &self.output) else {
            return session.write(&[(or_stdout(&self.output), &rust)]);
        };
        let rule = depfile::rule(output, &session.sources, &mut session.diagnostics);
        session.write(&[(output, &rust), (depfile, &rule)])
    }
}

/// Append an impl for each hook that has none yet
#[derive(clap::Args)]
#[command(after_help = "Example:\n  opsmith stubs src/poly.ops --into src/hooks.rs")]
pub struct Stubs {
    #[command(flatten)]
    dialect: DialectInput,
    /// The file to append to. Impls are looked for in its folder and below
    #[arg(long, value_name = "FILE.rs")]
    into: PathBuf,
    /// Append only this hook, even if it is left out; repeatable
    #[arg(long, value_name = "HOOK")]
    only: Vec<String>,
}

impl Stubs {
    pub fn run(&self, session: &mut Session) -> Result {
        let config = self.only.iter().fold(self.dialect.config(), Config::only_stub);
        let stubs = loop {
            let stubs = session.take(config.stubs(&self.dialect.input.file, &self.into))?;
            session.check_outputs(&[&self.into])?;
            match stubs.write() {
                Ok(()) => break stubs,
                // Another run was quicker, so what is missing must be worked out anew.
                Err(error)
                    if error.kind() == ErrorKind::ResourceBusy
                        && error.raw_os_error().is_none() => {}
                Err(error) => return Err(unwritable(&self.into, &error)),
            }
        };
        print(|out| match stubs.impls() {
            [] => writeln!(out, "no hook is missing"),
            impls => impls.iter().try_for_each(|stub| {
                writeln!(out, "appended `impl {stub}` in {}", self.into.display())
            }),
        })
    }
}

/// Write a dialect's reference page in Markdown
#[derive(clap::Args)]
#[command(after_help = "Example:\n  opsmith doc poly.ops -o poly.md")]
pub struct Doc {
    #[command(flatten)]
    dialect: DialectInput,
    /// Write to this file, not to standard output
    #[arg(short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Doc {
    pub fn run(&self, session: &mut Session) -> Result {
        let page = session.take(self.dialect.config().markdown(&self.dialect.input.file))?;
        session.write(&[(or_stdout(&self.output), &page)])
    }
}

fn or_stdout(output: &Option<PathBuf>) -> &Path {
    output.as_deref().unwrap_or(Path::new("-"))
}
