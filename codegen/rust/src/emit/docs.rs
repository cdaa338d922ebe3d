//! Doc comments made of an author's text, which stays text: no part of it becomes a doctest.

use proc_macro2::TokenStream;
use quote::quote;

/// A doc comment inside an item.
pub(super) fn comment(text: &str) -> TokenStream {
    let lines = lines(text);
    quote!(#(#[doc = #lines])*)
}

/// What follows `///` on each line of a doc comment.
pub(super) fn lines(text: &str) -> impl Iterator<Item = String> {
    let mut in_fence = None;
    text.lines().map(move |line| {
        // rustc rejects these in comments.
        let line =
            line.replace(|c: char| (c.is_control() && c != '\t') || is_direction_mark(c), "");
        let content = line.trim_start();
        let fence = fence_of(content);
        match (&in_fence, fence) {
            (Some(open), Some(close)) if close == content.trim_end() && close.starts_with(open) => {
                in_fence = None;
                format!(" {close}")
            }
            (Some(_), _) => format!(" {line}").trim_end().to_owned(),
            (None, Some(open)) => {
                in_fence = Some(open.to_owned());
                let language = if content[open.len()..].trim() == "mlir" { "mlir" } else { "text" };
                format!(" {open}{language}")
            }
            // Four spaces would start a block of Rust.
            (None, None) => {
                let indent = (line.len() - content.len()).min(3);
                format!(" {:indent$}{content}", "").trim_end().to_owned()
            }
        }
    })
}

/// The run of backticks or tildes that a line starts with, if that opens or closes a code block.
pub(crate) fn fence_of(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|mark| "`~".contains(*mark))?;
    let rest = line.trim_start_matches(mark);
    Some(&line[..line.len() - rest.len()]).filter(|fence| fence.len() >= 3 && !rest.contains('`'))
}

fn is_direction_mark(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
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
