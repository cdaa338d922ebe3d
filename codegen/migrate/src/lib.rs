//! Replaces deprecated fields of op definitions, and moves the code that they held or called.
//!
//! ```no_run
//! use opsmith_migrate::{Rule, plan};
//! use opsmith_tablegen::{Diagnostics, Options, Sources};
//!
//! let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
//! let (paths, rules) = (["src".into()], [Rule::DEFAULT]);
//! let migration = plan(&paths, &rules, &Options::default(), &mut sources, &mut diagnostics)?;
//! print!("{}", migration.diff());
//! migration.write()?;
//! # Ok::<(), Diagnostics>(())
//! ```
//!
//! `project` finds the files. `definitions` reads who inherits which field, without evaluating
//! anything. `sites` groups the fields that stand or fall together, and asks `cpp` or `rust` to
//! move each op's code. All changes are text edits, so every other byte stays.

mod affinity;
mod cpp;
mod definitions;
mod edit;
mod project;
mod rules;
mod rust;
mod sites;

use std::fs;
use std::path::PathBuf;

use opsmith_tablegen::{Diagnostic, Diagnostics, FileId, Options, Sources};
use similar::TextDiff;

use crate::definitions::Definitions;
use crate::project::{Language, Project};
pub use crate::rules::Rule;
use crate::sites::Plan;

/// The changes that migrate a project. Nothing is written until [`Migration::write`].
#[derive(Debug)]
pub struct Migration {
    changes: Vec<Change>,
    migrated: usize,
    left: usize,
}

#[derive(Debug)]
struct Change {
    path: PathBuf,
    before: String,
    after: String,
}

/// Works out how `rules` change the files and folders in `paths`.
///
/// Each site that must be left alone gets a warning in `diagnostics`, with the reason.
pub fn plan(
    paths: &[PathBuf],
    rules: &[Rule],
    options: &Options,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Result<Migration, Diagnostics> {
    let mut project = Project::find(paths, sources, diagnostics)?;
    let definitions = Definitions::read(&mut project, options, sources, diagnostics);
    let Plan { edits, migrated, left } =
        sites::plan(rules, &definitions, &project, sources, diagnostics);

    let mut changes = Vec::new();
    for (file, language, path) in project.files() {
        let before = sources.text(file).to_owned();
        let refuse = |problem| {
            let message = format!("cannot migrate `{}`: {problem}", path.display());
            Diagnostic::unlocated(message).note("no file was changed")
        };
        let after =
            edit::apply(&before, file, &edits).ok_or_else(|| refuse("two edits overlap"))?;
        if after != before {
            if syntax_errors(language, &after, file, sources)
                > syntax_errors(language, &before, file, sources)
            {
                return Err(refuse("the result would not parse").into());
            }
            changes.push(Change { path: path.to_owned(), before, after });
        }
    }
    Ok(Migration { changes, migrated, left })
}

fn syntax_errors(language: Language, text: &str, file: FileId, sources: &Sources) -> usize {
    match language {
        Language::TableGen => definitions::syntax_errors(sources.name(file), text),
        Language::Cpp => cpp::syntax_errors(text),
        Language::Rust => syn::parse_file(text).is_err().into(),
    }
}

impl Migration {
    /// How many sites it migrates.
    pub fn migrated(&self) -> usize {
        self.migrated
    }

    /// How many sites it leaves alone.
    pub fn left(&self) -> usize {
        self.left
    }

    /// The changes, as a unified diff.
    pub fn diff(&self) -> String {
        let diff = |Change { path, before, after }: &Change| {
            let name = path.display().to_string();
            TextDiff::from_lines(before, after).unified_diff().header(&name, &name).to_string()
        };
        self.changes.iter().map(diff).collect()
    }

    /// Replaces each changed file, atomically. If one is read-only, none is touched.
    pub fn write(&self) -> Result<(), Diagnostics> {
        let cannot_write = |change: &Change, reason: &dyn std::fmt::Display| {
            Diagnostic::unlocated(format!("cannot write `{}`: {reason}", change.path.display()))
        };
        let is_read_only = |change: &&Change| {
            fs::metadata(&change.path).is_ok_and(|file| file.permissions().readonly())
        };
        if let Some(change) = self.changes.iter().find(is_read_only) {
            return Err(cannot_write(change, &"it is read-only")
                .note("no file was changed")
                .into());
        }
        for (index, change) in self.changes.iter().enumerate() {
            if let Err(error) = opsmith_build::write_if_changed(&change.path, &change.after) {
                // Half of a site must not stay, so the files before this one are put back.
                let mut errors = Diagnostics::from(cannot_write(change, &error));
                for done in &self.changes[..index] {
                    if let Err(error) = opsmith_build::write_if_changed(&done.path, &done.before) {
                        errors.push(cannot_write(done, &error).note("it keeps its migrated text"));
                    }
                }
                return Err(errors);
            }
        }
        Ok(())
    }
}
