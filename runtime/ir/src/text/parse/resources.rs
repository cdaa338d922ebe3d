//! `dense_resource<...>`, and the `{-# ... #-}` at the end of a file that holds its bytes.

use super::Parser;
use crate::base::{Result, unhex};
use crate::graph::ExternalResources;
use crate::interned::attrs::{Blob, ResourceId};
use crate::interned::{Attr, DenseResourceAttr, Type};
use crate::text::Mark;
use crate::text::lexer::TokenKind;

const EXPECTED_KEY: &str = "expected identifier key for 'resource' entry";

impl<'a> Parser<'a> {
    pub(super) fn resource_attr(&mut self, ty: Option<Type<'a>>) -> Result<Attr<'a>> {
        self.advance();
        self.require("<", " after 'dense_resource'")?;
        let (_, id) = self.resource_name()?;
        self.require(">", "")?;
        let mark = self.position();
        let ty = self.written_type(ty)?.cast();
        let ty =
            ty.ok_or_else(|| self.plain_error_at(mark, "`dense_resource` expected a shaped type"))?;
        Ok(*DenseResourceAttr::intern(self.context(), ty, id))
    }

    fn resource_name(&mut self) -> Result<(&'a str, ResourceId)> {
        self.require_whole_file()?;
        let name = self.eat_keyword_or_string().ok_or_else(|| self.plain_error(EXPECTED_KEY))?;
        let resources = &self.context().attrs.resources;
        Ok((name, *self.resources.entry(name).or_insert_with(|| resources.declare(name))))
    }

    pub(super) fn file_metadata(&mut self) -> Result {
        self.advance();
        self.list_until("#-}", |parser| {
            let mark = parser.position();
            let message = "expected identifier key in file metadata dictionary";
            let key = parser.eat_keyword().ok_or_else(|| parser.plain_error(message))?;
            parser.require(":", "")?;
            match key {
                "dialect_resources" => parser.resource_groups(Self::dialect_resources),
                "external_resources" => parser.resource_groups(Self::external_resources),
                _ => {
                    let message = format!("unknown key '{key}' in file metadata dictionary");
                    Err(parser.plain_error_at(mark, message))
                }
            }
        })
    }

    /// Reads `{ name: { ... }, ... }`. `group` reads what follows each inner `{`.
    fn resource_groups(&mut self, group: fn(&mut Self, &str, Mark) -> Result) -> Result {
        self.require("{", "")?;
        self.list_until("}", |parser| {
            let mark = parser.position();
            let name = parser.eat_keyword().ok_or_else(|| parser.plain_error(EXPECTED_KEY))?;
            parser.require(":", "")?;
            parser.require("{", "")?;
            group(parser, name, mark)
        })
    }

    fn dialect_resources(&mut self, dialect: &str, mark: Mark) -> Result {
        if dialect == "builtin" {
            self.list_until("}", Self::blob_entry)
        } else if self.context().dialect(dialect).is_some() {
            Err(self.plain_error(format!("unexpected 'resource' section for dialect '{dialect}'")))
        } else {
            Err(self.plain_error_at(mark, format!("dialect '{dialect}' is unknown")))
        }
    }

    fn blob_entry(&mut self) -> Result {
        let (key, id) = self.resource_name()?;
        self.require(":", "")?;
        let token = self.advance();
        let error = |rest: &str| {
            self.plain_error_at(
                token.mark,
                format!("expected hex string blob for key '{key}'{rest}"),
            )
        };
        let bytes = unhex(token.text).ok_or_else(|| error(""))?;
        let purpose = " to encode alignment in first 4 bytes";
        let (alignment, bytes) = bytes.split_first_chunk().ok_or_else(|| error(purpose))?;
        let alignment = u32::from_le_bytes(*alignment);
        if alignment != 0 && !alignment.is_power_of_two() {
            return Err(error(&format!("{purpose}, but got non-power-of-2 value: {alignment}")));
        }
        let blob = Blob { alignment, bytes: bytes.to_vec().into() };
        if !self.context().attrs.resources.fill(id, blob) {
            return Err(
                self.plain_error_at(token.mark, format!("redefinition of resource '{key}'"))
            );
        }
        Ok(())
    }

    fn external_resources(&mut self, name: &str, _: Mark) -> Result {
        let mut entries = Vec::new();
        self.list_until("}", |parser| {
            if !matches!(parser.token.kind, TokenKind::Word | TokenKind::String) {
                let message = "expected identifier key for 'external_resources' entry";
                return Err(parser.plain_error(message));
            }
            let key = parser.advance().text;
            parser.require(":", "")?;
            if !(parser.token.kind == TokenKind::String || parser.at("true") || parser.at("false"))
            {
                let key = parser.spelled(key).value();
                return Err(parser.plain_error(format!("expected string value for key '{key}'")));
            }
            entries.push((parser.spelled(key).bytes().into(), parser.advance().text.into()));
            Ok(())
        })?;
        self.ir.store.external_resources.push(ExternalResources { name: name.into(), entries });
        Ok(())
    }
}
