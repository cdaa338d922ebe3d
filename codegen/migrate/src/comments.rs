//! Saves the comments in text that an edit removes. TableGen, C++ and Rust write them alike.

use std::collections::BTreeMap;
use std::ops::Range;

use opsmith_tablegen::{FileId, Span};

use crate::edit;
use crate::project::Language;

/// For the value of each field that goes, the code that goes with it. That is empty if the code
/// lives on in a method.
pub(crate) type DroppedCode = BTreeMap<Span, String>;

/// A file that is being edited.
#[derive(Clone, Copy)]
pub(crate) struct Original<'a> {
    pub file: FileId,
    pub text: &'a str,
    pub language: Language,
    pub dropped_code: &'a DroppedCode,
}

impl<'a> Original<'a> {
    /// The comments in `range`, which starts and ends between tokens, laid out to stand in its place.
    pub fn comments_to_keep(self, range: Range<usize>) -> String {
        let comments = self.comments_in(range.clone());
        if comments.is_empty() {
            return String::new();
        }
        let text = self.text;
        let indent = edit::indentation(text, range.start);
        let takes_lines =
            range.start == edit::line_start(text, range.start) && text[..range.end].ends_with('\n');
        let ends_line = text[range.end..edit::line_end(text, range.end)].is_empty();

        let mut kept = String::new();
        if !edit::starts_line(text, range.start) && !text[..range.start].ends_with(' ') {
            kept.push(' ');
        }
        for comment in comments {
            // In TableGen, unlike C++, an inner `/*` would need a `*/` of its own.
            let is_nested = self.language == Language::TableGen
                && comment.starts_with("/*")
                && comment.matches("/*").count() != comment.matches("*/").count();
            let comment = if is_nested {
                format!("// {}", comment.replace('\n', "\n// "))
            } else {
                comment.to_owned()
            };
            if takes_lines {
                kept += &format!("{indent}{comment}\n");
            } else if comment.starts_with("//") || ends_line {
                kept += &format!("{comment}\n{indent}");
            } else {
                kept += &format!("{comment} ");
            }
        }
        kept
    }

    fn comments_in(self, range: Range<usize>) -> Vec<&'a str> {
        let point = |offset| Span::new(self.file, offset..offset);
        let (mut comments, mut done) = (Vec::new(), range.start);
        // The text of a value is not code as it stands: it has brackets, or quotes and escapes.
        for (value, code) in self.dropped_code.range(point(range.start)..point(range.end)) {
            comments.extend(scan(&self.text[done..value.range().start], false));
            comments.extend(scan(code, false));
            done = value.range().end;
        }
        comments.extend(scan(&self.text[done..range.end], self.language != Language::Cpp));
        comments
    }
}

/// `code` with a space in the place of each comment.
pub(crate) fn without_comments(code: &str) -> String {
    let (mut result, mut rest) = (String::new(), code);
    while let Some(comment) = next_comment(rest, false) {
        result = result + &rest[..comment.start] + " ";
        rest = &rest[comment.end..];
    }
    result + rest
}

fn scan(mut code: &str, can_nest: bool) -> Vec<&str> {
    let mut comments = Vec::new();
    while let Some(comment) = next_comment(code, can_nest) {
        comments.push(code[comment.clone()].trim_end());
        code = &code[comment.end..];
    }
    comments
}

fn next_comment(code: &str, can_nest: bool) -> Option<Range<usize>> {
    let (bytes, mut at, mut in_string) = (code.as_bytes(), 0, false);
    loop {
        match bytes.get(at..)? {
            [b'\\', ..] => at += 1,
            [b'\'', b'"', b'\'', ..] if !in_string => at += 2,
            [b'"', ..] => in_string = !in_string,
            [b'/', b'/', ..] if !in_string => return Some(at..edit::line_end(code, at)),
            [b'/', b'*', ..] if !in_string => return Some(at..block_end(bytes, at, can_nest)),
            _ => {}
        }
        at += 1;
    }
}

fn block_end(bytes: &[u8], start: usize, can_nest: bool) -> usize {
    let (mut at, mut depth) = (start + 2, 1);
    while depth > 0 && at < bytes.len() {
        match &bytes[at..] {
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            [b'/', b'*', ..] if can_nest => (at, depth) = (at + 2, depth + 1),
            _ => at += 1,
        }
    }
    at
}
