//! Chooses the rules and passes that a file is about.
//!
//! Each goes with a dialect if a file that defines that dialect, or ops of it, holds or includes it.
//! Any other goes with the root file. So including a dialect never copies its rules or passes.

use opsmith_tablegen::{FileId, Record, Records, Sources};
use rustc_hash::FxHashMap;

use crate::fields::Fields;
use crate::index::owner;
use crate::{select, versions};

pub(crate) struct Membership<'r> {
    rules: Vec<Member<'r>>,
    passes: Vec<Member<'r>>,
    /// Whether the root stands for a dialect, whatever else it has.
    root_has_dialect: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Member<'r> {
    pub(crate) record: Record<'r>,
    /// The dialect that it goes with, unless that is the root file.
    pub(crate) dialect: Option<Record<'r>>,
}

impl<'r> Membership<'r> {
    pub(crate) fn new(records: &'r Records, sources: &Sources, root: FileId) -> Self {
        // A file that never included their preludes may have classes of these names of its own.
        let all = |class, field| -> Vec<_> {
            records.derived_from(class).filter(|record| record.get(field).is_some()).collect()
        };
        let (rules, passes) = (all("Pattern", "sourcePattern"), all("PassBase", "baseClass"));
        let by_file = match rules.len() + passes.len() {
            0 => FxHashMap::default(),
            _ => dialects_by_file(records),
        };
        let member = |record| {
            let files = std::iter::successors(Some(written_in(record)), |&it| sources.includer(it));
            let mut files = files.take_while(|&file| file != root);
            Member { record, dialect: files.find_map(|file| by_file.get(&file).copied()) }
        };
        // In MLIR, a file that only includes a dialect's ops and its rules stands for that dialect.
        let is_umbrella = !by_file.is_empty()
            && versions::is_upstream(records)
            && rules.iter().chain(&passes).all(|&record| written_in(record) != root)
            && select::dialect(records, root, None).is_ok();
        Self {
            rules: rules.into_iter().map(member).collect(),
            passes: passes.into_iter().map(member).collect(),
            root_has_dialect: is_umbrella || by_file.contains_key(&root),
        }
    }

    /// Whether the root has rules or passes, and no dialect.
    pub(crate) fn stands_alone(&self) -> bool {
        !self.root_has_dialect
            && self.rules.iter().chain(&self.passes).any(|it| it.dialect.is_none())
    }

    /// The rules of the root, and those of a dialect.
    pub(crate) fn rules(&self, dialect: Option<Record<'r>>) -> Vec<Member<'r>> {
        of(&self.rules, dialect)
    }

    /// The passes of the root, and those of a dialect.
    pub(crate) fn passes(&self, dialect: Option<Record<'r>>) -> Vec<Member<'r>> {
        of(&self.passes, dialect)
    }

    /// The dialect whose names come first in rules that stand alone: that of the first matched op.
    pub(crate) fn first_matched_dialect(&self) -> Option<Record<'r>> {
        self.rules.iter().find_map(|rule| {
            owner(rule.record.value("sourcePattern")?.as_dag()?.operator().as_record()?)
        })
    }
}

fn of<'r>(members: &[Member<'r>], dialect: Option<Record<'r>>) -> Vec<Member<'r>> {
    members.iter().copied().filter(|it| it.dialect.is_none() || it.dialect == dialect).collect()
}

/// The dialect of each file that defines one, or members of one.
fn dialects_by_file(records: &Records) -> FxHashMap<FileId, Record<'_>> {
    let mut by_file = FxHashMap::default();
    for class in ["AttrOrTypeDef", "Op"] {
        for member in records.derived_from(class) {
            by_file.extend(owner(member).map(|dialect| (written_in(member), dialect)));
        }
    }
    for dialect in records.derived_from("Dialect") {
        by_file.entry(written_in(dialect)).or_insert(dialect);
    }
    by_file
}

/// The file of a def, or of the `defm` that made it.
fn written_in(record: Record<'_>) -> FileId {
    record.instantiated_from().last().unwrap_or(record.span()).file
}
