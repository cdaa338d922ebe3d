//! Finds included files, and reads each in its turn.

use std::fs;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::File;
use super::lexer::{Include, Lexer, Reading};
use super::preprocessor::Macros;
use crate::source::BUILTIN_PREFIX;
use crate::{Diagnostic, Diagnostics, FileId, IncludeLink, Options, Sources, closest, limits};

impl File {
    /// Preprocesses `root` and all that it includes. An include that fails is reported and left out.
    pub fn load(
        sources: &mut Sources,
        root: FileId,
        options: &Options,
        diagnostics: &mut Diagnostics,
    ) -> File {
        let mut loader = Loader {
            sources,
            options,
            diagnostics,
            macros: options.defines.iter().cloned().collect(),
            builtins: FxHashMap::default(),
            guards: FxHashMap::default(),
            stack: Vec::new(),
            includes: 0,
            bytes: 0,
            gave_up: false,
        };
        loader.load(root)
    }

    /// One file alone, with its comments and with every branch of its conditions.
    pub fn as_written(sources: &Sources, id: FileId, diagnostics: &mut Diagnostics) -> File {
        let text = sources.shared_text(id);
        let (mut lexer, mut macros) =
            (Lexer::new(id, &text, Reading::AsWritten), Macros::default());
        while lexer.next_include(&mut macros).is_some() {}
        let (tokens, _) = lexer.finish(diagnostics);
        File { id, text, tokens, includes: Vec::new(), links: Vec::new() }
    }
}

struct Loader<'a> {
    sources: &'a mut Sources,
    options: &'a Options,
    diagnostics: &'a mut Diagnostics,
    macros: Macros,
    builtins: FxHashMap<&'static str, FileId>,
    /// For each file that is empty while some macro is defined, that macro.
    guards: FxHashMap<FileId, String>,
    /// The files being read, each with the number of macros at its start.
    stack: Vec<(FileId, usize)>,
    includes: usize,
    bytes: usize,
    gave_up: bool,
}

impl Loader<'_> {
    fn load(&mut self, id: FileId) -> File {
        let text = self.sources.shared_text(id);
        self.bytes += text.len();
        if let Some(includer) = self.includer() {
            self.sources.note_include(id, includer);
        }
        self.stack.push((id, self.macros.len()));
        let mut lexer = Lexer::new(id, &text, Reading::Preprocessed);
        let (mut includes, mut links) = (Vec::new(), Vec::new());
        while let Some(include) = lexer.next_include(&mut self.macros) {
            if !self.gave_up && self.diagnostics.error_count() < limits::ERRORS {
                let file = self.find(&include).and_then(|file| {
                    links.push(IncludeLink { name: include.name_span, file });
                    self.include(&include, file)
                });
                match file {
                    Ok(file) => includes.extend(file.map(|file| (include.token, file))),
                    Err(errors) => self.diagnostics.extend(errors),
                }
            }
        }
        self.stack.pop();
        let (tokens, guard) = lexer.finish(self.diagnostics);
        self.guards.extend(guard.map(|guard| (id, guard.to_owned())));
        File { id, text, tokens, includes, links }
    }

    fn include(&mut self, include: &Include, id: FileId) -> Result<Option<File>, Diagnostics> {
        if self.guards.get(&id).is_some_and(|guard| self.macros.contains(guard)) {
            return Ok(None);
        }
        let error = |message| Diagnostic::error(include.name_span, message);
        // Macros are never undefined, so with as many as before the file would read the same again.
        if self.stack.contains(&(id, self.macros.len())) {
            let error = error(format!("`{}` includes itself", include.name));
            return Err(error.help("guard it with `#ifndef`, `#define` and `#endif`").into());
        }
        self.includes += 1;
        let limit = if self.stack.len() >= limits::NESTING {
            format!("{} files inside one another", limits::NESTING)
        } else if self.includes > limits::INCLUDES {
            format!("{} includes", limits::INCLUDES)
        } else if self.bytes > limits::SOURCE_BYTES {
            format!("{} MiB of text", limits::SOURCE_BYTES >> 20)
        } else {
            return Ok(Some(self.load(id)));
        };
        self.gave_up = true;
        Err(error(format!("this include passes the limit of {limit}")).into())
    }

    fn find(&mut self, include: &Include) -> Result<FileId, Diagnostics> {
        let name = &include.name;
        // No file on disk can take the place of a part of a built-in file.
        if let Some((&includer, _)) = self.builtins.iter().find(|it| Some(*it.1) == self.includer())
        {
            let beside = includer.rsplit_once('/').map(|(folder, _)| format!("{folder}/{name}"));
            if let Some(id) = self.builtin(name).or_else(|| self.builtin(&beside?)) {
                return Ok(id);
            }
        }
        let mut on_disk = self.folders().map(|folder| folder.join(name)).find(|it| it.is_file());
        // An author's own `passes.ops` means the built-in file of that name, and not itself.
        if self.options.builtin_files.iter().any(|file| file.0 == name) {
            on_disk.take_if(|path| self.is_being_read(path));
        }
        if let Some(path) = &on_disk {
            self.warn_of_other_export(include, path);
        }
        match on_disk {
            Some(path) => self.sources.read(&path).map_err(|errors| {
                let mut located = Diagnostics::default();
                located.extend(errors.into_iter().map(|error| match error.span() {
                    Some(_) => error,
                    None => Diagnostic::error(include.name_span, error.message()),
                }));
                located
            }),
            None => self.builtin(name).ok_or_else(|| self.not_found(include).into()),
        }
    }

    /// The order of other crates' folders is nobody's choice, so it must not decide in silence.
    fn warn_of_other_export(&mut self, include: &Include, found: &Path) {
        let name = &include.name;
        if self.own_folders().any(|folder| folder.join(name) == found) {
            return;
        }
        let mut exports = self.options.exported_dirs.iter().map(|folder| folder.join(name));
        if let Some(other) = exports.find(|path| path != found && path.is_file()) {
            let (found, other) = (found.display(), other.display());
            let message = format!("two dependencies export this file: `{found}` hides `{other}`");
            let warning = Diagnostic::warning(include.name_span, message);
            self.diagnostics.push(warning.help("choose a folder with `Config::include`"));
        }
    }

    fn is_being_read(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        let includer = self.includer().and_then(|id| self.sources.path(id));
        includer.is_some_and(|it| it.canonicalize().is_ok_and(|it| it == path))
    }

    fn includer(&self) -> Option<FileId> {
        self.stack.last().map(|&(id, _)| id)
    }

    /// The working folder, those of `-I`, and that of the including file.
    fn own_folders(&self) -> impl Iterator<Item = &Path> {
        let beside = self.includer().and_then(|id| self.sources.path(id)?.parent());
        let include_dirs = self.options.include_dirs.iter().map(PathBuf::as_path);
        [Path::new("")].into_iter().chain(include_dirs).chain(beside)
    }

    fn folders(&self) -> impl Iterator<Item = &Path> {
        self.own_folders().chain(self.options.exported_dirs.iter().map(PathBuf::as_path))
    }

    fn builtin(&mut self, name: &str) -> Option<FileId> {
        let &(name, text) = self.options.builtin_files.iter().find(|file| file.0 == name)?;
        let add = || self.sources.add(format!("{BUILTIN_PREFIX}{name}"), text);
        Some(*self.builtins.entry(name).or_insert_with(add))
    }

    fn not_found(&self, include: &Include) -> Diagnostic {
        let name = &include.name;
        let error = Diagnostic::error(include.name_span, format!("cannot find `{name}`"));
        let on_disk: Vec<_> = self.folders().filter_map(|folder| respell(folder, name)).collect();
        let builtins = self.options.builtin_files.iter().map(|file| file.0);
        let candidates: Vec<_> = on_disk.iter().map(String::as_str).chain(builtins).collect();

        // Folders are much of a path, so its likeness is judged by the file's own name first.
        let file_name = |path| Path::new(path).file_stem().and_then(|stem| stem.to_str());
        let stems = || candidates.iter().filter_map(|&path| file_name(path));
        let stem = file_name(name.as_str())
            .and_then(|stem| stems().find(|&other| other == stem).or(closest(stem, stems())));
        let alike = candidates.iter().filter(|&&path| stem.is_some() && file_name(path) == stem);
        match alike.min_by_key(|&&path| (strsim::osa_distance(name, path), path)) {
            Some(path) => {
                error.fix(format!("did you mean `{path}`?"), include.name_span, format!("{path:?}"))
            }
            None => error.help("name its folder with `-I`"),
        }
    }
}

/// The file under `folder` whose every component is, or is nearest to, that of `name`.
fn respell(folder: &Path, name: &str) -> Option<String> {
    let mut path = Path::new(".").join(folder);
    let mut components = Vec::new();
    for component in name.split('/') {
        let component = if path.join(component).exists() {
            component.to_owned()
        } else {
            let entries = fs::read_dir(&path).ok()?.flatten();
            let names: Vec<_> = entries.filter_map(|e| e.file_name().into_string().ok()).collect();
            closest(component, names.iter().map(String::as_str))?.to_owned()
        };
        path.push(&component);
        components.push(component);
    }
    path.is_file().then(|| components.join("/"))
}
