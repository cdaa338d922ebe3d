//! Reads the dags that list things with names: arguments, results and parameters.

use opsmith_tablegen::{DagArg, Diagnostic, Record, Span, Value};

use super::params::rust_spelling;
use crate::context::StageContext;
use crate::fields::Fields;
use crate::rust_code::Syntax;

/// Tables refer to their rows with 16 bits, and checks compare every pair of them.
const MAX_ENTRIES: usize = 1000;

/// The arguments of a dag field, whose operator must be `operator`.
pub(super) fn entries<'r>(
    cx: StageContext<'_, 'r>,
    owner: Record<'r>,
    field: &str,
    operator: &str,
) -> Vec<DagArg<'r>> {
    if let Some(dag) = owner.value(field).and_then(|value| value.as_dag())
        && dag.operator().as_record().is_none_or(|record| record.name() != operator)
    {
        let found = dag.operator();
        let error = Diagnostic::error(found.span(), format!("`{field}` starts with `{found}`"));
        cx.report.error(error.fix(format!("write `({operator} ...)`"), found.span(), operator));
    }
    let entries = owner.dag_args(field);
    if entries.len() > MAX_ENTRIES {
        let message = format!("`{field}` has more than the limit of {MAX_ENTRIES} entries");
        cx.report.error(Diagnostic::error(owner.place(field), message));
        return Vec::new();
    }
    entries
}

/// `(ins "Type":$name, ...)`, as the name and the Rust type of each.
pub(super) fn rust_parameters<'a, 'r>(
    cx: StageContext<'a, 'r>,
    arguments: Vec<DagArg<'r>>,
) -> Vec<(&'a str, &'a str)> {
    let mut names = UniqueNames::new(cx);
    let mut parameters = Vec::new();
    for argument in arguments {
        let name = names.required(&argument, "a parameter");
        if !name.is_empty() && syn::parse_str::<syn::Ident>(name).is_err() {
            let message = format!("`{name}` cannot name a parameter in Rust");
            cx.report.error(Diagnostic::error(argument.name_span, message));
        }
        parameters.push((name, rust_type(cx, Some(argument.value))));
    }
    parameters
}

/// A type in the signature of a method or a builder. It may have the C++ name of a plain type.
pub(super) fn rust_type<'a, 'r>(cx: StageContext<'a, 'r>, written: Option<Value<'r>>) -> &'a str {
    let text = written.and_then(|value| value.as_str()).unwrap_or_default().trim();
    if text == "void" {
        return "()";
    }
    if let Some(plain) = rust_spelling(text) {
        return plain;
    }
    let path = text.trim_start_matches("::");
    if let Some(value) =
        written.filter(|_| path.starts_with("mlir::") || path.starts_with("llvm::"))
    {
        let span = cx.report.authors_place([value.span()]);
        let warning = Diagnostic::warning(span, format!("`{text}` is taken for a Rust type"));
        cx.report.warn(warning.help("name a view, such as `Type<'a>` or `Value<'a>`"));
    }
    cx.rust(written, Syntax::Type)
}

/// The names that have been declared in one scope.
pub(super) struct UniqueNames<'a, 'r> {
    cx: StageContext<'a, 'r>,
    claimed: Vec<(&'r str, Span)>,
}

impl<'a, 'r> UniqueNames<'a, 'r> {
    pub(super) fn new(cx: StageContext<'a, 'r>) -> Self {
        Self { cx, claimed: Vec::new() }
    }

    /// The name of an entry, which is empty if it has none.
    pub(super) fn optional(&mut self, entry: &DagArg<'r>) -> &'a str {
        let name = entry.name.unwrap_or_default();
        if !name.is_empty() {
            self.claim(name, entry.name_span);
        }
        self.cx.keep(name)
    }

    pub(super) fn required(&mut self, entry: &DagArg<'r>, what: &str) -> &'a str {
        if entry.name.is_none() {
            let error = Diagnostic::error(entry.value.span(), format!("{what} needs a name"));
            self.cx.report.error(error.help("add `:$name` after it"));
        }
        self.optional(entry)
    }

    pub(super) fn claim(&mut self, name: &'r str, span: Span) {
        if let Some(&(_, first)) = self.claimed.iter().find(|(known, _)| *known == name) {
            let error = Diagnostic::error(span, format!("the name `{name}` is used twice"));
            self.cx.report.error(error.also(first, "first used here").help("rename one of them"));
        }
        self.claimed.push((name, span));
    }
}
