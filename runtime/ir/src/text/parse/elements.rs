//! Constant tensors and dense arrays.

use smallvec::SmallVec;

use super::literals::is_unsigned;
use super::{Delimiter, Parser};
use crate::base::{Float, Int, Result, Sign, unhex, unquote};
use crate::interned::attrs::Payload;
use crate::interned::{
    Attr, ComplexType, DenseArrayAttr, DenseArrayElement, DenseElementsAttr, FloatType,
    RankedTensorType, ShapedType, SparseElementsAttr, Type, TypeId,
};
use crate::text::Mark;
use crate::text::lexer::{Token, TokenKind};

type Shape = SmallVec<[i64; 4]>;

/// The elements of a constant, kept as tokens because their type is written after them.
#[derive(Default)]
struct Literal<'a> {
    /// That of the nested brackets. It is empty if there are none.
    shape: Shape,
    /// Each token, and whether a minus came before it.
    items: Vec<(Token<'a>, bool)>,
    /// Whether the literal is one string, which for numbers holds their bytes in hexadecimal.
    is_blob: bool,
}

fn float_bits(value: Float) -> Int {
    Int::from_unsigned(value.format().width(), value.to_bits())
}

impl<'a> Parser<'a> {
    pub(super) fn dense_attr(&mut self, ty: Option<Type<'a>>) -> Result<Attr<'a>> {
        let mark = self.advance().mark;
        self.require("<", " after 'dense'")?;
        let literal = if self.at(">") { Literal::default() } else { self.literal(true)? };
        self.require(">", "")?;
        let ty = self.elements_type(mark, ty)?;
        self.elements(mark, &literal, ty).map(Into::into)
    }

    pub(super) fn sparse_attr(&mut self, ty: Option<Type<'a>>) -> Result<Attr<'a>> {
        let mark = self.advance().mark;
        if !self.eat("<") {
            return Err(self.missing("Expected '<' after 'sparse'"));
        }
        let (mut indices, mut values) = (Literal::default(), Literal::default());
        let (indices_mark, mut values_mark) = (self.position(), mark);
        if !self.at(">") {
            indices = self.literal(false)?;
            self.require(",", "")?;
            values_mark = self.position();
            values = self.literal(true)?;
        }
        self.require(">", "")?;
        let ty = self.elements_type(mark, ty)?;

        let context = self.context();
        let part = |mark, literal: &Literal<'_>, unbracketed: &[i64], element: TypeId| {
            let shape = if literal.shape.is_empty() { unbracketed } else { &literal.shape };
            let ty = self.checked(mark, RankedTensorType::get(context, shape, element))?;
            self.elements(mark, literal, ty.into())
        };
        let count = indices.shape.first().copied().unwrap_or((!indices.items.is_empty()).into());
        let rank = ty.rank().unwrap_or(0) as i64;
        let indices = part(indices_mark, &indices, &[count, rank], TypeId::I64)?;
        let values = part(values_mark, &values, &[count], ty.element_type().id())?;
        self.checked(mark, SparseElementsAttr::get(context, ty, indices, values)).map(Into::into)
    }

    pub(super) fn written_type(&mut self, implied: Option<Type<'a>>) -> Result<Type<'a>> {
        implied.map_or_else(|| self.require(":", "").and_then(|()| self.ty()), Ok)
    }

    fn elements_type(&mut self, mark: Mark, implied: Option<Type<'a>>) -> Result<ShapedType<'a>> {
        match self.written_type(implied)?.cast::<ShapedType>() {
            Some(ty) if ty.has_static_shape() => Ok(ty),
            Some(_) => {
                Err(self.plain_error_at(mark, "elements literal type must have static shape"))
            }
            None => Err(self.plain_error_at(mark, "elements literal must be a shaped type")),
        }
    }

    fn literal(&mut self, allow_blob: bool) -> Result<Literal<'a>> {
        let is_blob = allow_blob && self.token.kind == TokenKind::String;
        let mut items = Vec::new();
        let shape = self.literal_item(&mut items)?;
        Ok(Literal { shape, items, is_blob })
    }

    /// Reads an element or a list, and gives its shape.
    fn literal_item(&mut self, items: &mut Vec<(Token<'a>, bool)>) -> Result<Shape> {
        if !self.at("[") {
            return self.literal_element(items).map(|()| Shape::new());
        }
        let (mut count, mut first) = (0, None);
        self.nested(|parser| {
            parser.list(Delimiter::Square, |parser| {
                let shape = parser.literal_item(items)?;
                count += 1;
                if *first.get_or_insert_with(|| shape.clone()) == shape {
                    return Ok(());
                }
                let message =
                    "tensor literal is invalid; ranks are not consistent between elements";
                Err(parser.plain_error(message))
            })
        })?;
        let mut shape = first.unwrap_or_default();
        shape.insert(0, count);
        Ok(shape)
    }

    fn literal_element(&mut self, items: &mut Vec<(Token<'a>, bool)>) -> Result {
        if self.eat("(") {
            return self.nested(|parser| {
                parser.literal_element(items)?;
                parser.require(",", " between complex elements")?;
                parser.literal_element(items)?;
                parser.require(")", " after complex elements")
            });
        }
        let negative = self.eat("-");
        match (self.token.kind, self.token.text) {
            (TokenKind::Integer | TokenKind::Float, _) => {}
            _ if negative => {
                return Err(self.plain_error("expected integer or floating point literal"));
            }
            (TokenKind::String, _) | (_, "true" | "false") => {}
            _ => return Err(self.plain_error("expected element literal of primitive type")),
        }
        items.push((self.advance(), negative));
        Ok(())
    }

    fn elements(
        &self,
        mark: Mark,
        literal: &Literal<'_>,
        ty: ShapedType<'a>,
    ) -> Result<DenseElementsAttr<'a>> {
        let complex = ty.element_type().cast::<ComplexType>();
        let number = complex.map_or(ty.element_type(), ComplexType::element_type);
        if let (&[(token, _)], true) = (&literal.items[..], literal.is_blob && number.is_number()) {
            return self.blob_elements(mark, token, ty);
        }
        check_count(literal, ty).map_err(|message| self.plain_error_at(mark, message))?;
        let Some(width) = number.storage_width() else {
            let string = |&(token, _): &(Token<'_>, _)| match token.kind {
                TokenKind::String => Ok(unquote(token.text).into()),
                _ => {
                    Err(self
                        .plain_error_at(mark, format!("expected string token, got {}", token.text)))
                }
            };
            let strings = literal.items.iter().map(string).collect::<Result<_>>()?;
            return self.checked(mark, DenseElementsAttr::intern(*ty, Payload::Strings(strings)));
        };
        let size = width.div_ceil(8).max(1) as usize;
        let mut bytes = Vec::new();
        for (index, &(token, negative)) in literal.items.iter().enumerate() {
            self.element_bits(token, negative, number)?.write_le_bytes(&mut bytes);
            bytes.resize((index + 1) * size, 0);
        }
        self.checked(mark, DenseElementsAttr::intern(*ty, Payload::Bytes(bytes.into())))
    }

    fn element_bits(&self, token: Token<'_>, negative: bool, ty: Type<'_>) -> Result<Int> {
        if let Some(float) = ty.cast::<FloatType>() {
            return self.float_value(token, negative, float.format()).map(float_bits);
        }
        let fault = match token.kind {
            _ if negative && is_unsigned(ty) => {
                "expected unsigned integer elements, but parsed negative value"
            }
            TokenKind::Float => "expected integer elements, but parsed floating-point",
            TokenKind::Word if ty.bit_width() == Some(1) => {
                return Ok((token.text == "true").into());
            }
            TokenKind::Word => "expected i1 type for 'true' or 'false' values",
            _ => match self.int_value(token, negative, ty)? {
                Some(value) => return Ok(value),
                None => "integer constant out of range for type",
            },
        };
        Err(self.plain_error_at(token.mark, fault))
    }

    fn blob_elements(
        &self,
        mark: Mark,
        token: Token<'_>,
        ty: ShapedType<'a>,
    ) -> Result<DenseElementsAttr<'a>> {
        let message = "expected string containing hex digits starting with `0x`";
        let bytes = unhex(token.text).ok_or_else(|| self.plain_error_at(token.mark, message))?;
        let invalid = || {
            let message = format!("elements hex data size is invalid for provided type: '{ty}'");
            self.plain_error_at(mark, message)
        };
        DenseElementsAttr::from_raw(ty, bytes.into()).ok_or_else(invalid)
    }

    pub(super) fn dense_array_attr(&mut self) -> Result<Attr<'a>> {
        self.advance();
        self.require("<", " after 'array'")?;
        let mark = self.position();
        let element = self.ty()?;
        let fault = match element.storage_width() {
            None => Some(format!("expected integer or float type, got: '{element}'")),
            Some(width) if width != 1 && width % 8 != 0 => {
                Some("element type bitwidth must be a multiple of 8".into())
            }
            Some(_) => None,
        };
        fault.map_or(Ok(()), |message| Err(self.plain_error_at(mark, message)))?;
        let mut values = SmallVec::<[_; 8]>::new();
        if !self.eat(">") {
            self.require(":", " after dense array type")?;
            self.list(Delimiter::None, |parser| {
                parser.array_element(element).map(|value| values.push(value))
            })?;
            self.require(">", " to close an array attribute")?;
        }
        self.checked(mark, DenseArrayAttr::from_bits(self.context(), element, values))
            .map(Into::into)
    }

    fn array_element(&mut self, ty: Type<'_>) -> Result<Int> {
        if let Some(float) = ty.cast::<FloatType>() {
            return self.float(float.format()).map(float_bits);
        }
        let negative = self.eat("-");
        let is_flag = self.at("true") || self.at("false");
        let fault = match (ty.bit_width() == Some(1), self.token.kind) {
            (true, _) if is_flag => return Ok((self.advance().text == "true").into()),
            (false, _) if is_flag => "expected i1 type for 'true' or 'false' values",
            (true, TokenKind::Integer) => {
                self.advance();
                "expected 'true' or 'false' values for i1 type"
            }
            (false, TokenKind::Integer) => {
                let token = self.advance();
                match self.int_value(token, negative, ty)? {
                    Some(value) => return Ok(value),
                    None => "integer constant out of range",
                }
            }
            _ => "expected integer literal",
        };
        Err(self.plain_error(fault))
    }

    /// Reads `[1, 2]` as an array of `T`.
    pub fn dense_array<T: DenseArrayElement>(&mut self) -> Result<DenseArrayAttr<'a>> {
        self.dense_array_of(T::TYPE)
    }

    /// Reads `[1, 2]` as an array of an integer or float type.
    pub(crate) fn dense_array_of(&mut self, element: TypeId) -> Result<DenseArrayAttr<'a>> {
        let (start, ty) = (self.position(), self.context().ty(element));
        let (width, sign) = (ty.storage_width().unwrap_or(0), Sign::of(ty));
        let mut values = SmallVec::<[_; 8]>::new();
        self.list(Delimiter::Square, |parser| {
            let mark = parser.position();
            values.push(match ty.cast::<FloatType>() {
                Some(float) => float_bits(parser.float(float.format())?),
                None => Int::fit_narrow(width.min(64), parser.integer()?, sign)
                    .ok_or_else(|| parser.error_at(mark, "integer value too large"))?,
            });
            Ok(())
        })?;
        self.checked(start, DenseArrayAttr::from_bits(self.context(), element, values))
    }
}

/// Checks that a literal has as many elements as its type, or is one that stands for all.
fn check_count(literal: &Literal<'_>, ty: ShapedType<'_>) -> Result<(), String> {
    let shape = ty.shape().unwrap_or_default();
    let (found, wanted) = (literal.items.len(), ty.num_elements().unwrap_or(i64::MAX) as usize);
    let element = ty.element_type();
    if !literal.shape.is_empty() && *literal.shape != *shape {
        let written = &literal.shape[..];
        Err(format!(
            "inferred shape of elements literal ({written:?}) does not match type ({shape:?})"
        ))
    } else if found == 0 && wanted != 0 {
        Err(format!("parsed zero elements, but type ('{ty}') expected at least 1"))
    } else if !element.is::<ComplexType>() {
        Ok(())
    } else if literal.shape.is_empty() && wanted != 0 && found != 2 {
        Err(format!("parsed {found} elements, but type ('{element}') expected 2 elements"))
    } else if !literal.shape.is_empty() && found != 2 * wanted {
        Err(format!("parsed {found} elements, but type ('{ty}') expected {} elements", 2 * wanted))
    } else {
        Ok(())
    }
}
