//! Finds a definition by the name of its class, as C++ and Rust text refers to it.

use opsmith_tablegen::{Record, Records};
use rustc_hash::FxHashMap;

use crate::fields::Fields;

/// Definitions of one kind, by the last segment of their class's path.
pub(crate) struct Index<'r> {
    by_class: FxHashMap<&'r str, Vec<Record<'r>>>,
    /// The dialect whose definitions hide others.
    dialect: Record<'r>,
}

impl<'r> Index<'r> {
    pub(crate) fn new(
        records: &'r Records,
        dialect: Record<'r>,
        kind: &str,
        class: fn(Record<'r>) -> &'r str,
    ) -> Self {
        let mut by_class = FxHashMap::<_, Vec<_>>::default();
        for record in records.derived_from(kind) {
            by_class.entry(class(record)).or_default().push(record);
        }
        Self { by_class, dialect }
    }

    /// The definition that `path` names.
    pub(crate) fn find(&self, path: &str) -> Option<Record<'r>> {
        let dialect = self.dialect;
        let path = without_usual_namespaces(path);
        let (qualifier, class) = path.rsplit_once("::").unwrap_or(("", path));
        let fits = |record: &Record<'r>| {
            let namespace = without_usual_namespaces(namespace(*record));
            qualifier.is_empty()
                || namespace
                    .strip_suffix(qualifier)
                    .is_some_and(|s| s.is_empty() || s.ends_with(':'))
                || owner(*record).is_some_and(|owner| owner.text("name") == qualifier)
        };
        let candidates = self.by_class.get(class)?.iter().copied().filter(fits);
        candidates.min_by_key(|&record| {
            let is_elsewhere = namespace(record) != dialect.text("cppNamespace");
            (owner(record) != Some(dialect), is_elsewhere, record.is_anonymous())
        })
    }

    /// Every class name, in order.
    pub(crate) fn classes(&self) -> Vec<&'r str> {
        let mut classes: Vec<_> = self.by_class.keys().copied().collect();
        classes.sort_unstable();
        classes
    }
}

/// The dialect of an op, type or attribute.
pub(crate) fn owner(record: Record<'_>) -> Option<Record<'_>> {
    record.record("opDialect").or_else(|| record.record("dialect"))
}

fn namespace(record: Record<'_>) -> &str {
    match record.text("cppNamespace") {
        "" => owner(record).map_or("", |dialect| dialect.text("cppNamespace")),
        own => own,
    }
}

/// A C++ path without the namespaces that nearly every file has in scope.
pub(crate) fn without_usual_namespaces(path: &str) -> &str {
    let path = path.trim().trim_start_matches("::");
    let inner = ["mlir::", "llvm::", "std::"].iter().find_map(|prefix| path.strip_prefix(prefix));
    inner.unwrap_or(if path == "mlir" { "" } else { path })
}

pub(crate) fn last_segment(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path).trim()
}

/// The class of an op: the name of its def, after the first underscore.
pub(crate) fn op_class(op: Record<'_>) -> &str {
    match op.name().split_once('_') {
        Some((prefix, class)) if !prefix.is_empty() && !class.is_empty() => class,
        _ => op.name(),
    }
}

/// The full name of an op in IR text.
pub(crate) fn op_name(op: Record<'_>) -> String {
    match owner(op).map_or("", |dialect| dialect.text("name")) {
        "" => op.text("opName").to_owned(),
        dialect => format!("{dialect}.{}", op.text("opName")),
    }
}

/// The full name of a type or attribute in IR text. One with no mnemonic goes by its class.
pub(crate) fn def_name(def: Record<'_>) -> String {
    let dialect = owner(def).map_or("", |dialect| dialect.text("name"));
    match def.text("mnemonic") {
        "" => format!("{dialect}.{}", def.text("cppClassName")),
        mnemonic => format!("{dialect}.{mnemonic}"),
    }
}
