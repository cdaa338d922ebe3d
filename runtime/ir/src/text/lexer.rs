//! Splits IR text into tokens, on demand and without allocating.

use super::Mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// A bare identifier, keywords and the names of types included.
    Word,
    Integer,
    Float,
    String,
    /// `%name`.
    Value,
    /// `^name`.
    Block,
    /// `@name` or `@"name"`.
    Symbol,
    /// `#name`.
    Hash,
    /// `!name`.
    Bang,
    Punctuation,
    /// What is no token. The lexer holds the reason.
    Error,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) kind: TokenKind,
    pub(super) mark: Mark,
    pub(super) text: &'a str,
}

impl Token<'_> {
    pub(super) fn end(self) -> usize {
        self.mark.offset() + self.text.len()
    }
}

const WORD: u8 = 1;
const NAME: u8 = 2;
const DIGIT: u8 = 4;
const HEX: u8 = 8;
const SPACE: u8 = 16;

/// For each byte, the runs that it may continue.
const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0_u8;
    while byte < 128 {
        classes[byte as usize] = match byte {
            b'0'..=b'9' => WORD | NAME | DIGIT | HEX,
            b'a'..=b'f' | b'A'..=b'F' => WORD | NAME | HEX,
            b'g'..=b'z' | b'G'..=b'Z' | b'_' | b'$' | b'.' => WORD | NAME,
            b'-' => NAME,
            b' ' | b'\t' | b'\n' | b'\r' | 0 => SPACE,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

/// Whether text is a bare identifier, and so needs no quotes.
pub(crate) fn is_word(text: &[u8]) -> bool {
    text.first().is_some_and(|&first| starts_word(first))
        && text.iter().all(|&byte| CLASSES[usize::from(byte)] & WORD != 0)
}

/// Whether a byte may be in the name of a value.
pub(super) fn continues_name(byte: u8) -> bool {
    CLASSES[usize::from(byte)] & NAME != 0
}

fn starts_word(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

type Fault = (usize, &'static str);

pub(super) struct Lexer<'a> {
    pub(super) text: &'a str,
    /// The first fault met. It is the cause of whatever the parser finds wrong after it.
    pub(super) fault: Option<Fault>,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, fault: None }
    }

    #[inline]
    pub(super) fn byte(&self, offset: usize) -> Option<u8> {
        self.text.as_bytes().get(offset).copied()
    }

    #[inline]
    fn is(&self, offset: usize, class: u8) -> bool {
        self.byte(offset).is_some_and(|byte| CLASSES[usize::from(byte)] & class != 0)
    }

    #[inline]
    fn skip(&self, mut offset: usize, class: u8) -> usize {
        while self.is(offset, class) {
            offset += 1;
        }
        offset
    }

    /// The first token at or after an offset.
    #[inline(always)]
    pub(super) fn token(&mut self, offset: usize) -> Token<'a> {
        // Whether one space comes first cannot be predicted, so it is stepped over with no branch.
        let start = self.skip(offset + usize::from(self.byte(offset) == Some(b' ')), SPACE);
        let next = start + 1;
        let (kind, end) = match self.byte(start) {
            Some(b'%') if self.is(next, DIGIT) => (TokenKind::Value, self.skip(next + 1, DIGIT)),
            Some(b'%') if self.is(next, NAME) => (TokenKind::Value, self.skip(next + 1, NAME)),
            Some(b'a'..=b'z') => (TokenKind::Word, self.skip(next, WORD)),
            Some(b':' | b',' | b'=') => (TokenKind::Punctuation, next),
            _ => return self.any_token(start),
        };
        Token { kind, mark: Mark::at(start), text: self.text.get(start..end).unwrap_or_default() }
    }

    /// Apart from the most common tokens, so that those need few registers.
    #[inline(never)]
    fn any_token(&mut self, mut start: usize) -> Token<'a> {
        let bytes = self.text.as_bytes();
        while self.byte(start) == Some(b'/') && self.byte(start + 1) == Some(b'/') {
            let length = memchr::memchr2(b'\n', b'\r', &bytes[start..]);
            start = self.skip(length.map_or(bytes.len(), |length| start + length), SPACE);
        }
        let (kind, end) = self.scan(start).unwrap_or_else(|fault| {
            self.fault.get_or_insert(fault);
            (TokenKind::Error, start)
        });
        Token { kind, mark: Mark::at(start), text: self.text.get(start..end).unwrap_or_default() }
    }

    #[inline(always)]
    fn scan(&self, start: usize) -> Result<(TokenKind, usize), Fault> {
        let Some(first) = self.byte(start) else { return Ok((TokenKind::End, start)) };
        let next = start + 1;
        let follows = |rest: &[u8]| self.text.as_bytes()[next..].starts_with(rest);
        Ok(match first {
            b'%' => (TokenKind::Value, self.name(next, "invalid SSA name")?),
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => (TokenKind::Word, self.skip(next, WORD)),
            b'0'..=b'9' => self.number(start),
            b'"' => (TokenKind::String, self.string_end(next)?),
            b'-' if follows(b">") => (TokenKind::Punctuation, start + 2),
            b'{' if follows(b"-#") => (TokenKind::Punctuation, start + 3),
            b'#' if follows(b"-}") => (TokenKind::Punctuation, start + 3),
            b'.' if follows(b"..") => (TokenKind::Punctuation, start + 3),
            b':' | b',' | b'=' | b'(' | b')' | b'<' | b'>' | b'[' | b']' | b'{' | b'}' | b'+'
            | b'-' | b'*' | b'/' | b'?' | b'|' => (TokenKind::Punctuation, next),
            b'^' => (TokenKind::Block, self.name(next, "invalid block name")?),
            b'#' => (TokenKind::Hash, self.name(next, "invalid attribute name")?),
            b'!' => (TokenKind::Bang, self.name(next, "invalid type identifier")?),
            b'@' if follows(b"\"") => (TokenKind::Symbol, self.string_end(start + 2)?),
            b'@' if self.byte(next).is_some_and(starts_word) => {
                (TokenKind::Symbol, self.skip(next, WORD))
            }
            b'@' => return Err((next, "@ identifier expected to start with letter or '_'")),
            b'.' => return Err((next, "expected three consecutive dots for an ellipsis")),
            _ => return Err((start, "unexpected character")),
        })
    }

    /// The end of what follows a sigil: digits alone, or a name that starts with none.
    #[inline]
    fn name(&self, start: usize, message: &'static str) -> Result<usize, Fault> {
        let end = self.skip(start, if self.is(start, DIGIT) { DIGIT } else { NAME });
        if end == start { Err((start - 1, message)) } else { Ok(end) }
    }

    fn number(&self, start: usize) -> (TokenKind, usize) {
        if self.text.as_bytes()[start..].starts_with(b"0x") && self.is(start + 2, HEX) {
            return (TokenKind::Integer, self.skip(start + 2, HEX));
        }
        let point = self.skip(start, DIGIT);
        if self.byte(point) != Some(b'.') {
            return (TokenKind::Integer, point);
        }
        let end = self.skip(point + 1, DIGIT);
        let exponent = end + 1 + usize::from(matches!(self.byte(end + 1), Some(b'+' | b'-')));
        let has_exponent = matches!(self.byte(end), Some(b'e' | b'E')) && self.is(exponent, DIGIT);
        (TokenKind::Float, if has_exponent { self.skip(exponent, DIGIT) } else { end })
    }

    fn string_end(&self, mut offset: usize) -> Result<usize, Fault> {
        loop {
            offset += match self.byte(offset) {
                Some(b'"') => return Ok(offset + 1),
                Some(b'\r') if self.byte(offset + 1) != Some(b'\n') => 1,
                None | Some(b'\n' | b'\r' | 0x0B | 0x0C) => {
                    return Err((offset, "expected '\"' in string literal"));
                }
                Some(b'\\') => match self.byte(offset + 1) {
                    Some(b'"' | b'\\' | b'n' | b't') => 2,
                    _ if self.is(offset + 1, HEX) && self.is(offset + 2, HEX) => 3,
                    _ => return Err((offset, "unknown escape in string literal")),
                },
                Some(_) => 1,
            };
        }
    }
}
