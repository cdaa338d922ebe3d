//! Reads what concerns a dialect as a whole: its name, its members and its dependencies.

use opsmith_tablegen::{Diagnostic, Record};
use rustc_hash::FxHashMap;

use crate::context::StageContext;
use crate::fields::Fields;
use crate::index::{last_segment, owner};
use crate::model::Import;

pub(super) fn check_name(cx: StageContext<'_, '_>) {
    let record = cx.catalog.dialect;
    let name = record.text("name");
    if !cx.catalog.upstream && (!is_bare_name(name) || name.contains('.')) {
        let message = format!("`{name}` cannot be the name of a dialect");
        let help = "set `name` to a letter followed by letters, digits, `_` or `$`";
        cx.report.error(Diagnostic::error(record.place("name"), message).help(help));
    }
}

/// Reads the dialect's records of one class, of which no two may have one name.
pub(super) fn members<'r, T>(
    cx: StageContext<'_, 'r>,
    class: &str,
    name_of: fn(Record<'r>) -> String,
    name_field: &str,
    mut read: impl FnMut(Record<'r>) -> T,
) -> Vec<T> {
    let all = cx.catalog.records.derived_from(class);
    let mut seen = FxHashMap::<String, Record<'r>>::default();
    let mut members = Vec::new();
    for record in all.filter(|&record| owner(record) == Some(cx.catalog.dialect)) {
        cx.report.enter(record);
        cx.report.note_unread(record);
        let name = name_of(record);
        let place = cx.report.authors_place([record.place(name_field)]);
        // The generic form quotes an op's name, so an op with no other form may have hyphens in it.
        let is_generic = class == "Op"
            && record.text("assemblyFormat").is_empty()
            && !record.flag("hasCustomAssemblyFormat");
        let is_valid =
            is_bare_name(&if is_generic { name.replace('-', "_") } else { name.clone() });
        if !cx.catalog.upstream && (record.text(name_field).is_empty() || !is_valid) {
            let what = if class == "Op" { "its mnemonic" } else { "`mnemonic`" };
            let error = Diagnostic::error(place, format!("`{}` has no valid name", record.name()));
            cx.report.error(error.help(format!("set {what} to letters, digits, `_`, `$` and `.`")));
        }
        if let Some(other) = seen.get(&name) {
            let message = format!("`{name}` is already the name of `{}`", other.name());
            cx.report.strict(place, message, |error| {
                error
                    .also(other.span(), "first used here")
                    .help("give one of them another mnemonic")
            });
            continue;
        }
        seen.insert(name, record);
        members.push(read(record));
    }
    members
}

/// The Rust module of each dialect that is registered with this one, sorted.
pub(super) fn dependencies<'a, 'r>(
    cx: StageContext<'a, 'r>,
    imports: &[Import<'a>],
) -> Vec<&'a str> {
    let own = cx.catalog.dialect;
    cx.report.enter(own);
    let mut paths: Vec<_> = imports.iter().map(|import| import.home).collect();
    let dialects = &cx.catalog.dialects;
    for item in own.items("dependentDialects") {
        let name = last_segment(item.as_str().unwrap_or_default());
        let named = |dialect: &&Record<'r>| {
            dialect.text("name") == name || dialect.name().replace('_', "") == name
        };
        match dialects.iter().find(named) {
            Some(&dialect) => paths.extend(cx.home(dialect)),
            None if cx.is_cpp(own) => {}
            None => cx.report.error(
                Diagnostic::error(item.span(), format!("no dialect `{name}` is included"))
                    .did_you_mean(name, dialects.iter().map(|dialect| dialect.text("name")))
                    .note("a shipped dialect is included as \"dialects/NAME.ops\""),
            ),
        }
    }
    paths.sort_unstable();
    paths.dedup();
    paths
}

/// Whether IR text can hold a name without quotes.
fn is_bare_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c))
}
