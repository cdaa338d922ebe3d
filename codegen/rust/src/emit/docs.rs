//! Doc comments made of an author's text, which stays text: no part of it becomes a doctest.

use proc_macro2::TokenStream;
use quote::quote;

use crate::description::{Destination, contained};

/// A doc comment inside an item.
pub(super) fn comment(text: &str) -> TokenStream {
    let lines = lines(text);
    quote!(#(#[doc = #lines])*)
}

/// What follows `///` on each line of a doc comment.
pub(super) fn lines(text: &str) -> Vec<String> {
    let text = contained(text, Destination::Rustdoc);
    text.lines()
        .map(|line| if line.is_empty() { String::new() } else { format!(" {line}") })
        .collect()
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
