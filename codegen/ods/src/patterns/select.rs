//! Chooses the rules that a file is about.
//!
//! A rule goes with a dialect if a file that defines that dialect, or ops of it, holds or includes
//! the rule. Any other rule goes with the root file. So including a dialect never copies its rules.

use opsmith_tablegen::{FileId, Record, Records, Sources};
use rustc_hash::FxHashMap;

use crate::catalog::Catalog;
use crate::fields::Fields;
use crate::index::owner;

fn all(records: &Records) -> impl Iterator<Item = Record<'_>> {
    // A file that never included the prelude of rules may have a `Pattern` of its own.
    records.derived_from("Pattern").filter(|record| record.get("sourcePattern").is_some())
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

/// Each rule, beside the dialect that it goes with, unless that is the root file.
fn with_dialects<'r>(
    records: &'r Records,
    sources: &Sources,
    root: FileId,
) -> Vec<(Record<'r>, Option<Record<'r>>)> {
    let rules: Vec<_> = all(records).collect();
    if rules.is_empty() {
        return Vec::new();
    }
    let by_file = dialects_by_file(records);
    let dialect_of = |rule| {
        let files = std::iter::successors(Some(written_in(rule)), |&file| sources.includer(file));
        files.take_while(|&file| file != root).find_map(|file| by_file.get(&file).copied())
    };
    rules.into_iter().map(|rule| (rule, dialect_of(rule))).collect()
}

/// The rules to compile, each with whether it is there only because of the catalog's dialect.
pub(super) fn rules<'r>(
    catalog: &Catalog<'r>,
    root: FileId,
    of_dialect: bool,
) -> Vec<(Record<'r>, bool)> {
    let all = with_dialects(catalog.records, catalog.sources, root).into_iter();
    let own =
        all.filter(|(_, dialect)| dialect.is_none_or(|it| of_dialect && it == catalog.dialect));
    own.map(|(rule, dialect)| (rule, dialect.is_some())).collect()
}

/// Whether a file has rules, and itself defines no dialect and no member of one.
pub(crate) fn stand_alone(records: &Records, sources: &Sources, root: FileId) -> bool {
    with_dialects(records, sources, root).iter().any(|(_, dialect)| dialect.is_none())
        && !dialects_by_file(records).contains_key(&root)
}

/// The dialect whose names come first in rules that stand alone: that of the first matched op.
pub(crate) fn first_dialect(records: &Records) -> Option<Record<'_>> {
    let matched = all(records)
        .find_map(|rule| owner(rule.value("sourcePattern")?.as_dag()?.operator().as_record()?));
    matched.or_else(|| records.derived_from("Dialect").next())
}
