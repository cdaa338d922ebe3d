//! Writes a bytecode file.
//!
//! The ops come first, and number what they refer to as they meet it. Then each table is written,
//! in an order in which it adds only to the tables after it.

mod attrs;
mod buffer;
mod numbering;
mod ops;
mod properties;
mod resources;
mod tables;
mod types;

use std::io;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use self::buffer::Buffer;
use self::numbering::{AttrKey, AttrTable, Table};
use super::codes::{LATEST_VERSION, MAGIC, section, since};
use crate::base::{Diagnostic, Int, Result};
use crate::context::Context;
use crate::graph::{Op, OpName};
use crate::interned::attrs::ResourceId;
use crate::interned::{AttrId, Location, LocationAttr, LocationKind, TypeId};
use crate::text::FragmentPrinter;

/// It has no version, so that a release that writes the same IR writes the same bytes.
const PRODUCER: &[u8] = b"opsmith\0";

/// How to write bytecode.
#[derive(Clone, Copy, Debug)]
pub struct WriteOptions {
    version: u64,
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self { version: LATEST_VERSION }
    }
}

impl WriteOptions {
    /// Sets the version of the format, for an older reader.
    pub fn version(self, version: u64) -> Self {
        Self { version }
    }
}

/// A whole bytecode file. It borrows the large constants of its IR.
pub struct Encoded<'a>(Buffer<'a>);

impl Encoded<'_> {
    /// Writes it, with no copy of the constants.
    pub fn write_to(&self, out: &mut impl io::Write) -> io::Result<()> {
        self.0.write_to(out)
    }

    /// Its bytes.
    pub fn to_vec(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.0.len());
        self.write_to(&mut bytes).expect("writing to a vector cannot fail");
        bytes
    }
}

/// Writes one type or attribute. An [`Encoding`](super::Encoding) gets one.
///
/// No method fails, and each returns the writer, so calls chain.
pub struct Writer<'a> {
    context: &'a Context,
    version: u64,
    out: Buffer<'a>,
    strings: Table<Rc<[u8]>>,
    dialects: Table<&'a str>,
    op_names: Table<OpName>,
    attrs: AttrTable,
    types: Table<TypeId>,
    properties: Table<Rc<[u8]>>,
    /// The number of the properties of an op of this kind, with these slots.
    property_numbers: FxHashMap<(OpName, &'a [Option<AttrId>]), usize>,
    resources: Table<ResourceId>,
    fragments: FragmentPrinter<'a>,
}

pub(super) fn file(top: Op<'_>, WriteOptions { version }: WriteOptions) -> Result<Encoded<'_>> {
    if version > LATEST_VERSION {
        return Err(Diagnostic::error(format_args!(
            "unsupported version requested {version}, must be in range [0, {LATEST_VERSION}]"
        )));
    }
    let mut writer = Writer {
        context: top.context(),
        version,
        out: Buffer::default(),
        strings: Table::default(),
        dialects: Table::default(),
        op_names: Table::default(),
        attrs: AttrTable::default(),
        types: Table::default(),
        properties: Table::default(),
        property_numbers: FxHashMap::default(),
        resources: Table::default(),
        fragments: FragmentPrinter::new(top.context()),
    };
    let ops = writer.apart(|writer| ops::write(writer, top))?;
    let entries = writer.entry_tables()?;
    let resources = writer.resource_tables(&top.ir().store.external_resources)?;

    let mut file = Buffer::default();
    file.bytes(MAGIC).varint(version).bytes(PRODUCER);
    file.section(section::DIALECTS, writer.apart(Writer::dialect_table)?);
    file.section(section::ENTRY_SIZES, entries.sizes).section(section::ENTRIES, entries.data);
    file.section(section::OPS, ops);
    if let Some(SizedEntries { sizes, data }) = resources {
        file.section(section::RESOURCE_SIZES, sizes).section(section::RESOURCES, data);
    }
    file.section(section::STRINGS, writer.string_table());
    if version >= since::PROPERTIES {
        file.section(section::PROPERTIES, writer.property_table());
    }
    Ok(Encoded(file))
}

/// Two sections, of which the first says how the second divides.
#[derive(Default)]
struct SizedEntries<'a> {
    sizes: Buffer<'a>,
    data: Buffer<'a>,
}

impl<'a> Writer<'a> {
    /// The context.
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// The version of the format that is being written.
    pub fn format_version(&self) -> u64 {
        self.version
    }

    /// Writes an unsigned number, or the count of a list.
    pub fn varint(&mut self, value: u64) -> &mut Self {
        self.out.varint(value);
        self
    }

    /// Writes a signed number.
    pub fn signed_varint(&mut self, value: i64) -> &mut Self {
        self.varint((value << 1 ^ value >> 63) as u64)
    }

    /// Writes a flag.
    pub fn bool(&mut self, value: bool) -> &mut Self {
        self.out.byte(value.into());
        self
    }

    /// Writes an integer whose width the reader knows, or the bits of a float.
    pub fn int(&mut self, value: &Int) -> &mut Self {
        match value.width() {
            ..=8 => _ = self.out.byte(value.low_bits() as u8),
            9..=64 => _ = self.signed_varint(value.low_bits() as i64),
            width => {
                let words = (width - value.leading_zeros()).div_ceil(64).max(1) as usize;
                let mut bytes = Vec::new();
                value.write_le_bytes(&mut bytes);
                bytes.resize(8 * words, 0);
                let words = bytes.as_chunks().0.iter().copied().map(i64::from_le_bytes);
                self.list(words, Self::signed_varint);
            }
        }
        self
    }

    /// Writes a string, which the file holds once however often it is written.
    pub fn string(&mut self, string: impl AsRef<[u8]>) -> &mut Self {
        self.out.count(self.strings.number(string.as_ref().into()));
        self
    }

    /// Writes bytes in place.
    pub fn blob(&mut self, bytes: &[u8]) -> &mut Self {
        self.out.count(bytes.len()).bytes(bytes);
        self
    }

    /// Writes a count, and then each item.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        let items = items.into_iter();
        self.out.count(items.len());
        for item in items {
            write(self, item);
        }
        self
    }

    /// Writes a type.
    pub fn ty(&mut self, ty: impl Into<TypeId>) -> &mut Self {
        self.out.count(self.types.number(ty.into()));
        self
    }

    /// Writes an attribute.
    pub fn attr(&mut self, attr: impl Into<AttrId>) -> &mut Self {
        let number = self.attr_number(attr.into());
        self.varint(number as u64)
    }

    /// Writes an attribute that may be absent.
    pub fn optional_attr(&mut self, attr: Option<AttrId>) -> &mut Self {
        let number = attr.map_or(0, |attr| self.attr_number(attr));
        self.out.flagged(number, attr.is_some());
        self
    }

    fn location(&mut self, location: Location) -> &mut Self {
        let mut key = AttrKey::Location(location);
        if location.sort_key().is_none()
            && let LocationKind::Dialect(attr) = location.kind(self.context)
        {
            key = AttrKey::Attr(attr.id());
        }
        self.out.count(self.attrs.number(key));
        self
    }

    fn attr_number(&mut self, attr: AttrId) -> usize {
        let location = self.context.attr(attr).cast().map(LocationAttr::value);
        self.attrs.number(location.map_or(AttrKey::Attr(attr), AttrKey::Location))
    }

    /// What `write` writes, in a buffer of its own.
    fn apart(&mut self, write: impl FnOnce(&mut Self) -> Result) -> Result<Buffer<'a>> {
        let outer = std::mem::take(&mut self.out);
        write(self)?;
        Ok(std::mem::replace(&mut self.out, outer))
    }
}
