//! One evaluation of a file and all that it includes.

use std::path::{Path, PathBuf};

use bumpalo::Bump;
use opsmith_ods::Definitions;
use opsmith_tablegen::{Diagnostics, FileId, Inspection, Inspector, Records, Sources};

use super::roots::Root;
use super::{Builtins, coordinates};

pub(crate) struct Analysis {
    pub root: Root,
    pub sources: Sources,
    pub inspection: Inspection,
    /// What `opsmith check` says of the root.
    pub diagnostics: Diagnostics,
    root_file: FileId,
    /// Where the editor finds each file, in the order of reading.
    paths: Vec<(FileId, PathBuf)>,
}

impl Analysis {
    /// Returns nothing if the root cannot be read.
    pub(super) fn new(
        root: Root,
        mut sources: Sources,
        inspector: &mut Inspector,
        builtins: &Builtins,
    ) -> Option<Analysis> {
        let (root_file, mut diagnostics) = (sources.read(&root.path).ok()?, Diagnostics::default());
        let options = root.config.tablegen_options();
        let inspection = inspector.inspect(&mut sources, root_file, &options, &mut diagnostics);
        if !diagnostics.has_errors() {
            root.config.check_records(
                &inspection.records,
                root_file,
                &mut sources,
                &mut diagnostics,
            );
        }
        let path = |file| match sources.builtin_name(file) {
            Some(name) => builtins.path(name),
            None => sources.path(file).map(coordinates::canonical),
        };
        let paths = sources.files().filter_map(|file| Some((file, path(file)?))).collect();
        Some(Analysis { root, sources, inspection, diagnostics, root_file, paths })
    }

    pub fn records(&self) -> &Records {
        &self.inspection.records
    }

    pub fn path(&self, file: FileId) -> Option<&Path> {
        let index = self.paths.binary_search_by_key(&file, |&(file, _)| file).ok()?;
        Some(&self.paths[index].1)
    }

    pub fn file(&self, path: &Path) -> Option<FileId> {
        self.paths.iter().find(|(_, other)| other == path).map(|&(file, _)| file)
    }

    pub fn files(&self) -> impl Iterator<Item = (FileId, &Path)> {
        self.paths.iter().map(|(file, path)| (*file, path.as_path()))
    }

    /// What the root defines, unless there is an error.
    pub fn definitions<'a>(&self, arena: &'a Bump) -> Option<Definitions<'a>> {
        if self.diagnostics.has_errors() {
            return None;
        }
        let (sources, repeated) = (&mut self.sources.clone(), &mut Diagnostics::default());
        self.root.config.definitions_in(arena, self.records(), self.root_file, sources, repeated)
    }
}
