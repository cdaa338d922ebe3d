//! Doc comments made of an author's text, which stays text: no part of it becomes a doctest.

use opsmith_ods::Docs;
use proc_macro2::TokenStream;
use quote::quote;

use crate::description::{Destination, contained};

/// A doc comment inside an item.
pub(super) fn comment(text: &str) -> TokenStream {
    let text = contained(text, Destination::Rustdoc);
    let lines =
        text.lines().map(|line| if line.is_empty() { String::new() } else { format!(" {line}") });
    quote!(#(#[doc = #lines])*)
}

/// The documentation of a definition. `what` says what it is in IR.
pub(super) fn of_definition(about: &Docs<'_>, what: &str) -> String {
    let heading = match about.summary {
        "" => format!("{what}."),
        summary => format!("{what}: {}.", one_line(summary).trim_end_matches('.')),
    };
    let description = dedent(about.description);
    if description.is_empty() { heading } else { format!("{heading}\n\n{description}") }
}

pub(crate) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A description without the indentation that it has in its definition.
pub(crate) fn dedent(text: &str) -> String {
    let text = text.replace('\t', "    ");
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    // The first line starts at the opening bracket.
    let later = text.lines().skip(1).filter(|line| !line.trim().is_empty());
    let common = later.map(indent).min().unwrap_or(0);
    let lines: Vec<_> =
        text.lines().map(|line| line[indent(line).min(common)..].trim_end()).collect();
    lines.join("\n").trim().to_owned()
}
