//! Edits hand-written files, which an editor or another run may be changing too.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::WriteError;
use crate::destination::{Destination, permissions_to_keep};

/// A new text for a file, made from the old one.
#[derive(Clone, Debug)]
pub struct Change {
    /// The file.
    pub path: PathBuf,
    /// Its text as it was read. That of a missing file is empty.
    pub before: String,
    /// Its new text.
    pub after: String,
}

/// Changes whose new texts are all on disk, each beside its file. Dropping it removes them.
///
/// While it lives, no other `Staged` can be made for a file in the same folders.
pub struct Staged<'a> {
    // Fields are dropped in order, so the drafts are gone before the locks are.
    drafts: Vec<Draft<'a>>,
    _locks: Vec<File>,
}

struct Draft<'a> {
    change: &'a Change,
    /// Where `change.path` leads.
    file: PathBuf,
    new_text: TempPath,
}

impl<'a> Staged<'a> {
    /// Writes the new texts, and changes no file. Fails if one no longer has its old text.
    pub fn new(changes: &'a [Change]) -> Result<Self, WriteError> {
        let files: Vec<_> = changes.iter().map(Change::file).collect::<Result<_, _>>()?;
        // Every run takes its locks in one order, so that no two wait for each other.
        let folders: BTreeSet<_> = files.iter().filter_map(|file| file.parent()).collect();
        let mut staged =
            Self { drafts: Vec::new(), _locks: folders.into_iter().filter_map(lock).collect() };
        for (change, file) in changes.iter().zip(files) {
            let new_text = write_draft(&file, &change.after).map_err(|it| change.error(it))?;
            staged.drafts.push(Draft { change, file, new_text });
        }
        for change in changes {
            change.check_not_stale()?;
        }
        Ok(staged)
    }

    /// Replaces the files, in the order of the changes. After an error, the earlier ones stay
    /// replaced.
    pub fn commit(mut self) -> Result<(), WriteError> {
        for Draft { change, file, new_text } in self.drafts.drain(..) {
            new_text.persist(file).map_err(|it| change.error(it.error))?;
        }
        Ok(())
    }
}

impl Change {
    fn error(&self, reason: io::Error) -> WriteError {
        WriteError::new(&self.path, reason)
    }

    fn file(&self) -> Result<PathBuf, WriteError> {
        match Destination::of(&self.path).map_err(|it| self.error(it))? {
            Destination::File(file) => Ok(file),
            _ => Err(self.error(io::Error::other("it is not a regular file"))),
        }
    }

    fn check_not_stale(&self) -> Result<(), WriteError> {
        let now = match fs::read(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            now => now.map_err(|it| self.error(it))?,
        };
        if now != self.before.as_bytes() && now != self.after.as_bytes() {
            let reason = io::Error::new(ErrorKind::ResourceBusy, "it changed after it was read");
            return Err(self.error(reason));
        }
        Ok(())
    }
}

/// The lock is on the folder, since a rename would leave that of a file behind. Some systems
/// cannot lock a folder, and there the check for stale text is the only guard.
fn lock(folder: &Path) -> Option<File> {
    let handle = File::open(folder).ok()?;
    handle.lock().ok()?;
    Some(handle)
}

/// A draft's name is always the same, so a run clears away what a killed one has left.
fn write_draft(file: &Path, text: &str) -> io::Result<TempPath> {
    let permissions = permissions_to_keep(file)?;
    let name = [".".as_ref(), file.file_name().unwrap_or_default(), ".opsmith-draft".as_ref()];
    let path = file.with_file_name(OsString::from_iter(name));
    _ = fs::remove_file(&path);
    let mut draft = File::create_new(&path)?;
    let path = TempPath::try_from_path(path)?;
    if let Some(permissions) = permissions {
        draft.set_permissions(permissions)?;
    }
    draft.write_all(text.as_bytes())?;
    draft.sync_all()?;
    Ok(path)
}
