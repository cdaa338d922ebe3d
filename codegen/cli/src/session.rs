//! What every subcommand shares: the files read, the messages, the outputs and the exit status.

use std::io::{self, BufWriter, Write};
use std::path::Path;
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

    /// Refuses an output that is a file that was read, or another of the outputs.
    pub fn check_outputs(&self, outputs: &[&Path]) -> Result {
        opsmith_files::check_outputs(outputs, self.sources.paths())
            .map_err(|error| unwritable(&error.path, &error.reason))
    }

    /// Writes each text to its path, where `-` is standard output.
    pub fn write(&self, outputs: &[(&Path, &str)]) -> Result {
        let files: Vec<_> = outputs.iter().map(|&(path, _)| path).filter(|&it| it != "-").collect();
        self.check_outputs(&files)?;
        for &(path, text) in outputs {
            if path == "-" {
                print(|out| out.write_all(text.as_bytes()))?;
            } else if let Err(error) = opsmith_files::write_if_changed(path, text)
                && error.kind() != io::ErrorKind::BrokenPipe
            {
                return Err(unwritable(path, &error));
            }
        }
        Ok(())
    }

    /// Prints the messages, and returns the exit status.
    pub fn finish(mut self, result: Result, format: Format) -> ExitCode {
        let failed = result.is_err();
        if let Err(errors) = result {
            self.diagnostics.extend(errors);
        }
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

pub fn unwritable(path: &Path, error: &io::Error) -> Diagnostics {
    Diagnostic::unlocated(format!("cannot write {}: {error}", path.display())).into()
}
