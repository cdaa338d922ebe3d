//! Formats a document.

use lsp_types::{Position, Range, TextEdit, Uri};
use opsmith_tablegen::Span;

use super::cursor::Cursor;
use crate::format;
use crate::workspace::{Workspace, range};

/// No answer if the document has a syntax error, which its diagnostics show.
pub(crate) fn edits(workspace: &Workspace, uri: &Uri) -> Option<Vec<TextEdit>> {
    let Cursor { analysis, file, text, .. } = Cursor::new(workspace, uri, Position::default())?;
    let formatted = format(&analysis.sources, file).ok()?;
    // An edit for each run of lines that differs lets the editor keep its cursor and its marks.
    let (old, new) = (lines(text), lines(&formatted));
    let line = |index: usize| Position::new(index as u32, 0);
    let end = range(&analysis.sources, Span::new(file, 0..text.len())).end;
    let changes = similar::capture_diff_slices(similar::Algorithm::Patience, &old, &new);
    let changes = changes.iter().filter(|change| change.tag() != similar::DiffTag::Equal);
    let edit = |change: &similar::DiffOp| {
        let lines = change.old_range();
        let replaced = Range::new(line(lines.start).min(end), line(lines.end).min(end));
        TextEdit::new(replaced, new[change.new_range()].concat())
    };
    Some(changes.map(edit).collect())
}

fn lines(text: &str) -> Vec<&str> {
    text.strip_prefix('\u{feff}').unwrap_or(text).split_inclusive('\n').collect()
}
