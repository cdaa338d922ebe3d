//! Builtin types, and lists of types.

use opsmith_spec::{Class, Signedness};
use smallvec::SmallVec;

use super::literals::unsigned;
use super::{Delimiter, Parser};
use crate::base::{Cast, Diagnostic, FloatFormat, Result};
use crate::interned::types::Container;
use crate::interned::{
    Attr, ComplexType, DYNAMIC, FloatType, FunctionType, IntegerType, MemRefType, OpaqueAttr,
    RankedTensorType, TupleType, Type, TypeId, UnrankedMemRefType, UnrankedTensorType, VectorType,
};
use crate::text::Mark;
use crate::text::lexer::TokenKind;

/// A list of types that is usually short.
pub type TypeVec<'a> = SmallVec<[Type<'a>; 4]>;

type Shape = SmallVec<[i64; 4]>;

/// The signedness and the digits of a name such as `ui32`.
pub(super) fn integer_type_name(word: &str) -> Option<(Signedness, &str)> {
    let (signedness, digits) = match word.as_bytes() {
        [b'i', ..] => (Signedness::Signless, &word[1..]),
        [b's', b'i', ..] => (Signedness::Signed, &word[2..]),
        [b'u', b'i', ..] => (Signedness::Unsigned, &word[2..]),
        _ => return None,
    };
    let is_width = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_width.then_some((signedness, digits))
}

impl<'a> Parser<'a> {
    /// Reads a type.
    #[inline]
    pub fn ty(&mut self) -> Result<Type<'a>> {
        if self.at("(") { self.nested(Self::function_type) } else { self.non_function_type() }
    }

    /// Whether a type comes next.
    pub fn at_type(&self) -> bool {
        match (self.token.kind, self.token.text) {
            (TokenKind::Bang, _) | (_, "(" | "index" | "none") => true,
            (_, "vector" | "tensor" | "memref" | "complex" | "tuple") => true,
            (_, word) => {
                integer_type_name(word).is_some() || FloatFormat::from_name(word).is_some()
            }
        }
    }

    /// Reads a type, if one comes next.
    pub fn eat_type(&mut self) -> Result<Option<Type<'a>>> {
        self.at_type().then(|| self.ty()).transpose()
    }

    /// Reads a type that must be a `T`.
    pub fn ty_as<T: Cast<Type<'a>>>(&mut self) -> Result<T> {
        let mark = self.position();
        let ty = self.ty()?;
        ty.cast().ok_or_else(|| self.wrong_type(mark, T::CLASS, ty))
    }

    /// Reads a type that must be of a class.
    pub(crate) fn ty_of_class(&mut self, class: Class<'_>) -> Result<Type<'a>> {
        let mark = self.position();
        let ty = self.ty()?;
        if ty.is_class(class) { Ok(ty) } else { Err(self.wrong_type(mark, Some(class), ty)) }
    }

    fn wrong_type(&self, mark: Mark, wanted: Option<Class<'_>>, found: Type<'_>) -> Diagnostic {
        let message = "invalid kind of type specified";
        let name = match wanted {
            Some(Class::DialectType(name)) => name,
            Some(Class::IntegerType) => "builtin.integer",
            Some(Class::IndexType) => "builtin.index",
            Some(Class::NoneType) => "builtin.none",
            Some(Class::ComplexType) => "builtin.complex",
            Some(Class::TupleType) => "builtin.tuple",
            Some(Class::FunctionType) => "builtin.function",
            Some(Class::VectorType) => "builtin.vector",
            Some(Class::RankedTensorType) => "builtin.tensor",
            Some(Class::UnrankedTensorType) => "builtin.unranked_tensor",
            Some(Class::MemRefType) => "builtin.memref",
            Some(Class::UnrankedMemRefType) => "builtin.unranked_memref",
            _ => return self.error_at(mark, message),
        };
        self.error_at(mark, format_args!("{message}: expected {name}, but found '{found}'"))
    }

    /// Reads one or more types with commas between them.
    pub fn types(&mut self) -> Result<TypeVec<'a>> {
        self.type_list(Delimiter::None)
    }

    fn type_list(&mut self, delimiter: Delimiter) -> Result<TypeVec<'a>> {
        let mut types = TypeVec::new();
        self.list(delimiter, |parser| parser.ty().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    /// Reads `-> type` or `-> (types)`.
    pub fn arrow_types(&mut self) -> Result<TypeVec<'a>> {
        self.expect("->")?;
        self.result_types()
    }

    /// Reads `-> type` or `-> (types)` if an arrow comes next, or else gives no type.
    pub fn eat_arrow_types(&mut self) -> Result<TypeVec<'a>> {
        if self.at("->") { self.arrow_types() } else { Ok(TypeVec::new()) }
    }

    fn result_types(&mut self) -> Result<TypeVec<'a>> {
        if self.at("(") {
            return self.type_list(Delimiter::Paren);
        }
        Ok(std::iter::once(self.non_function_type()?).collect())
    }

    /// The inputs and the results of a function type, which need not be interned.
    pub(super) fn signature(&mut self) -> Result<(TypeVec<'a>, TypeVec<'a>)> {
        let inputs = self.type_list(Delimiter::Paren)?;
        self.require("->", " in function type")?;
        Ok((inputs, self.result_types()?))
    }

    fn function_type(&mut self) -> Result<Type<'a>> {
        let (inputs, results) = self.signature()?;
        Ok(*FunctionType::get(self.context(), inputs, results))
    }

    fn non_function_type(&mut self) -> Result<Type<'a>> {
        let context = self.context();
        let scalar = match self.token.text {
            "i32" => context.ty(TypeId::I32),
            "f32" => context.ty(TypeId::F32),
            "index" => context.ty(TypeId::INDEX),
            "none" => context.ty(TypeId::NONE),
            "vector" => return self.shaped_type(Self::vector_type),
            "tensor" => return self.shaped_type(Self::tensor_type),
            "memref" => return self.shaped_type(Self::memref_type),
            "complex" => return self.nested(Self::complex_type),
            "tuple" => return self.nested(Self::tuple_type),
            _ if self.token.kind == TokenKind::Bang => return self.nested(Self::dialect_type),
            word => match (integer_type_name(word), FloatFormat::from_name(word)) {
                (Some((signedness, digits)), _) => {
                    *IntegerType::with_signedness(context, self.integer_width(digits)?, signedness)
                }
                (_, Some(format)) => *FloatType::get(context, format),
                _ => return Err(self.missing("expected non-function type")),
            },
        };
        self.advance();
        Ok(scalar)
    }

    /// A text of only sizes and a scalar, such as `tensor<4x?xf32>`, is read once.
    fn shaped_type(&mut self, read: fn(&mut Self) -> Result<Type<'a>>) -> Result<Type<'a>> {
        let (text, start) = (self.lexer.text, self.position().offset());
        let plain = text[self.token.end()..].strip_prefix('<').and_then(|body| {
            let length = body.bytes().position(|it| !it.is_ascii_alphanumeric() && it != b'?')?;
            body[length..].starts_with('>').then(|| &text[start..self.token.end() + length + 2])
        });
        if let Some(plain) = plain
            && let Some(&known) = self.shaped_types.get(plain)
        {
            self.reach_depth(self.position(), self.depth + 1)?;
            self.seek(start + plain.len());
            return Ok(self.context().ty(known));
        }
        let ty = self.nested(read)?;
        self.shaped_types.extend(plain.map(|plain| (plain, ty.id())));
        Ok(ty)
    }

    fn integer_width(&self, digits: &str) -> Result<u32> {
        let limit = IntegerType::MAX_WIDTH;
        match digits.parse() {
            Ok(width) if width <= limit => Ok(width),
            Ok(_) => Err(self.plain_error(format!("integer bitwidth is limited to {limit} bits"))),
            Err(_) => Err(self.plain_error("invalid integer width")),
        }
    }

    fn complex_type(&mut self) -> Result<Type<'a>> {
        self.advance();
        self.require("<", " in complex type")?;
        let mark = self.position();
        let element = self.ty()?;
        self.require(">", " in complex type")?;
        self.checked(mark, ComplexType::get(self.context(), element)).map(Into::into)
    }

    fn tuple_type(&mut self) -> Result<Type<'a>> {
        self.advance();
        self.require("<", " in tuple type")?;
        let members = if self.at(">") { TypeVec::new() } else { self.types()? };
        self.require(">", " in tuple type")?;
        Ok(*TupleType::get(self.context(), members))
    }

    fn vector_type(&mut self) -> Result<Type<'a>> {
        let mark = self.advance().mark;
        self.require("<", " in vector type")?;
        let mut dims = SmallVec::<[_; 4]>::new();
        while self.token.kind == TokenKind::Integer || self.at("[") {
            let scalable = self.eat("[");
            let (size, mut end) = self.dimension()?;
            if scalable {
                self.seek(end);
                if !self.at("]") {
                    return Err(self.missing("missing ']' closing scalable dimension"));
                }
                end = self.token.end();
            }
            self.times(end)?;
            dims.push((size, scalable));
        }
        let element = self.ty()?;
        self.require(">", " in vector type")?;
        self.checked(mark, VectorType::from_dims(self.context(), dims, element)).map(Into::into)
    }

    fn tensor_type(&mut self) -> Result<Type<'a>> {
        self.advance();
        self.require("<", " in tensor type")?;
        let shape = self.shape()?;
        let mark = self.position();
        let element = self.ty()?;
        let encoding = if self.eat(",") { self.eat_attr(None)?.map(Attr::id) } else { None };
        self.require(">", " in tensor type")?;
        if !Container::Tensor.holds(element) {
            return Err(self.plain_error_at(mark, "invalid tensor element type"));
        }
        let context = self.context();
        let ty = match shape {
            Some(shape) => {
                RankedTensorType::with_encoding(context, &shape, element, encoding).map(Into::into)
            }
            None if encoding.is_some() => {
                Err(self.plain_error("cannot apply encoding to unranked tensor"))
            }
            None => UnrankedTensorType::get(context, element).map(Into::into),
        };
        self.checked(mark, ty)
    }

    fn memref_type(&mut self) -> Result<Type<'a>> {
        let start = self.advance().mark;
        self.require("<", " in memref type")?;
        let shape = self.shape()?;
        let mark = self.position();
        let element = self.ty()?;
        if !Container::MemRef.holds(element) {
            return Err(self.plain_error_at(mark, "invalid memref element type"));
        }
        let (mut layout, mut space) = (None, None);
        if !self.eat(">") {
            self.require(",", " or '>' in memref type")?;
            if self.at(">") {
                return Err(self.missing("expected list element"));
            }
            self.list_until(">", |parser| {
                let attr = parser.attr()?;
                // An attribute of an unknown dialect is a layout if a memory space follows it.
                let is_layout = attr.has_interface("MemRefLayoutAttrInterface")
                    && (!attr.is::<OpaqueAttr>() || (layout.is_none() && parser.at(",")));
                let fault = match (is_layout, space) {
                    (false, Some(_)) => "multiple memory spaces specified in memref type",
                    (true, _) if shape.is_none() => {
                        "cannot have affine map for unranked memref type"
                    }
                    (true, Some(_)) => "expected memory space to be last in memref type",
                    (_, None) => {
                        *(if is_layout { &mut layout } else { &mut space }) = Some(attr.id());
                        return Ok(());
                    }
                };
                Err(parser.plain_error(fault))
            })?;
        }
        let context = self.context();
        let ty = match shape {
            Some(shape) => {
                MemRefType::with_layout(context, &shape, element, layout, space).map(Into::into)
            }
            None => UnrankedMemRefType::get(context, element, space).map(Into::into),
        };
        self.checked(start, ty)
    }

    /// Reads `*x`, which gives `None`, or sizes.
    fn shape(&mut self) -> Result<Option<Shape>> {
        if self.at("*") {
            return self.times(self.token.end()).map(|()| None);
        }
        self.sizes(true).map(Some)
    }

    /// Reads `2x?x4`, with no `x` at its end.
    pub(crate) fn dimension_list(&mut self) -> Result<Vec<i64>> {
        let (text, mut sizes) = (self.lexer.text, Vec::new());
        let starts_size = |c: char| c.is_ascii_digit() || c == '?';
        let mut rest = &text[self.position().offset()..];
        loop {
            // Not by tokens, since `0x4` is one.
            let after = rest
                .strip_prefix('?')
                .unwrap_or(rest.trim_start_matches(|c: char| c.is_ascii_digit()));
            sizes.push(match &rest[..rest.len() - after.len()] {
                "?" => DYNAMIC,
                digits => digits.parse().map_err(|_| self.error("invalid dimension"))?,
            });
            match after.trim_start().strip_prefix('x').map(str::trim_start) {
                Some(next) if next.starts_with(starts_size) => rest = next,
                _ => {
                    self.seek(text.len() - after.len());
                    return Ok(sizes);
                }
            }
        }
    }

    /// Reads sizes that are each followed by an `x`, as in `2x?x`. There may be none.
    pub fn dimensions(&mut self, allow_dynamic: bool) -> Result<Vec<i64>> {
        self.sizes(allow_dynamic).map(Shape::into_vec)
    }

    fn sizes(&mut self, allow_dynamic: bool) -> Result<Shape> {
        let mut shape = Shape::new();
        loop {
            let (size, end) = match self.token.kind {
                TokenKind::Integer => self.dimension()?,
                _ if !self.at("?") => return Ok(shape),
                _ if allow_dynamic => (DYNAMIC, self.token.end()),
                _ => return Err(self.plain_error("expected static shape")),
            };
            shape.push(size);
            self.times(end)?;
        }
    }

    /// The size that the next token starts with, and where that ends: `0xf32` starts with `0`.
    fn dimension(&self) -> Result<(i64, usize)> {
        if self.token.text.starts_with("0x") {
            return Ok((0, self.token.mark.offset() + 1));
        }
        let size = unsigned(self.token).ok_or_else(|| self.plain_error("invalid dimension"))?;
        Ok((size, self.token.end()))
    }

    /// Reads the `x` that follows an offset. The lexer would take it for the start of a word that
    /// runs to the end of the shape.
    fn times(&mut self, mut offset: usize) -> Result {
        if self.lexer.byte(offset) != Some(b'x') {
            self.seek(offset);
            if !self.token.text.starts_with('x') {
                return Err(self.missing("expected 'x' in dimension list"));
            }
            offset = self.token.mark.offset();
        }
        self.seek(offset + 1);
        Ok(())
    }
}
