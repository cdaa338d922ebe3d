//! `opsmith fmt`

use std::io;
use std::path::{Path, PathBuf};

use opsmith_files::{Change, Staged};
use opsmith_tablegen::{Diagnostic, FileId, Span};

use crate::session::{Result, Session, print};

/// Lay out .ops and .td files in the one style
#[derive(clap::Args)]
#[command(after_help = "Example:\n  opsmith fmt --check src")]
pub struct Fmt {
    /// Change nothing, and fail if a file would change
    #[arg(long)]
    check: bool,
    /// Files and folders to rewrite, or `-` to go from standard input to standard output
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
}

impl Fmt {
    /// A file that fails does not keep the others from being formatted.
    pub fn run(&self, session: &mut Session) -> Result {
        for path in &self.paths {
            let files = match path.is_dir() {
                true => opsmith_editor::definition_files(path).collect(),
                false => vec![Ok(path.clone())],
            };
            for file in files {
                let result = match file {
                    Ok(file) if file == Path::new("-") => self.pipe(session),
                    Ok(file) => self.file(&file, session),
                    Err(error) => Err(Diagnostic::unlocated(error.to_string()).into()),
                };
                session.diagnostics.extend(result.err().into_iter().flatten());
            }
        }
        Ok(())
    }

    fn pipe(&self, session: &mut Session) -> Result {
        let text = io::read_to_string(io::stdin())
            .map_err(|error| Diagnostic::unlocated(format!("cannot read the input: {error}")))?;
        let file = session.sources.add("<stdin>", text);
        let formatted = opsmith_editor::format(&session.sources, file)?;
        if self.check {
            return compare(file, &formatted, session);
        }
        print(|out| out.write_all(formatted.as_bytes()))
    }

    fn file(&self, path: &Path, session: &mut Session) -> Result {
        let file = session.sources.read(path)?;
        let formatted = opsmith_editor::format(&session.sources, file)?;
        if self.check {
            return compare(file, &formatted, session);
        }
        let before = session.sources.text(file).to_owned();
        if before == formatted {
            return Ok(());
        }
        let change = [Change { path: path.to_owned(), before, after: formatted }];
        let written = Staged::new(&change).and_then(Staged::commit);
        written.map_err(|error| Diagnostic::unlocated(error.to_string()).into())
    }
}

/// Fails at the first place where a file differs from its formatted text.
fn compare(file: FileId, formatted: &str, session: &Session) -> Result {
    let text = session.sources.text(file);
    if text == formatted {
        return Ok(());
    }
    let same = text.bytes().zip(formatted.bytes()).take_while(|(old, new)| old == new).count();
    let start = text.floor_char_boundary(same);
    let error = Diagnostic::error(Span::new(file, start..start), "this file is not formatted");
    Err(error.help("run `opsmith fmt`").into())
}
