//! The tables of types and attributes, whose entries refer to each other in any order.
//!
//! As with the aliases of text, a short file can stand for something too deep or too long to print.
//! So each entry carries its extent.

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

#[derive(Clone, Copy)]
pub(super) struct Entry<T> {
    offset: usize,
    length: usize,
    dialect: usize,
    is_text: bool,
    state: State<T>,
}

#[derive(Clone, Copy)]
enum State<T> {
    Unread,
    Open,
    Read(T, Extent),
}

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

    fn entry_table<T>(&mut self, count: usize, data: &mut Cursor<'a>) -> Result<Vec<Entry<T>>> {
        let mut entries = Vec::new();
        while entries.len() < count {
            let dialect = self.dialect_index()?;
            for _ in 0..self.at.count()? {
                let (length, is_encoded) = self.at.flagged()?;
                let Cursor { offset, rest, .. } = data.take(length)?;
                let (length, is_text) = (rest.len(), !is_encoded);
                entries.push(Entry { offset, length, dialect, is_text, state: State::Unread });
            }
        }
        Ok(entries)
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

    pub(super) fn type_at(&mut self, index: u64) -> Result<Type<'a>> {
        let index = self.at.index(index, self.types.len(), "type")?;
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
        let index = self.at.index(index, self.attrs.len(), "attribute")?;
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

    fn entry<T: Copy>(
        &mut self,
        index: usize,
        table: fn(&mut Self) -> &mut Vec<Entry<T>>,
        decode: fn(&mut Self, Option<&str>) -> Result<T>,
    ) -> Result<T> {
        let entry = table(self)[index];
        let (value, extent) = match entry.state {
            State::Read(value, extent) => (value, extent),
            State::Open => return Err(self.at.error("a type or attribute contains itself")),
            State::Unread => {
                table(self)[index].state = State::Open;
                let (value, extent) = self.first_reading(entry, decode)?;
                table(self)[index].state = State::Read(value, extent);
                (value, extent)
            }
        };
        self.reach_depth(self.depth + extent.depth)?;
        self.extent.depth = self.extent.depth.max(extent.depth);
        self.extent.add_length(extent.length);
        Ok(value)
    }

    fn first_reading<T>(
        &mut self,
        entry: Entry<T>,
        decode: fn(&mut Self, Option<&str>) -> Result<T>,
    ) -> Result<(T, Extent)> {
        let Entry { length, dialect, is_text, .. } = entry;
        let bytes = self.bytes_of(entry);
        let dialect = Some(self.dialects[dialect].name).filter(|_| !is_text);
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
                && self.attrs.get(index as usize).is_some_and(|&it| self.is_distinct(it))
            {
                found.extend(self.attr_at(index)?.cast().map(|attr| (number, attr)));
            }
        }
        Ok(found)
    }

    fn is_distinct(&self, entry: Entry<HeldAttr>) -> bool {
        let is_builtin = !entry.is_text && self.dialects[entry.dialect].name == BUILTIN;
        is_builtin && self.bytes_of(entry).varint() == Ok(attr::DISTINCT)
    }

    fn bytes_of<T>(&self, Entry { offset, length, .. }: Entry<T>) -> Cursor<'a> {
        Cursor { offset, rest: &self.file[offset..offset + length], ..self.at }
    }
}
