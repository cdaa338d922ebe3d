//! Writes one output.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::destination::{Destination, permissions_to_keep};

/// An output that is being written. A file stays as it was until [`Output::keep`].
pub struct Output(Sink);

enum Sink {
    Stream(Box<dyn Write>),
    /// A new file, and the path whose place it takes once it is complete.
    Draft(NamedTempFile, PathBuf),
}

impl Output {
    /// Standard output.
    pub fn stdout() -> Self {
        Self(Sink::Stream(Box::new(io::stdout().lock())))
    }

    /// Whatever `path` leads to.
    pub fn open(path: &Path) -> io::Result<Self> {
        let stream: Box<dyn Write> = match Destination::of(path)? {
            Destination::File(file) => return Self::draft_of(file),
            Destination::Stdout => return Ok(Self::stdout()),
            Destination::Stderr => Box::new(io::stderr()),
            Destination::Stream => Box::new(File::options().append(true).open(path)?),
        };
        Ok(Self(Sink::Stream(stream)))
    }

    fn draft_of(file: PathBuf) -> io::Result<Self> {
        let permissions = permissions_to_keep(&file)?;
        let folder = file.parent().unwrap_or(&file);
        // A file that `tempfile` made itself would be private, whatever the umask.
        let draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        if let Some(permissions) = permissions {
            draft.as_file().set_permissions(permissions)?;
        }
        Ok(Self(Sink::Draft(draft, file)))
    }

    /// Declares the output complete, and puts it in its place.
    pub fn keep(mut self) -> io::Result<()> {
        self.flush()?;
        if let Sink::Draft(draft, file) = self.0 {
            draft.persist(file)?;
        }
        Ok(())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.0 {
            Sink::Stream(stream) => stream,
            Sink::Draft(draft, _) => draft.as_file_mut(),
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

/// Gives a file this text, unless it has it already. Returns whether it wrote.
///
/// The text goes to a new file, which then takes the old one's place and permissions. A link stays
/// a link, and a device is written to.
pub fn write_if_changed(path: &Path, text: &str) -> io::Result<bool> {
    if let Destination::File(file) = Destination::of(path)?
        && fs::read(file).is_ok_and(|old| old == text.as_bytes())
    {
        return Ok(false);
    }
    let mut output = Output::open(path)?;
    output.write_all(text.as_bytes())?;
    output.keep()?;
    Ok(true)
}
