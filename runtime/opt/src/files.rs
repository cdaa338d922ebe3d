//! The command's input and output, where `-` stands for the standard one.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use opsmith_files::{Output, check_outputs};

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

/// Opens the output, unless it is one of the `definitions` that were loaded. It may be the file of
/// IR, which is then rewritten in place.
pub(crate) fn open_output(path: &Path, definitions: &[PathBuf]) -> io::Result<Output> {
    if path == "-" {
        return Ok(Output::stdout());
    }
    check_outputs(&[path], definitions.iter().map(PathBuf::as_path)).map_err(|it| it.reason)?;
    Output::open(path)
}
