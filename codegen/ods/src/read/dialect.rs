//! Reads a dialect as a whole, and what it takes from others.

use opsmith_spec::Class;
use opsmith_tablegen::{Diagnostic, FileId, Record};
use rustc_hash::FxHashMap;

use super::Reader;
use crate::expr::Table;
use crate::fields::Fields;
use crate::index::{def_name, last_segment, op_name, owner};
use crate::rust_code::{self, Syntax};
use crate::{Dialect, Import, Kind, versions};

impl<'a, 'r> Reader<'a, 'r> {
    pub(crate) fn dialect(mut self, root: FileId) -> Option<Dialect<'a>> {
        let record = self.dialect;
        self.check_dialect_name();
        let table = Table::read(&self.options.predicates, self.sources, |error| self.error(error));
        self.own_table = table.into();
        for (class, kind) in [("TypeDef", Kind::Type), ("AttrDef", Kind::Attr)] {
            let defs = self.records.derived_from(class).map(|def| ((kind, def_name(def)), def));
            self.cache.defs_by_name.extend(defs);
        }
        self.own_enums(root);
        self.own_interfaces();
        let types = self.members("TypeDef", def_name, "mnemonic", Self::def);
        let attrs = self.members("AttrDef", def_name, "mnemonic", Self::def);
        let ops = self.members("Op", op_name, "opName", Self::op);
        self.current = record;
        let dependencies = self.dependencies();
        if self.functions.list.len().max(self.directives.list.len()) > usize::from(u16::MAX) {
            let message = "a dialect is limited to 65,535 coded predicates and as many directives";
            self.error(Diagnostic::error(record.span(), message));
        }
        let attribute_flags =
            ["hasOperationAttrVerify", "hasRegionArgAttrVerify", "hasRegionResultAttrVerify"];
        (self.errors == 0).then(|| Dialect {
            name: self.keep(record.text("name")),
            docs: self.docs(record),
            ops,
            types,
            attrs,
            dependencies,
            materializes_constants: record.flag("hasConstantMaterializer"),
            allows_unknown_ops: record.flag("allowUnknownOps"),
            allows_unknown_types: self.upstream,
            verifies_attributes: attribute_flags.iter().any(|flag| record.flag(flag)),
            enums: self.enums,
            interfaces: self.interfaces,
            functions: self.functions.list,
            directives: self.directives.list,
            imports: self.imports,
        })
    }

    fn check_dialect_name(&mut self) {
        let record = self.dialect;
        let name = record.text("name");
        if !self.upstream && (!is_bare_name(name) || name.contains('.')) {
            let message = format!("`{name}` cannot be the name of a dialect");
            let help = "set `name` to a letter followed by letters, digits, `_` or `$`";
            self.error(Diagnostic::error(record.place("name"), message).help(help));
        }
    }

    /// Reads the dialect's records of one class, of which no two may have one name.
    fn members<T>(
        &mut self,
        class: &str,
        name_of: fn(Record<'r>) -> String,
        name_field: &str,
        read: fn(&mut Self, Record<'r>) -> T,
    ) -> Vec<T> {
        let (records, dialect) = (self.records, self.dialect);
        let mut seen = FxHashMap::<String, Record<'r>>::default();
        let mut members = Vec::new();
        for record in records.derived_from(class).filter(|&record| owner(record) == Some(dialect)) {
            self.current = record;
            let name = name_of(record);
            let place = self.authors_place([record.place(name_field)]);
            if !self.upstream && (record.text(name_field).is_empty() || !is_bare_name(&name)) {
                let what = if class == "Op" { "its mnemonic" } else { "`mnemonic`" };
                let error =
                    Diagnostic::error(place, format!("`{}` has no valid name", record.name()));
                self.error(error.help(format!("set {what} to letters, digits, `_`, `$` and `.`")));
            }
            if let Some(other) = seen.get(&name) {
                let message = format!("`{name}` is already the name of `{}`", other.name());
                let first = other.span();
                self.strict(place, message, |error| {
                    error.also(first, "first used here").help("give one of them another mnemonic")
                });
                continue;
            }
            seen.insert(name, record);
            members.push(read(self, record));
        }
        members
    }

    /// The class of a dialect's type or attribute. Its Rust view is imported, if it has one.
    pub(crate) fn dialect_class(&mut self, kind: Kind, name: &str) -> Class<'a> {
        let def = self.cache.defs_by_name.get(&(kind, name.to_owned())).copied();
        let name = self.keep(name);
        if let Some(def) = def
            && !self.imports.iter().any(|import| (import.kind, import.name) == (kind, name))
            && let Some(home) = owner(def).and_then(|dialect| self.home(dialect))
        {
            self.imports.push(Import {
                kind,
                name,
                home,
                class: self.keep(def.text("cppClassName")),
            });
        }
        if kind == Kind::Type { Class::DialectType(name) } else { Class::DialectAttr(name) }
    }

    /// Whether a constraint is a dialect type that has syntax after its mnemonic.
    pub(crate) fn has_own_syntax(&self, name: &str, constraint: Record<'r>) -> bool {
        let def = self.cache.defs_by_name.get(&(Kind::Type, name.to_owned()));
        def.is_some_and(|&def| {
            let has_syntax = !def.dag_args("parameters").is_empty()
                || def.value("assemblyFormat").is_some()
                || def.flag("hasCustomAssemblyFormat");
            let class = self.defs.find(constraint.text("cppType"), self.dialect);
            has_syntax && (constraint == def || class == Some(def))
        })
    }

    /// The Rust module of another dialect.
    pub(super) fn home(&mut self, dialect: Record<'r>) -> Option<&'a str> {
        let path = versions::code(dialect, "rustPath").filter(|_| dialect != self.dialect)?;
        if let Err(error) = rust_code::check(dialect.value("rustPath")?, Syntax::Path, self.sources)
        {
            self.error(error);
        }
        Some(self.keep(path))
    }

    /// The Rust module of the other dialect whose file also defines `record`.
    pub(super) fn home_by_file(&mut self, record: Record<'r>) -> Option<&'a str> {
        let file = record.span().file;
        let mut dialects = self.records.derived_from("Dialect");
        let neighbour = dialects.find(|dialect| dialect.span().file == file)?;
        self.home(neighbour).filter(|_| file != self.dialect.span().file)
    }

    fn dependencies(&mut self) -> Vec<&'a str> {
        let mut paths: Vec<_> = self.imports.iter().map(|import| import.home).collect();
        let dialects: Vec<_> = self.records.derived_from("Dialect").collect();
        for item in self.dialect.items("dependentDialects") {
            let name = last_segment(item.as_str().unwrap_or_default());
            let named = |dialect: &&Record<'r>| {
                dialect.text("name") == name || dialect.name().replace('_', "") == name
            };
            match dialects.iter().find(named) {
                Some(&dialect) => paths.extend(self.home(dialect)),
                None if self.is_cpp(self.dialect) => {}
                None => self.error(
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
}

/// Whether IR text can hold a name without quotes.
pub(super) fn is_bare_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c))
}
