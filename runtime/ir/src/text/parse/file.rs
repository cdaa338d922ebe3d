//! The ways in: a whole file, or one type or attribute.

use super::Parser;
use super::side_by_side::MAX_TRIES;
use crate::base::{Diagnostic, Position, Result};
use crate::context::Context;
use crate::graph::{Ir, OpId, OpState, RegionId};
use crate::interned::{Attr, Location, Type};
use crate::text::lexer::TokenKind;

/// How to read a file.
#[derive(Clone, Copy, Debug)]
pub struct ParseOptions {
    first_line: u32,
}

impl Default for ParseOptions {
    fn default() -> Self {
        Self { first_line: 1 }
    }
}

impl ParseOptions {
    /// Sets the number of the first line, for text that is part of a longer file.
    pub fn first_line(mut self, line: u32) -> Self {
        self.first_line = line;
        self
    }
}

impl<'c> Ir<'c> {
    /// Reads a file, and gives its IR and the op at the top. That is the top-level op of the
    /// registered dialects, such as `builtin.module`: the file's only op, or else one made to hold
    /// its ops. `file` is the name that locations get.
    ///
    /// The ops are not verified: call [`Op::verify`](crate::Op::verify) next.
    pub fn parse(context: &'c Context, file: &str, text: &str) -> Result<(Self, OpId)> {
        Self::parse_with(context, file, text, ParseOptions::default())
    }

    /// Does what [`parse`](Self::parse) does, with options.
    pub fn parse_with(
        context: &'c Context,
        file: &str,
        text: &str,
        options: ParseOptions,
    ) -> Result<(Self, OpId)> {
        let read = |tries_left| {
            let mut parser = Parser { tries_left, ..start(context, file, text, options)? };
            let top = parser.file();
            let top = parser.finish(top)?;
            // The parser's own IR lives only as long as the text.
            let mut ir = Self::new(context);
            ir.store = parser.ir.store;
            Ok((ir, top))
        };
        if !context.allows_threads {
            return read(0);
        }
        let before = context.skipped_checks();
        let outcome = read(MAX_TRIES);
        // Threads may have read past the error, and skipped checks that one would not have met.
        if outcome.is_err() && context.skipped_checks() != before {
            context.restore_skipped_checks(before);
            return read(0);
        }
        outcome
    }
}

impl<'a> Type<'a> {
    /// The type that IR text spells, such as `vector<4xf32>`.
    pub fn parse(context: &'a Context, text: &str) -> Result<Self> {
        whole(context, text, |parser| Ok(parser.ty()?.id())).map(|id| context.ty(id))
    }
}

impl<'a> Attr<'a> {
    /// The attribute that IR text spells, such as `42 : i32`.
    pub fn parse(context: &'a Context, text: &str) -> Result<Self> {
        whole(context, text, |parser| Ok(parser.attr()?.id())).map(|id| context.attr(id))
    }
}

pub(super) fn start<'a>(
    context: &'a Context,
    file: &str,
    text: &'a str,
    options: ParseOptions,
) -> Result<Parser<'a>> {
    if u32::try_from(text.len()).is_err() {
        let position = Position { file: file.into(), line: options.first_line, column: 1 };
        return Err(Diagnostic::error("text exceeds the limit of 4 GiB").or_at(Some(position)));
    }
    let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
    Ok(Parser::new(context, file, text, options.first_line))
}

fn whole<T>(context: &Context, text: &str, read: fn(&mut Parser<'_>) -> Result<T>) -> Result<T> {
    start(context, "-", text, ParseOptions::default())?.whole(read)
}

impl Parser<'_> {
    /// Reads something that must be all of the text.
    pub(super) fn whole<T>(&mut self, read: fn(&mut Self) -> Result<T>) -> Result<T> {
        let result = read(self).and_then(|value| match self.token.kind {
            TokenKind::End => Ok(value),
            _ => {
                let rest = &self.lexer.text[self.position().offset()..];
                Err(self.plain_error(format!("found trailing characters: '{rest}'")))
            }
        });
        self.finish(result)
    }

    fn file(&mut self) -> Result<OpId> {
        let region = self.ir.create_region();
        let block = self.ir.append_block(region);
        let start = self.position();
        loop {
            match self.token.kind {
                TokenKind::End => break,
                TokenKind::Hash | TokenKind::Bang => self.alias_definition()?,
                _ if self.at("{-#") => self.file_metadata()?,
                _ => self.operations(block, start)?,
            }
        }
        if let Some(mark) = self.scopes.first_undefined() {
            return Err(self.plain_error_at(mark, "use of undeclared SSA value name"));
        }
        self.resolve_deferred_locations()?;
        self.check_labels()?;
        Ok(self.ir.top_op(region, Location::file(self.file, 0, 0)))
    }
}

impl Ir<'_> {
    /// The only op of a file if that is the top-level one, or else a new one that holds its ops.
    pub(crate) fn top_op(&mut self, file: RegionId, location: Location) -> OpId {
        let name = self.context().top_level_op();
        let first = self.region(file).ops().next();
        if let Some(only) = first.filter(|op| op.next().is_none() && op.op_name() == name) {
            let only = only.id();
            self.unlink_op(only);
            return only;
        }
        let mut state = OpState::new(name, location);
        state.regions.push(file);
        self.create_op(&state)
    }
}
