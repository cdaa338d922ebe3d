//! A recursive-descent parser with one token of lookahead.
//!
//! It stops at the first error, which has the place and the words that MLIR gives it. So there are
//! three kinds: one at a token, one for something missing (at the end of the token before), and
//! one from a custom form (which names the op).

mod affine;
mod aliases;
mod attrs;
mod dialect_symbols;
mod elements;
mod file;
mod fragment;
mod kept_text;
mod literals;
mod locations;
mod ops;
mod regions;
mod rehearsal;
mod resources;
mod scopes;
mod side_by_side;
mod types;
mod values;

use std::cell::Cell;
use std::fmt::Display;

use rustc_hash::FxHashMap;

use self::aliases::Aliases;
pub use self::file::ParseOptions;
pub(crate) use self::fragment::FragmentParser;
use self::locations::Deferred;
pub(crate) use self::ops::how_to_add;
pub use self::regions::Argument;
use self::regions::Labels;
use self::scopes::Scopes;
pub use self::types::TypeVec;
pub use self::values::{Operand, OperandVec};
use super::lexer::{Lexer, Token, TokenKind};
use super::source::Lines;
use super::{Mark, recurse, top_level_dialect};
use crate::base::{Diagnostic, Position, Result};
use crate::context::Context;
use crate::graph::{Ir, OpName};
use crate::interned::attrs::ResourceId;
use crate::interned::{DistinctAttr, Location, StringAttr, TypeId};

/// How deeply regions, types, attributes and expressions may nest, all counted together.
pub(crate) const MAX_NESTING: u32 = 1024;

/// Reads IR text. The hooks that parse a custom form get one.
///
/// A method named `eat…` reads something only if it comes next. The others fail if it does not.
pub struct Parser<'a> {
    ir: Ir<'a>,
    lexer: Lexer<'a>,
    /// The next token, which has not been read yet.
    token: Token<'a>,
    file: StringAttr<'a>,
    lines: Lines<'a>,
    depth: u32,
    /// What the integers of more than 64 bits take so far.
    wide_bytes: Cell<u64>,
    /// The op whose custom form is being read, if errors should name it.
    custom_op: Option<&'static str>,
    name_mark: Mark,
    /// Whether the op that was begun last has names for results.
    pub(crate) names_results: bool,
    /// Whether the value that is being read is a member of a `struct` directive.
    pub(crate) in_struct: bool,
    default_dialect: &'static str,
    /// By spelling, and by default dialect if that matters, so each full name is built once.
    op_names: FxHashMap<(Option<&'static str>, &'a str), OpName>,
    /// Each plain shaped type so far, by its text.
    shaped_types: FxHashMap<&'a str, TypeId>,
    scopes: Scopes<'a>,
    labels: Labels<'a>,
    aliases: Aliases<'a>,
    deferred: Vec<Deferred<'a>>,
    distinct: FxHashMap<u64, DistinctAttr<'a>>,
    resources: FxHashMap<&'a str, ResourceId>,
    /// How many more times it may share ops among threads.
    tries_left: u8,
    /// Whether it reads a piece of a file for another parser.
    is_aside: bool,
}

/// What is around a list whose items have commas between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delimiter {
    /// Nothing.
    None,
    /// `(` and `)`.
    Paren,
    /// `[` and `]`.
    Square,
    /// `<` and `>`.
    Angle,
    /// `{` and `}`.
    Brace,
}

impl Delimiter {
    fn brackets(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::None => None,
            Self::Paren => Some(("(", ")")),
            Self::Square => Some(("[", "]")),
            Self::Angle => Some(("<", ">")),
            Self::Brace => Some(("{", "}")),
        }
    }
}

impl<'a> Parser<'a> {
    fn new(context: &'a Context, file: &str, text: &'a str, first_line: u32) -> Self {
        let mut lexer = Lexer::new(text);
        Self {
            ir: Ir::new(context),
            token: lexer.token(0),
            lexer,
            file: StringAttr::get(context, file),
            lines: Lines::new(text, first_line),
            depth: 0,
            wide_bytes: Cell::new(0),
            custom_op: None,
            names_results: false,
            in_struct: false,
            name_mark: Mark::default(),
            default_dialect: top_level_dialect(context),
            op_names: FxHashMap::default(),
            shaped_types: FxHashMap::default(),
            scopes: Scopes::default(),
            labels: Labels::default(),
            aliases: Aliases::default(),
            deferred: Vec::new(),
            distinct: FxHashMap::default(),
            resources: FxHashMap::default(),
            tries_left: 0,
            is_aside: false,
        }
    }

    /// The context.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.ir.context()
    }

    /// The IR that is being built.
    #[inline]
    pub fn ir(&mut self) -> &mut Ir<'a> {
        &mut self.ir
    }

    /// Where the next token is.
    #[inline]
    pub fn position(&self) -> Mark {
        self.token.mark
    }

    /// Where the name of the op, type or attribute that is being read is.
    pub fn name_position(&self) -> Mark {
        self.name_mark
    }

    /// The location of a place in the text.
    pub fn location_at(&self, mark: Mark) -> Location {
        let (line, column) = self.lines.line_and_column(mark);
        Location::file(self.file, line, column)
    }

    fn place(&self, mark: Mark) -> Option<Position> {
        self.location_at(mark).position(self.context())
    }

    /// An error at the next token.
    #[cold]
    pub fn error(&self, message: impl Display) -> Diagnostic {
        self.error_at(self.position(), message)
    }

    /// An error at a place. In the custom form of an op, it names that op.
    #[cold]
    pub fn error_at(&self, mark: Mark, message: impl Display) -> Diagnostic {
        self.locate(mark, Diagnostic::error(message))
    }

    /// Makes an error that has no place, such as one from a type's `get`, an error at `mark`.
    #[cold]
    pub fn locate(&self, mark: Mark, error: Diagnostic) -> Diagnostic {
        match self.custom_op {
            Some(op) if error.position().is_none() => {
                error.prefixed(format_args!("custom op '{op}' ")).or_at(self.place(mark))
            }
            _ => error.or_at(self.place(mark)),
        }
    }

    /// An error at a place that names no op.
    #[cold]
    pub(crate) fn plain_error_at(&self, mark: Mark, message: impl Display) -> Diagnostic {
        Diagnostic::error(message).or_at(self.place(mark))
    }

    /// An error at the next token that names no op.
    #[cold]
    fn plain_error(&self, message: impl Display) -> Diagnostic {
        self.plain_error_at(self.position_in_text(), message)
    }

    /// An error for something that should have come before the next token.
    #[cold]
    fn missing(&self, message: impl Display) -> Diagnostic {
        self.plain_error_at(self.lines.end_of_previous_token(self.position_in_text()), message)
    }

    /// Where the next token is, or at the end of the text, the end of its last line.
    fn position_in_text(&self) -> Mark {
        if self.token.kind != TokenKind::End {
            return self.token.mark;
        }
        let text = self.lexer.text;
        Mark::at(text.strip_suffix("\r\n").or(text.strip_suffix('\n')).unwrap_or(text).len())
    }

    /// Gives a place to the error of a builtin constructor.
    fn checked<T>(&self, mark: Mark, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.or_at(self.place(mark)))
    }

    #[inline]
    fn advance(&mut self) -> Token<'a> {
        let token = self.token;
        self.seek(token.end());
        token
    }

    /// The one copy of the lexer on the hot path. It fills in `token` in place, where returning a
    /// token would stall the caller on reading back what has just been stored.
    #[inline(never)]
    fn seek(&mut self, offset: usize) {
        self.token = self.lexer.token(offset);
    }

    /// Makes a token that has been read the next one again.
    pub(super) fn go_back_to(&mut self, mark: Mark) {
        self.seek(mark.offset());
    }

    #[inline]
    fn eat_kind(&mut self, kind: TokenKind) -> Option<Token<'a>> {
        (self.token.kind == kind).then(|| self.advance())
    }

    /// Whether a keyword or punctuation comes next.
    #[inline]
    pub fn at(&self, literal: &str) -> bool {
        // Most are one byte, which is not worth a call to `memcmp`.
        match (self.token.text.as_bytes(), literal.as_bytes()) {
            ([found], [wanted]) => found == wanted,
            (found, wanted) => found == wanted,
        }
    }

    /// Whether the next token has another before it on its line.
    pub(crate) fn continues_line(&self) -> bool {
        let before = self.lexer.text[..self.position().offset()].trim_end_matches([' ', '\t']);
        !before.is_empty() && !before.ends_with('\n')
    }

    /// Whether `, name =` comes next, which ends the value before it in a `struct`.
    pub(crate) fn at_next_member(&self) -> bool {
        if !self.in_struct || !self.at(",") {
            return false;
        }
        // Another lexer, so that a fault further on is not reported before its turn.
        let mut lexer = Lexer::new(self.lexer.text);
        let name = lexer.token(self.token.end());
        name.kind == TokenKind::Word && lexer.token(name.end()).text == "="
    }

    /// Reads a keyword or punctuation, if it comes next.
    #[inline]
    pub fn eat(&mut self, literal: &str) -> bool {
        let found = self.at(literal);
        if found {
            self.advance();
        }
        found
    }

    /// Reads a keyword or punctuation.
    #[inline]
    pub fn expect(&mut self, literal: &str) -> Result {
        if self.eat(literal) { Ok(()) } else { Err(self.expected(literal)) }
    }

    #[cold]
    fn expected(&self, literal: &str) -> Diagnostic {
        let message = format_args!("expected '{literal}'");
        if super::lexer::is_word(literal.as_bytes()) {
            self.error(message)
        } else {
            self.missing(message)
        }
    }

    /// Reads punctuation. `place` ends the message if it is missing, as in " in vector type".
    #[inline]
    fn require(&mut self, literal: &str, place: &str) -> Result {
        if self.eat(literal) {
            return Ok(());
        }
        Err(self.missing(format_args!("expected '{literal}'{place}")))
    }

    /// Reads items with commas between them. Between brackets there may be none.
    pub fn list(&mut self, delimiter: Delimiter, item: impl FnMut(&mut Self) -> Result) -> Result {
        self.list_in(delimiter, "", item)
    }

    /// Does what [`list`](Self::list) does. `place` ends the message if a bracket is missing, as in
    /// " in index list".
    #[inline]
    pub fn list_in(
        &mut self,
        delimiter: Delimiter,
        place: &str,
        mut item: impl FnMut(&mut Self) -> Result,
    ) -> Result {
        let brackets = delimiter.brackets();
        if let Some((open, close)) = brackets {
            self.require(open, place)?;
            if self.eat(close) {
                return Ok(());
            }
        }
        loop {
            item(self)?;
            if !self.eat(",") {
                return brackets.map_or(Ok(()), |(_, close)| self.require(close, place));
            }
        }
    }

    /// Reads the rest of a list whose opening bracket has been read.
    fn list_until(&mut self, close: &str, item: impl FnMut(&mut Self) -> Result) -> Result {
        if !self.at(close) {
            self.list(Delimiter::None, item)?;
        }
        if self.eat(close) {
            return Ok(());
        }
        Err(self.missing(format_args!("expected ',' or '{close}'")))
    }

    /// Reads something that may hold more of its kind.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.reach_depth(self.position(), self.depth + 1)?;
        self.depth += 1;
        let result = recurse(|| read(self));
        self.depth -= 1;
        result
    }

    fn reach_depth(&mut self, mark: Mark, depth: u32) -> Result {
        if depth > MAX_NESTING {
            let message = format_args!("nesting exceeds the limit of {MAX_NESTING} levels");
            return Err(self.plain_error_at(mark, message));
        }
        self.aliases.note_depth(depth);
        Ok(())
    }

    /// A fault of the lexer comes before anything that the parser made of it.
    fn finish<T>(&self, result: Result<T>) -> Result<T> {
        match self.lexer.fault {
            Some((offset, message)) => Err(self.plain_error_at(Mark::at(offset), message)),
            None => result,
        }
    }
}
