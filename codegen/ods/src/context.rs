//! What every stage is given beside its input.

use bumpalo::Bump;
use opsmith_tablegen::{Record, Value};

use crate::catalog::Catalog;
use crate::fields::Fields;
use crate::model::Docs;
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
