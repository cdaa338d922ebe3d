//! Locations.

use super::literals::unsigned;
use super::{Delimiter, Parser};
use crate::base::Result;
use crate::graph::{OpId, Shift, ValueId};
use crate::interned::{Attr, Location, LocationAttr, StringAttr};
use crate::text::Mark;
use crate::text::lexer::{Token, TokenKind};

/// The `loc(...)` after an op or an argument.
#[derive(Clone, Copy)]
pub(super) enum Trailing<'a> {
    Known(Location),
    /// An alias that may be defined further down.
    Alias(Token<'a>),
}

/// What has a location.
#[derive(Clone, Copy)]
pub(super) enum Located {
    Op(OpId),
    Argument(ValueId),
}

/// An alias to look up at the end of the file, and what gets that location.
pub(super) struct Deferred<'a>(Token<'a>, Located);

impl Deferred<'_> {
    pub(super) fn shifted(self, shift: Shift) -> Self {
        match self.1 {
            Located::Op(op) => Self(self.0, Located::Op(shift.op(op))),
            Located::Argument(value) => Self(self.0, Located::Argument(shift.value(value))),
        }
    }
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn eat_trailing_location(&mut self) -> Result<Option<Trailing<'a>>> {
        if !self.eat("loc") {
            return Ok(None);
        }
        self.require("(", " in location")?;
        let trailing = if self.token.kind == TokenKind::Hash && !self.token.text.contains('.') {
            Trailing::Alias(self.advance())
        } else {
            Trailing::Known(self.location()?)
        };
        self.require(")", " in location")?;
        Ok(Some(trailing))
    }

    pub(super) fn set_location(&mut self, target: Located, trailing: Trailing<'a>) -> Result {
        let location = match trailing {
            Trailing::Known(location) => location,
            Trailing::Alias(token) => {
                let Some(attr) = self.aliases.attr_without_expanding(token.text) else {
                    self.deferred.push(Deferred(token, target));
                    return Ok(());
                };
                self.aliased_location(token.mark, attr)?
            }
        };
        match target {
            Located::Op(op) => self.ir.set_location(op, location),
            Located::Argument(value) => self.ir.set_argument_location(value, location),
        }
        Ok(())
    }

    fn aliased_location(&self, mark: Mark, attr: Attr<'_>) -> Result<Location> {
        let error = || self.plain_error_at(mark, format!("expected location, but found '{attr}'"));
        Location::of_attr(attr).ok_or_else(error)
    }

    pub(super) fn resolve_deferred_locations(&mut self) -> Result {
        for Deferred(token, target) in std::mem::take(&mut self.deferred) {
            if self.aliases.attr_without_expanding(token.text).is_none() {
                let message = "operation location alias was never defined";
                return Err(self.plain_error_at(token.mark, message));
            }
            self.set_location(target, Trailing::Alias(token))?;
        }
        Ok(())
    }

    pub(super) fn location_attr(&mut self) -> Result<Attr<'a>> {
        self.advance();
        self.require("(", " in inline location")?;
        let location = self.location()?;
        self.require(")", " in inline location")?;
        Ok(*LocationAttr::get(self.context(), location))
    }

    fn location(&mut self) -> Result<Location> {
        self.nested(|parser| match (parser.token.kind, parser.token.text) {
            (TokenKind::Hash, _) => {
                let attr = parser.dialect_attr(None)?;
                Location::of_attr(attr).ok_or_else(|| {
                    parser.plain_error(format!("expected location attribute, but got{attr}"))
                })
            }
            (TokenKind::String, _) => parser.name_or_file_location(),
            (_, "callsite") => parser.call_site_location(),
            (_, "fused") => parser.fused_location(),
            _ if parser.eat("unknown") => Ok(Location::UNKNOWN),
            _ => Err(parser.missing("expected location instance")),
        })
    }

    fn name_or_file_location(&mut self) -> Result<Location> {
        let name = self.string()?;
        if self.eat(":") {
            return self.file_location(name);
        }
        let mut child = Location::UNKNOWN;
        if self.eat("(") {
            child = self.location()?;
            self.require(")", " after child location of NameLoc")?;
        }
        Ok(Location::named(name, child))
    }

    fn file_location(&mut self, file: StringAttr<'_>) -> Result<Location> {
        let line = self.coordinate("line")?;
        if !self.eat(":") {
            return Ok(Location::file(file, line, 0));
        }
        let column = self.coordinate("column")?;
        if !self.eat("to") {
            return Ok(Location::file(file, line, column));
        }
        let end_line =
            if self.token.kind == TokenKind::Integer { self.coordinate("line")? } else { line };
        if !self.eat(":") {
            return Err(
                self.missing("expected either integer or `:` post `to` in FileLineColRange")
            );
        }
        Ok(Location::range(file, (line, column), (end_line, self.coordinate("column")?)))
    }

    fn coordinate(&mut self, what: &str) -> Result<u32> {
        let Some(value) = unsigned(self.token) else {
            return Err(self.missing(format!("expected integer {what} number in FileLineColRange")));
        };
        self.advance();
        Ok(value)
    }

    fn call_site_location(&mut self) -> Result<Location> {
        self.advance();
        self.require("(", " in callsite location")?;
        let callee = self.location()?;
        self.require("at", " in callsite location")?;
        let caller = self.location()?;
        self.require(")", " in callsite location")?;
        Ok(Location::call_site(self.context(), callee, caller))
    }

    fn fused_location(&mut self) -> Result<Location> {
        self.advance();
        let mut metadata = None;
        if self.eat("<") {
            metadata = Some(self.attr()?.id());
            self.require(">", " after fused location metadata")?;
        }
        let mut parts = Vec::new();
        self.list_in(Delimiter::Square, " in fused location", |parser| {
            parser.location().map(|part| parts.push(part))
        })?;
        Ok(Location::fused(self.context(), parts, metadata))
    }
}
