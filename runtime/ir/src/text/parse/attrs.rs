//! Builtin attributes, apart from constant tensors, affine ones and locations.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::literals::{is_unsigned, unsigned};
use super::{Delimiter, Parser};
use crate::base::{Cast, Result, unquote};
use crate::declared;
use crate::graph::OpState;
use crate::interned::{
    ArrayAttr, Attr, AttrId, DYNAMIC, DictionaryAttr, DistinctAttr, FloatAttr, FloatType,
    IntegerAttr, StridedLayoutAttr, StringAttr, SymbolRefAttr, Type, TypeAttr, TypeId,
};
use crate::text::lexer::TokenKind;

pub(super) type Entries<'a> = SmallVec<[(StringAttr<'a>, Attr<'a>); 4]>;

impl<'a> Parser<'a> {
    /// Reads an attribute.
    pub fn attr(&mut self) -> Result<Attr<'a>> {
        self.attr_of_type(None)
    }

    /// Reads an attribute that must be a `T`.
    pub fn attr_as<T: Cast<Attr<'a>>>(&mut self) -> Result<T> {
        let mark = self.position();
        self.attr()?
            .cast()
            .ok_or_else(|| self.error_at(mark, "invalid kind of attribute specified"))
    }

    /// Whether an attribute comes next.
    pub fn at_attr(&self) -> bool {
        match self.token.kind {
            TokenKind::Integer
            | TokenKind::Float
            | TokenKind::String
            | TokenKind::Symbol
            | TokenKind::Hash => true,
            _ => {
                let starts = [
                    "-",
                    "[",
                    "{",
                    "true",
                    "false",
                    "unit",
                    "loc",
                    "affine_map",
                    "affine_set",
                    "dense",
                    "dense_resource",
                    "sparse",
                    "array",
                    "strided",
                    "distinct",
                ];
                starts.contains(&self.token.text) || self.at_type()
            }
        }
    }

    /// Reads an attribute as [`attr_of_type`](Self::attr_of_type) does, if one comes next.
    pub fn eat_attr(&mut self, ty: Option<TypeId>) -> Result<Option<Attr<'a>>> {
        self.at_attr().then(|| self.attr_of_type(ty)).transpose()
    }

    /// Reads an attribute. If `ty` is given, a number, string or tensor has that type, and is
    /// written without it.
    pub fn attr_of_type(&mut self, ty: Option<TypeId>) -> Result<Attr<'a>> {
        let context = self.context();
        let ty = ty.map(|id| context.ty(id));
        let constant = match (self.token.kind, self.token.text) {
            (TokenKind::Integer | TokenKind::Float, _) | (_, "-") => return self.number_attr(ty),
            (TokenKind::String, _) => return self.string_attr(ty),
            (TokenKind::Symbol, _) => return self.symbol_ref(),
            (_, "true") => AttrId::TRUE,
            (_, "false") => AttrId::FALSE,
            (_, "unit") => AttrId::UNIT,
            _ => return self.nested(|parser| parser.compound_attr(ty)),
        };
        self.advance();
        Ok(context.attr(constant))
    }

    fn compound_attr(&mut self, ty: Option<Type<'a>>) -> Result<Attr<'a>> {
        let context = self.context();
        match self.token.text {
            "[" => {
                self.advance();
                let mut items = SmallVec::<[_; 8]>::new();
                self.list_until("]", |parser| parser.attr().map(|item| items.push(item.id())))?;
                Ok(*ArrayAttr::get(context, items))
            }
            "{" => Ok(*DictionaryAttr::get(context, self.entries()?)),
            "dense" => self.dense_attr(ty),
            "sparse" => self.sparse_attr(ty),
            "dense_resource" => self.resource_attr(ty),
            "array" => self.dense_array_attr(),
            "affine_map" => self.affine_map_attr(),
            "affine_set" => self.integer_set_attr(),
            "strided" => self.strided_layout(),
            "distinct" => self.distinct_attr(ty),
            "loc" => self.location_attr(),
            _ if self.token.kind == TokenKind::Hash => self.dialect_attr(ty),
            _ if self.at_type() => Ok(*TypeAttr::get(context, self.ty()?)),
            _ => Err(self.missing("expected attribute value")),
        }
    }

    /// The implied type, or else the one after a colon, or else a default.
    fn literal_type(&mut self, implied: Option<Type<'a>>, default: TypeId) -> Result<Type<'a>> {
        match implied {
            Some(ty) => Ok(ty),
            None if self.eat(":") => self.ty(),
            None => Ok(self.context().ty(default)),
        }
    }

    fn number_attr(&mut self, ty: Option<Type<'a>>) -> Result<Attr<'a>> {
        let negative = self.eat("-");
        let default = match self.token.kind {
            TokenKind::Integer => TypeId::I64,
            TokenKind::Float => TypeId::F64,
            _ => return Err(self.missing("expected constant integer or floating point value")),
        };
        let token = self.advance();
        let ty = self.literal_type(ty, default)?;
        if let Some(float) = ty.cast::<FloatType>() {
            let value = self.float_value(token, negative, float.format())?;
            return Ok(*FloatAttr::get(self.context(), value));
        }
        let fault = if token.kind == TokenKind::Float {
            return Err(self.plain_error("floating point value not valid for specified type"));
        } else if !ty.is_int_or_index() {
            "integer literal not valid for specified type"
        } else if negative && is_unsigned(ty) {
            "negative integer literal not valid for unsigned integer type"
        } else if let Some(value) = self.int_value(token, negative, ty)? {
            return Ok(*IntegerAttr::intern(self.context(), ty.id(), value));
        } else {
            "integer constant out of range for attribute"
        };
        Err(self.plain_error_at(token.mark, fault))
    }

    fn string_attr(&mut self, ty: Option<Type<'a>>) -> Result<Attr<'a>> {
        let bytes = unquote(self.advance().text);
        let ty = self.literal_type(ty, TypeId::NONE)?;
        Ok(*StringAttr::from_bytes(self.context(), &bytes, ty))
    }

    fn symbol_ref(&mut self) -> Result<Attr<'a>> {
        let root = self.symbol_name()?;
        let mut nested = Vec::new();
        while self.at(":") && self.lexer.token(self.token.end()).text == ":" {
            self.advance();
            self.advance();
            let message = "expected nested symbol reference identifier";
            let name = self.eat_symbol_name();
            nested.push(name.ok_or_else(|| self.plain_error_at(self.position(), message))?);
        }
        Ok(*SymbolRefAttr::get(self.context(), root, nested))
    }

    /// Reads `{name = value, ...}`.
    pub(super) fn entries(&mut self) -> Result<Entries<'a>> {
        /// Up to this many entries, searching them beats allocating a set.
        const FEW: usize = 8;
        let (mut entries, mut later_names) = (Entries::new(), FxHashSet::default());
        self.list_in(Delimiter::Brace, " in attribute dictionary", |parser| {
            if !matches!(parser.token.kind, TokenKind::Word | TokenKind::String) {
                return Err(parser.missing("expected attribute name"));
            }
            let name = parser.spelled(parser.token.text);
            if name.bytes().is_empty() {
                return Err(parser.plain_error("expected valid attribute name"));
            }
            if entries.iter().take(FEW).any(|(other, _)| *other == name)
                || (entries.len() >= FEW && !later_names.insert(name.id()))
            {
                let message = format!("duplicate key '{}' in dictionary attribute", name.value());
                return Err(parser.plain_error(message));
            }
            parser.advance();
            let unit = parser.context().attr(AttrId::UNIT);
            entries.push((name, if parser.eat("=") { parser.attr()? } else { unit }));
            Ok(())
        })?;
        Ok(entries)
    }

    /// Reads `{name = value, ...}`.
    pub fn dictionary(&mut self) -> Result<DictionaryAttr<'a>> {
        Ok(DictionaryAttr::get(self.context(), self.entries()?))
    }

    /// Reads `{name = value, ...}`, if a brace comes next.
    pub fn eat_dictionary(&mut self) -> Result<Option<DictionaryAttr<'a>>> {
        self.at("{").then(|| self.dictionary()).transpose()
    }

    /// Reads `{name = value, ...}`, if a brace comes next, into the attributes of an op.
    #[inline]
    pub fn attr_dict(&mut self, state: &mut OpState) -> Result {
        if self.at("{") {
            state.set_attrs(self.dictionary()?);
        }
        Ok(())
    }

    /// Reads `attributes {name = value, ...}`, if that keyword comes next, into the attributes of
    /// an op.
    pub fn attr_dict_with_keyword(&mut self, state: &mut OpState) -> Result {
        if self.eat("attributes") {
            state.set_attrs(self.dictionary()?);
        }
        Ok(())
    }

    /// Does what [`attr_dict`](Self::attr_dict) does, and checks each declared attribute at once.
    pub fn declared_attr_dict(&mut self, state: &mut OpState) -> Result {
        self.checked_attr_dict(state, false)
    }

    /// Reads the `attr-dict` of a declared format, where a declared attribute is checked at once.
    #[inline]
    pub(crate) fn checked_attr_dict(&mut self, state: &mut OpState, with_keyword: bool) -> Result {
        let mark = self.position();
        if !(if with_keyword { self.eat("attributes") } else { self.at("{") }) {
            return Ok(());
        }
        let (context, attrs) = (self.context(), self.dictionary()?);
        for (name, value) in attrs.iter() {
            declared::check_written_attr(context, state.name, name.value(), value).map_err(
                |fault| {
                    let op = &context.op_info(state.name).name;
                    self.locate(mark, fault.prefixed(format_args!("'{op}' op ")))
                },
            )?;
        }
        state.set_attrs(attrs);
        Ok(())
    }

    fn strided_layout(&mut self) -> Result<Attr<'a>> {
        self.advance();
        self.require("<", " after 'strided'")?;
        let mut strides = SmallVec::<[_; 4]>::new();
        self.list(Delimiter::Square, |parser| parser.stride().map(|stride| strides.push(stride)))?;
        let mut offset = 0;
        if !self.eat(">") {
            self.require(",", "")?;
            self.require("offset", " after comma")?;
            self.require(":", " after 'offset'")?;
            offset = self.stride()?;
            self.require(">", "")?;
        }
        Ok(*StridedLayoutAttr::get(self.context(), offset, &strides))
    }

    fn stride(&mut self) -> Result<i64> {
        if self.eat("?") {
            return Ok(DYNAMIC);
        }
        let mark = self.position();
        let sign = if self.eat("-") { -1 } else { 1 };
        let Some(size) = unsigned::<i64>(self.token) else {
            return Err(self.plain_error_at(mark, "expected a 64-bit signed integer or '?'"));
        };
        self.advance();
        Ok(sign * size)
    }

    fn distinct_attr(&mut self, ty: Option<Type<'a>>) -> Result<Attr<'a>> {
        self.require_whole_file()?;
        let mark = self.advance().mark;
        self.require("[", " after 'distinct'")?;
        let token = self.eat_kind(TokenKind::Integer);
        let token = token.ok_or_else(|| self.missing("expected distinct ID"))?;
        let number = unsigned(token);
        let number =
            number.ok_or_else(|| self.plain_error("expected an unsigned 64-bit integer"))?;
        self.require("]", " to close distinct ID")?;
        self.require("<", " after distinct ID")?;
        let referenced =
            if self.at(">") { AttrId::UNIT } else { self.attr_of_type(ty.map(Type::id))?.id() };
        self.require(">", " to close distinct attribute")?;
        let context = self.context();
        let create = || DistinctAttr::create(context, referenced);
        let distinct = *self.distinct.entry(number).or_insert_with(create);
        if distinct.referenced() != referenced {
            let previous = distinct.referenced();
            let message = "referenced attribute does not match previous definition";
            return Err(self.plain_error_at(mark, format_args!("{message}: {previous}")));
        }
        Ok(*distinct)
    }
}
