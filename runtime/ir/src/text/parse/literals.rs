//! Keywords, strings, symbol names and numbers.

use num_bigint::{BigInt, BigUint};
use opsmith_spec::Signedness;

use super::Parser;
use super::side_by_side::PIECE_LENGTH;
use crate::base::{Float, FloatFormat, Int, Result, unquote};
use crate::interned::types::TypeData;
use crate::interned::{StringAttr, Type, TypeId};
use crate::text::lexer::{Token, TokenKind};

/// Reading decimal digits takes quadratic time.
const MAX_DIGITS: usize = 200_000;

/// How many bytes the wide integers of a file may take, beyond [`MAX_GROWTH`] times its length.
/// A one-digit number of the widest type takes 2 MiB.
const MAX_WIDE_BYTES: u64 = 64 << 20;
const MAX_GROWTH: u64 = 64;

fn digits(literal: &str) -> (&str, u32) {
    literal.strip_prefix("0x").map_or((literal, 10), |hex| (hex, 16))
}

/// The value of an integer token, if it is one and fits.
pub(super) fn unsigned<T: TryFrom<u64>>(token: Token<'_>) -> Option<T> {
    let (digits, radix) = digits(token.text);
    u64::from_str_radix(digits, radix)
        .ok()
        .filter(|_| token.kind == TokenKind::Integer)?
        .try_into()
        .ok()
}

impl<'a> Parser<'a> {
    pub(crate) fn at_string(&self) -> bool {
        self.token.kind == TokenKind::String
    }

    pub(crate) fn at_number(&self) -> bool {
        matches!(self.token.kind, TokenKind::Integer | TokenKind::Float) || self.at("-")
    }

    pub(crate) fn at_symbol_name(&self) -> bool {
        self.token.kind == TokenKind::Symbol
    }

    pub(crate) fn at_dialect_attr(&self) -> bool {
        self.token.kind == TokenKind::Hash
    }

    pub(crate) fn at_dialect_type(&self) -> bool {
        self.token.kind == TokenKind::Bang
    }

    /// The keyword that comes next, without reading it.
    #[inline]
    pub fn peek_keyword(&self) -> Option<&'a str> {
        (self.token.kind == TokenKind::Word).then_some(self.token.text)
    }

    /// Reads any keyword, if one comes next.
    pub fn eat_keyword(&mut self) -> Option<&'a str> {
        Some(self.eat_kind(TokenKind::Word)?.text)
    }

    /// Reads any keyword.
    pub fn keyword(&mut self) -> Result<&'a str> {
        self.eat_keyword().ok_or_else(|| self.error("expected valid keyword"))
    }

    /// Reads a string in quotes, if one comes next.
    pub fn eat_string(&mut self) -> Option<StringAttr<'a>> {
        let token = self.eat_kind(TokenKind::String)?;
        Some(self.spelled(token.text))
    }

    /// Reads a string in quotes.
    pub fn string(&mut self) -> Result<StringAttr<'a>> {
        self.eat_string().ok_or_else(|| self.error("expected string"))
    }

    /// Reads a keyword or a string, if one comes next.
    pub fn eat_keyword_or_string(&mut self) -> Option<&'a str> {
        self.eat_keyword().or_else(|| Some(self.eat_string()?.value()))
    }

    /// Reads `@name`, if that comes next, and gives the name.
    pub fn eat_symbol_name(&mut self) -> Option<StringAttr<'a>> {
        let token = self.eat_kind(TokenKind::Symbol)?;
        Some(self.spelled(&token.text[1..]))
    }

    /// Reads `@name`, and gives the name.
    pub fn symbol_name(&mut self) -> Result<StringAttr<'a>> {
        let message = "expected valid '@'-identifier for symbol name";
        self.eat_symbol_name().ok_or_else(|| self.error(message))
    }

    /// The name that a keyword or a string in quotes spells.
    pub(super) fn spelled(&self, text: &str) -> StringAttr<'a> {
        if text.starts_with('"') {
            StringAttr::from_bytes(self.context(), &unquote(text), TypeId::NONE)
        } else {
            StringAttr::get(self.context(), text)
        }
    }

    /// Reads an integer, if one comes next. `true` and `false` count as 1 and 0.
    pub fn eat_integer<T: TryFrom<i128>>(&mut self) -> Result<Option<T>> {
        let mark = self.position();
        let value = if self.at("true") || self.at("false") {
            Some(i128::from(self.advance().text == "true"))
        } else if self.at("-") || self.token.kind == TokenKind::Integer {
            let sign = if self.eat("-") { -1 } else { 1 };
            let token = self.eat_kind(TokenKind::Integer);
            let token = token.ok_or_else(|| self.missing("expected integer value"))?;
            let (digits, radix) = digits(token.text);
            i128::from_str_radix(digits, radix).ok().map(|size| sign * size)
        } else {
            return Ok(None);
        };
        let value = value.and_then(|value| value.try_into().ok());
        value.map(Some).ok_or_else(|| self.error_at(mark, "integer value too large"))
    }

    /// Reads an integer. `true` and `false` count as 1 and 0.
    pub fn integer<T: TryFrom<i128>>(&mut self) -> Result<T> {
        self.eat_integer()?.ok_or_else(|| self.error("expected integer value"))
    }

    /// Reads a float: a decimal with a point, or its bits in hexadecimal.
    pub fn float(&mut self, format: FloatFormat) -> Result<Float> {
        Ok(self.float_and_notation(format)?.0)
    }

    /// Reads a float, and says whether it is written in decimal and not as its bits.
    pub(crate) fn float_and_notation(&mut self, format: FloatFormat) -> Result<(Float, bool)> {
        let negative = self.eat("-");
        let is_decimal = self.token.kind == TokenKind::Float;
        let value = self.float_value(self.token, negative, format)?;
        self.advance();
        Ok((value, is_decimal))
    }

    pub(super) fn float_value(
        &self,
        token: Token<'_>,
        negative: bool,
        format: FloatFormat,
    ) -> Result<Float> {
        let error = |message| self.plain_error_at(token.mark, message);
        match (token.kind, digits(token.text)) {
            (TokenKind::Float, _) => {
                let value = match negative {
                    true => Float::from_decimal(format, &format!("-{}", token.text)),
                    false => Float::from_decimal(format, token.text),
                };
                value.ok_or_else(|| error("floating point value too large"))
            }
            (TokenKind::Integer, (_, 10)) => {
                Err(error("unexpected decimal integer literal for a floating point value")
                    .note("add a trailing dot to make the literal a float"))
            }
            (TokenKind::Integer, _) if negative => {
                Err(error("hexadecimal float literal should not have a leading minus"))
            }
            (TokenKind::Integer, (digits, radix)) => u128::from_str_radix(digits, radix)
                .ok()
                .filter(|bits| 128 - bits.leading_zeros() <= format.width())
                .map(|bits| Float::from_bits(format, bits))
                .ok_or_else(|| error("hexadecimal float constant out of range for type")),
            _ => Err(error("expected floating point literal")),
        }
    }

    pub(super) fn max_wide_bytes(&self) -> u64 {
        // Many pieces are read at once, and what they make stays even if they are not taken.
        if self.is_aside {
            return MAX_GROWTH * PIECE_LENGTH as u64;
        }
        MAX_WIDE_BYTES + MAX_GROWTH * self.lexer.text.len() as u64
    }

    fn count_wide_integer(&self, token: Token<'_>, width: u32) -> Result {
        self.wide_bytes.update(|bytes| bytes + u64::from(width / 8));
        if self.wide_bytes.get() > self.max_wide_bytes() {
            let message = format!("wide integers exceed the limit of {} MiB", MAX_WIDE_BYTES >> 20);
            return Err(self.plain_error_at(token.mark, message));
        }
        Ok(())
    }

    /// The value of an integer token as a constant of a type, if it is in that type's range. A
    /// signless type takes the signed and the unsigned range.
    pub(super) fn int_value(
        &self,
        token: Token<'_>,
        negative: bool,
        ty: Type<'_>,
    ) -> Result<Option<Int>> {
        let width = ty.storage_width().unwrap_or(0);
        if width > 64 {
            self.count_wide_integer(token, width)?;
        }
        let size = match unsigned::<u64>(token) {
            Some(size) => {
                (64 - size.leading_zeros() <= width).then(|| Int::from_unsigned(width, size.into()))
            }
            None if token.kind != TokenKind::Integer => None,
            None if token.text.len() > MAX_DIGITS => {
                let message = format_args!("integer exceeds the limit of {MAX_DIGITS} digits");
                return Err(self.plain_error_at(token.mark, message));
            }
            None => {
                let (digits, radix) = digits(token.text);
                BigUint::parse_bytes(digits.as_bytes(), radix)
                    .filter(|size| size.bits() <= u64::from(width))
                    .map(|size| Int::wrap(width, BigInt::from(size)))
            }
        };
        let signed =
            matches!(ty.data(), TypeData::Index | TypeData::Integer(_, Signedness::Signed));
        Ok(match size {
            Some(size) if negative => Some(size.wrapping_neg()).filter(Int::is_negative),
            size => size.filter(|size| !(signed && size.is_negative())),
        })
    }
}

pub(super) fn is_unsigned(ty: Type<'_>) -> bool {
    matches!(ty.data(), TypeData::Integer(_, Signedness::Unsigned))
}
