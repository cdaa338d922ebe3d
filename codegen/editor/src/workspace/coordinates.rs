//! Converts between the editor's places and ours: URIs and paths, UTF-16 columns and bytes.
//!
//! A byte-order mark takes no column, as editors hide it.

use std::path::{Path, PathBuf};

use lsp_types::{Position, Range, Uri};
use opsmith_tablegen::{Sources, Span};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// The offset of a position. One past the end of its line, or of the text, stands for that end.
pub(crate) fn offset(text: &str, position: Position) -> usize {
    let start = match (position.line as usize).checked_sub(1) {
        None => text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len(),
        Some(above) => text.match_indices('\n').nth(above).map_or(text.len(), |(at, _)| at + 1),
    };
    let line = text[start..].lines().next().unwrap_or_default();
    let mut units = 0;
    let past = line.char_indices().find(|(_, character)| {
        units += character.len_utf16();
        units > position.character as usize
    });
    start + past.map_or(line.len(), |(at, _)| at)
}

pub(crate) fn range(sources: &Sources, span: Span) -> Range {
    Range::new(position(sources, span.start()), position(sources, span.end()))
}

fn position(sources: &Sources, at: Span) -> Position {
    let (line, column) = sources.line_column(at);
    let before = sources.snippet(Span { start: 0, ..at }).chars().rev().take(column - 1);
    Position::new(line as u32 - 1, before.map(char::len_utf16).sum::<usize>() as u32)
}

/// The file of a URI. A buffer that has none, such as `untitled:1`, gets its URI for a path.
pub(crate) fn path_of(uri: &Uri) -> PathBuf {
    if !uri.scheme().is_some_and(|scheme| scheme.eq_lowercase("file")) {
        return uri.as_str().into();
    }
    let path = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    canonical(Path::new(if cfg!(windows) { path.trim_start_matches('/') } else { &path }))
}

pub(super) fn uri_of(path: &Path) -> Option<Uri> {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b':')
        .remove(b'.')
        .remove(b'_')
        .remove(b'-')
        .remove(b'~');
    let path = match cfg!(windows) {
        true => format!("/{}", path.to_str()?.trim_start_matches(r"\\?\").replace('\\', "/")),
        false => path.to_str()?.to_owned(),
    };
    format!("file://{}", utf8_percent_encode(&path, ESCAPED)).parse().ok()
}

/// The path without links, as far as it exists.
pub(super) fn canonical(path: &Path) -> PathBuf {
    let unsaved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(unsaved).unwrap_or_else(|| path.to_owned())
}
