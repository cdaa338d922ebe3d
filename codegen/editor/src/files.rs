//! Finds the files that people wrote below a folder.

use std::io;
use std::path::{Path, PathBuf};

/// The `.ops` and `.td` files below a folder, by name. Hidden and build folders are left out.
pub fn definition_files(folder: &Path) -> impl Iterator<Item = io::Result<PathBuf>> {
    files(folder, usize::MAX, DEFINITIONS)
}

pub(crate) const DEFINITIONS: &[&str] = &["ops", "td"];

pub(crate) fn files(
    folder: &Path,
    depth: usize,
    extensions: &'static [&str],
) -> impl Iterator<Item = io::Result<PathBuf>> {
    let paths = opsmith_files::source_files(folder, depth).map(|entry| Ok(entry?.into_path()));
    paths.filter(move |path| path.as_ref().map_or(true, |path| has_extension(path, extensions)))
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|it| found == *it))
}

/// The folder of the crate that a file is in.
pub(crate) fn crate_folder(file: &Path) -> Option<&Path> {
    file.ancestors().skip(1).find(|folder| folder.join("Cargo.toml").is_file())
}
