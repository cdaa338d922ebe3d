//! Reads interfaces whose methods are Rust.

use opsmith_tablegen::Record;
use rustc_hash::FxHashSet;

use super::entries::{UniqueNames, rust_parameters, rust_type};
use crate::context::StageContext;
use crate::fields::Fields;
use crate::model::{Interface, Kind, Method};
use crate::rust_code::Syntax;
use crate::versions;

/// The interfaces that a dialect defines or declares. No two have one name.
pub(super) struct Interfaces<'a, 'r> {
    cx: StageContext<'a, 'r>,
    list: Vec<Interface<'a>>,
    names: FxHashSet<&'a str>,
}

impl<'a, 'r> Interfaces<'a, 'r> {
    pub(super) fn new(cx: StageContext<'a, 'r>) -> Self {
        Self { cx, list: Vec::new(), names: FxHashSet::default() }
    }

    /// Starts with the interfaces that no other dialect generates.
    pub(super) fn own(cx: StageContext<'a, 'r>) -> Self {
        let mut interfaces = Self::new(cx);
        for record in cx.catalog.records.derived_from("Interface") {
            if interfaces.is_rust(record) && cx.home_by_file(record).is_none() {
                interfaces.add(record);
            }
        }
        interfaces
    }

    pub(super) fn finish(self) -> Vec<Interface<'a>> {
        self.list
    }

    /// Notes that an op, type or attribute lists `declared` among its traits.
    pub(super) fn note_declared(&mut self, declared: Record<'r>) {
        if let Some(record) = self.cx.catalog.interfaces.find(declared.text("cppInterfaceName"))
            && self.is_rust(record)
        {
            self.add(record);
        }
    }

    fn is_rust(&self, record: Record<'r>) -> bool {
        let catalog = self.cx.catalog;
        !catalog.upstream
            && !record.records("methods").is_empty()
            && !catalog.sources.name(record.span().file).ends_with(".td")
    }

    fn add(&mut self, record: Record<'r>) {
        let cx = self.cx;
        let name = cx.rust(record.value("cppInterfaceName"), Syntax::Identifier);
        if !self.names.insert(name) {
            return;
        }
        let subject = if record.is_a("TypeInterface") {
            Kind::Type
        } else if record.is_a("AttrInterface") {
            Kind::Attr
        } else {
            Kind::Op
        };
        let mut names = UniqueNames::new(cx);
        let mut methods = Vec::new();
        for method in record.records("methods") {
            names.claim(method.text("name"), method.place("name"));
            let body =
                ["defaultBody", "body"].into_iter().find(|f| versions::code(method, f).is_some());
            methods.push(Method {
                name: cx.rust(method.value("name"), Syntax::Identifier),
                description: cx.keep(method.text("description")),
                parameters: rust_parameters(cx, method.dag_args("arguments")),
                returns: rust_type(cx, method.value("returnType")),
                default: body.map(|field| cx.statements(method.value(field))),
            });
        }
        let (docs, home) = (cx.docs(record), cx.home_by_file(record));
        self.list.push(Interface { name, subject, docs, methods, home });
    }
}
