//! Lists files, in the order of their names. No walk follows a link to a folder, which may lead
//! anywhere.

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

/// All that is not a folder, at or under `root`.
pub fn files_under(root: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    WalkDir::new(root).sort_by_file_name().into_iter().filter(is_no_folder)
}

/// The same down to `depth`, without what is hidden and without the folders of Cargo's output.
pub fn source_files(root: &Path, depth: usize) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_source = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_built = entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0 || !(is_hidden || is_built)
    };
    let entries = WalkDir::new(root).max_depth(depth).sort_by_file_name();
    entries.into_iter().filter_entry(is_source).filter(is_no_folder)
}

fn is_no_folder(entry: &walkdir::Result<DirEntry>) -> bool {
    !entry.as_ref().is_ok_and(|entry| entry.path().is_dir())
}
