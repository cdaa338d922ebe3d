//! Finds the `$names` of operands, attributes, parameters and the like.
//!
//! TableGen takes them for text, so it does not resolve them. A name belongs to one record: what
//! its dags declare, its format, traits and patterns mention.

use opsmith_tablegen::syntax::{Kind, Node};
use opsmith_tablegen::{Record, Sources, Span, Value};

use super::cursor::is_name_character;

/// The fields whose dags declare names.
const DECLARING_FIELDS: [&str; 5] = ["arguments", "results", "regions", "successors", "parameters"];
pub(super) const FORMAT_FIELD: &str = "assemblyFormat";
/// The fields of traits and constraints that hold a name without its `$`.
const NAMING_FIELDS: [&str; 6] = ["values", "lhs", "rhs", "shaped", "elements", "segmentAttrName"];
/// The fields that lead from an op or a trait to code with `$names` in it.
const CODE_FIELDS: [&str; 10] = [
    FORMAT_FIELD,
    "traits",
    "predicate",
    "children",
    "expr",
    "predExpr",
    "rustExpr",
    "replacement",
    "prefix",
    "suffix",
];

#[derive(Clone, Copy)]
pub(super) struct Mention {
    /// The name, without its `$`.
    pub span: Span,
    pub declares: bool,
}

/// The mentions in the text of a class or a def, which may have errors.
pub(super) fn written(statement: Node<'_>) -> Vec<Mention> {
    let is_relevant = |binding: &Node<'_>| {
        let field = binding.child(Kind::Name).map_or("", Node::text);
        field == FORMAT_FIELD || DECLARING_FIELDS.contains(&field)
    };
    let bindings =
        statement.descendants().filter(|it| matches!(it.kind(), Kind::Binding | Kind::Field));
    let places = statement.children_of(Kind::Parent).chain(bindings.filter(is_relevant));
    let mut mentions = Vec::new();
    for node in places.flat_map(Node::descendants) {
        if matches!(node.kind(), Kind::DagName | Kind::String | Kind::Code) {
            let (start, declares) = (node.span().range().start, node.kind() == Kind::DagName);
            mentions.extend(variables(node.text()).map(|(at, name)| {
                let span = Span::new(node.span().file, start + at..start + at + name.len());
                Mention { span, declares }
            }));
        }
    }
    mentions
}

/// The mentions of `name` in the values of a def, wherever those were written.
pub(super) fn evaluated(def: Record<'_>, name: &str, sources: &Sources) -> Vec<Mention> {
    let (mut declarations, mut uses) = (Vec::new(), Vec::new());
    let mut constraints = Vec::new();
    for (declared, span, constraint) in declared(def) {
        if declared == name {
            declarations.push(span);
        }
        constraints.extend(constraint.as_record());
    }
    if declarations.is_empty() {
        return Vec::new();
    }
    for constraint in constraints {
        bare_uses(constraint, name, sources, &mut uses);
    }
    code_uses(def, name, sources, &mut uses);

    let declarations = declarations.into_iter().map(|span| Mention { span, declares: true });
    let uses = uses.into_iter().map(|span| Mention { span, declares: false });
    // What an operator computed has no place of its own.
    declarations.chain(uses).filter(|it| sources.snippet(it.span) == name).collect()
}

/// The name of each part of a def, with its place and its constraint.
pub(super) fn declared(def: Record<'_>) -> Vec<(&str, Span, Value<'_>)> {
    let dags = DECLARING_FIELDS.iter().filter_map(|field| def.get(field)?.as_dag());
    let named = dags.flat_map(|dag| dag.args()).filter_map(|arg| {
        let (name, span) = (arg.name?, arg.name_span);
        let start = span.range().end.saturating_sub(name.len());
        Some((name, Span::new(span.file, start..span.range().end), arg.value))
    });
    named.collect()
}

/// A value, or the elements of a list.
fn elements(value: Value<'_>) -> Vec<Value<'_>> {
    value.as_list().map_or_else(|| vec![value], Iterator::collect)
}

fn bare_uses(record: Record<'_>, name: &str, sources: &Sources, uses: &mut Vec<Span>) {
    let values = NAMING_FIELDS.iter().filter_map(|field| record.get(field)).flat_map(elements);
    let equal = values.filter(|value| value.as_str() == Some(name));
    uses.extend(equal.map(|value| value.span_of(sources, 0..name.len())));
}

fn code_uses(def: Record<'_>, name: &str, sources: &Sources, uses: &mut Vec<Span>) {
    let (mut pending, mut seen) = (vec![def], rustc_hash::FxHashSet::default());
    while let Some(record) = pending.pop() {
        // Equal instances may have been written in different places.
        if !seen.insert((record, record.span())) {
            continue;
        }
        bare_uses(record, name, sources, uses);
        for value in CODE_FIELDS.iter().filter_map(|field| record.get(field)).flat_map(elements) {
            pending.extend(value.as_record());
            let found = variables(value.as_str().unwrap_or_default()).filter(|it| it.1 == name);
            uses.extend(found.map(|(at, _)| value.span_of(sources, at..at + name.len())));
        }
    }
}

/// Each `$name` in a text, with the offset of the name.
fn variables(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let names = text.match_indices('$').map(|(dollar, _)| {
        let rest = &text[dollar + 1..];
        let end = rest.find(|character| !is_name_character(character)).unwrap_or(rest.len());
        (dollar + 1, without_result_number(&rest[..end]))
    });
    names.filter(|(_, name)| !name.is_empty())
}

/// In a pattern, `$op__1` is the second result of `$op`.
pub(super) fn without_result_number(name: &str) -> &str {
    match name.rsplit_once("__") {
        Some((op, number)) if number.parse::<u32>().is_ok() => op,
        _ => name,
    }
}
