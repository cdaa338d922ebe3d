//! Edits to text, and the layout that they must respect.
//!
//! No edit removes a comment: [`apply`] puts back those in the text that it replaces.

use std::ops::Range;

use opsmith_tablegen::{FileId, Span};
use rustc_hash::FxHashSet;

use crate::comments::Original;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edit {
    pub span: Span,
    /// Its lines end in `\n`, whatever those of the file end in.
    pub text: String,
    /// It is dropped if another edit replaces the text that follows it.
    yields: bool,
}

impl Edit {
    pub fn replace(file: FileId, range: Range<usize>, text: impl Into<String>) -> Edit {
        Edit::at(Span::new(file, range), text)
    }

    pub fn at(span: Span, text: impl Into<String>) -> Edit {
        Edit { span, text: text.into(), yields: false }
    }

    pub fn yielding(self) -> Edit {
        Edit { yields: true, ..self }
    }

    pub fn insert(file: FileId, at: usize, text: impl Into<String>) -> Edit {
        Edit::replace(file, at..at, text)
    }

    pub fn delete(file: FileId, range: Range<usize>) -> Edit {
        Edit::replace(file, range, "")
    }
}

/// The text of a file after its edits, or `None` if two overlap. Equal edits count as one.
pub(crate) fn apply(original: Original<'_>, edits: &[Edit]) -> Option<String> {
    debug_assert!(edits.iter().all(|edit| edit.span.file == original.file));
    let mut seen = FxHashSet::default();
    let mut edits: Vec<_> = edits.iter().filter(|&edit| seen.insert(edit)).collect();
    let replaced = edits.iter().filter(|edit| edit.span.start < edit.span.end);
    let replaced: FxHashSet<_> = replaced.map(|edit| edit.span.start).collect();
    edits.retain(|edit| !(edit.yields && replaced.contains(&edit.span.start)));
    edits.sort_by_key(|edit| edit.span);

    let text = original.text;
    let has_crlf = text.split_inclusive('\n').next().is_some_and(|line| line.ends_with("\r\n"));
    let (mut result, mut done, mut follows_deletion) = (String::new(), 0, false);
    for edit in edits {
        let Range { mut start, end } = edit.span.range();
        // Two deletions may both take the comma or the space between them.
        if edit.text.is_empty() && follows_deletion {
            start = start.max(done);
        }
        follows_deletion = edit.text.is_empty();
        result += text.get(done..start)?;
        done = end.max(start);

        let comments = original.comments_to_keep(start..done);
        let ends_line = edit.text.is_empty() && done == line_end(text, done);
        let comments = if ends_line && !text[..done].ends_with('\n') {
            comments.trim_end()
        } else {
            &comments
        };
        let lines = format!("{comments}{}", edit.text).replace("\r\n", "\n");
        result += &if has_crlf { lines.replace('\n', "\r\n") } else { lines };
    }
    Some(result + text.get(done..)?)
}

pub(crate) fn line_start(text: &str, at: usize) -> usize {
    let first = text.len() - text.trim_start_matches('\u{feff}').len();
    text[..at].rfind('\n').map_or(first.min(at), |newline| newline + 1)
}

/// The offset of the line break after `at`.
pub(crate) fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(['\r', '\n']).map_or(text.len(), |len| at + len)
}

fn next_line(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |len| at + len + 1)
}

pub(crate) fn starts_line(text: &str, at: usize) -> bool {
    text[line_start(text, at)..at].trim().is_empty()
}

/// The white space that starts the line of `at`.
pub(crate) fn indentation(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// What to delete to be rid of `range`: its lines if it is alone on them, else it and a space.
pub(crate) fn with_lines(text: &str, range: Range<usize>) -> Range<usize> {
    let rest = &text[range.end..line_end(text, range.end)];
    match (starts_line(text, range.start), rest.trim().is_empty()) {
        (true, true) => line_start(text, range.start)..next_line(text, range.end),
        (false, true) => text[..range.start].trim_end_matches([' ', '\t']).len()..range.end,
        (_, false) => range.start..range.end + rest.len() - rest.trim_start().len(),
    }
}

/// `range` with the `//` comments right above it and after it, if it has its lines to itself.
pub(crate) fn with_comments(text: &str, Range { mut start, end }: Range<usize>) -> Range<usize> {
    let rest = text[end..line_end(text, end)].trim();
    if !starts_line(text, start) || !(rest.is_empty() || rest.starts_with("//")) {
        return start..end;
    }
    while let Some(above) = line_start(text, start).checked_sub(1)
        && text[line_start(text, above)..above].trim_start().starts_with("//")
    {
        start = line_start(text, above);
    }
    start..line_end(text, end)
}

/// The lines of a code field without the indentation that they share, and with `indent`.
pub(crate) fn reindent(code: &str, indent: &str) -> String {
    let depth = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    // The first line follows `[{`, so its indentation means nothing.
    let shared = code.lines().skip(1).filter(|line| !line.trim().is_empty()).map(depth).min();
    let lines = code.lines().enumerate().map(|(index, line)| match line.trim_end() {
        "" => "\n".to_owned(),
        line if index == 0 => format!("{indent}{}\n", line.trim_start()),
        line => format!("{indent}{}\n", &line[shared.unwrap_or(0).min(depth(line))..]),
    });
    lines.collect::<String>().trim_matches('\n').to_owned()
}

/// The identifiers and numbers in `text`.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// Whether two pieces of code differ in nothing but white space.
pub(crate) fn is_same_code(a: &str, b: &str) -> bool {
    a.split_whitespace().flat_map(str::chars).eq(b.split_whitespace().flat_map(str::chars))
}
