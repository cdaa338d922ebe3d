//! Types and attributes that start with `!` or `#`: aliases, and those of dialects.

use smallvec::SmallVec;

use super::Parser;
use crate::base::Result;
use crate::declared::{create_attr, create_type};
use crate::dialect::{Dialect, ParamDef};
use crate::interned::opaque::Opaque;
use crate::interned::{Attr, AttrId, OpaqueAttr, OpaqueType, Type, TypeAttr, TypeId, TypedAttr};
use crate::text::Mark;
use crate::text::format;
use crate::text::lexer::{Token, TokenKind, is_word};

/// `!dialect.body` or `!dialect<body>`, or the same with `#`.
struct Symbol<'a> {
    dialect: &'a str,
    body: &'a str,
    body_start: Mark,
    /// Where an error about the whole points.
    mark: Mark,
}

impl Symbol<'_> {
    /// The full name, if this is in the generic form, `!dialect<"mnemonic"{name = value, ...}>`.
    fn generic_name(&self) -> Option<String> {
        let (mnemonic, _) = self.body.strip_prefix('"')?.split_once("\"{")?;
        Some(format!("{}.{mnemonic}", self.dialect))
    }

    fn body_end(&self) -> usize {
        self.body_start.offset() + self.body.len()
    }
}

const UNREGISTERED: &str = "created with unregistered dialect. If this is intended, please call \
    allowUnregisteredDialects() on the MLIRContext, or use -allow-unregistered-dialect with the \
    MLIR opt tool used";

impl<'a> Parser<'a> {
    pub(super) fn dialect_type(&mut self) -> Result<Type<'a>> {
        let (context, name) = (self.context(), self.advance());
        let Some(symbol) = self.symbol(name)? else {
            return Ok(TypeAttr::known(self.expand_alias(name)?).value());
        };
        if let Some(def) = symbol.generic_name().and_then(|name| context.type_def(&name)) {
            return self.in_body(&symbol, |it| create_type(context, def, &it.generic_params(def)?));
        }
        if let Some(dialect) = context.dialect(symbol.dialect)
            && !self.lacks_syntax(&symbol, dialect, dialect.types)
        {
            let id = self.in_body(&symbol, |parser| {
                let def = parser.mnemonic(dialect, dialect.types, "type")?;
                parser.stop_at_end_of(&symbol, def);
                format::parse_type(parser, def)
            })?;
            return Ok(context.ty(id));
        }
        let Symbol { dialect, body, .. } = symbol;
        let opaque = self.opaque(&symbol, format_args!("`!{dialect}<\"{body}\">` type"))?;
        Ok(*OpaqueType::intern(context, opaque))
    }

    pub(super) fn dialect_attr(&mut self, implied: Option<Type<'a>>) -> Result<Attr<'a>> {
        let name = self.advance();
        let attr = match self.symbol(name)? {
            Some(symbol) => {
                let ty = if self.eat(":") { Some(self.ty()?) } else { implied };
                self.symbol_attr(&symbol, ty.map(Type::id))?
            }
            None => self.expand_alias(name)?,
        };
        match (implied, attr.cast().map(TypedAttr::ty)) {
            (Some(wanted), Some(found)) if wanted != found => Err(self.plain_error(format!(
                "attribute type different than expected: expected '{wanted}', but got '{found}'"
            ))),
            _ => Ok(attr),
        }
    }

    fn symbol_attr(&mut self, symbol: &Symbol<'a>, ty: Option<TypeId>) -> Result<Attr<'a>> {
        let context = self.context();
        if let Some(def) = symbol.generic_name().and_then(|name| context.attr_def(&name)) {
            return self.in_body(symbol, |it| create_attr(context, def, &it.generic_params(def)?));
        }
        if let Some(dialect) = context.dialect(symbol.dialect)
            && !self.lacks_syntax(symbol, dialect, dialect.attrs)
        {
            let id = self.in_body(symbol, |parser| {
                let def = parser.mnemonic(dialect, dialect.attrs, "attribute")?;
                parser.stop_at_end_of(symbol, def);
                format::parse_attr(parser, def, ty)
            })?;
            return Ok(context.attr(id));
        }
        let Symbol { dialect, body, .. } = symbol;
        let shown = context.ty(ty.unwrap_or(TypeId::NONE));
        let subject = format_args!("#{dialect}<\"{body}\"> : '{shown}' attribute");
        Ok(*OpaqueAttr::intern(context, self.opaque(symbol, subject)?, ty))
    }

    /// Whether the syntax of a symbol needs a hook that its loaded dialect lacks. It is then kept
    /// as text, and recorded as unchecked.
    fn lacks_syntax(
        &self,
        symbol: &Symbol<'_>,
        dialect: &Dialect,
        defs: &[&'static ParamDef],
    ) -> bool {
        let mnemonic =
            symbol.body.split(|c: char| !c.is_ascii_alphanumeric() && !"_$.".contains(c)).next();
        let def = defs.iter().find(|def| def.name().get(symbol.dialect.len() + 1..) == mnemonic);
        if def.is_none() && dialect.allows_unknown_types {
            self.context().note_unchecked(dialect.name, "UndeclaredTypesAndAttributes");
            return true;
        }
        def.map_or(self.context().may_be_anothers(dialect), |def| {
            !format::has_syntax(self.context(), def)
        })
    }

    /// Reads a whole type or attribute of a definition with a format, and gives its parameters as
    /// they are written. No hook is asked about them.
    pub(super) fn params_of_symbol(
        &mut self,
        def: &'static ParamDef,
    ) -> Option<SmallVec<[Option<AttrId>; 4]>> {
        let name = self.advance();
        let symbol = self.symbol(name).ok()??;
        let (_, mnemonic) = def.name().split_once('.')?;
        let read = |parser: &mut Self| {
            parser.expect(mnemonic)?;
            parser.stop_at_end_of(&symbol, def);
            format::parse_params(parser, def)
        };
        self.in_body(&symbol, read).ok()
    }

    /// Reads the rest of what starts with `name`, unless that is an alias.
    fn symbol(&mut self, name: Token<'a>) -> Result<Option<Symbol<'a>>> {
        let has_brackets = self.at("<") && self.position().offset() == name.end();
        let end = if has_brackets { self.skip_brackets()? } else { name.end() };
        let (dialect, start, end, mark) = match name.text[1..].split_once('.') {
            Some((dialect, mnemonic)) => {
                let start = name.end() - mnemonic.len();
                (dialect, start, end, Mark::at(start))
            }
            None if has_brackets => (&name.text[1..], name.end() + 1, end - 1, name.mark),
            None => return Ok(None),
        };
        let body = &self.lexer.text[start..end];
        Ok(Some(Symbol { dialect, body, body_start: Mark::at(start), mark }))
    }

    /// Skips from a `<` to the `>` that matches it, and gives the offset after that.
    pub(super) fn skip_brackets(&mut self) -> Result<usize> {
        let mut open = SmallVec::<[u8; 16]>::from_slice(b"<");
        let (mut offset, mut last_token) = (self.token.end(), self.position());
        while let Some(&innermost) = open.last() {
            offset += match (innermost, self.lexer.byte(offset)) {
                (b'<', Some(b'>'))
                | (b'[', Some(b']'))
                | (b'(', Some(b')'))
                | (b'{', Some(b'}')) => {
                    open.pop();
                    1
                }
                (_, None | Some(b'>' | b']' | b')' | b'}' | 0)) => {
                    let bracket = char::from(innermost);
                    let message =
                        format!("unbalanced '{bracket}' character in pretty dialect name");
                    return Err(self.plain_error_at(last_token, message));
                }
                (_, Some(bracket @ (b'<' | b'[' | b'(' | b'{'))) => {
                    open.push(bracket);
                    1
                }
                (_, Some(b'-')) if self.lexer.byte(offset + 1) == Some(b'>') => 2,
                (_, Some(b'"')) => match self.lexer.token(offset) {
                    Token { kind: TokenKind::String, text, mark } => {
                        last_token = mark;
                        text.len()
                    }
                    _ => return Err(self.plain_error("expected string")),
                },
                _ => 1,
            };
        }
        self.seek(offset);
        Ok(offset)
    }

    /// Reads the body of a type or attribute in the generic form.
    fn generic_params(&mut self, def: &ParamDef) -> Result<Vec<Option<AttrId>>> {
        self.string()?;
        let (start, entries) = (self.position(), self.dictionary()?);
        let is_declared = |name: &str| def.spec.params.iter().any(|param| param.name == name);
        if let Some((name, _)) = entries.iter().find(|(name, _)| !is_declared(name.value())) {
            return Err(self.error_at(start, format!("'{}' has no parameter {name}", def.name())));
        }
        Ok(def.spec.params.iter().map(|param| entries.lookup(param.name).map(Attr::id)).collect())
    }

    /// Hides the text after a symbol from a format that ends in something optional, until
    /// [`in_body`](Self::in_body) is done. Other formats see it, as MLIR's errors point there.
    fn stop_at_end_of(&mut self, symbol: &Symbol<'a>, def: &ParamDef) {
        let context = self.context();
        let proof = context.def_proof(def).map(|proof| proof.get(context, def));
        if proof.is_some_and(|proof| !proof.trailing.is_empty() || !proof.doubts.is_empty()) {
            self.end_text_at(symbol.body_end());
        }
    }

    fn end_text_at(&mut self, end: usize) {
        self.lexer.text = &self.lexer.text[..end];
        self.seek(self.position().offset().min(end));
    }

    /// Goes back to read the body of a symbol as its dialect says.
    fn in_body<T>(
        &mut self,
        symbol: &Symbol<'a>,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (after, name_mark, op) = (self.token, self.name_mark, self.custom_op.take());
        let text = self.lexer.text;
        self.seek(symbol.body_start.offset());
        self.name_mark = self.position();
        let result = read(self).map_err(|error| self.locate(self.name_mark, error))?;
        if self.position().offset() < symbol.body_end() {
            let dialect = symbol.dialect;
            return Err(self.error(format!("dialect '{dialect}' does not read this text")));
        }
        (self.token, self.name_mark, self.custom_op) = (after, name_mark, op);
        self.lexer.text = text;
        Ok(result)
    }

    fn mnemonic(
        &mut self,
        dialect: &Dialect,
        defs: &[&'static ParamDef],
        kind: &str,
    ) -> Result<&'static ParamDef> {
        let (mark, dialect) = (self.position(), dialect.name);
        if defs.is_empty() {
            return Err(self.error(format!("dialect '{dialect}' provides no {kind} parsing hook")));
        }
        let mnemonic = self.keyword()?;
        let found =
            defs.iter().find(|def| def.spec.name.get(dialect.len() + 1..) == Some(mnemonic));
        found.copied().ok_or_else(|| {
            // MLIR's message has two spaces before "type".
            let space = if kind == "type" { " " } else { "" };
            self.error_at(
                mark,
                format!("unknown {space}{kind} `{mnemonic}` in dialect `{dialect}`"),
            )
        })
    }

    /// A symbol as text, unless its dialect is unknown and such are not allowed.
    fn opaque(&mut self, symbol: &Symbol<'_>, subject: std::fmt::Arguments<'_>) -> Result<Opaque> {
        let message = if !is_word(symbol.dialect.as_bytes()) {
            format!("invalid dialect namespace '\"{}\"'", symbol.dialect)
        } else if !self.context().allows_unregistered_dialects()
            && self.context().dialect(symbol.dialect).is_none()
        {
            let explained = self.context().absence(symbol.dialect);
            explained.map_or_else(|| format!("{subject} {UNREGISTERED}"), str::to_owned)
        } else {
            return self.kept_text(
                symbol.dialect,
                "",
                symbol.body_start.offset()..symbol.body_end(),
            );
        };
        Err(self.plain_error_at(symbol.mark, message))
    }
}
