//! Writes IR as text.
//!
//! Aliases are defined above their uses, so a file that may need any is printed twice: once to
//! find them, with the text thrown away, and then in earnest.

mod affine;
mod aliases;
mod attrs;
mod elements;
mod fallback;
mod file;
mod fragment;
mod names;
mod ops;
mod side_by_side;
mod types;

use std::fmt::{self, Write as _};
use std::io;
use std::ops::Range;

use rustc_hash::FxHashMap;

use self::aliases::Aliases;
use self::fallback::Rehearsed;
pub use self::file::PrintOptions;
use self::file::UsedResources;
pub(crate) use self::fragment::FragmentPrinter;
use self::names::PrintedNames;
pub use self::ops::RegionStyle;
use super::lexer::is_word;
use super::rehearsal::Rehearsal;
use crate::base::Float;
use crate::context::Context;
use crate::graph::BlockId;
use crate::interned::AttrId;

/// How much text gathers before it is written out.
const BUFFER_SIZE: usize = 1 << 16;

/// Writes IR text. The hooks that print a custom form get one.
///
/// Each method returns the printer, so calls chain. `write!` works on it too.
pub struct Printer<'a> {
    context: &'a Context,
    options: PrintOptions,
    out: String,
    /// Where the text goes, between ops. Without it, all stays in `out`.
    sink: Option<&'a mut dyn io::Write>,
    failure: Option<io::Error>,
    indent: usize,
    default_dialect: &'static str,
    names: PrintedNames,
    /// The block whose ops are written on several threads, and are named only then.
    shared_block: Option<BlockId>,
    aliases: Aliases,
    /// Tells which types and attributes hold aliases, while those are collected.
    probe: Option<Box<Self>>,
    memo: Option<Memo>,
    distinct: FxHashMap<AttrId, usize>,
    resources: UsedResources,
    /// It is there while text is written on trial.
    rehearsal: Option<Rehearsal>,
    /// Whether what has been written on trial read back.
    rehearsed: FxHashMap<Rehearsed, bool>,
}

/// The text of what has been printed before and is likely to come again.
#[derive(Default)]
struct Memo {
    text: String,
    /// By the index of the type. An empty range means that it has not been printed.
    types: Vec<Range<usize>>,
    /// With whether the text is hexadecimal.
    floats: FxHashMap<Float, (Range<usize>, bool)>,
}

impl Memo {
    fn keep(&mut self, text: &str) -> Range<usize> {
        self.text.push_str(text);
        self.text.len() - text.len()..self.text.len()
    }
}

impl<'a> Printer<'a> {
    fn new(context: &'a Context, options: PrintOptions) -> Self {
        Self {
            context,
            options,
            out: String::new(),
            sink: None,
            failure: None,
            indent: 0,
            default_dialect: "",
            names: PrintedNames::default(),
            shared_block: None,
            aliases: Aliases::default(),
            probe: None,
            memo: None,
            distinct: FxHashMap::default(),
            resources: UsedResources::default(),
            rehearsal: None,
            rehearsed: FxHashMap::default(),
        }
    }

    /// Formats what `print` writes.
    pub(crate) fn display(
        context: &'a Context,
        f: &mut fmt::Formatter<'_>,
        print: impl FnOnce(&mut Self) -> &mut Self,
    ) -> fmt::Result {
        let mut printer = Self::new(context, PrintOptions::default());
        match print(&mut printer).failure.take() {
            Some(failure) => write!(f, "<<{failure}>>"),
            None => f.pad(&printer.out),
        }
    }

    /// The context.
    #[inline]
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// Writes text as it is.
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        match *text.as_bytes() {
            // Not worth a call to `memcpy`.
            [byte @ ..0x80] => self.out.push(byte.into()),
            _ => self.out.push_str(text),
        }
        self
    }

    /// Lets `print` write, and tells whether it wrote anything.
    pub(crate) fn writes(&mut self, print: impl FnOnce(&mut Self)) -> bool {
        let start = self.out.len();
        print(self);
        self.out.len() != start
    }

    /// Writes formatted text, as `write!` asks.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> &mut Self {
        if self.out.write_fmt(arguments).is_err() {
            self.failure.get_or_insert_with(|| io::Error::other("a value could not be formatted"));
        }
        self
    }

    /// Says that what is being printed cannot be written. [`Op::print`](crate::Op::print) then ends
    /// with this error, and hands on nothing more.
    pub fn fail(&mut self, message: &str) -> &mut Self {
        self.failure.get_or_insert_with(|| io::Error::other(message));
        self
    }

    /// Starts a new line at the current indentation.
    pub fn newline(&mut self) -> &mut Self {
        self.text("\n").margin()
    }

    fn margin(&mut self) -> &mut Self {
        const SPACES: &str = "                                                                ";
        let width = 2 * self.indent;
        (0..width / SPACES.len()).for_each(|_| self.out.push_str(SPACES));
        self.out.push_str(&SPACES[..width % SPACES.len()]);
        self
    }

    /// Indents the lines that follow by one more level.
    pub fn indent(&mut self) -> &mut Self {
        self.indent += 1;
        self
    }

    /// Undoes [`indent`](Self::indent).
    pub fn dedent(&mut self) -> &mut Self {
        self.indent = self.indent.saturating_sub(1);
        self
    }

    /// Writes items with commas between them. What `print` returns is ignored.
    #[inline]
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
        self
    }

    /// Writes an integer.
    #[inline]
    pub fn int(&mut self, value: i64) -> &mut Self {
        self.text(itoa::Buffer::new().format(value))
    }

    /// Writes a float so that it reads back exactly.
    pub fn float(&mut self, value: Float) -> &mut Self {
        self.float_is_hex(value);
        self
    }

    fn float_is_hex(&mut self, value: Float) -> bool {
        /// Constants repeat, but the elements of a large tensor need not.
        const MAX_KEPT: usize = 1 << 14;
        if let Some(memo) = &self.memo
            && let Some((range, is_hex)) = memo.floats.get(&value)
        {
            self.out.push_str(&memo.text[range.clone()]);
            return *is_hex;
        }
        let start = self.out.len();
        let is_hex = value.write(&mut self.out) == Ok(true);
        if let Some(memo) = self.memo.as_mut().filter(|memo| memo.floats.len() < MAX_KEPT) {
            let range = memo.keep(&self.out[start..]);
            memo.floats.insert(value, (range, is_hex));
        }
        is_hex
    }

    /// Writes a string in quotes, with escapes.
    pub fn string(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.out.push('"');
        for &byte in bytes.as_ref() {
            match byte {
                b'\\' => self.out.push_str("\\\\"),
                b' '..=b'~' if byte != b'"' => self.out.push(byte.into()),
                _ => _ = self.text("\\").hex(&[byte]),
            }
        }
        self.text("\"")
    }

    fn hex(&mut self, bytes: &[u8]) -> &mut Self {
        let digit = |value: u8| char::from(b"0123456789ABCDEF"[usize::from(value)]);
        self.out.extend(bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]));
        self
    }

    /// Writes a name bare if it is a keyword, and otherwise in quotes.
    pub fn keyword_or_string(&mut self, name: impl AsRef<[u8]>) -> &mut Self {
        match str::from_utf8(name.as_ref()) {
            Ok(word) if is_word(word.as_bytes()) => self.text(word),
            _ => self.string(name),
        }
    }

    /// Writes `@name`.
    pub fn symbol_name(&mut self, name: impl AsRef<[u8]>) -> &mut Self {
        self.text("@").keyword_or_string(name)
    }

    /// Writes a type or attribute of a dialect, as `!dialect.body` where that reads back, and
    /// otherwise as `!dialect<body>`.
    fn dialect_symbol(
        &mut self,
        sigil: &str,
        dialect: &str,
        body: impl FnOnce(&mut Self),
    ) -> &mut Self {
        let dot = self.text(sigil).text(dialect).out.len();
        body(self.text("."));
        let body = &self.out[dot + 1..];
        let rest = body.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "._".contains(c));
        let is_bracketed = rest.is_empty() || (rest.starts_with('<') && rest.ends_with('>'));
        if !(is_bracketed && body.starts_with(|c: char| c.is_ascii_alphabetic())) {
            self.out.replace_range(dot..=dot, "<");
            // A minus sign would make an arrow of the bracket.
            self.text(if self.out.ends_with('-') { " >" } else { ">" });
        }
        self
    }

    /// Hands the text so far to the sink, if there is enough of it.
    #[inline]
    fn spill(&mut self) {
        if self.out.len() >= BUFFER_SIZE {
            self.flush();
        }
    }

    fn flush(&mut self) {
        if self.aliases.is_collecting() {
            self.out.clear();
        } else if let Some(sink) = &mut self.sink {
            if self.failure.is_none() {
                self.failure = sink.write_all(self.out.as_bytes()).err();
            }
            self.out.clear();
        }
    }
}
