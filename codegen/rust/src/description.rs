//! Makes an author's Markdown safe to put among other text.
//!
//! In what comes out, every code block has a fence and is closed, and nothing is left open that
//! would take in what follows. That is checked by parsing it again. Text that cannot be mended so
//! becomes one block of plain text.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

/// Where a description goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Destination {
    /// A doc comment, in which rustdoc runs a block unless it names another language than Rust.
    Rustdoc,
    Page,
}

impl Destination {
    fn allows(self, language: &str) -> bool {
        self == Destination::Page || matches!(language.trim(), "mlir" | "text")
    }
}

pub(crate) fn contained(text: &str, destination: Destination) -> String {
    // Most are one line of words, which opens nothing.
    let is_plain = |byte| matches!(byte, b' '..b'~') && byte != b'<';
    if text.bytes().all(is_plain) && !text.contains("```") && !text.contains("    ") {
        return text.trim().to_owned();
    }
    let text = plain_lines(text);
    if !["```", "~~~", "    ", "<"].iter().any(|opener| text.contains(opener)) {
        return text;
    }
    let mut mended = text.clone();
    for (range, replacement) in edits(&text, destination).into_iter().rev() {
        mended.replace_range(range, &replacement);
    }
    if is_contained(&mended, destination) {
        return mended;
    }
    let fence = fence_around(&text);
    format!("{fence}text\n{text}\n{fence}")
}

/// The text without tabs, white space at the ends of lines, and what rustc rejects in a comment.
fn plain_lines(text: &str) -> String {
    let is_direction_mark = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let is_rejected = |c: char| (c.is_control() && c != '\n') || is_direction_mark(c);
    let text = text.replace('\t', "    ").replace(is_rejected, "");
    text.trim().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// With the extensions that rustdoc has.
fn parser(text: &str) -> Parser<'_> {
    let extensions = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS;
    Parser::new_ext(text, extensions)
}

/// What mends each code block, in the order of the text.
fn edits(text: &str, destination: Destination) -> Vec<(Range<usize>, String)> {
    let mut edits = Vec::new();
    let mut events = parser(text).into_offset_iter();
    while let Some((event, range)) = events.next() {
        if let Event::TaskListMarker(_) = event
            && !is_plain_task(&text[range.end..])
        {
            let bracket = text[range.clone()].find('[').map_or(range.start, |at| range.start + at);
            edits.push((bracket..bracket, "\\".to_owned()));
        }
        let Event::Start(Tag::CodeBlock(kind)) = event else { continue };
        let (mut content, mut content_end) = (String::new(), None);
        while let Some((Event::Text(piece), place)) = events.next() {
            content.push_str(&piece);
            content_end = Some(place.end);
        }
        let end = range.start + text[range.clone()].trim_end_matches('\n').len();
        let line_start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
        let prefix = &text[line_start..range.start];
        match kind {
            CodeBlockKind::Indented => {
                let prefix = prefix.strip_suffix("    ").unwrap_or(prefix);
                let fence = fence_around(&content);
                let below = content.lines().chain([&*fence]).map(|line| line_below(prefix, line));
                edits.push((
                    line_start..end,
                    format!("{prefix}{fence}text{}", below.collect::<String>()),
                ));
            }
            CodeBlockKind::Fenced(language) => {
                let opener = text[range.start..].lines().next().unwrap_or_default();
                let mark = if opener.starts_with('~') { '~' } else { '`' };
                let fence = &opener[..opener.len() - opener.trim_start_matches(mark).len()];
                let opener_end = range.start + opener.len();
                if !destination.allows(&language) {
                    edits.push((range.start + fence.len()..opener_end, "text".to_owned()));
                }
                let after = text.get(content_end.unwrap_or(opener_end)..end).unwrap_or_default();
                if !after.contains(fence) {
                    edits.push((end..end, line_below(prefix, fence)));
                }
            }
        }
    }
    edits
}

/// Whether a word follows a `[ ]`. Parsers differ on whether a block can start there.
fn is_plain_task(rest: &str) -> bool {
    rest.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

/// A new line in the lists and quotes that `prefix` opens.
fn line_below(prefix: &str, line: &str) -> String {
    let margin: String = prefix.chars().map(|mark| if mark == '>' { mark } else { ' ' }).collect();
    format!("\n{margin}{line}").trim_end_matches(' ').to_owned()
}

/// A fence that nothing in `content` closes.
fn fence_around(content: &str) -> String {
    let longest = content.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat((longest + 1).max(3))
}

fn is_contained(text: &str, destination: Destination) -> bool {
    let followed = format!("{text}\n\n# Next");
    let mut is_closed = false;
    for (event, range) in parser(&followed).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => return false,
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(it))) if !destination.allows(&it) => {
                return false;
            }
            Event::TaskListMarker(_) if !is_plain_task(&followed[range.end..]) => return false,
            Event::Start(Tag::Heading { .. }) => is_closed = range.start > text.len(),
            _ => {}
        }
    }
    is_closed
}
