//! Reads records into the model, reporting every fault that it finds.

mod constraints;
mod defaults;
mod defs;
mod dialect;
mod enums;
mod interfaces;
mod op;
mod params;
mod signature;
mod storage;
mod traits;
mod type_rules;

use std::cell::OnceCell;
use std::rc::Rc;

use bumpalo::Bump;
use opsmith_spec::{AttrSpec, Constraint, Expr};
use opsmith_tablegen::{Diagnostic, Diagnostics, Record, Records, Sources, Span};
use rustc_hash::FxHashMap;

pub(crate) use self::signature::Signature;
use crate::expr::{Functions, Table};
use crate::fields::Fields;
use crate::format::Directives;
use crate::index::{Index, op_class};
use crate::{Docs, Enum, Import, Interface, Kind, Options, versions};

/// `'a` is the arena that the model lives in, and `'r` the records.
pub(crate) struct Reader<'a, 'r> {
    pub(crate) arena: &'a Bump,
    pub(crate) sources: &'r Sources,
    pub(crate) dialect: Record<'r>,
    /// Under MLIR's prelude, what mlir-tblgen accepts is at worst a warning.
    pub(crate) upstream: bool,
    records: &'r Records,
    options: &'r Options,
    diagnostics: &'r mut Diagnostics,
    errors: usize,
    /// The op, type or attribute that is being read.
    current: Record<'r>,

    pub(crate) ops: Index<'r>,
    pub(crate) defs: Index<'r>,
    pub(crate) interface_index: Index<'r>,
    enum_index: Index<'r>,
    pub(crate) table: OnceCell<Rc<Table>>,
    pub(crate) cache: Cache<'a, 'r>,
    /// What `$_self` is, while the predicate of a property is read.
    pub(crate) plain_kind: Option<Kind>,

    pub(crate) functions: Functions<'a>,
    pub(crate) directives: Directives<'a>,
    enums: Vec<Enum<'a>>,
    interfaces: Vec<Interface<'a>>,
    imports: Vec<Import<'a>>,
}

/// What records have been read as. Ops share most of their constraints.
#[derive(Default)]
pub(crate) struct Cache<'a, 'r> {
    pub(crate) buildable: FxHashMap<Record<'r>, Option<Expr<'a>>>,
    constraints: FxHashMap<Record<'r>, &'a Constraint<'a>>,
    distinct_constraints: FxHashMap<(&'a str, Expr<'a>), &'a Constraint<'a>>,
    attrs: FxHashMap<Record<'r>, AttrSpec<'a>>,
    enums: FxHashMap<Record<'r>, usize>,
    defs_by_name: FxHashMap<(Kind, String), Record<'r>>,
}

impl<'a, 'r> Reader<'a, 'r> {
    pub(crate) fn new(
        arena: &'a Bump,
        records: &'r Records,
        sources: &'r Sources,
        dialect: Record<'r>,
        options: &'r Options,
        diagnostics: &'r mut Diagnostics,
    ) -> Self {
        Self {
            arena,
            sources,
            dialect,
            upstream: versions::is_upstream(records),
            records,
            options,
            diagnostics,
            errors: 0,
            current: dialect,
            ops: Index::new(records, "Op", op_class),
            defs: Index::new(records, "AttrOrTypeDef", |def| def.text("cppClassName")),
            interface_index: Index::new(records, "Interface", |def| def.text("cppInterfaceName")),
            enum_index: Index::new(records, versions::enum_class(records), |e| e.text("className")),
            table: OnceCell::new(),
            cache: Cache::default(),
            plain_kind: None,
            functions: Functions::default(),
            directives: Directives::default(),
            enums: Vec::new(),
            interfaces: Vec::new(),
            imports: Vec::new(),
        }
    }

    pub(crate) fn error(&mut self, error: Diagnostic) {
        self.errors += 1;
        self.diagnostics.push(error);
    }

    /// How many errors there have been, to tell whether a step added any.
    pub(crate) fn error_count(&self) -> usize {
        self.errors
    }

    /// Reports an error, or under MLIR's prelude a warning.
    pub(crate) fn strict(
        &mut self,
        span: Span,
        message: String,
        explain: impl FnOnce(Diagnostic) -> Diagnostic,
    ) {
        if self.upstream {
            self.diagnostics.push(explain(Diagnostic::warning(span, message)));
        } else {
            self.error(explain(Diagnostic::error(span, message)));
        }
    }

    fn deprecation(&mut self, span: Span, message: String, help: &str) {
        if self.options.deny_deprecated {
            self.error(Diagnostic::error(span, message).help(help));
        } else {
            self.diagnostics.push(Diagnostic::warning(span, message).help(help));
        }
    }

    /// Warns if a record that is used at `span` is deprecated.
    fn note_use(&mut self, record: Record<'r>, span: Span) {
        if let Some(reason) = versions::code(record, "odsDeprecated") {
            let classes = record.direct_classes();
            let named = classes.take(1).find(|_| record.is_anonymous()).unwrap_or(record);
            let span = self.authors_place([span]);
            self.deprecation(span, format!("`{}` is deprecated", named.name()), reason);
        }
    }

    /// The first of `places` that is not in a built-in file, or else the current definition.
    pub(crate) fn authors_place(&self, places: impl IntoIterator<Item = Span>) -> Span {
        let mut places = places.into_iter();
        places.find(|place| !self.is_builtin(*place)).unwrap_or_else(|| self.current.span())
    }

    fn is_builtin(&self, span: Span) -> bool {
        self.sources.path(span.file).is_none() && span.file != self.current.span().file
    }

    /// Whether the code fields of a record hold C++.
    pub(crate) fn is_cpp(&self, record: Record<'r>) -> bool {
        self.upstream
            || self.sources.name(self.authors_place([record.span()]).file).ends_with(".td")
    }

    pub(crate) fn keep(&self, text: &str) -> &'a str {
        self.arena.alloc_str(text)
    }

    fn docs(&self, record: Record<'r>) -> Docs<'a> {
        Docs {
            summary: self.keep(record.text("summary").trim()),
            description: self.keep(record.text("description")),
            deprecated: versions::code(record, "odsDeprecated").map(|reason| self.keep(reason)),
        }
    }
}
