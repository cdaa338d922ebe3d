//! The functions of constraints that go by IR text, for types that are known by nothing else.

use std::fmt::Write;

use super::Dynamic;
use crate::context::Context;
use crate::interned::StringAttr;

fn string<'a>(context: &'a Context, text: &str) -> Dynamic<'a> {
    Dynamic::Str(StringAttr::get(context, text).value())
}

fn spell(things: &[Dynamic<'_>]) -> Option<String> {
    let mut text = String::new();
    for thing in things {
        match thing {
            Dynamic::Str(piece) => text.write_str(piece),
            Dynamic::Int(number) => write!(text, "{number}"),
            Dynamic::Type(ty) => write!(text, "{ty}"),
            Dynamic::Attr(attr) => write!(text, "{attr}"),
            _ => return None,
        }
        .ok()?;
    }
    Some(text)
}

pub(super) fn text<'a>(context: &'a Context, things: &[Dynamic<'_>]) -> Option<Dynamic<'a>> {
    Some(string(context, &spell(things)?))
}

pub(super) fn arguments<'a>(context: &'a Context, thing: &Dynamic<'_>) -> Option<Dynamic<'a>> {
    let text = spell(std::slice::from_ref(thing))?;
    let Some((_, body)) = text.split_once('<') else { return Some(Dynamic::List(Vec::new())) };
    Some(split(body, b',').into_iter().map(|piece| string(context, piece)).collect())
}

/// The pieces between the separators that stand in no bracket or string, up to a `>` that closes
/// none.
pub(super) fn split(text: &str, separator: u8) -> Vec<&str> {
    let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    let (mut in_string, mut previous, mut end) = (false, b' ', text.len());
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'>' if previous == b'-' => {}
            b'>' if depth == 0 => {
                end = at;
                break;
            }
            _ if byte == separator && depth == 0 => {
                pieces.push(text[start..at].trim());
                start = at + 1;
            }
            b'<' | b'(' | b'[' | b'{' => depth += 1,
            b'>' | b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = byte;
    }
    pieces.push(text[start..end].trim());
    pieces
}

pub(super) fn number(text: &str) -> Option<i64> {
    text.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?.parse().ok()
}

pub(super) fn after_shape(mut text: &str) -> &str {
    let is_size = |c: char| c.is_ascii_digit() || matches!(c, '?' | '*' | ' ');
    while text.starts_with(is_size)
        && let Some(rest) = text.trim_start_matches(is_size).strip_prefix('x')
    {
        text = rest.trim_start();
    }
    text
}
