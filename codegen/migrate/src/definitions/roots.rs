//! Chooses the files from which to read the definitions, so that no heir of a field is missed.

use std::fs;
use std::path::{Path, PathBuf};

use opsmith_tablegen::syntax::File;
use opsmith_tablegen::{Diagnostics, FileId, Options, Severity, Sources};
use rustc_hash::FxHashSet;

use super::Definitions;
use super::inheritance::Inheritance;
use crate::project::{Language, Project, walk};

impl Definitions {
    pub fn read(
        project: &mut Project,
        options: &Options,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Definitions {
        let mut files: Vec<_> = project.files_in(Language::TableGen).collect();
        for path in includers(&files, options, sources) {
            let Ok(file) = sources.read(&path) else { continue };
            let file = project.first_id(file, sources);
            if !files.contains(&file) {
                files.push(file);
            }
        }

        let mut included = FxHashSet::default();
        let mut loads = Vec::new();
        for &root in &files {
            let load = Load::new(root, options, project, sources);
            included.extend(load.files.iter().copied().filter(|&file| file != root));
            loads.push(load);
        }
        // A file that is included is read through its includers, unless they include each other.
        loads.sort_by_key(|load| included.contains(&load.file.id()));
        let mut covered = FxHashSet::default();
        loads.retain(|load| {
            let is_new = !covered.contains(&load.file.id());
            covered.extend(load.files.iter().copied());
            is_new
        });

        // What `#ifdef` hides may hold heirs too.
        let mut variants = Vec::new();
        for load in &loads {
            for name in open_macros(load, project, sources) {
                let mut options = options.clone();
                match options.defines.iter().position(|defined| *defined == name) {
                    Some(index) => _ = options.defines.remove(index),
                    None => options.defines.push(name),
                }
                variants.push(Load::new(load.file.id(), &options, project, sources));
            }
        }

        let mut inheritance = Inheritance::new(project, sources);
        for Load { file, errors, .. } in loads.iter().chain(&variants) {
            inheritance.read_root(file, errors);
        }
        let (definitions, errors) = inheritance.finish();
        for error in errors {
            if error.span().is_some_and(|span| project.is_given(span.file)) {
                diagnostics.push(error.with_severity(Severity::Warning));
            }
        }
        definitions
    }
}

struct Load {
    file: File,
    /// It and all that it includes.
    files: Vec<FileId>,
    errors: Diagnostics,
}

impl Load {
    fn new(root: FileId, options: &Options, project: &mut Project, sources: &mut Sources) -> Load {
        let mut errors = Diagnostics::default();
        let file = File::load(sources, root, options, &mut errors);
        let (mut files, mut pending) = (Vec::new(), vec![&file]);
        while let Some(file) = pending.pop() {
            files.push(project.first_id(file.id(), sources));
            pending.extend(file.includes());
        }
        Load { file, files, errors }
    }
}

/// The macros that the given files among a load test, and that none of its files defines.
fn open_macros(load: &Load, project: &Project, sources: &Sources) -> Vec<String> {
    let named_by = |file: FileId, directives: &'static [&str]| {
        sources.text(file).lines().filter_map(move |line| {
            let mut words = line.trim_start_matches('\u{feff}').split_whitespace();
            if directives.contains(&words.next()?) { words.next() } else { None }
        })
    };
    let defined: FxHashSet<_> =
        load.files.iter().flat_map(|&file| named_by(file, &["#define"])).collect();
    let given = load.files.iter().filter(|&&file| project.is_given(file));
    let tested = given.flat_map(|&file| named_by(file, &["#ifdef", "#ifndef"]));
    let mut names: Vec<_> =
        tested.filter(|name| !defined.contains(name)).map(str::to_owned).collect();
    names.sort();
    names.dedup();
    names
}

/// The definition files beside the given ones, or under `-I`, that may include one of them.
fn includers(given: &[FileId], options: &Options, sources: &Sources) -> Vec<PathBuf> {
    let given: Vec<_> = given.iter().filter_map(|&file| sources.path(file)).collect();
    let beside: FxHashSet<_> =
        given.iter().filter_map(|path| Some(Path::new(".").join(path.parent()?))).collect();
    let nearby = beside.iter().flat_map(|folder| walk(folder, 1));
    let paths =
        nearby.chain(options.include_dirs.iter().flat_map(|folder| walk(folder, usize::MAX)));
    let paths = paths.flatten().filter(|path| Language::of(path) == Some(Language::TableGen));
    let mut candidates: Vec<_> =
        paths.filter_map(|path| Some((included_names(&path)?, path))).collect();
    candidates.sort();

    let file_name = |path: &Path| Some(path.file_name()?.to_str()?.to_owned());
    let mut reached: FxHashSet<_> = given.iter().filter_map(|path| file_name(path)).collect();
    let mut found = Vec::new();
    while let Some(index) =
        candidates.iter().position(|(names, _)| names.iter().any(|n| reached.contains(n)))
    {
        let (_, path) = candidates.remove(index);
        reached.extend(file_name(&path));
        found.push(path);
    }
    found
}

/// The names, without folders, of the files that a file seems to include.
fn included_names(path: &Path) -> Option<Vec<String>> {
    let name = |rest: &str| {
        let path = rest.trim_start().strip_prefix('"')?.split('"').next()?;
        Some(path.rsplit('/').next()?.to_owned())
    };
    Some(fs::read_to_string(path).ok()?.split("include").skip(1).filter_map(name).collect())
}
