//! Reads records into the model, reporting every fault that it finds.

mod constraints;
mod defaults;
mod defs;
mod dialect;
mod enums;
mod interfaces;
mod op;
mod params;
mod report;
mod signature;
mod storage;
mod traits;
mod type_rules;

use std::cell::OnceCell;
use std::rc::Rc;

use bumpalo::Bump;
use opsmith_spec::{AttrSpec, Constraint, Expr};
use opsmith_tablegen::{Diagnostics, Record, Records, Sources, Span};
use rustc_hash::{FxHashMap, FxHashSet};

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
    pub(crate) records: &'r Records,
    options: &'r Options,
    diagnostics: &'r mut Diagnostics,
    errors: usize,
    /// The place and message of each error so far. Many ops may inherit one fault.
    reported: FxHashSet<(Span, String)>,
    /// The op, type or attribute that is being read.
    pub(crate) current: Record<'r>,

    pub(crate) ops: Index<'r>,
    pub(crate) defs: Index<'r>,
    pub(crate) interface_index: Index<'r>,
    pub(crate) enum_index: Index<'r>,
    /// The rows for C++ functions that the user gave, and the built-in ones.
    pub(crate) own_table: Rc<Table>,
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
            reported: FxHashSet::default(),
            current: dialect,
            ops: Index::new(records, "Op", op_class),
            defs: Index::new(records, "AttrOrTypeDef", |def| def.text("cppClassName")),
            interface_index: Index::new(records, "Interface", |def| def.text("cppInterfaceName")),
            enum_index: Index::new(records, versions::enum_class(records), |e| e.text("className")),
            own_table: Rc::default(),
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
