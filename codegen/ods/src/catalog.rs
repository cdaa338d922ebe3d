//! The records of a file, indexed by the names that definitions use for each other.
//!
//! A catalog never changes once it is made, and looking something up reports nothing.

use opsmith_tablegen::{Record, Records, Sources, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::fields::Fields;
use crate::index::{Index, def_name, op_class, op_name};
use crate::model::Kind;
use crate::versions;

pub(crate) struct Catalog<'r> {
    pub(crate) records: &'r Records,
    pub(crate) sources: &'r Sources,
    /// The dialect that is being read. Its names hide those of others.
    pub(crate) dialect: Record<'r>,
    /// Under MLIR's prelude, what mlir-tblgen accepts is at worst a warning.
    pub(crate) upstream: bool,
    pub(crate) ops: Index<'r>,
    pub(crate) defs: Index<'r>,
    pub(crate) interfaces: Index<'r>,
    pub(crate) enums: Index<'r>,
    /// Every dialect, in the order of definition.
    pub(crate) dialects: Vec<Record<'r>>,
    /// The name of each op in IR text.
    pub(crate) op_names: FxHashSet<String>,
    /// The name of each interface and native trait.
    pub(crate) trait_names: FxHashSet<&'r str>,
    defs_by_name: FxHashMap<(Kind, String), Record<'r>>,
}

impl<'r> Catalog<'r> {
    pub(crate) fn new(records: &'r Records, sources: &'r Sources, dialect: Record<'r>) -> Self {
        let mut defs_by_name = FxHashMap::default();
        for (class, kind) in [("TypeDef", Kind::Type), ("AttrDef", Kind::Attr)] {
            defs_by_name
                .extend(records.derived_from(class).map(|def| ((kind, def_name(def)), def)));
        }
        let index = |class, name_of| Index::new(records, dialect, class, name_of);
        Self {
            records,
            sources,
            dialect,
            upstream: versions::is_upstream(records),
            ops: index("Op", op_class),
            defs: index("AttrOrTypeDef", |def| def.text("cppClassName")),
            interfaces: index("Interface", |interface| interface.text("cppInterfaceName")),
            enums: index(versions::enum_class(records), |values| values.text("className")),
            dialects: records.derived_from("Dialect").collect(),
            op_names: records.derived_from("Op").map(op_name).collect(),
            trait_names: records
                .derived_from("NativeTrait")
                .map(|it| versions::trait_name(it).0)
                .collect(),
            defs_by_name,
        }
    }

    /// Whether something is written in a prelude, ours or MLIR's, and not by an author.
    pub(crate) fn is_stock(&self, span: Span) -> bool {
        match self.sources.path(span.file) {
            Some(path) => self.upstream && path.parent().is_some_and(|it| it.ends_with("mlir/IR")),
            None => self.sources.builtin_name(span.file).is_some(),
        }
    }

    /// The type or attribute that has this name in IR text.
    pub(crate) fn def_named(&self, kind: Kind, name: &str) -> Option<Record<'r>> {
        self.defs_by_name.get(&(kind, name.to_owned())).copied()
    }

    /// Whether a constraint is the dialect type `name`, and that has syntax after its mnemonic.
    pub(crate) fn has_own_syntax(&self, name: &str, constraint: Record<'r>) -> bool {
        let Some(def) = self.def_named(Kind::Type, name) else { return false };
        let has_syntax = !def.dag_args("parameters").is_empty()
            || def.value("assemblyFormat").is_some()
            || def.flag("hasCustomAssemblyFormat");
        has_syntax && (constraint == def || self.defs.find(constraint.text("cppType")) == Some(def))
    }
}
