//! Reads the input, and writes the output whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, StdoutLock, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The name that diagnostics use for a file, and its text. `-` is standard input.
pub(crate) fn read(path: &Path) -> Result<(String, String), String> {
    let (name, bytes) = if path == "-" {
        let mut bytes = Vec::new();
        ("<stdin>".to_owned(), io::stdin().read_to_end(&mut bytes).map(|_| bytes))
    } else {
        (path.display().to_string(), fs::read(path))
    };
    let bytes = bytes.map_err(|error| format!("error: cannot read '{name}': {error}"))?;
    let text = String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let lines = || valid.split(|&byte| byte == b'\n');
        let (line, column) = (lines().count(), lines().next_back().map_or(0, <[u8]>::len) + 1);
        format!("{name}:{line}:{column}: error: the file is not valid UTF-8")
    })?;
    Ok((name, text))
}

pub(crate) enum Output {
    Stdout(StdoutLock<'static>),
    /// A device or a pipe, which cannot be replaced.
    Direct(File),
    /// A new file, and the path whose place it takes once it is complete.
    Staged(NamedTempFile, PathBuf),
}

impl Output {
    /// `-` is standard output.
    pub(crate) fn open(path: &Path) -> io::Result<Self> {
        if path == "-" {
            return Ok(Self::Stdout(io::stdout().lock()));
        }
        // Opening the old file refuses a read-only one, which a rename would not.
        let (path, permissions) = match File::options().write(true).open(path) {
            Ok(old) if !old.metadata()?.is_file() => return Ok(Self::Direct(old)),
            Ok(old) => (fs::canonicalize(path)?, Some(old.metadata()?.permissions())),
            Err(error) if error.kind() == ErrorKind::NotFound => (std::path::absolute(path)?, None),
            Err(error) => return Err(error),
        };
        let folder = path.parent().unwrap_or(&path);
        let staged = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        if let Some(permissions) = permissions {
            staged.as_file().set_permissions(permissions)?;
        }
        Ok(Self::Staged(staged, path))
    }

    pub(crate) fn keep(mut self) -> io::Result<()> {
        self.flush()?;
        match self {
            Self::Staged(staged, path) => staged.persist(path).map(drop).map_err(|it| it.error),
            Self::Stdout(_) | Self::Direct(_) => Ok(()),
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stdout(out) => out,
            Self::Direct(file) => file,
            Self::Staged(staged, _) => staged.as_file_mut(),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
