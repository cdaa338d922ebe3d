//! The tokens of IR that an element may start with, or go on with.

use std::fmt;

use opsmith_spec::readback::is_keyword;
use opsmith_spec::{AttrSpec, Class, EnumSpec, EnumStyle, Storage};

pub(super) const PUNCTUATION: &[&str] =
    &["->", ":", ",", "=", "<", ">", "(", ")", "{", "}", "[", "]", "?", "+", "-", "*", "|", "..."];

pub(super) fn is_literal(text: &str) -> bool {
    PUNCTUATION.contains(&text) || is_keyword(text)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum IrToken<'a> {
    Literal(&'a str),
    Value,
    Block,
    Symbol,
    Number,
    String,
    /// Whatever starts a type.
    Type,
    /// Whatever starts an attribute.
    Attr,
    /// A `<` with no space before it, which a dialect's type or attribute takes as its body.
    Angle,
}

impl IrToken<'_> {
    /// Whether every token of `other` is also one of `self`.
    pub(super) fn covers(self, other: Self) -> bool {
        const ATTR_STARTS: &[&str] = &[
            "[",
            "{",
            "-",
            "true",
            "false",
            "unit",
            "dense",
            "dense_resource",
            "sparse",
            "array",
            "affine_map",
            "affine_set",
            "strided",
            "distinct",
            "loc",
        ];
        match (self, other) {
            (Self::Type, Self::Literal(text)) => starts_type(text),
            (Self::Attr, Self::Literal(text)) => starts_type(text) || ATTR_STARTS.contains(&text),
            (Self::Attr, Self::Symbol | Self::Number | Self::String | Self::Type) => true,
            (Self::Number, Self::Literal("-")) => true,
            _ => self == other,
        }
    }
}

fn starts_type(text: &str) -> bool {
    const WORDS: &[&str] =
        &["(", "index", "none", "vector", "tensor", "memref", "complex", "tuple", "bf16", "tf32"];
    let sized =
        |prefix| text.strip_prefix(prefix).is_some_and(|width| width.parse::<u32>().is_ok());
    WORDS.contains(&text) || ["i", "si", "ui", "f"].into_iter().any(sized)
}

impl fmt::Display for IrToken<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Literal(text) => return write!(f, "`{text}`"),
            Self::Value => "a `%value`",
            Self::Block => "a `^block`",
            Self::Symbol => "a `@symbol`",
            Self::Number => "a number",
            Self::String => "a string",
            Self::Type => "a type",
            Self::Attr => "an attribute",
            Self::Angle => "a `<` with no space before it",
        })
    }
}

pub(super) fn of_literal(text: &str) -> Vec<IrToken<'_>> {
    [IrToken::Literal(text)].into_iter().chain((text == "<").then_some(IrToken::Angle)).collect()
}

/// The tokens that an attribute starts with, and those that it would take after a whole value.
pub(super) fn of_attr<'a>(attr: &AttrSpec<'a>) -> (Vec<IrToken<'a>>, Vec<IrToken<'a>>) {
    if !attr.keyword.is_empty() {
        return (vec![IrToken::Literal(attr.keyword)], Vec::new());
    }
    // A property writes its list in brackets, as an attribute does.
    let list = matches!(attr.storage, Storage::Array(_) | Storage::DenseArray(_));
    if attr.plain && !list { of_plain(attr.storage) } else { of_stored(attr.storage) }
}

fn of_stored(storage: Storage<'_>) -> (Vec<IrToken<'_>>, Vec<IrToken<'_>>) {
    let first = match storage {
        Storage::Enum(spec) => return (of_enum(spec).0, Vec::new()),
        // These may be followed by a colon and a type.
        Storage::Attr(Class::Attr | Class::TypedAttr | Class::IntegerAttr | Class::FloatAttr) => {
            return (vec![IrToken::Attr], vec![IrToken::Literal(":"), IrToken::Angle]);
        }
        // A dialect's attribute is written without its mnemonic, in a way that only it knows.
        Storage::Attr(Class::DialectAttr(_)) | Storage::EnumAttr(..) => return Default::default(),
        Storage::Array(_) | Storage::DenseArray(_) | Storage::Attr(Class::ArrayAttr) => {
            IrToken::Literal("[")
        }
        Storage::Attr(Class::DictionaryAttr) => IrToken::Literal("{"),
        Storage::SymbolName | Storage::SymbolRef | Storage::Attr(Class::SymbolRefAttr) => {
            IrToken::Symbol
        }
        Storage::String => IrToken::String,
        Storage::Type(_) => return (vec![IrToken::Type], vec![IrToken::Angle]),
        _ => IrToken::Attr,
    };
    (vec![first], Vec::new())
}

/// The same for a parameter.
pub(super) fn of_plain(storage: Storage<'_>) -> (Vec<IrToken<'_>>, Vec<IrToken<'_>>) {
    let first = match storage {
        Storage::Bool => vec![IrToken::Literal("true"), IrToken::Literal("false")],
        Storage::Number(_) => vec![IrToken::Number],
        Storage::Enum(spec) => return of_enum(spec),
        Storage::Array(&element) => return (of_plain(element).0, vec![IrToken::Literal(",")]),
        Storage::DenseArray(_) => return (vec![IrToken::Number], vec![IrToken::Literal(",")]),
        _ => return of_stored(storage),
    };
    (first, Vec::new())
}

fn of_enum<'a>(spec: &EnumSpec<'a>) -> (Vec<IrToken<'a>>, Vec<IrToken<'a>>) {
    let cases = spec.cases.iter().map(|case| case.0).filter(|case| is_literal(case));
    let separator = match spec.style {
        EnumStyle::Flags { separator, .. } => vec![IrToken::Literal(separator.trim())],
        EnumStyle::Choice => Vec::new(),
    };
    (cases.map(IrToken::Literal).chain([IrToken::String]).collect(), separator)
}
