//! The tables of types and attributes, whose entries refer to each other in any order.
//!
//! As with the aliases of text, a short file can stand for something too deep or too long to print.
//! So each entry carries its extent.

use std::ops::Range;

use super::Reader;
use super::cursor::Cursor;
use super::tables::no_encoding;
use crate::base::{Cast, Diagnostic, Result, recurse};
use crate::bytecode::codes::{BUILTIN, FIRST_SHARED_DISTINCT, attr};
use crate::interned::{Attr, AttrId, DistinctAttr, Location, LocationAttr, Type, TypeId};
use crate::text::{MAX_NESTING, Parser};

/// The levels that bytecode has and text does not count, such as the dictionary of an op, the type
/// of a number and the name of a file.
const UNWRITTEN_LEVELS: u32 = 8;

/// How many bytes one entry may stand for, beyond [`MAX_GROWTH`] times the file.
const MAX_LENGTH: u64 = 16 << 20;
const MAX_GROWTH: u64 = 16;

/// The types, or the attributes, of a file.
pub(super) struct Entries<T> {
    list: Vec<Entry>,
    /// Where the first starts. Each other starts where the one before it ends.
    start: usize,
    /// Those that have been read.
    values: Vec<(T, Extent)>,
}

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self { list: Vec::new(), start: 0, values: Vec::new() }
    }
}

impl<T> Entries<T> {
    fn range(&self, index: usize) -> Range<usize> {
        let start = index.checked_sub(1).map_or(self.start, |before| self.list[before].end);
        start..self.list[index].end
    }
}

/// It is small, since a file has one for nearly every op.
#[derive(Clone, Copy)]
struct Entry {
    end: usize,
    /// The dialect whose encoding it is in, or [`TEXT`].
    encoding: u32,
    /// Its place among the values, or else [`UNREAD`] or [`OPEN`].
    state: u32,
}

const TEXT: u32 = u32::MAX;
const UNREAD: u32 = u32::MAX;
const OPEN: u32 = u32::MAX - 1;

/// The size of an entry, with all that it refers to written out.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    depth: u32,
    length: u64,
}

impl Extent {
    pub(super) fn add_length(&mut self, length: u64) {
        self.length = self.length.saturating_add(length);
    }
}

/// Most attributes of a file are the locations of ops, which need not be interned.
#[derive(Clone, Copy)]
pub(super) enum HeldAttr {
    Attr(AttrId),
    Location(Location),
}

impl<'a> Reader<'a> {
    /// Reads the size of each entry of `data`.
    pub(super) fn entry_tables(&mut self, mut data: Cursor<'a>) -> Result {
        let (attr_count, type_count) = (self.at.count()?, self.at.count()?);
        self.attrs = self.entry_table(attr_count, &mut data)?;
        self.types = self.entry_table(type_count, &mut data)?;
        Ok(())
    }

    fn entry_table<T>(&mut self, count: usize, data: &mut Cursor<'a>) -> Result<Entries<T>> {
        let (mut list, start) = (Vec::with_capacity(count), data.offset);
        while list.len() < count {
            let dialect = self.dialect_index()?;
            for _ in 0..self.at.count()? {
                let (length, is_encoded) = self.at.flagged()?;
                data.take(length)?;
                let encoding = if is_encoded { dialect as u32 } else { TEXT };
                list.push(Entry { end: data.offset, encoding, state: UNREAD });
            }
        }
        if list.len().max(self.dialects.len()) >= OPEN as usize {
            return Err(self.at.error("there are too many types, attributes or dialects"));
        }
        Ok(Entries { list, start, values: Vec::new() })
    }

    /// Reads a type.
    pub fn ty(&mut self) -> Result<Type<'a>> {
        let index = self.varint()?;
        self.type_at(index)
    }

    /// Reads an attribute.
    pub fn attr(&mut self) -> Result<Attr<'a>> {
        let index = self.varint()?;
        self.attr_at(index)
    }

    /// Reads an attribute that may be absent.
    pub fn optional_attr(&mut self) -> Result<Option<Attr<'a>>> {
        match self.at.flagged()? {
            (index, true) => self.attr_at(index).map(Some),
            (_, false) => Ok(None),
        }
    }

    /// Reads a type that must be a `T`.
    pub fn ty_as<T: Cast<Type<'a>>>(&mut self) -> Result<T> {
        let at = self.at;
        self.ty()?.cast().ok_or_else(|| at.error("invalid kind of type specified"))
    }

    /// Reads an attribute that must be a `T`.
    pub fn attr_as<T: Cast<Attr<'a>>>(&mut self) -> Result<T> {
        let at = self.at;
        self.attr()?.cast().ok_or_else(|| at.error("invalid kind of attribute specified"))
    }

    pub(super) fn location(&mut self) -> Result<Location> {
        let (at, index) = (self.at, self.varint()?);
        let location = match self.held_attr_at(index)? {
            HeldAttr::Location(location) => Some(location),
            HeldAttr::Attr(attr) => Location::of_attr(self.context.attr(attr)),
        };
        location.ok_or_else(|| at.error("expected a location"))
    }

    /// Reads the location of an op or an argument. Nearly each has a place of its own, which is
    /// quicker to decode again than to keep.
    #[inline]
    pub(super) fn own_location(&mut self) -> Result<Location> {
        let (start, index) = (self.at, self.varint()?);
        if let Some(place) = self.plain_place(index) {
            return Ok(place);
        }
        self.at = start;
        self.location()
    }

    /// The line and column that an entry holds, if the name of its file has been read.
    fn plain_place(&self, index: u64) -> Option<Location> {
        let mut bytes = self.builtin_attr_bytes(index)?;
        let end = bytes.offset + bytes.rest.len();
        // The bytes after it let each number be read in one step.
        bytes.rest = &self.file[bytes.offset..];
        let (code, file) = (bytes.varint().ok()?, bytes.varint().ok()?);
        if code != attr::FILE_PLACE && (code != attr::FILE_RANGE || bytes.varint().ok()? != 2) {
            return None;
        }
        let (line, column) = (bytes.varint().ok()?, bytes.varint().ok()?);
        let state = self.attrs.list.get(usize::try_from(file).ok()?)?.state;
        let &(HeldAttr::Attr(file), _) = self.attrs.values.get(state as usize)? else {
            return None;
        };
        let (file, line) = (self.context.attr(file).cast()?, line.try_into().ok()?);
        (bytes.offset == end).then_some(Location::file(file, line, column.try_into().ok()?))
    }

    pub(super) fn type_at(&mut self, index: u64) -> Result<Type<'a>> {
        let index = self.at.index(index, self.types.list.len(), "type")?;
        let id = self.entry(index, |reader| &mut reader.types, Self::decode_type)?;
        Ok(self.context.ty(id))
    }

    pub(super) fn attr_at(&mut self, index: u64) -> Result<Attr<'a>> {
        Ok(match self.held_attr_at(index)? {
            HeldAttr::Attr(id) => self.context.attr(id),
            HeldAttr::Location(location) => *LocationAttr::get(self.context, location),
        })
    }

    fn held_attr_at(&mut self, index: u64) -> Result<HeldAttr> {
        let index = self.at.index(index, self.attrs.list.len(), "attribute")?;
        self.entry(index, |reader| &mut reader.attrs, Self::decode_attr)
    }

    /// `dialect` is that whose encoding it is in, unless it is text.
    fn decode_type(&mut self, dialect: Option<&str>) -> Result<TypeId> {
        match dialect {
            None => self.text(Parser::ty).map(Type::id),
            Some(BUILTIN) => self.builtin_type().map(Type::id),
            Some(name) => self
                .context
                .encoding(name)
                .ok_or_else(|| no_encoding("type", name))?
                .read_type(self),
        }
    }

    fn decode_attr(&mut self, dialect: Option<&str>) -> Result<HeldAttr> {
        match dialect {
            None => self.text(Parser::attr).map(|attr| HeldAttr::Attr(attr.id())),
            Some(BUILTIN) => self.builtin_attr(),
            Some(name) => {
                let encoding = self.context.encoding(name);
                let encoding = encoding.ok_or_else(|| no_encoding("attribute", name))?;
                encoding.read_attr(self).map(HeldAttr::Attr)
            }
        }
    }

    #[inline]
    fn entry<T: Copy>(
        &mut self,
        index: usize,
        table: fn(&mut Self) -> &mut Entries<T>,
        decode: fn(&mut Self, Option<&str>) -> Result<T>,
    ) -> Result<T> {
        let (value, extent) = match table(self).list[index].state {
            OPEN => return Err(self.at.error("a type or attribute contains itself")),
            UNREAD => {
                let entries = table(self);
                entries.list[index].state = OPEN;
                let (range, encoding) = (entries.range(index), entries.list[index].encoding);
                let read = self.first_reading(range, encoding, decode)?;
                let entries = table(self);
                entries.list[index].state = entries.values.len() as u32;
                entries.values.push(read);
                read
            }
            place => table(self).values[place as usize],
        };
        self.reach_depth(self.depth + extent.depth)?;
        self.extent.depth = self.extent.depth.max(extent.depth);
        self.extent.add_length(extent.length);
        Ok(value)
    }

    fn first_reading<T>(
        &mut self,
        range: Range<usize>,
        encoding: u32,
        decode: fn(&mut Self, Option<&str>) -> Result<T>,
    ) -> Result<(T, Extent)> {
        let (length, bytes) = (range.len(), self.bytes_in(range));
        let dialect = self.dialects.get(encoding as usize).map(|dialect| dialect.name);
        let outer = std::mem::replace(&mut self.extent, Extent { depth: 0, length: length as u64 });
        let value = self.nested(|reader| reader.within(bytes, |it| decode(it, dialect)))?;
        let Extent { depth, length } = std::mem::replace(&mut self.extent, outer);
        if length > MAX_LENGTH + MAX_GROWTH * self.file.len() as u64 {
            return Err(bytes.error(format_args!(
                "a type or attribute exceeds the limit of {} MiB when written out",
                MAX_LENGTH >> 20
            )));
        }
        Ok((value, Extent { depth: depth + 1, length }))
    }

    /// Reads something that may hold more of its kind.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.descend()?;
        let result = recurse(|| read(self));
        self.depth -= 1;
        result
    }

    pub(super) fn descend(&mut self) -> Result {
        self.reach_depth(self.depth + 1).map(|()| self.depth += 1)
    }

    fn reach_depth(&self, depth: u32) -> Result {
        if depth > MAX_NESTING + UNWRITTEN_LEVELS {
            let message = format_args!("nesting exceeds the limit of {MAX_NESTING} levels");
            return Err(self.at.error(message));
        }
        Ok(())
    }

    fn text<T>(&mut self, parse: fn(&mut Parser<'a>) -> Result<T>) -> Result<T> {
        let bytes = self.at.take(self.at.rest.len() as u64)?.rest;
        let text = bytes.strip_suffix(&[0]).and_then(|text| str::from_utf8(text).ok());
        let text =
            text.ok_or_else(|| Diagnostic::error("expected UTF-8 text that ends in zero"))?;
        let distinct = self.shared_distinct_attrs(text)?;
        let parsed = self.fragments.parse(self.context, text, distinct, parse);
        // A place in this text is no place in the file.
        let (value, depth) = parsed.map_err(|error| Diagnostic::error(error.message()))?;
        self.extent.depth = self.extent.depth.max(depth);
        Ok(value)
    }

    /// The entries that a text names by [`FIRST_SHARED_DISTINCT`].
    fn shared_distinct_attrs(&mut self, text: &str) -> Result<Vec<(u64, DistinctAttr<'a>)>> {
        let mut found = Vec::new();
        for rest in text.split("distinct[").skip(1) {
            // These words may also be inside a string, and then mean nothing.
            if let Some(Ok(number)) = rest.split(']').next().map(str::parse::<u64>)
                && let Some(index) = number.checked_sub(FIRST_SHARED_DISTINCT)
                && let Some(mut bytes) = self.builtin_attr_bytes(index)
                && bytes.varint() == Ok(attr::DISTINCT)
            {
                found.extend(self.attr_at(index)?.cast().map(|attr| (number, attr)));
            }
        }
        Ok(found)
    }

    /// The bytes of an attribute that is in the builtin dialect's encoding.
    #[inline]
    fn builtin_attr_bytes(&self, index: u64) -> Option<Cursor<'a>> {
        let index = usize::try_from(index).ok()?;
        let dialect = self.dialects.get(self.attrs.list.get(index)?.encoding as usize)?;
        (dialect.name == BUILTIN).then(|| self.bytes_in(self.attrs.range(index)))
    }

    fn bytes_in(&self, range: Range<usize>) -> Cursor<'a> {
        Cursor { offset: range.start, rest: &self.file[range], ..self.at }
    }
}
