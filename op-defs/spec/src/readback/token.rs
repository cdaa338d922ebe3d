//! Kinds of tokens in IR text.

use std::fmt;

/// A token of IR, or a kind of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// This keyword or punctuation.
    Literal(&'a str),
    /// `%name`.
    Value,
    /// `^name`.
    Block,
    /// `@name`.
    Symbol,
    /// Digits. A minus sign is a token of its own.
    Number,
    /// A string in quotes.
    String,
    /// `#name`: an alias, or a dialect's attribute.
    Hash,
    /// `!name`: an alias, or a dialect's type.
    Bang,
    /// A keyword that starts a builtin type.
    TypeWord,
    /// A keyword that starts a builtin attribute.
    AttrWord,
    /// Any keyword.
    Word,
}

/// The tokens that a type may start with.
pub(super) const TYPE: &[Token<'static>] = &[Token::TypeWord, Token::Bang, Token::Literal("(")];

impl Token<'_> {
    /// Whether some token is of both kinds.
    pub fn overlaps(self, other: Token<'_>) -> bool {
        self.covers(other) || other.covers(self)
    }

    fn covers(self, other: Token<'_>) -> bool {
        match (self, other) {
            (Self::Word, _) => other.is_word(),
            (Self::TypeWord, Token::Literal(text)) => is_type_word(text),
            (Self::AttrWord, Token::Literal(text)) => is_attr_word(text),
            _ => self == other,
        }
    }

    pub(super) fn is_word(self) -> bool {
        match self {
            Self::Literal(text) => is_keyword(text),
            _ => matches!(self, Self::TypeWord | Self::AttrWord | Self::Word),
        }
    }
}

/// Whether text is one keyword.
pub fn is_keyword(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c))
}

fn is_type_word(text: &str) -> bool {
    let has_width = |prefix| {
        text.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    matches!(text, "index" | "none" | "vector" | "tensor" | "memref" | "complex" | "tuple")
        || ["i", "si", "ui", "f", "bf", "tf"].into_iter().any(has_width)
}

fn is_attr_word(text: &str) -> bool {
    matches!(text, "true" | "false" | "unit" | "loc" | "affine_map" | "affine_set" | "distinct")
        || matches!(text, "dense" | "dense_resource" | "sparse" | "array" | "strided")
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Literal(text) => return write!(f, "`{text}`"),
            Self::Value => "a `%value`",
            Self::Block => "a `^block`",
            Self::Symbol => "a `@symbol`",
            Self::Number => "a number",
            Self::String => "a string",
            Self::Hash => "an attribute that starts with `#`",
            Self::Bang | Self::TypeWord => "a type",
            Self::AttrWord => "an attribute",
            Self::Word => "a keyword",
        })
    }
}
