//! Finds and writes users' files, for the generator and for the runtime's commands.
//!
//! - A file is replaced whole or not at all, and keeps its permissions.
//! - A symbolic link stays a link. A device, a pipe or an open descriptor is written through.
//! - [`check_outputs`] refuses an output that would replace an input or another output.
//! - [`Staged`] replaces a file only if it still has the text that was read.

mod destination;
mod output;
mod staged;
mod walk;

use std::path::{Path, PathBuf};
use std::{fmt, io};

pub use crate::destination::check_outputs;
pub use crate::output::{Output, write_if_changed};
pub use crate::staged::{Change, Staged};
pub use crate::walk::{files_under, source_files};

/// Why a file cannot be written.
#[derive(Debug)]
pub struct WriteError {
    /// The file, as the caller named it.
    pub path: PathBuf,
    /// Its kind is [`io::ErrorKind::ResourceBusy`] if the file changed after it was read.
    pub reason: io::Error,
}

impl WriteError {
    /// An error about `path`.
    pub fn new(path: &Path, reason: io::Error) -> Self {
        Self { path: path.to_owned(), reason }
    }
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot write `{}`: {}", self.path.display(), self.reason)
    }
}

impl std::error::Error for WriteError {}
