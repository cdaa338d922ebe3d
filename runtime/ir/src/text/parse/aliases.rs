//! Names for types and attributes.
//!
//! An alias is replaced by what it names, so a short file can stand for IR that is too deep or too
//! long to print. Each alias therefore carries the depth and the length of its text in full.

use rustc_hash::FxHashMap;

use super::Parser;
use crate::base::Result;
use crate::interned::{Attr, TypeAttr};
use crate::text::lexer::{Token, TokenKind};

/// How many bytes of text one alias may stand for, beyond the length of the file.
const MAX_ALIAS_LENGTH: u64 = 1 << 24;
/// How many bytes all uses of aliases in ops may stand for, beyond [`MAX_GROWTH`] times the file.
const MAX_TOTAL_LENGTH: u64 = 1 << 27;
const MAX_GROWTH: u64 = 256;

#[derive(Clone, Copy)]
struct Alias<'a> {
    /// A type is kept as a `TypeAttr`.
    value: Attr<'a>,
    depth: u32,
    length: u64,
}

#[derive(Clone, Default)]
pub(super) struct Aliases<'a> {
    /// By name, with the sigil.
    defined: FxHashMap<&'a str, Alias<'a>>,
    /// The deepest nesting so far in the definition that is being read.
    depth: u32,
    /// What the aliases used so far stand for: in that definition, or else in all ops.
    pub(super) length: u64,
}

impl<'a> Aliases<'a> {
    pub(super) fn deepest(&self) -> u32 {
        self.depth
    }

    #[inline]
    pub(super) fn note_depth(&mut self, depth: u32) {
        self.depth = self.depth.max(depth);
    }

    /// Defines an alias whose value is known to be within the limits.
    pub(super) fn define(&mut self, name: &'a str, value: Attr<'a>) {
        self.defined.insert(name, Alias { value, depth: 0, length: 0 });
    }

    /// How many bytes of text an alias stands for, if it is defined.
    pub(super) fn length_of(&self, name: &str) -> Option<u64> {
        self.defined.get(name).map(|alias| alias.length)
    }

    /// For the location of an op, which is printed through an alias again, if at all.
    pub(super) fn attr_without_expanding(&self, name: &str) -> Option<Attr<'a>> {
        self.defined.get(name).map(|alias| alias.value)
    }
}

impl<'a> Parser<'a> {
    /// Reads `#name = attribute` or `!name = type`.
    pub(super) fn alias_definition(&mut self) -> Result {
        let name = self.token;
        let kind = if name.kind == TokenKind::Hash { "attribute" } else { "type" };
        if self.aliases.defined.contains_key(name.text) {
            let message = format!("redefinition of {kind} alias id '{}'", &name.text[1..]);
            return Err(self.plain_error(message));
        }
        if name.text.contains('.') {
            let message = format!("{kind} names with a '.' are reserved for dialect-defined names");
            return Err(self.plain_error(message));
        }
        self.advance();
        if !self.eat("=") {
            return Err(self.missing(format!("expected '=' in {kind} alias definition")));
        }
        let start = self.position();
        let used_in_ops = std::mem::take(&mut self.aliases.length);
        self.aliases.depth = 0;
        let value = match name.kind {
            TokenKind::Hash => self.attr()?,
            _ => *TypeAttr::get(self.context(), self.ty()?),
        };
        let own_length = u64::from(self.position().0 - start.0);
        let length = own_length + std::mem::replace(&mut self.aliases.length, used_in_ops);
        if length > MAX_ALIAS_LENGTH + self.lexer.text.len() as u64 {
            let limit = MAX_ALIAS_LENGTH >> 20;
            let message = format!("alias '{}' exceeds the limit of {limit} MiB of text", name.text);
            return Err(self.plain_error_at(name.mark, message));
        }
        self.aliases.defined.insert(name.text, Alias { value, depth: self.aliases.depth, length });
        Ok(())
    }

    /// How many bytes all uses of aliases in ops may stand for.
    pub(super) fn max_alias_length(&self) -> u64 {
        MAX_TOTAL_LENGTH + MAX_GROWTH * self.lexer.text.len() as u64
    }

    /// What an alias that has just been read names.
    pub(super) fn expand_alias(&mut self, name: Token<'_>) -> Result<Attr<'a>> {
        let Some(&alias) = self.aliases.defined.get(name.text) else {
            return Err(self.missing(format!("undefined symbol alias id '{}'", &name.text[1..])));
        };
        // The name itself has been counted as a level.
        self.reach_depth(name.mark, (self.depth + alias.depth).saturating_sub(1))?;
        self.aliases.length += alias.length;
        if self.aliases.length > self.max_alias_length() {
            let limit = MAX_TOTAL_LENGTH >> 20;
            let message = format!("uses of aliases exceed the limit of {limit} MiB of text");
            return Err(self.plain_error_at(name.mark, message));
        }
        Ok(alias.value)
    }
}
