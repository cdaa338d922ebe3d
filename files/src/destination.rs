//! What a path to write to leads to.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::WriteError;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

pub(crate) enum Destination {
    Stdout,
    Stderr,
    /// A device, a pipe or another descriptor. It is written to, and never replaced.
    Stream,
    /// A regular file, or the place for one. The path is absolute and holds no link.
    File(PathBuf),
}

impl Destination {
    /// Follows links one by one. `canonicalize` would fail at one that dangles, and would go on
    /// from `/dev/stdout` to the file that the shell has opened for it.
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        // `file_name` overlooks a separator at the end, and `out/` would become the file `out`.
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(ErrorKind::IsADirectory.into());
        }
        let own_descriptors = fs::canonicalize("/dev/fd").ok();
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
                return Err(ErrorKind::IsADirectory.into());
            };
            let folder = fs::canonicalize(folder)?;
            if own_descriptors.as_ref() == Some(&folder) {
                return Ok(match name.to_str() {
                    Some("1") => Self::Stdout,
                    Some("2") => Self::Stderr,
                    _ => Self::Stream,
                });
            }
            if folder.starts_with("/proc") && folder.ends_with("fd") {
                return Ok(Self::Stream);
            }
            match fs::symlink_metadata(&path) {
                Ok(old) if old.is_symlink() => path = folder.join(fs::read_link(&path)?),
                Ok(old) if !old.is_file() => return Ok(Self::Stream),
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
                _ => return Ok(Self::File(folder.join(name))),
            }
        }
        Err(io::Error::other("its links form a loop"))
    }
}

/// The permissions of a file that is about to be replaced, if there is one.
///
/// A file that this user may not write is refused here, since a rename would replace it all the same.
pub(crate) fn permissions_to_keep(file: &Path) -> io::Result<Option<Permissions>> {
    let permissions = match fs::metadata(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        old => old?.permissions(),
    };
    File::options().write(true).open(file)?;
    Ok(Some(permissions))
}

/// Refuses an output that is, by any path, one of the inputs or another of the outputs.
pub fn check_outputs<'a>(
    outputs: &[&Path],
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), WriteError> {
    let refuse = |output, reason| Err(WriteError::new(output, io::Error::other(reason)));
    for input in inputs {
        if let Some(output) = outputs.iter().find(|output| is_same_file(output, input)) {
            return refuse(output, "it is one of the inputs");
        }
    }
    for (index, output) in outputs.iter().enumerate() {
        if outputs[..index].iter().any(|earlier| outputs_clash(earlier, output)) {
            return refuse(output, "it is named as two outputs");
        }
    }
    Ok(())
}

fn outputs_clash(first: &Path, second: &Path) -> bool {
    match (Destination::of(first), Destination::of(second)) {
        (Ok(Destination::File(first)), Ok(Destination::File(second))) if first == second => true,
        (Ok(Destination::File(_)), _) | (_, Ok(Destination::File(_))) => {
            is_same_file(first, second)
        }
        // Two streams take turns, and nothing is lost.
        _ => false,
    }
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    // The comparison opens both, which would block on a pipe.
    first.is_file() && second.is_file() && same_file::is_same_file(first, second).unwrap_or(false)
}
