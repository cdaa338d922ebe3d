//! The text that stands for a type or attribute whose syntax is not at hand, and when two are equal.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::AttrId;
use crate::context::Context;

pub(crate) struct Opaque {
    pub(crate) dialect: Box<str>,
    pub(crate) body: Box<str>,
    /// In the order of the body.
    pub(crate) embedded: Box<[Embedded]>,
    /// What makes it differ from others, unless that is just the body.
    identity: Option<Box<str>>,
}

/// A part of kept text that has its meaning from the file around it: an alias, a distinct attribute
/// or a resource. Another file must spell it anew.
pub(crate) struct Embedded {
    pub(crate) range: Range<usize>,
    /// A type is held as a `TypeAttr`.
    pub(crate) value: AttrId,
    /// The `StringAttr` of the alias that was written, with its sigil.
    pub(crate) alias: Option<AttrId>,
    /// Whether it costs little to write it in full.
    pub(crate) is_short: bool,
}

impl Opaque {
    /// The text of an unknown dialect is compared as it is, as MLIR does. That of a registered one
    /// stands for something that C++ would parse, so spacing and the use of aliases do not count.
    pub(crate) fn new(
        context: &Context,
        dialect: &str,
        body: String,
        embedded: Vec<Embedded>,
    ) -> Self {
        let identity = if context.dialect(dialect).is_some() {
            Some(canonical(&expanded(context, &body, &embedded), dialect))
        } else if embedded.is_empty() {
            None
        } else {
            let values = embedded.iter().map(|it| format!("\0{}", it.value.index()));
            Some(body.clone() + &values.collect::<String>())
        };
        let identity = identity.map(String::into_boxed_str);
        Self { dialect: dialect.into(), body: body.into(), embedded: embedded.into(), identity }
    }

    /// Whether `name` is the dialect and the mnemonic that the body starts with.
    pub(crate) fn has_name(&self, name: &str) -> bool {
        name.split_once('.') == Some((&self.dialect, self.mnemonic()))
    }

    pub(crate) fn mnemonic(&self) -> &str {
        self.body.split(|c| !is_word(c)).next().unwrap_or_default()
    }

    fn key(&self) -> (&str, &str) {
        (&self.dialect, self.identity.as_ref().unwrap_or(&self.body))
    }
}

impl PartialEq for Opaque {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Opaque {}

impl Hash for Opaque {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.' | '$')
}

/// The body with what is embedded in full, or by its number where text would not tell it apart.
fn expanded(context: &Context, body: &str, embedded: &[Embedded]) -> String {
    let (mut text, mut done) = (String::new(), 0);
    for part in embedded {
        let in_full = part.is_short.then(|| context.attr(part.value).to_string());
        let in_full =
            in_full.filter(|it| !it.contains("distinct[") && !it.contains("dense_resource<"));
        text.push_str(&body[done..part.range.start]);
        text.push_str(&in_full.unwrap_or_else(|| format!("\0{}\0", part.value.index())));
        done = part.range.end;
    }
    text + &body[done..]
}

/// The text with no white space but one blank between two words, and with the dialect's own types
/// without the prefix that dialects let one leave out.
fn canonical(text: &str, dialect: &str) -> String {
    let own_prefix = format!("!{dialect}.");
    let (mut kept, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        if let Some(name) = rest.strip_prefix(&own_prefix).filter(|name| !starts_builtin_type(name))
        {
            rest = name;
        } else if first.is_ascii_whitespace() {
            rest = rest.trim_ascii_start();
            if kept.ends_with(is_word) && rest.starts_with(is_word) && !is_in_shape(&kept, rest) {
                kept.push(' ');
            }
        } else {
            let length = if first == '"' { string_length(rest) } else { first.len_utf8() };
            kept.push_str(&rest[..length]);
            rest = &rest[length..];
        }
    }
    kept
}

/// Whether a gap is on either side of the `x` in `4 x f32`.
fn is_in_shape(before: &str, after: &str) -> bool {
    let ends_in_size = |text: &str| {
        let word = text.rsplit(|c| !is_word(c)).next().unwrap_or_default();
        let sizes = word.chars().all(|c| c.is_ascii_digit() || c == 'x');
        text.ends_with('?') || sizes && word.ends_with(|c: char| c.is_ascii_digit())
    };
    before.strip_suffix('x').is_some_and(ends_in_size)
        || after.starts_with('x') && ends_in_size(before)
}

/// Whether a name with no prefix would be that of a builtin type.
fn starts_builtin_type(text: &str) -> bool {
    const NAMES: [&str; 7] = ["complex", "index", "memref", "none", "tensor", "tuple", "vector"];
    let name = text.split(|c| !is_word(c)).next().unwrap_or_default();
    let (letters, _) = name.split_once(|c: char| c.is_ascii_digit()).unwrap_or_default();
    NAMES.contains(&name) || ["i", "si", "ui", "f", "bf", "tf"].contains(&letters)
}

/// The length of the string in quotes that `text` starts with.
pub(crate) fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'"' && !is_escaped {
            return at + 1;
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    text.len()
}
