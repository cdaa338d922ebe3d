//! Where a dialect has a say: its own encoding of types and attributes, and its older versions.

use rustc_hash::FxHashMap;

use super::{Reader, Writer};
use crate::base::{Diagnostic, Result};
use crate::context::Context;
use crate::graph::{Ir, OpId};
use crate::interned::{Attr, AttrId, Type, TypeId};

/// A dialect's own encoding of its types and attributes, as a `BytecodeDialectInterface` is in C++.
///
/// Without one they are stored as text, which MLIR reads too. So it is needed only to read the
/// files of a tool that has such an encoding.
pub trait Encoding: Send + Sync + 'static {
    /// Reads one type.
    fn read_type(&self, _reader: &mut Reader<'_>) -> Result<TypeId> {
        Err(Diagnostic::error("the dialect's `Encoding` reads no types"))
    }

    /// Reads one attribute.
    fn read_attr(&self, _reader: &mut Reader<'_>) -> Result<AttrId> {
        Err(Diagnostic::error("the dialect's `Encoding` reads no attributes"))
    }

    /// Writes what `read_type` reads. If it writes nothing, the type is stored as text.
    fn write_type(&self, _ty: Type<'_>, _writer: &mut Writer<'_>) {}

    /// Writes what `read_attr` reads. If it writes nothing, the attribute is stored as text.
    fn write_attr(&self, _attr: Attr<'_>, _writer: &mut Writer<'_>) {}

    /// Reads the dialect's version, where a file states one.
    fn read_version(&self, reader: &mut Reader<'_>) -> Result<u64> {
        reader.varint()
    }

    /// Writes the version that the dialect declares.
    fn write_version(&self, version: u64, writer: &mut Writer<'_>) {
        writer.varint(version);
    }
}

/// By the name of the dialect.
#[derive(Default)]
pub(crate) struct Encodings(FxHashMap<Box<str>, Box<dyn Encoding>>);

impl Context {
    /// Gives the dialect of a name its own encoding, be it compiled, loaded or unknown.
    pub fn attach_encoding(&mut self, dialect: &str, encoding: impl Encoding) {
        self.encodings.0.insert(dialect.into(), Box::new(encoding));
    }

    pub(super) fn encoding(&self, dialect: &str) -> Option<&dyn Encoding> {
        self.encodings.0.get(dialect).map(Box::as_ref)
    }

    /// The version that a dialect declares, or zero.
    pub(super) fn dialect_version(&self, dialect: &str) -> u64 {
        self.dialect(dialect).map_or(0, |dialect| dialect.bytecode_version)
    }
}

/// The methods of a dialect's `Upgrade` hook.
#[derive(Clone, Copy)]
pub(crate) struct Upgrader {
    pub(crate) renamed: fn(&str, u64) -> Option<&'static str>,
    pub(crate) read_properties: fn(&str, u64, &mut Reader<'_>) -> Result<Option<AttrId>>,
    pub(crate) upgrade: fn(&mut Ir<'_>, OpId, u64) -> Result,
}
