//! The command's input and output, where `-` stands for the standard one.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use opsmith_files::{Output, check_outputs};
use opsmith_ir::bytecode::into_text;

/// The name that diagnostics use for a file, and its bytes. `-` is standard input.
pub(crate) fn read(path: &Path) -> Result<(String, Vec<u8>), String> {
    let (name, bytes) = if path == "-" {
        let mut bytes = Vec::new();
        ("<stdin>".to_owned(), io::stdin().read_to_end(&mut bytes).map(|_| bytes))
    } else {
        (path.display().to_string(), fs::read(path))
    };
    let bytes = bytes.map_err(|error| format!("error: cannot read '{name}': {error}"))?;
    Ok((name, bytes))
}

/// What [`read`] gives, as text.
pub(crate) fn read_text(path: &Path) -> Result<(String, String), String> {
    let (name, bytes) = read(path)?;
    let text = into_text(&name, bytes).map_err(|error| error.to_string())?;
    Ok((name, text))
}

/// Opens the output, unless it is one of the `definitions` that were loaded. It may be the file of
/// IR, which is then rewritten in place.
pub(crate) fn open_output(path: &Path, definitions: &[PathBuf]) -> io::Result<Output> {
    if path == "-" {
        return Ok(Output::stdout());
    }
    check_outputs(&[path], definitions.iter().map(PathBuf::as_path)).map_err(|it| it.reason)?;
    Output::open(path)
}
