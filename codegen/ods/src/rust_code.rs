//! Checks the Rust in a definition where it is written, so that no slip surfaces in generated code.

use std::ops::Range;

use heck::ToSnakeCase;
use opsmith_tablegen::{Diagnostic, Sources, Value};
use syn::parse::Parser;

/// What a piece of Rust is meant to be.
#[derive(Clone, Copy)]
pub(crate) enum Syntax {
    Statements,
    Expression,
    Type,
    Identifier,
    Path,
}

/// Checks a string of Rust. In statements, `$name` may stand for an identifier.
pub(crate) fn check(value: Value<'_>, syntax: Syntax, sources: &Sources) -> Result<(), Diagnostic> {
    let text = value.as_str().unwrap_or_default();
    let (parsed, noun) = match syntax {
        Syntax::Statements => {
            // Of the same length, so that positions carry over.
            let text = replace_placeholders(text, |name, _| format!("_{name}"));
            (syn::Block::parse_within.parse_str(&text).map(drop), "code")
        }
        Syntax::Expression => (syn::parse_str::<syn::Expr>(text).map(drop), "expression"),
        Syntax::Type => (syn::parse_str::<syn::Type>(text).map(drop), "type"),
        Syntax::Identifier => (syn::parse_str::<syn::Ident>(text).map(drop), "name"),
        Syntax::Path => (syn::Path::parse_mod_style.parse_str(text).map(drop), "path"),
    };
    parsed.map_err(|error| {
        let range = Some(error.span().byte_range()).filter(|range| !range.is_empty());
        let span = range.map_or_else(|| value.span(), |range| value.span_of(sources, range));
        Diagnostic::error(span, format!("this Rust {noun} does not parse: {error}"))
    })
}

/// The name of the parameter that stands for a placeholder.
pub(crate) fn parameter_name(placeholder: &str) -> String {
    format!("the_{}", placeholder.to_snake_case())
}

/// Replaces each `$name` outside string literals. `new` gets the name, and where that is.
pub(crate) fn replace_placeholders(
    text: &str,
    mut new: impl FnMut(&str, Range<usize>) -> String,
) -> String {
    let mut result = String::with_capacity(text.len());
    let mut in_string = false;
    let mut rest = text;
    while let Some(next) = rest.chars().next() {
        let mut taken = next.len_utf8();
        match next {
            '\\' => taken += rest[1..].chars().next().map_or(0, char::len_utf8),
            '\'' if !in_string && rest.starts_with("'\"'") => taken = 3,
            '"' => in_string = !in_string,
            '$' if !in_string => {
                let name = rest[1..].split(|c: char| !c.is_alphanumeric() && c != '_').next();
                if let Some(name) = name.filter(|name| !name.is_empty()) {
                    let start = text.len() - rest.len() + 1;
                    result.push_str(&new(name, start..start + name.len()));
                    rest = &rest[1 + name.len()..];
                    continue;
                }
            }
            _ => {}
        }
        result.push_str(&rest[..taken]);
        rest = &rest[taken..];
    }
    result
}
