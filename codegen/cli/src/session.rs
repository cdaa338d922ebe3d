//! What every subcommand shares: the files read, the messages, standard output and the exit status.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::ValueEnum;
use opsmith_build::Report;
use opsmith_tablegen::{Diagnostic, Diagnostics, MessageFormat, Sources};

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    /// With the source lines and marks under them
    #[default]
    Human,
    /// One line each, starting with FILE:LINE:COL
    Short,
    /// One JSON object on each line
    Json,
}

/// A failure, with those of its messages that the session does not have yet.
pub type Result<T = ()> = std::result::Result<T, Diagnostics>;

#[derive(Default)]
pub struct Session {
    pub sources: Sources,
    pub diagnostics: Diagnostics,
}

impl Session {
    /// Takes over the files and messages of a report.
    pub fn take<T>(&mut self, report: Report<T>) -> Result<T> {
        let output;
        (output, self.sources, self.diagnostics) = report.into_parts();
        output.ok_or_else(Diagnostics::default)
    }

    /// Prints the messages, and returns the exit status.
    pub fn finish(mut self, result: Result, format: Format) -> ExitCode {
        let failed = result.map_err(|errors| self.diagnostics.extend(errors)).is_err();
        let format = match format {
            // `anstream` takes the colours out again unless they are wanted.
            Format::Human => MessageFormat::Human { color: true },
            Format::Short => MessageFormat::Short,
            Format::Json => MessageFormat::Json,
        };
        let messages = self.diagnostics.render(&self.sources, format);
        // There is nowhere left to report that standard error is closed.
        _ = anstream::stderr().write_all(messages.as_bytes());
        if failed || self.diagnostics.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

/// Writes to standard output. A reader that has seen enough and closed the pipe is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::unlocated(format!("cannot write the output: {error}")).into())
        }
        _ => Ok(()),
    }
}
