//! Splits a file into tokens, leaving out what the preprocessor does.

use std::ops::Range;

use memchr::{memchr, memchr2, memchr3, memmem};

use super::preprocessor::{Conditions, Directive, Macros};
use super::{literal, nesting, token};
use crate::source::BYTE_ORDER_MARK;
use crate::{Diagnostic, Diagnostics, FileId, Span, limits};

#[derive(Default, PartialEq, Eq)]
pub(super) struct Tokens {
    /// One character for each token: the parser's input.
    pub kinds: String,
    /// The start and the end of each in the file.
    pub offsets: Vec<[u32; 2]>,
    /// The comments and directives, if the file is read as it is written.
    pub trivia: Vec<Trivia>,
}

/// What stands between tokens, other than white space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trivia {
    /// What it is.
    pub kind: TriviaKind,
    /// Its text, without the `\n` that ends it.
    pub span: Span,
}

/// The kinds of [`Trivia`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriviaKind {
    /// `// ...`
    LineComment,
    /// `/* ... */`
    BlockComment,
    /// `#ifdef NAME` and the like.
    Directive,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    /// Only what the preprocessor leaves.
    Preprocessed,
    /// Every branch of each condition, and the trivia.
    AsWritten,
}

/// An `include` that is in force.
pub(super) struct Include {
    /// The index of the keyword among the tokens.
    pub token: usize,
    pub name: String,
    pub name_span: Span,
}

pub(super) struct Lexer<'a> {
    file: FileId,
    text: &'a str,
    reading: Reading,
    at: usize,
    /// Only white space and comments precede `at` on its line.
    at_line_start: bool,
    tokens: Tokens,
    conditions: Conditions<'a>,
    errors: Vec<Diagnostic>,
}

impl<'a> Lexer<'a> {
    pub fn new(file: FileId, text: &'a str, reading: Reading) -> Self {
        let at = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        let (tokens, conditions, errors) = Default::default();
        Lexer { file, text, reading, at, at_line_start: true, tokens, conditions, errors }
    }

    /// Reads up to the next include, which may define macros that the rest depends on.
    pub fn next_include(&mut self, macros: &mut Macros) -> Option<Include> {
        while let Some(byte) = self.skip_trivia() {
            let start = self.at;
            if std::mem::take(&mut self.at_line_start) && byte == b'#' && self.directive(macros) {
                continue;
            }
            if !self.conditions.admit_token() && self.reading == Reading::Preprocessed {
                self.at = self.line_end();
                continue;
            }
            let previous = self.previous();
            let Some(kind) = self.token(byte) else { continue };
            self.tokens.kinds.push(char::from(kind));
            self.tokens.offsets.push([start as u32, self.at as u32]);
            if kind == token::STRING && previous == Some(token::INCLUDE) {
                let name = literal::content(&self.text[start..self.at]).into_owned();
                let token = self.tokens.kinds.len() - 2;
                return Some(Include { token, name, name_span: self.span(start..self.at) });
            }
        }
        None
    }

    /// Returns the tokens, and the macro that guards the whole file, if one does.
    pub fn finish(mut self, diagnostics: &mut Diagnostics) -> (Tokens, Option<&'a str>) {
        if let Some(index) = nesting::first_too_deep(self.tokens.kinds.as_bytes()) {
            let [start, end] = self.tokens.offsets[index];
            let message = format!("this nests deeper than the limit of {}", limits::NESTING);
            self.errors.push(Diagnostic::error(Span { file: self.file, start, end }, message));
            self.tokens = Tokens::default();
        }
        let guard = self.conditions.finish().map_err(|error| self.errors.push(error));
        diagnostics.extend(self.errors);
        (self.tokens, guard.ok().flatten())
    }

    fn previous(&self) -> Option<u8> {
        self.tokens.kinds.as_bytes().last().copied()
    }

    fn byte(&self, at: usize) -> Option<u8> {
        self.text.as_bytes().get(at).copied()
    }

    /// Skips white space and comments, and returns the first byte of the next token.
    fn skip_trivia(&mut self) -> Option<u8> {
        loop {
            match self.byte(self.at)? {
                b' ' | b'\r' | b'\t' | b'\x0c' => self.at += 1,
                b'\n' => (self.at, self.at_line_start) = (self.at + 1, true),
                b'/' if self.byte(self.at + 1) == Some(b'/') => {
                    self.pass(TriviaKind::LineComment, self.line_end());
                }
                b'/' if self.byte(self.at + 1) == Some(b'*') => self.block_comment(),
                byte => return Some(byte),
            }
        }
    }

    /// Moves past trivia that ends at `end`.
    fn pass(&mut self, kind: TriviaKind, end: usize) {
        if self.reading == Reading::AsWritten {
            self.tokens.trivia.push(Trivia { kind, span: self.span(self.at..end) });
        }
        self.at = end;
    }

    /// Reads the token that starts with `byte`. Returns its kind, unless it has no end.
    fn token(&mut self, byte: u8) -> Option<u8> {
        let start = self.at;
        let (kind, end) = match (byte, self.byte(start + 1).unwrap_or(b' ')) {
            (b'a'..=b'z' | b'A'..=b'Z' | b'_', _) => {
                let end = self.word_end(start);
                (token::of_word(&self.text.as_bytes()[start..end]), end)
            }
            (b'0'..=b'9', _) => self.number_or_name(start),
            (b'+' | b'-', b'0'..=b'9') if !self.continues_range(byte) => {
                (token::INT, self.word_end(start + 1))
            }
            (b'$', b'a'..=b'z' | b'A'..=b'Z' | b'_') => (token::DAG_NAME, self.word_end(start + 1)),
            (b'!', b'a'..=b'z' | b'A'..=b'Z') => (token::OPERATOR_NAME, self.word_end(start + 1)),
            (b'"', _) => (token::STRING, self.string_end()?),
            (b'[', b'{') => match memmem::find(&self.text.as_bytes()[start + 2..], b"}]") {
                Some(len) => (token::CODE, start + len + 4),
                None => return self.unterminated("code block", "}]"),
            },
            (b'.', b'.') if self.byte(start + 2) == Some(b'.') => (token::ELLIPSIS, start + 3),
            (b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>', _)
            | (b',' | b';' | b':' | b'=' | b'.' | b'-' | b'?' | b'#', _) => (byte, start + 1),
            _ => (token::UNKNOWN, self.text.ceil_char_boundary(start + 1)),
        };
        self.at = end;
        Some(kind)
    }

    /// A name may start with digits.
    fn number_or_name(&self, start: usize) -> (u8, usize) {
        let end = self.word_end(start);
        let is_number = match &self.text.as_bytes()[start..end] {
            [b'0', b'x', digit, ..] => digit.is_ascii_hexdigit(),
            [b'0', b'b', digit, ..] => matches!(digit, b'0' | b'1'),
            word => word.iter().all(u8::is_ascii_digit),
        };
        (if is_number { token::INT } else { token::NAME }, end)
    }

    /// Whether the sign at `at` is rather the dash of a range, as in `7-0`.
    fn continues_range(&self, sign: u8) -> bool {
        let is_adjacent =
            self.tokens.offsets.last().is_some_and(|&[_, end]| end as usize == self.at);
        let previous = self.previous();
        sign == b'-'
            && (previous == Some(token::INT) || is_adjacent && previous == Some(token::NAME))
    }

    fn string_end(&mut self) -> Option<usize> {
        let mut at = self.at + 1;
        loop {
            let rest = &self.text.as_bytes()[at..];
            at += memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len());
            match self.byte(at) {
                Some(b'"') => return Some(at + 1),
                Some(b'\\') => {
                    let letter = self.text[at + 1..].chars().next().filter(|c| !c.is_control());
                    let end = at + 1 + letter.map_or(0, char::len_utf8);
                    if letter.is_some_and(|letter| literal::escape(letter).is_none()) {
                        let error = Diagnostic::error(self.span(at..end), "unknown escape");
                        self.report(
                            error.help(r#"the escapes are `\\`, `\"`, `\'`, `\t` and `\n`"#),
                        );
                    }
                    at = end;
                }
                _ => {
                    let span = self.span(self.at..self.at + 1);
                    let error = Diagnostic::error(span, "this string does not end on its line");
                    self.report(error.help("add `\"`, or use `[{ }]` for text of several lines"));
                    self.at = at;
                    return None;
                }
            }
        }
    }

    fn block_comment(&mut self) {
        let (mut at, mut depth) = (self.at + 2, 1_usize);
        while depth > 0 {
            let Some(len) = memchr2(b'/', b'*', &self.text.as_bytes()[at..]) else {
                self.unterminated("comment", "*/");
                return;
            };
            (at, depth) = match self.text.as_bytes().get(at + len..at + len + 2) {
                Some(b"/*") => (at + len + 2, depth + 1),
                Some(b"*/") => (at + len + 2, depth - 1),
                _ => (at + len + 1, depth),
            };
        }
        self.pass(TriviaKind::BlockComment, at);
    }

    /// Reports what is open at `at`, and drops the rest of the file.
    fn unterminated(&mut self, what: &str, closer: &str) -> Option<u8> {
        let error =
            Diagnostic::error(self.span(self.at..self.at + 2), format!("this {what} never ends"));
        self.report(error.help(format!("add `{closer}`")));
        (self.at, self.conditions) = (self.text.len(), Conditions::default());
        None
    }

    /// Obeys the directive at `at`, if it is one. Any other `#` pastes.
    fn directive(&mut self, macros: &mut Macros) -> bool {
        let word = self.at..self.word_end(self.at + 1);
        let name_start =
            self.text.len() - self.text[word.end..].trim_start_matches([' ', '\t']).len();
        let name_end = self.word_end(name_start);
        let (keyword, name) = (&self.text[word.clone()], &self.text[name_start..name_end]);
        let (directive, end) = match keyword {
            "#define" => (Directive::Define(name), name_end),
            "#ifdef" => (Directive::Ifdef(name), name_end),
            "#ifndef" => (Directive::Ifndef(name), name_end),
            "#else" => (Directive::Else, word.end),
            "#endif" => (Directive::Endif, word.end),
            _ => return false,
        };
        let span = self.span(word);
        if name.is_empty() && !matches!(directive, Directive::Else | Directive::Endif) {
            self.report(Diagnostic::error(
                span,
                format!("expected a macro's name after `{keyword}`"),
            ));
        }
        if let Err(error) = self.conditions.obey(directive, span, macros) {
            self.report(error);
        }
        self.pass(TriviaKind::Directive, end);
        if self.skip_trivia().is_some() && !self.at_line_start {
            let rest = self.at..self.line_end();
            self.at = rest.end;
            let message = format!("only a comment may follow `{keyword}` on its line");
            self.report(Diagnostic::error(self.span(rest), message));
        }
        true
    }

    fn word_end(&self, mut at: usize) -> usize {
        let bytes = self.text.as_bytes();
        while at < bytes.len()
            && matches!(bytes[at], b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_')
        {
            at += 1;
        }
        at
    }

    fn line_end(&self) -> usize {
        memchr(b'\n', &self.text.as_bytes()[self.at..]).map_or(self.text.len(), |len| self.at + len)
    }

    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }

    fn report(&mut self, error: Diagnostic) {
        if self.errors.len() < limits::ERRORS {
            self.errors.push(error);
        }
    }
}
