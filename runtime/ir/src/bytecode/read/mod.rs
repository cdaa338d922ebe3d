//! Reads a bytecode file: first its tables, then its ops, and each type and attribute when it is
//! first used.
//!
//! Invariants:
//! - Nothing is allocated for a count before that is known to fit in the bytes that are left.
//! - What a few bytes can make large, by naming it many times, is paid for with [`Reader::spend`].

mod attrs;
mod cursor;
mod entries;
mod ops;
mod properties;
mod resources;
mod tables;
mod types;
mod use_order;

use bytes::Bytes;

use self::cursor::Cursor;
use self::entries::{Entries, Extent, HeldAttr};
use self::tables::{FileDialect, Sections};
use super::codes::{section, since};
use crate::base::{Diagnostic, Int, Result};
use crate::context::Context;
use crate::graph::{Ir, OpId};
use crate::interned::attrs::ResourceId;
use crate::interned::{Location, StringAttr, TypeId};
use crate::text::FragmentParser;

/// How many bytes may be made out of a file, beyond [`MAX_GROWTH`] times its length.
const MAX_SPENT: u64 = 64 << 20;
const MAX_GROWTH: u64 = 64;

/// A constant of fewer bytes is copied, so that it does not keep the whole file in memory.
const MIN_SHARED_LENGTH: usize = 1 << 12;

/// Reads one type, one attribute or the properties of one op. The hooks of a dialect get one.
///
/// Each method reads what that of its name in [`Writer`](super::Writer) writes.
pub struct Reader<'a> {
    context: &'a Context,
    file: &'a Bytes,
    version: u64,
    at: Cursor<'a>,
    strings: Vec<&'a [u8]>,
    dialects: Vec<FileDialect<'a>>,
    attrs: Entries<HeldAttr>,
    types: Entries<TypeId>,
    resources: Vec<ResourceId>,
    fragments: FragmentParser<'a>,
    /// How many regions, types and attributes are open.
    depth: u32,
    /// That of the entry which is being read, so far.
    extent: Extent,
    spent: u64,
}

pub(super) fn file<'c>(context: &'c Context, name: &str, file: &Bytes) -> Result<(Ir<'c>, OpId)> {
    let whole = Cursor { file: name, rest: file, offset: 0 };
    let sections = Sections::of(whole)?;
    let mut reader = Reader {
        context,
        file,
        version: sections.version,
        at: whole,
        strings: tables::strings(sections.required(section::STRINGS)?)?,
        dialects: Vec::new(),
        attrs: Entries::default(),
        types: Entries::default(),
        resources: Vec::new(),
        fragments: FragmentParser::default(),
        depth: 0,
        extent: Extent::default(),
        spent: 0,
    };
    let mut ir = Ir::new(context);
    let names = reader.within(sections.required(section::DIALECTS)?, Reader::dialect_table)?;
    let data = sections.required(section::ENTRIES)?;
    reader.within(sections.required(section::ENTRY_SIZES)?, |it| it.entry_tables(data))?;
    if sections.has(section::RESOURCES) || sections.has(section::RESOURCE_SIZES) {
        let data = sections.required(section::RESOURCES)?;
        let sizes = sections.required(section::RESOURCE_SIZES)?;
        ir.store.external_resources = reader.within(sizes, |it| it.resource_table(data))?;
    }
    reader.dialect_versions()?;
    let properties = match reader.version {
        ..since::PROPERTIES => Vec::new(),
        _ => tables::properties(sections.required(section::PROPERTIES)?)?,
    };
    let ops = sections.required(section::OPS)?;
    let region = reader.within(ops, |reader| ops::read(reader, &mut ir, names, properties))?;
    let top = ir.top_op(region, Location::file(StringAttr::get(context, name), 0, 0));
    for dialect in &reader.dialects {
        if let Some(upgrader) = dialect.upgrader {
            (upgrader.upgrade)(&mut ir, top, dialect.version).map_err(|it| ops.locate(it))?;
        }
    }
    Ok((ir, top))
}

impl<'a> Reader<'a> {
    /// The context.
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// The version of the format that the file has.
    pub fn format_version(&self) -> u64 {
        self.version
    }

    /// The version of a dialect that the file states, or zero.
    pub fn dialect_version(&self, name: &str) -> u64 {
        self.dialects.iter().find(|it| it.name == name).map_or(0, |it| it.version)
    }

    /// Reads an unsigned number.
    pub fn varint(&mut self) -> Result<u64> {
        self.at.varint()
    }

    /// Reads a signed number.
    pub fn signed_varint(&mut self) -> Result<i64> {
        let (magnitude, is_negative) = self.at.flagged()?;
        Ok(if is_negative { !(magnitude as i64) } else { magnitude as i64 })
    }

    /// Reads a flag.
    pub fn bool(&mut self) -> Result<bool> {
        Ok(self.at.byte()? != 0)
    }

    /// Reads an integer of a known width, or the bits of a float.
    pub fn int(&mut self, width: u32) -> Result<Int> {
        match width {
            ..=8 => Ok(Int::new(width, self.at.byte()?.into())),
            9..=64 => Ok(Int::new(width, self.signed_varint()?)),
            _ => {
                self.spend((width / 8).into())?;
                let words = self.list(|reader| reader.signed_varint().map(i64::to_le_bytes))?;
                Ok(Int::from_le_bytes(width, words.as_flattened()))
            }
        }
    }

    /// Reads a string.
    pub fn string(&mut self) -> Result<&'a [u8]> {
        let index = self.varint()?;
        self.string_at(index)
    }

    /// Reads bytes that are stored in place.
    pub fn blob(&mut self) -> Result<&'a [u8]> {
        let length = self.varint()?;
        Ok(self.at.take(length)?.rest)
    }

    /// Reads a count, and then so many items.
    pub fn list<T>(&mut self, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.at.count()?).map(|_| item(self)).collect()
    }

    fn string_at(&mut self, index: u64) -> Result<&'a [u8]> {
        let string = self.strings[self.at.index(index, self.strings.len(), "string")?];
        self.extent.add_length(string.len() as u64);
        self.spend(string.len() as u64)?;
        Ok(string)
    }

    fn name_at(&mut self, index: u64) -> Result<&'a str> {
        let name = self.string_at(index)?;
        str::from_utf8(name).map_err(|_| self.at.error("a name is not valid UTF-8"))
    }

    /// Reads all of another part of the file. An error with no place gets the start of that.
    fn within<T>(
        &mut self,
        part: Cursor<'a>,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let outer = std::mem::replace(&mut self.at, part);
        let result = read(self).map_err(|error| part.locate(error));
        let end = std::mem::replace(&mut self.at, outer);
        result.and_then(|value| end.expect_end().map(|()| value))
    }

    fn spend(&mut self, bytes: u64) -> Result {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > MAX_SPENT + MAX_GROWTH * self.file.len() as u64 {
            let limit = MAX_SPENT >> 20;
            return Err(self.at.error(format_args!("constants exceed the limit of {limit} MiB")));
        }
        Ok(())
    }

    /// A part of the file, for the context to keep.
    fn keep(&self, part: &[u8]) -> Bytes {
        if part.len() < MIN_SHARED_LENGTH {
            return Bytes::copy_from_slice(part);
        }
        self.file.slice_ref(part)
    }
}

/// The error for something that only the dialect's own code can decode.
fn undecodable(what: std::fmt::Arguments<'_>, remedy: &str) -> Diagnostic {
    Diagnostic::error(format_args!(
        "cannot decode {what}. Have the tool that wrote the file print it as text, as with \
         `mlir-opt --mlir-print-op-generic`, or {remedy}"
    ))
}
