//! Lays out a file in the one style.
//!
//! `tokens` pairs each token with the comments before it and decides where spaces go. `statements`
//! and `values` decide where lines end, and tell the `writer`.
//!
//! Only white space changes: the writer goes through the tokens in order and offers no way to skip
//! one. Of the old layout only this counts: blank lines, which line a comment is on, and whether a
//! body of one item was on one line. The new layout keeps those, so a second run changes nothing.

mod spacing;
mod statements;
mod tokens;
mod values;
mod writer;

use opsmith_tablegen::syntax::{File, with_deep_stack};
use opsmith_tablegen::{Diagnostics, FileId, Sources};

use self::writer::Writer;

/// The columns of a line. Strings, comments and code blocks may pass it.
const WIDTH: usize = 100;
/// The indentation of what stands between brackets.
const BLOCK: usize = 2;
/// The indentation of the rest of a line that was too long.
const CONTINUATION: usize = 4;

/// A file's text, laid out anew, or its syntax errors. It keeps its line ends and byte-order mark.
pub fn format(sources: &Sources, file: FileId) -> Result<String, Diagnostics> {
    let (text, mut errors) = (sources.text(file), Diagnostics::default());
    let file = File::as_written(sources, file, &mut errors);
    if errors.has_errors() {
        return Err(errors);
    }
    let tree = file.parse(&mut errors);
    if errors.has_errors() {
        return Err(errors);
    }
    let tokens = tokens::read(text, &file, &tree);
    let mut writer = Writer::new(&tokens);
    with_deep_stack(|| statements::sequence(&mut writer, tree.statements(), 0));

    let mark = if text.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let first_line = text.split_inclusive('\n').next().unwrap_or_default();
    let line_end = if first_line.ends_with("\r\n") { "\r\n" } else { "\n" };
    Ok(mark.to_owned() + &writer.finish(line_end))
}
