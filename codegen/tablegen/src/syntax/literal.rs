//! The content of string and code literals, and where in the literal each part of it stands.

use std::borrow::Cow;
use std::ops::Range;

/// The character that a backslash and `letter` stand for.
pub(super) fn escape(letter: char) -> Option<char> {
    match letter {
        'n' => Some('\n'),
        't' => Some('\t'),
        '\\' | '\'' | '"' => Some(letter),
        _ => None,
    }
}

fn code_body(literal: &str) -> Option<&str> {
    literal.strip_prefix("[{")?.strip_suffix("}]")
}

fn string_body(literal: &str) -> Option<&str> {
    literal.strip_prefix('"')?.strip_suffix('"')
}

/// The content of `[{ code }]` or of a `"string"`.
pub(crate) fn content(literal: &str) -> Cow<'_, str> {
    let verbatim = match code_body(literal) {
        Some(code) => (!code.contains('\r')).then_some(code),
        None => string_body(literal).filter(|body| !body.contains('\\')),
    };
    verbatim.map(Cow::Borrowed).unwrap_or_else(|| {
        let mut content = String::with_capacity(literal.len());
        decode(literal, |character, _| content.push(character));
        Cow::Owned(content)
    })
}

/// The bytes of `literal` that spell `range` of its content, provided that its content is `content`.
pub(crate) fn locate(literal: &str, content: &str, range: Range<usize>) -> Option<Range<usize>> {
    let (mut decoded, mut start, mut end) = (String::new(), None, None);
    decode(literal, |character, place| {
        if decoded.len() == range.start {
            start = Some(place.start);
        }
        decoded.push(character);
        if decoded.len() == range.end {
            end = Some(place.end);
        }
    });
    let found = if range.is_empty() { start.or(end).map(|at| at..at)? } else { start?..end? };
    (decoded == content).then_some(found)
}

/// Calls `emit` with each character of the content and the bytes that spell it.
fn decode(literal: &str, mut emit: impl FnMut(char, Range<usize>)) {
    if let Some(code) = code_body(literal) {
        let characters = code.char_indices().filter(|&(at, _)| !code[at..].starts_with("\r\n"));
        return characters.for_each(|(at, c)| emit(c, at + 2..at + 2 + c.len_utf8()));
    }
    let mut characters = string_body(literal).unwrap_or_default().char_indices();
    while let Some((at, character)) = characters.next() {
        if character != '\\' {
            emit(character, at + 1..at + 1 + character.len_utf8());
        } else if let Some(escaped) = characters.next().and_then(|(_, letter)| escape(letter)) {
            emit(escaped, at + 1..at + 3);
        }
    }
}
