//! The tokens of an expression.

use std::ops::Range;

use super::failure::Failure;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'t> {
    Word(&'t str),
    Placeholder(&'t str),
    Int(i64),
    Float(f64),
    Str(String),
    Punctuation(&'static str),
    /// The inline code of this number. No text spells it.
    Inline(usize),
}

/// Longer ones first. `>>` is left out, as it closes two lists of template arguments.
const PUNCTUATION: &[&str] = &[
    "::", "->", "&&", "||", "==", "!=", "<=", ">=", "<<", "(", ")", "[", "]", "{", "}", "<", ">",
    ",", ".", ";", "?", ":", "!", "~", "+", "-", "*", "/", "%", "&", "|", "=",
];

/// A token, and its place in the text.
pub(super) type Located<'t> = (Token<'t>, Range<usize>);

pub(super) fn tokens(text: &str) -> Result<Vec<Located<'_>>, Failure> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let length = if let Some(length) = comment(rest)? {
            length
        } else {
            let (token, length) =
                token(rest, first).map_err(|failure| failure.at(Some(start..text.len())))?;
            tokens.push((token, start..start + length));
            length
        };
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

/// Any C++, with a space in the place of each comment.
pub(crate) fn without_comments(text: &str) -> String {
    let (mut code, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        // One that is not closed takes all that is left.
        if let Some(length) = comment(rest).unwrap_or(Some(rest.len())) {
            code.push(' ');
            rest = &rest[length..];
            continue;
        }
        let length = match first {
            '"' | '\'' if let Ok((_, length)) = string(rest, first) => length,
            _ => first.len_utf8(),
        };
        code.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    code
}

/// The length of the comment that `text` starts with, if it starts with one.
fn comment(text: &str) -> Result<Option<usize>, Failure> {
    if text.starts_with("//") {
        return Ok(Some(text.find('\n').unwrap_or(text.len())));
    }
    let Some(inner) = text.strip_prefix("/*") else { return Ok(None) };
    let end = inner.find("*/").ok_or_else(|| Failure::new("a comment is not closed"))?;
    Ok(Some(end + "/**/".len()))
}

/// The token that `text` starts with, and its length.
fn token(text: &str, first: char) -> Result<(Token<'_>, usize), Failure> {
    match first {
        '"' | '\'' => string(text, first),
        '0'..='9' => number(text),
        '$' => Ok((Token::Placeholder(word(&text[1..])), 1 + word(&text[1..]).len())),
        'a'..='z' | 'A'..='Z' | '_' => Ok((Token::Word(word(text)), word(text).len())),
        _ => match PUNCTUATION.iter().find(|mark| text.starts_with(**mark)) {
            Some(mark) => Ok((Token::Punctuation(mark), mark.len())),
            None => Err(Failure::unknown("character", &first.to_string(), [])),
        },
    }
}

fn word(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or(text)
}

fn string(text: &str, quote: char) -> Result<(Token<'_>, usize), Failure> {
    let mut content = String::new();
    let mut chars = text.char_indices().skip(1);
    while let Some((index, next)) = chars.next() {
        match next {
            '\\' => content.extend(chars.next().map(|(_, escaped)| match escaped {
                'n' => '\n',
                't' => '\t',
                other => other,
            })),
            _ if next == quote => return Ok((Token::Str(content), index + 1)),
            _ => content.push(next),
        }
    }
    Err(Failure::new("a string is not closed"))
}

fn number(text: &str) -> Result<(Token<'_>, usize), Failure> {
    let hex = text.starts_with("0x") || text.starts_with("0X");
    let mut previous = '0';
    let mut continues = |c: char| {
        let sign = !hex && matches!((previous, c), ('e' | 'E', '+' | '-'));
        previous = c;
        c.is_ascii_alphanumeric() || c == '.' || sign
    };
    let literal = text.split(|c| !continues(c)).next().unwrap_or(text);
    let digits = literal.trim_end_matches(['u', 'U', 'l', 'L']);
    let integer = if hex { u64::from_str_radix(&digits[2..], 16) } else { digits.parse() };
    let float = || digits.trim_end_matches(['f', 'F']).parse().ok().map(Token::Float);
    let token = integer.ok().map(|value| Token::Int(value.cast_signed())).or_else(float);
    Ok((token.ok_or_else(|| Failure::unknown("number", literal, []))?, literal.len()))
}
