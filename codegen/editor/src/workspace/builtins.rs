//! Copies of the built-in files, since an editor opens only what is on disk.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::{fs, io};

use opsmith_files::write_if_changed;
use rustc_hash::FxBuildHasher;

use super::coordinates::canonical;

pub(crate) struct Builtins {
    folder: Option<PathBuf>,
    are_written: Cell<bool>,
}

impl Builtins {
    pub fn new(cache: Option<PathBuf>) -> Self {
        // Each build of opsmith has its own, so two that run at once do not disturb each other.
        let name = format!("opsmith/builtin-{:016x}", FxBuildHasher.hash_one(opsmith_defs::FILES));
        let folder = cache.or_else(dirs::cache_dir).map(|cache| canonical(&cache).join(name));
        Builtins { folder, are_written: Cell::new(false) }
    }

    pub fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(name))
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.folder.as_ref().is_some_and(|folder| path.starts_with(folder))
    }

    pub fn write(&self) -> io::Result<()> {
        if self.are_written.get() {
            return Ok(());
        }
        for (name, text) in opsmith_defs::FILES {
            let Some(path) = self.path(name) else { break };
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            write_if_changed(&path, text)?;
        }
        self.are_written.set(true);
        Ok(())
    }
}
