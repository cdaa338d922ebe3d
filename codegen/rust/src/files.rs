//! Writes files so that a failure leaves the old one whole.

use std::path::Path;
use std::{fs, io};

/// Gives a file this text, unless it has it already. Returns whether it wrote.
///
/// The text goes to a new file, which then takes the old one's place and permissions.
pub fn write_if_changed(path: &Path, text: &str) -> io::Result<bool> {
    // A link stays a link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let permissions = match fs::metadata(&path) {
        // A device or a pipe cannot be replaced.
        Ok(old) if !old.is_file() => return fs::write(&path, text).map(|()| true),
        Ok(_) if fs::read(&path)? == text.as_bytes() => return Ok(false),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(old) => Some(old.permissions()),
        Err(_) => None,
    };
    let draft = path.with_added_extension(format!("{}.tmp", std::process::id()));
    let written = fs::write(&draft, text)
        .and_then(|()| permissions.map_or(Ok(()), |old| fs::set_permissions(&draft, old)))
        .and_then(|()| fs::rename(&draft, &path));
    if written.is_err() {
        // The first error is the one to report.
        let _ = fs::remove_file(&draft);
    }
    written.map(|()| true)
}
