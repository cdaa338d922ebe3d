//! Lets a second run finish a migration that was ended between two files.
//!
//! From before the first file is replaced until after the last one is, a journal lies beside the
//! last one. It lists every change. Its paths are relative, so a copy of the folders is finished in
//! the copy.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use opsmith_files::{Change, WriteError};
use opsmith_tablegen::{Diagnostic, Sources};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::project::Project;

const NAME: &str = ".opsmith-migrate.json";

#[derive(Debug)]
pub(crate) struct Journal {
    path: PathBuf,
}

/// What is left of a migration that has replaced some of its files.
pub(crate) struct Unfinished {
    pub changes: Vec<Change>,
    pub sites: usize,
}

impl Journal {
    /// Records `changes`, unless one rename does it all.
    pub fn write(changes: &[Change], sites: usize) -> Result<Option<Self>, WriteError> {
        let [_, .., last] = changes else { return Ok(None) };
        let path = last.path.with_file_name(NAME);
        let write = || {
            let folder = real_folder(&path)?;
            let mut entries = Vec::new();
            for Change { path, before, after } in changes {
                let real = fs::canonicalize(path)?;
                let path = pathdiff::diff_paths(&real, &folder).unwrap_or(real);
                entries.push(
                    json!({"path": path.to_string_lossy(), "before": before, "after": after}),
                );
            }
            let text = json!({"sites": sites, "changes": entries}).to_string();
            opsmith_files::write_if_changed(&path, &text)
        };
        match write() {
            Ok(_) => Ok(Some(Self { path })),
            Err(error) => Err(WriteError::new(&path, error)),
        }
    }

    /// The journals beside the given files.
    pub fn find(project: &Project) -> Vec<Self> {
        let paths: BTreeSet<_> =
            project.files().map(|file| file.path.with_file_name(NAME)).collect();
        paths.into_iter().filter(|path| path.is_file()).map(|path| Self { path }).collect()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn remove(&self) -> Result<(), WriteError> {
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(WriteError::new(&self.path, error))
            }
            _ => Ok(()),
        }
    }

    /// Returns `None` if the run replaced all of its files, or none.
    pub fn unfinished(
        &self,
        project: &Project,
        sources: &Sources,
    ) -> Result<Option<Unfinished>, Diagnostic> {
        let refuse = |problem: String| {
            let journal = self.path.display();
            Diagnostic::unlocated(format!("cannot finish the migration in `{journal}`: {problem}"))
                .note("it was interrupted, and that file has each file's old and new text")
                .help("delete it to migrate the files as they are now")
        };
        let recorded = self.read().map_err(|error| refuse(error.to_string()))?;
        let mut given = FxHashMap::default();
        for file in project.files() {
            given.extend(fs::canonicalize(&file.path).map(|real| (real, file)));
        }

        let mut changes = Vec::new();
        for change in &recorded.changes {
            let real = fs::canonicalize(&change.path).ok();
            let Some(file) = real.and_then(|real| given.get(&real)) else {
                let path = change.path.display();
                return Err(refuse(format!("`{path}` is not among the given paths")));
            };
            let text = sources.text(file.id);
            if text == change.before {
                changes.push(Change { path: file.path.clone(), ..change.clone() });
            } else if text != change.after {
                return Err(refuse(format!("`{}` has changed since", file.path.display())));
            }
        }
        if changes.is_empty() || changes.len() == recorded.changes.len() {
            return Ok(None);
        }
        Ok(Some(Unfinished { changes, ..recorded }))
    }

    fn read(&self) -> io::Result<Unfinished> {
        let json: Value = serde_json::from_slice(&fs::read(&self.path)?)?;
        let change = |entry: &Value| {
            Some(Change {
                path: self.path.with_file_name(entry["path"].as_str()?),
                before: entry["before"].as_str()?.to_owned(),
                after: entry["after"].as_str()?.to_owned(),
            })
        };
        let changes = json["changes"].as_array().and_then(|all| all.iter().map(change).collect());
        match (changes, json["sites"].as_u64()) {
            (Some(changes), Some(sites)) => Ok(Unfinished { changes, sites: sites as usize }),
            _ => Err(io::Error::other("it is damaged")),
        }
    }
}

fn real_folder(file: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(file.with_file_name("."))
}

#[cfg(test)]
mod tests {
    use opsmith_tablegen::{Diagnostics, Options};

    use super::*;
    use crate::{Migration, Rule};

    /// A field of a class, whose heirs, code and callers are each in a file of their own.
    const FILES: [(&str, &str); 5] = [
        (
            "a/Base.td",
            "class Op; class T_Op : Op { let verifier = [{ return ::verify(*this); }]; }",
        ),
        ("a/More.td", "include \"Base.td\" def T_BOp : T_Op;"),
        ("a/Ops.td", "include \"Base.td\" def T_AOp : T_Op;"),
        (
            "b/Ops.cpp",
            "bool verify(AOp op) { return op.a(); } bool verify(BOp op) { return op.b(); }",
        ),
        ("b/Use.cpp", "bool f(AOp op) { return verify(op); }"),
    ];

    fn plan(folder: &Path) -> Result<Migration, Diagnostics> {
        let (mut sources, mut diagnostics) = Default::default();
        let paths = [folder.to_owned()];
        crate::plan(&paths, &[Rule::DEFAULT], &Options::default(), &mut sources, &mut diagnostics)
    }

    /// The files as a run leaves them that is killed after so many renames, and then moved.
    fn interrupted(renames: usize, scratch: &Path) -> (PathBuf, Vec<String>) {
        let (folder, moved) = (scratch.join("first"), scratch.join("moved"));
        for (path, text) in FILES {
            fs::create_dir_all(folder.join(path).with_file_name("")).unwrap();
            fs::write(folder.join(path), text).unwrap();
        }
        let mut changes = plan(&folder).unwrap().changes;
        let order: Vec<_> =
            changes.iter().map(|it| it.path.strip_prefix(&folder).unwrap()).collect();
        assert_eq!(order, ["b/Ops.cpp", "b/Use.cpp", "a/More.td", "a/Ops.td", "a/Base.td"]);
        Journal::write(&changes, 1).unwrap();
        for change in &changes[..renames] {
            fs::write(&change.path, &change.after).unwrap();
        }
        fs::rename(folder, &moved).unwrap();
        changes.sort_by_key(|change| change.path.clone());
        (moved, changes.into_iter().map(|change| change.after).collect())
    }

    #[test]
    fn a_second_run_finishes_wherever_the_first_one_ended() {
        for renames in 0..=FILES.len() {
            let scratch = tempfile::tempdir().unwrap();
            let (folder, migrated) = interrupted(renames, scratch.path());
            plan(&folder).unwrap().write().unwrap();
            let files = opsmith_files::files_under(&folder);
            let texts: Vec<_> =
                files.map(|it| fs::read_to_string(it.unwrap().path()).unwrap()).collect();
            assert_eq!(texts, migrated, "after {renames} renames");
        }
    }

    #[test]
    fn a_file_that_was_edited_since_is_not_replaced() {
        let scratch = tempfile::tempdir().unwrap();
        let (folder, _) = interrupted(1, scratch.path());
        fs::write(folder.join("a/Ops.td"), "// Mine.").unwrap();
        let errors = plan(&folder).unwrap_err();
        assert!(errors.iter().any(|error| error.message().ends_with("Ops.td` has changed since")));
    }
}
