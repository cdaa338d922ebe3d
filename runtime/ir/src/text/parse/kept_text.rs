//! Keeps the body of a type or attribute as text, and finds what in it refers to the file around it.

use std::ops::Range;

use super::Parser;
use crate::base::Result;
use crate::dialect::ParamDef;
use crate::interned::StringAttr;
use crate::interned::opaque::{Embedded, Opaque, string_length};
use crate::text::format;
use crate::text::lexer::continues_name;

/// An alias that stands for more bytes than this is not compared with text that is written out.
const MAX_COMPARED_LENGTH: u64 = 1 << 12;

impl Parser<'_> {
    /// Reads `<...>` as the body of a type or attribute whose syntax is missing, where a format
    /// leaves out its mnemonic.
    pub(crate) fn eat_bare_kept_text(&mut self, def: &ParamDef) -> Result<Option<Opaque>> {
        let Some((dialect, mnemonic)) = def.name().split_once('.') else { return Ok(None) };
        if !self.at("<") || format::has_syntax(self.context(), def) {
            return Ok(None);
        }
        let start = self.position().offset();
        let end = self.skip_brackets()?;
        self.kept_text(dialect, mnemonic, start..end).map(Some)
    }

    /// `prefix`, and then a part of the text that has been passed.
    pub(super) fn kept_text(
        &mut self,
        dialect: &str,
        prefix: &str,
        range: Range<usize>,
    ) -> Result<Opaque> {
        let (text, after) = (self.lexer.text, self.token);
        let is_registered = self.context().dialect(dialect).is_some();
        let (mut body, mut embedded) = (prefix.to_owned(), Vec::new());
        let mut offset = range.start;
        while let Some(rest) = text.get(offset..range.end).filter(|rest| !rest.is_empty()) {
            let name = rest.bytes().skip(1).take_while(|&byte| continues_name(byte)).count();
            let mut length = match rest.as_bytes()[0] {
                b'"' => string_length(rest),
                b'#' | b'!' | b'@' | b'a'..=b'z' | b'A'..=b'Z' | b'_' => 1 + name,
                _ => rest.ceil_char_boundary(1),
            };
            let (word, next) = (&rest[..length], rest.as_bytes().get(length));
            let place = |length| body.len()..body.len() + length;
            if next != Some(&b'<')
                && let Some(full_length) = self.aliases.length_of(word)
            {
                let alias = self.lexer.token(offset);
                embedded.push(Embedded {
                    range: place(length),
                    value: self.expand_alias(alias)?.id(),
                    alias: Some(StringAttr::get(self.context(), word).id()),
                    is_short: full_length <= MAX_COMPARED_LENGTH,
                });
            } else if is_registered
                && matches!((word, next), ("distinct", Some(b'[')) | ("dense_resource", Some(b'<')))
            {
                self.seek(offset);
                let value = self.attr()?.id();
                length = (self.position().offset() - offset).min(rest.len());
                let range = place(rest[..length].trim_end().len());
                embedded.push(Embedded { range, value, alias: None, is_short: false });
            }
            if !rest.starts_with("\r\n") {
                body.push_str(&rest[..length]);
            }
            offset += length;
        }
        self.token = after;
        Ok(Opaque::new(self.context(), dialect, body, embedded))
    }
}
