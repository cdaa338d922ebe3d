//! What every stage is given beside its input.

use std::path::Path;

use bumpalo::Bump;
use opsmith_tablegen::{Record, Span, Value};

use crate::catalog::Catalog;
use crate::fields::Fields;
use crate::model::{Docs, RustCode};
use crate::report::Reporter;
use crate::rust_code::{self, Syntax};
use crate::versions;

/// `'a` is the arena that the model lives in, and `'r` the records.
///
/// No stage learns anything of another through this: the catalog is fixed, and the arena and the
/// reporter are only added to.
#[derive(Clone, Copy)]
pub(crate) struct StageContext<'a, 'r> {
    pub(crate) arena: &'a Bump,
    pub(crate) catalog: &'r Catalog<'r>,
    pub(crate) report: &'r Reporter<'r>,
}

impl<'a, 'r> StageContext<'a, 'r> {
    pub(crate) fn keep(self, text: &str) -> &'a str {
        self.arena.alloc_str(text)
    }

    /// Whether the code fields of a record hold C++.
    pub(crate) fn is_cpp(self, record: Record<'r>) -> bool {
        let file = self.report.authors_place([record.span()]).file;
        self.catalog.upstream || self.catalog.sources.name(file).ends_with(".td")
    }

    pub(crate) fn docs(self, record: Record<'r>) -> Docs<'a> {
        Docs {
            summary: self.keep(record.text("summary").trim()),
            description: self.keep(record.text("description")),
            deprecated: versions::code(record, "odsDeprecated").map(|reason| self.keep(reason)),
        }
    }

    /// Reports a string that is not the Rust that it is meant to be.
    pub(crate) fn check_rust(self, value: Value<'r>, syntax: Syntax) {
        if let Err(error) = rust_code::check(value, syntax, self.catalog.sources) {
            self.report.error(error);
        }
    }

    /// A string of Rust, checked, with each `$name` as `name`.
    pub(crate) fn rust(self, value: Option<Value<'r>>, syntax: Syntax) -> &'a str {
        let Some(value) = value else { return "" };
        self.check_rust(value, syntax);
        let text = value.as_str().unwrap_or_default();
        self.keep(&rust_code::replace_placeholders(text, |name, _| {
            name.trim_start_matches('_').to_owned()
        }))
    }

    /// Statements of Rust, checked, with each `$name` as `name`.
    pub(crate) fn statements(self, value: Option<Value<'r>>) -> RustCode<'a> {
        let text = self.rust(value, Syntax::Statements);
        value.map_or_else(RustCode::default, |value| self.placed(value, text))
    }

    /// `text`, which has the lines of the string `written`, beside their places.
    pub(crate) fn placed(self, written: Value<'r>, text: &str) -> RustCode<'a> {
        let mut places = Vec::new();
        let mut end = 0;
        for line in written.as_str().unwrap_or_default().split_inclusive('\n') {
            end += line.len();
            let start = end - line.trim_start().len();
            let first = line.trim_start().chars().next().map_or(0, char::len_utf8);
            places.push(
                self.file_and_line(written.span_of(self.catalog.sources, start..start + first)),
            );
        }
        RustCode { text: self.keep(text), places: self.arena.alloc_slice_copy(&places) }
    }

    /// `FILE:LINE`. It has no folder, so that it is the same on any machine.
    pub(crate) fn file_and_line(self, span: Span) -> &'a str {
        let sources = self.catalog.sources;
        let file = Path::new(sources.name(span.file)).file_name().unwrap_or_default();
        let file = file.to_string_lossy().replace(char::is_control, "");
        self.keep(&format!("{file}:{}", sources.line_column(span).0))
    }

    /// The Rust module of another dialect.
    pub(crate) fn home(self, dialect: Record<'r>) -> Option<&'a str> {
        if dialect == self.catalog.dialect {
            return None;
        }
        let path = versions::code(dialect, "rustPath")?;
        self.check_rust(dialect.value("rustPath")?, Syntax::Path);
        Some(self.keep(path))
    }

    /// The Rust module of the other dialect whose file also defines `record`.
    pub(crate) fn home_by_file(self, record: Record<'r>) -> Option<&'a str> {
        let file = record.span().file;
        let neighbour =
            *self.catalog.dialects.iter().find(|dialect| dialect.span().file == file)?;
        self.home(neighbour).filter(|_| file != self.catalog.dialect.span().file)
    }
}
