//! Reads interfaces whose methods are Rust.

use opsmith_tablegen::{DagArg, Diagnostic, Record, Value};

use super::Reader;
use super::signature::Names;
use crate::fields::Fields;
use crate::rust_code::{self, Syntax};
use crate::{Interface, Kind, Method, versions};

impl<'a, 'r> Reader<'a, 'r> {
    /// Reads the interfaces that no other dialect generates.
    pub(super) fn own_interfaces(&mut self) {
        let records = self.records;
        for record in records.derived_from("Interface") {
            if self.is_rust_interface(record) && self.home_by_file(record).is_none() {
                self.interface(record);
            }
        }
    }

    /// Notes that an op, type or attribute lists `declared` among its traits.
    pub(super) fn use_interface(&mut self, declared: Record<'r>) {
        let found = self.interface_index.find(declared.text("cppInterfaceName"), self.dialect);
        if let Some(record) = found.filter(|&record| self.is_rust_interface(record)) {
            self.interface(record);
        }
    }

    fn is_rust_interface(&self, record: Record<'r>) -> bool {
        !self.upstream
            && !record.records("methods").is_empty()
            && !self.sources.name(record.span().file).ends_with(".td")
    }

    fn interface(&mut self, record: Record<'r>) {
        let name = self.rust(record.value("cppInterfaceName"), Syntax::Identifier);
        if self.interfaces.iter().any(|known| known.name == name) {
            return;
        }
        let classes = [("TypeInterface", Kind::Type), ("AttrInterface", Kind::Attr)];
        let subject =
            classes.iter().find(|(class, _)| record.is_a(class)).map_or(Kind::Op, |c| c.1);
        let mut names = Names::default();
        let mut methods = Vec::new();
        for method in record.records("methods") {
            self.claim(&mut names, method.text("name"), method.place("name"));
            let body =
                ["defaultBody", "body"].into_iter().find(|f| versions::code(method, f).is_some());
            methods.push(Method {
                name: self.rust(method.value("name"), Syntax::Identifier),
                description: self.keep(method.text("description")),
                parameters: self.rust_parameters(method.dag_args("arguments")),
                returns: self.rust(method.value("returnType"), Syntax::Type),
                default: body.map(|field| self.rust(method.value(field), Syntax::Statements)),
            });
        }
        let (docs, home) = (self.docs(record), self.home_by_file(record));
        self.interfaces.push(Interface { name, subject, docs, methods, home });
    }

    /// A string of Rust, checked.
    pub(super) fn rust(&mut self, value: Option<Value<'r>>, syntax: Syntax) -> &'a str {
        let Some(value) = value else { return "" };
        if let Err(error) = rust_code::check(value, syntax, self.sources) {
            self.error(error);
        }
        let text = value.as_str().unwrap_or_default();
        self.keep(&rust_code::replace_placeholders(text, |name| {
            name.trim_start_matches('_').to_owned()
        }))
    }

    /// `(ins "Type":$name, ...)`.
    pub(super) fn rust_parameters(
        &mut self,
        arguments: Vec<DagArg<'r>>,
    ) -> Vec<(&'a str, &'a str)> {
        let mut names = Names::default();
        let mut parameters = Vec::new();
        for argument in arguments {
            let name = self.required_name(&argument, "a parameter", &mut names);
            if !name.is_empty() && syn::parse_str::<syn::Ident>(name).is_err() {
                let message = format!("`{name}` cannot name a parameter in Rust");
                self.error(Diagnostic::error(argument.name_span, message));
            }
            parameters.push((name, self.rust(Some(argument.value), Syntax::Type)));
        }
        parameters
    }
}
