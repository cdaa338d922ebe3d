//! Finds the fields that an author set to no effect, by the list in `unread.txt`.

use std::sync::LazyLock;

use opsmith_tablegen::{Diagnostic, Record, Span, Value};
use rustc_hash::FxHashMap;

use crate::catalog::Catalog;
use crate::fields::Fields;

struct Row {
    field: &'static str,
    /// Whether it is the value 0 that asks for something.
    is_inverted: bool,
    /// Whether it is at home in a `.td` file.
    is_cpp_only: bool,
    help: &'static str,
}

/// By class, the rows that warn.
static ROWS: LazyLock<FxHashMap<&str, Vec<Row>>> = LazyLock::new(|| {
    let mut rows = FxHashMap::<_, Vec<_>>::default();
    for line in include_str!("unread.txt").lines().filter(|line| !line.starts_with('#')) {
        if let Some((listed, warning)) = line.split_once(" => ")
            && let Some((class, fields)) = listed.split_once(": ")
            && let Some((files, help)) = warning.split_once(": ")
        {
            rows.entry(class).or_default().extend(fields.split(' ').map(|field| Row {
                field: field.trim_start_matches('!'),
                is_inverted: field.starts_with('!'),
                is_cpp_only: files == "cpp",
                help,
            }));
        }
    }
    rows
});

/// A warning for each such field of a record.
pub(crate) fn warnings(catalog: &Catalog<'_>, record: Record<'_>) -> Vec<Diagnostic> {
    let rows = record.classes().filter_map(|class| ROWS.get(class.name())).flatten();
    let warning = |row: &Row| {
        let value = record.value(row.field).filter(|&it| is_blank(it) == row.is_inverted)?;
        let span = authors_place(catalog, [record.field_span(row.field)?, value.span()])?;
        if row.is_cpp_only && (catalog.upstream || catalog.sources.name(span.file).ends_with(".td"))
        {
            return None;
        }
        Some(Diagnostic::warning(span, format!("`{}` has no effect", row.field)).help(row.help))
    };
    rows.filter_map(warning).collect()
}

/// A prelude's class may set a field to what an author wrote elsewhere.
fn authors_place(catalog: &Catalog<'_>, places: [Span; 2]) -> Option<Span> {
    places.into_iter().find(|&place| !catalog.is_stock(place))
}

fn is_blank(value: Value<'_>) -> bool {
    value.as_int() == Some(0) || value.as_str().is_some_and(|text| text.trim().is_empty())
}
