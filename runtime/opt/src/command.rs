//! The command: from its arguments to its exit status.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use opsmith_files::Output;
use opsmith_ir::Context;
use opsmith_ir::bytecode::{into_text, is_bytecode};
use opsmith_ir::support::Reporter;

use crate::Tool;
use crate::files;
use crate::options::Options;
use crate::session::{Piece, SEPARATOR};

impl Tool {
    /// Runs as a command, with the arguments of this process. Any error gives the status 1.
    pub fn main(&self) -> ExitCode {
        let succeeded = match self.options(std::env::args_os().skip(1)) {
            Ok(options) => self.run(&options).unwrap_or_else(|message| {
                _ = writeln!(io::stderr(), "{message}");
                false
            }),
            Err(usage) => usage.print().is_ok() && !usage.use_stderr(),
        };
        if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    fn run(&self, options: &Options) -> Result<bool, String> {
        let mut context = self.context();
        let loaded = options.prepare(&mut context, Path::new(""));
        let loaded = loaded.map_err(|errors| errors.trim_end().to_owned())?;
        if let Some(shell) = options.completions {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut self.command(), self.name, &mut script);
            return write(options, &loaded, |out| out.write_all(&script).map(|()| true));
        }
        if options.show_dialects {
            let mut names: Vec<_> = context.dialects().map(|dialect| dialect.name()).collect();
            names.sort_unstable();
            let list = names.join(",");
            return write(options, &loaded, |out| {
                writeln!(out, "Available Dialects: {list}").map(|()| true)
            });
        }
        if let Some(name) = &options.test_dialect {
            let summary = crate::test_dialect::run(&mut context, name)?;
            return write(options, &loaded, |out| out.write_all(summary.as_bytes()).map(|()| true));
        }
        let (file, bytes) = files::read(&options.input)?;
        let (text, bytecode) = match is_bytecode(&bytes) {
            true => (String::new(), Some(bytes)),
            false => (into_text(&file, bytes).map_err(|error| error.to_string())?, None),
        };
        let whole = Piece::whole(&file, &text);
        if options.write_options().is_some() && options.split_input_file && whole.split().len() > 1
        {
            return Err("error: a bytecode file cannot hold several pieces".into());
        }
        // A closed pipe is no failure, but does not undo that of an earlier piece.
        let mut succeeded = true;
        write(options, &loaded, |out| {
            process(&context, options, whole, bytecode, out, &mut succeeded).map(|()| succeeded)
        })?;
        Ok(succeeded)
    }
}

/// Lets `produce` fill the output, and keeps that if it tells of success.
fn write(
    options: &Options,
    loaded: &[PathBuf],
    produce: impl FnOnce(&mut Output) -> io::Result<bool>,
) -> Result<bool, String> {
    let written =
        files::open_output(&options.output, loaded).and_then(|mut out| match produce(&mut out)? {
            true => out.keep().map(|()| true),
            false => Ok(false),
        });
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(true),
        _ => written.map_err(|error| {
            format!("error: cannot write '{}': {error}", options.output.display())
        }),
    }
}

/// Runs and writes each piece. One that fails clears `succeeded`.
fn process(
    context: &Context,
    options: &Options,
    whole: Piece<'_>,
    mut bytecode: Option<Vec<u8>>,
    out: &mut Output,
    succeeded: &mut bool,
) -> io::Result<()> {
    let pieces = if options.split_input_file { whole.split() } else { vec![whole] };
    let reporter = Reporter::new(whole.file, whole.text);
    for (index, piece) in pieces.into_iter().enumerate() {
        if index > 0 {
            writeln!(out, "{SEPARATOR}")?;
        }
        let mut outcome = piece.run(bytecode.take(), context, options, &mut io::stderr());
        *succeeded &= outcome.errors.is_empty();
        // With no way to report, the exit status still tells.
        let messages = reporter.render(&outcome.notices) + &reporter.render(&outcome.errors);
        _ = io::stderr().write_all((messages + &reporter.render(&outcome.skipped)).as_bytes());
        if let Some((ir, top)) = &outcome.ir {
            let start = Instant::now();
            match options.write_options().map(|how| ir.op(*top).to_bytecode(how)) {
                Some(Ok(encoded)) => encoded.write_to(out)?,
                Some(Err(error)) => {
                    _ = io::stderr().write_all(reporter.render(&[error]).as_bytes());
                    *succeeded = false;
                }
                None => {
                    ir.op(*top).print(out, options.print_options())?;
                    writeln!(out)?;
                }
            }
            outcome.times.output = start.elapsed();
        }
        if options.passes.mlir_pass_statistics {
            _ = io::stderr().write_all(outcome.times.statistics().as_bytes());
        }
        if options.passes.mlir_timing {
            _ = io::stderr().write_all(outcome.times.table().as_bytes());
        }
    }
    Ok(())
}
