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
//! move each op's code. All changes are text edits, so every other byte stays, and so does every
//! comment. `journal` lets a second run finish a write that was interrupted.

mod affinity;
mod code;
mod comments;
mod cpp;
mod definitions;
mod edit;
mod journal;
mod memo;
mod project;
mod request;
mod rules;
mod rust;
mod sites;

use std::path::PathBuf;

use opsmith_files::{Change, Staged, WriteError};
use opsmith_tablegen::{Diagnostic, Diagnostics, Options, Severity, Sources};
use similar::TextDiff;

use crate::comments::Original;
use crate::definitions::Definitions;
use crate::edit::Edit;
use crate::journal::{Journal, Unfinished};
use crate::project::{GivenFile, Language, Project};
pub use crate::rules::Rule;
use crate::sites::Plan;

/// The changes that migrate a project. Nothing is written until [`Migration::write`].
#[derive(Debug)]
pub struct Migration {
    /// In the order in which to write them: a file that gains code before one that loses it.
    changes: Vec<Change>,
    migrated: usize,
    left: usize,
    /// The journals of earlier runs that have nothing left to tell once `changes` are written.
    spent_journals: Vec<Journal>,
    /// One of those journals lists `changes` already.
    is_resumed: bool,
}

/// Works out how `rules` change the files and folders in `paths`.
///
/// Each site that must be left alone gets a warning in `diagnostics`, with the reason. If an
/// earlier run was interrupted, the result is what remains of that one, whatever `rules` are.
pub fn plan(
    paths: &[PathBuf],
    rules: &[Rule],
    options: &Options,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Result<Migration, Diagnostics> {
    let mut project = Project::find(paths, sources, diagnostics)?;
    let mut spent_journals = Vec::new();
    for journal in Journal::find(&project) {
        let unfinished = journal.unfinished(&project, sources)?;
        let message = format!("resuming the interrupted run of `{}`", journal.path().display());
        spent_journals.push(journal);
        if let Some(Unfinished { changes, sites }) = unfinished {
            diagnostics.push(Diagnostic::unlocated(message).with_severity(Severity::Note));
            return Ok(Migration {
                changes,
                migrated: sites,
                left: 0,
                spent_journals,
                is_resumed: true,
            });
        }
    }

    let definitions = Definitions::read(&mut project, options, sources, diagnostics);
    let plan = sites::plan(rules, &definitions, &project, sources, diagnostics);
    let mut files: Vec<_> = project.files().collect();
    files.sort_by_key(|file| (file.language == Language::TableGen, plan.losers.contains(&file.id)));
    let mut changes = Vec::new();
    for file in files {
        if let Some(edits) = plan.edits.get(&file.id) {
            changes.push(change(file, edits, &plan, sources)?);
        }
    }
    let Plan { migrated, left, .. } = plan;
    Ok(Migration { changes, migrated, left, spent_journals, is_resumed: false })
}

fn change(
    file: &GivenFile,
    edits: &[Edit],
    plan: &Plan,
    sources: &Sources,
) -> Result<Change, Diagnostic> {
    let refuse = |problem| {
        let message = format!("cannot migrate `{}`: {problem}", file.path.display());
        Diagnostic::unlocated(message).note("no file was changed")
    };
    let syntax_errors = |text: &str| match file.language {
        Language::TableGen => definitions::syntax_errors(sources.name(file.id), text),
        Language::Cpp => cpp::syntax_errors(text),
        Language::Rust => syn::parse_file(text).is_err().into(),
    };
    let text = sources.text(file.id);
    let original =
        Original { file: file.id, text, language: file.language, dropped_code: &plan.dropped_code };
    let after = edit::apply(original, edits).ok_or_else(|| refuse("two edits overlap"))?;
    if syntax_errors(&after) > syntax_errors(text) {
        return Err(refuse("the result would not parse"));
    }
    Ok(Change { path: file.path.clone(), before: text.to_owned(), after })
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

    /// Writes all the new texts beside their files, and then replaces those, each atomically. If
    /// one cannot be written or has changed since it was read, none is touched.
    pub fn write(&self) -> Result<(), Diagnostics> {
        let report = |error: WriteError| Diagnostic::unlocated(error.to_string());
        let untouched = |error| report(error).note("no file was changed");
        let staged = Staged::new(&self.changes).map_err(untouched)?;
        let journal = if self.is_resumed {
            None
        } else {
            Journal::write(&self.changes, self.migrated).map_err(untouched)?
        };
        staged.commit().map_err(|error| {
            report(error).help("no code is lost; run the command again to finish the migration")
        })?;
        for journal in self.spent_journals.iter().chain(&journal) {
            journal.remove().map_err(report)?;
        }
        Ok(())
    }
}
