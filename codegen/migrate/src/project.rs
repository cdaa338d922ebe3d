//! The files that were given, which are the only ones that may change.

use std::path::{Path, PathBuf};
use std::{fs, io};

use opsmith_tablegen::{Diagnostic, Diagnostics, FileId, Severity, Sources, Span};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    TableGen,
    Cpp,
    Rust,
}

impl Language {
    pub fn of(path: &Path) -> Option<Language> {
        match path.extension()?.to_str()? {
            "td" | "ops" => Some(Language::TableGen),
            "cpp" | "cc" | "cxx" | "h" | "hpp" => Some(Language::Cpp),
            "rs" => Some(Language::Rust),
            _ => None,
        }
    }
}

pub(crate) struct GivenFile {
    pub id: FileId,
    pub language: Language,
    pub path: PathBuf,
}

#[derive(Default)]
pub(crate) struct Project {
    given: Vec<GivenFile>,
    /// One file can be read by several paths. This is the first id that each real path got.
    by_real_path: FxHashMap<PathBuf, FileId>,
    first_ids: FxHashMap<FileId, FileId>,
}

impl Project {
    pub fn find(
        paths: &[PathBuf],
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Result<Project, Diagnostics> {
        let mut project = Project::default();
        for given in paths {
            for entry in walk(given, usize::MAX) {
                let path = entry.map_err(|error| Diagnostic::unlocated(error.to_string()))?;
                let Some(language) = Language::of(&path) else {
                    if path == *given {
                        let message = format!("`{}` is not TableGen, C++ or Rust", path.display());
                        return Err(Diagnostic::unlocated(message).into());
                    }
                    continue;
                };
                match sources.read(&path) {
                    Ok(file)
                        if project.first_id(file, sources) == file && !project.is_given(file) =>
                    {
                        project.given.push(GivenFile { id: file, language, path });
                    }
                    Ok(_) => {}
                    // Unread definitions may inherit a field. Unread code only leaves its ops alone.
                    Err(errors) if language == Language::TableGen => return Err(errors),
                    Err(errors) => diagnostics
                        .extend(errors.into_iter().map(|e| e.with_severity(Severity::Warning))),
                }
            }
        }
        debug_assert!(project.given.is_sorted_by_key(|file| file.id));
        Ok(project)
    }

    pub fn files(&self) -> impl Iterator<Item = &GivenFile> {
        self.given.iter()
    }

    pub fn files_in(&self, language: Language) -> impl Iterator<Item = FileId> {
        self.files().filter(move |file| file.language == language).map(|file| file.id)
    }

    /// Expects a first id. The given files were read first, so they are in the order of their ids.
    pub fn is_given(&self, file: FileId) -> bool {
        self.given.binary_search_by_key(&file, |given| given.id).is_ok()
    }

    /// The one id that stands for a file, by whichever path it was reached.
    pub fn first_id(&mut self, file: FileId, sources: &Sources) -> FileId {
        *self.first_ids.entry(file).or_insert_with(|| {
            let real = sources.path(file).and_then(|path| fs::canonicalize(path).ok());
            real.map_or(file, |real| *self.by_real_path.entry(real).or_insert(file))
        })
    }

    pub fn locate(&mut self, span: Span, sources: &Sources) -> Span {
        Span { file: self.first_id(span.file, sources), ..span }
    }
}

/// The source files at or under `root`. Links in it are left out, since they may lead elsewhere.
pub(crate) fn walk(root: &Path, depth: usize) -> impl Iterator<Item = io::Result<PathBuf>> {
    opsmith_files::source_files(root, depth).filter_map(|entry| match entry {
        Ok(entry) if entry.depth() > 0 && entry.path_is_symlink() => None,
        Ok(entry) if entry.path().is_file() => Some(Ok(entry.into_path())),
        Ok(_) => None,
        Err(error) => Some(Err(error.into())),
    })
}
