//! The pass before the parser. It obeys the preprocessor's directives, finds the includes, checks
//! that literals and comments end, and turns all that is not a token into spaces. No byte moves.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::literal;
use super::nesting::Nesting;
use crate::source::BYTE_ORDER_MARK;
use crate::{Diagnostic, Diagnostics, FileId, Span, limits};

/// The macros that are defined. They have no values.
pub(super) type Macros = FxHashSet<String>;

/// An `include` that is in force.
pub(super) struct Include {
    /// The offset of the keyword.
    pub start: usize,
    pub name: String,
    pub name_span: Span,
}

pub(super) struct Scanner<'a> {
    file: FileId,
    text: &'a str,
    output: Vec<u8>,
    at: usize,
    /// Only white space and comments precede `at` on its line.
    at_line_start: bool,
    conditions: Vec<Condition>,
    /// How many of `conditions` do not hold.
    failing: usize,
    nesting: Nesting,
    guard: Guard<'a>,
    errors: Vec<Diagnostic>,
}

struct Condition {
    span: Span,
    holds: bool,
    has_else: bool,
}

/// Whether one `#ifndef` encloses all of the file, so that it is empty while that macro is defined.
#[derive(Clone, Copy)]
enum Guard<'a> {
    Undecided,
    Open(&'a str),
    Closed(&'a str),
    Absent,
}

impl<'a> Scanner<'a> {
    pub fn new(file: FileId, text: &'a str) -> Self {
        let mut scanner = Scanner {
            file,
            text,
            output: text.as_bytes().to_vec(),
            at: 0,
            at_line_start: true,
            conditions: Vec::new(),
            failing: 0,
            nesting: Nesting::default(),
            guard: Guard::Undecided,
            errors: Vec::new(),
        };
        if text.starts_with(BYTE_ORDER_MARK) {
            scanner.blank_to(BYTE_ORDER_MARK.len());
        }
        scanner
    }

    /// Scans up to the next include, which may define macros that the rest depends on.
    pub fn next_include(&mut self, macros: &mut Macros) -> Option<Include> {
        let bytes = self.text.as_bytes();
        let mut include_start = None;
        while self.skip_trivia() {
            let (start, byte) = (self.at, bytes[self.at]);
            let starts_line = std::mem::take(&mut self.at_line_start);
            if byte == b'#' && starts_line && self.directive(macros) {
                continue;
            }
            if self.conditions.is_empty() {
                self.guard = Guard::Absent;
            }
            let after_include = include_start.take();
            match byte {
                _ if self.failing > 0 => self.blank_to(self.line_end()),
                b'"' => {
                    if let (true, Some(keyword)) = (self.string(), after_include) {
                        let name = literal::content(&self.text[start..self.at]).into_owned();
                        let name_span = self.span(start..self.at);
                        return Some(Include { start: keyword, name, name_span });
                    }
                }
                b'[' if bytes.get(start + 1) == Some(&b'{') => self.code(),
                b'$' | b'_' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => {
                    self.at = self.word_end(start + 1);
                    let word = &bytes[start..self.at];
                    include_start = (word == b"include").then_some(start);
                    self.nesting.word(word);
                }
                _ => {
                    self.at += 1;
                    self.nesting.punctuation(byte);
                }
            }
            if self.nesting.is_too_deep() {
                let limit = limits::NESTING;
                self.error(start..self.at, format!("this nests deeper than the limit of {limit}"));
                self.give_up(start);
            }
        }
        None
    }

    /// Returns the text for the parser, and the macro that guards the whole file, if one does.
    pub fn finish(mut self, diagnostics: &mut Diagnostics) -> (String, Option<&'a str>) {
        if let Some(condition) = self.conditions.last() {
            let error = Diagnostic::error(condition.span, "this condition never ends");
            self.errors.push(error.help("add `#endif`"));
        }
        diagnostics.extend(self.errors);
        let guard = if let Guard::Closed(name) = self.guard { Some(name) } else { None };
        (String::from_utf8(self.output).expect("only whole characters are blanked"), guard)
    }

    /// Blanks white space and comments. Returns whether a token follows.
    fn skip_trivia(&mut self) -> bool {
        let bytes = self.text.as_bytes();
        while self.at < bytes.len() {
            match bytes[self.at] {
                b' ' => self.at += 1,
                byte @ (b'\n' | b'\r' | b'\t' | b'\x0c') => {
                    self.at_line_start |= byte == b'\n';
                    self.output[self.at] = b' ';
                    self.at += 1;
                }
                b'/' if bytes.get(self.at + 1) == Some(&b'/') => self.blank_to(self.line_end()),
                b'/' if bytes.get(self.at + 1) == Some(&b'*') => self.block_comment(),
                _ => return true,
            }
        }
        false
    }

    fn block_comment(&mut self) {
        let (mut end, mut depth) = (self.at + 2, 1_usize);
        while depth > 0 {
            match self.text.as_bytes().get(end..end + 2) {
                Some(b"/*") => (end, depth) = (end + 2, depth + 1),
                Some(b"*/") => (end, depth) = (end + 2, depth - 1),
                Some(_) => end += 1,
                None => return self.unterminated("comment", "*/"),
            }
        }
        self.blank_to(end);
    }

    fn code(&mut self) {
        let body = self.at + 2;
        let mut braces = self.text[body..].match_indices('}').map(|(at, _)| body + at);
        match braces.find(|&at| self.text[at..].starts_with("}]")) {
            Some(end) => self.at = end + 2,
            None => self.unterminated("code block", "}]"),
        }
    }

    /// Returns whether the string ends on its line.
    fn string(&mut self) -> bool {
        let mut at = self.at + 1;
        loop {
            match self.text.as_bytes().get(at) {
                Some(b'"') => break self.at = at + 1,
                Some(b'\\') => {
                    let letter = self.text[at + 1..].chars().next().filter(|c| !c.is_control());
                    let end = at + 1 + letter.map_or(0, char::len_utf8);
                    if letter.is_some_and(|letter| literal::escape(letter).is_none()) {
                        let error = Diagnostic::error(self.span(at..end), "unknown escape");
                        self.push(error.help(r#"the escapes are `\\`, `\"`, `\'`, `\t` and `\n`"#));
                    }
                    at = end;
                }
                Some(b'\n' | b'\r') | None => {
                    let span = self.span(self.at..at);
                    let error = Diagnostic::error(span, "this string does not end on its line");
                    self.push(error.help("add `\"`, or use `[{ }]` for text of several lines"));
                    self.blank_to(at);
                    return false;
                }
                Some(_) => at += 1,
            }
        }
        true
    }

    fn unterminated(&mut self, what: &str, closer: &str) {
        let error =
            Diagnostic::error(self.span(self.at..self.at + 2), format!("this {what} never ends"));
        self.push(error.help(format!("add `{closer}`")));
        self.give_up(self.at);
    }

    /// Obeys the directive at `at`, if it is one. Any other `#` pastes.
    fn directive(&mut self, macros: &mut Macros) -> bool {
        let word = self.at..self.word_end(self.at + 1);
        let (directive, span) = (&self.text[word.clone()], self.span(word.clone()));
        let mut end = word.end;
        let mut name = "";
        match directive {
            "#else" | "#endif" => {}
            "#define" | "#ifdef" | "#ifndef" => {
                let start = self.after_spaces(end);
                end = self.word_end(start);
                name = &self.text[start..end];
                if name.is_empty() {
                    self.error(
                        word.clone(),
                        format!("expected a macro's name after `{directive}`"),
                    );
                }
            }
            _ => return false,
        }

        self.guard = match (self.guard, directive, self.conditions.len()) {
            (Guard::Undecided, "#ifndef", 0) => Guard::Open(name),
            (Guard::Open(name), "#endif", 1) => Guard::Closed(name),
            (_, "#else", 1) | (_, _, 0) => Guard::Absent,
            (guard, ..) => guard,
        };
        match directive {
            "#define" if self.failing > 0 => {}
            "#define" => _ = macros.insert(name.to_owned()),
            "#ifdef" | "#ifndef" => {
                let holds = macros.contains(name) == (directive == "#ifdef");
                self.open(Condition { span, holds, has_else: false });
            }
            _ => match self.conditions.pop() {
                Some(condition) => {
                    self.failing -= usize::from(!condition.holds);
                    if directive == "#else" {
                        if condition.has_else {
                            self.error(word, "this condition has an `#else` already".to_owned());
                        }
                        self.open(Condition {
                            holds: !condition.holds,
                            has_else: true,
                            ..condition
                        });
                    }
                }
                None => self.error(word, format!("`{directive}` without `#ifdef` or `#ifndef`")),
            },
        }

        self.blank_to(end);
        if self.skip_trivia() && !self.at_line_start {
            let rest = self.at..self.line_end();
            self.error(
                rest.clone(),
                format!("only a comment may follow `{directive}` on its line"),
            );
            self.blank_to(rest.end);
        }
        true
    }

    fn open(&mut self, condition: Condition) {
        self.failing += usize::from(!condition.holds);
        self.conditions.push(condition);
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

    fn after_spaces(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start_matches([' ', '\t']).len()
    }

    fn line_end(&self) -> usize {
        self.text[self.at..].find('\n').map_or(self.text.len(), |len| self.at + len)
    }

    fn blank_to(&mut self, end: usize) {
        self.output[self.at..end].fill(b' ');
        self.at = end;
    }

    /// Drops the rest of the file.
    fn give_up(&mut self, from: usize) {
        self.at = from;
        self.blank_to(self.text.len());
        self.conditions.clear();
        self.nesting = Nesting::default();
    }

    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }

    fn error(&mut self, range: Range<usize>, message: String) {
        self.push(Diagnostic::error(self.span(range), message));
    }

    fn push(&mut self, error: Diagnostic) {
        if self.errors.len() < limits::ERRORS {
            self.errors.push(error);
        }
    }
}
