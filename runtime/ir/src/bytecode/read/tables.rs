//! The header of a file, and its tables of strings, dialects, op names and properties.

use rustc_hash::FxHashSet;

use super::cursor::Cursor;
use super::{Reader, undecodable};
use crate::base::{Diagnostic, Result};
use crate::bytecode::Upgrader;
use crate::bytecode::codes::{LATEST_VERSION, MAGIC, section, since};
use crate::graph::OpName;

pub(super) struct Sections<'a> {
    pub(super) version: u64,
    by_id: [Option<Cursor<'a>>; section::COUNT],
    end: Cursor<'a>,
}

pub(super) struct FileDialect<'a> {
    pub(super) name: &'a str,
    /// Where the file lists it.
    place: Cursor<'a>,
    stated_version: Option<Cursor<'a>>,
    pub(super) version: u64,
    /// It is there if the file is older than the registered dialect.
    pub(super) upgrader: Option<Upgrader>,
}

/// A kind of op, as the file has it.
#[derive(Clone, Copy)]
pub(super) struct FileOp {
    pub(super) name: OpName,
    pub(super) dialect: usize,
    /// Whether the writer knew its definition, and so its properties have that layout.
    pub(super) was_registered: bool,
}

impl<'a> Sections<'a> {
    pub(super) fn of(mut file: Cursor<'a>) -> Result<Self> {
        file.take(MAGIC.len() as u64)?;
        let (start, version) = (file, file.varint()?);
        if version > LATEST_VERSION {
            return Err(start.error(format_args!(
                "bytecode version {version} is newer than the current version {LATEST_VERSION}"
            )));
        }
        // The name of the producer.
        while file.byte()? != 0 {}
        let mut by_id = [None; section::COUNT];
        while !file.rest.is_empty() {
            let (start, (id, content)) = (file, file.section()?);
            match by_id.get_mut(usize::from(id)) {
                Some(slot @ None) => *slot = Some(content),
                Some(_) => return Err(start.error(format_args!("duplicate section {id}"))),
                None => return Err(start.error(format_args!("invalid section {id}"))),
            }
        }
        Ok(Self { version, by_id, end: file })
    }

    pub(super) fn has(&self, id: u8) -> bool {
        self.by_id[usize::from(id)].is_some()
    }

    pub(super) fn required(&self, id: u8) -> Result<Cursor<'a>> {
        let missing = || self.end.error(format_args!("the file ends without section {id}"));
        self.by_id[usize::from(id)].ok_or_else(missing)
    }
}

/// The lengths come first, in reverse. Each counts the zero that ends its string.
pub(super) fn strings(mut at: Cursor<'_>) -> Result<Vec<&[u8]>> {
    let lengths = (0..at.count()?).map(|_| at.varint()).collect::<Result<Vec<_>>>()?;
    let mut strings = Vec::new();
    for &length in lengths.iter().rev() {
        let string = at.take(length)?;
        let text = string.rest.strip_suffix(&[0]);
        strings.push(text.ok_or_else(|| string.error("expected a string that ends in zero"))?);
    }
    at.expect_end().map(|()| strings)
}

pub(super) fn properties(mut at: Cursor<'_>) -> Result<Vec<Cursor<'_>>> {
    let count = if at.rest.is_empty() { 0 } else { at.count()? };
    let mut entries = Vec::new();
    for _ in 0..count {
        let length = at.varint()?;
        entries.push(at.take(length)?);
    }
    at.expect_end().map(|()| entries)
}

impl Reader<'_> {
    /// Reads the dialects, and gives the kinds of ops.
    pub(super) fn dialect_table(&mut self) -> Result<Vec<FileOp>> {
        let mut seen = FxHashSet::default();
        for _ in 0..self.at.count()? {
            let place = self.at;
            let (name, has_version) =
                self.at.flagged_if(self.version >= since::DIALECT_VERSIONS)?;
            let name = self.name_at(name)?;
            if !seen.insert(name) {
                return Err(place.error(format_args!("dialect '{name}' is listed twice")));
            }
            let stated_version = match has_version {
                Some(true) => Some(self.at.section_of(section::DIALECT_VERSION)?),
                _ => None,
            };
            let dialect = FileDialect { name, place, stated_version, version: 0, upgrader: None };
            self.dialects.push(dialect);
        }
        if self.version >= since::OP_NAME_COUNT {
            self.at.count()?;
        }
        let mut ops = Vec::new();
        while !self.at.rest.is_empty() {
            let dialect = self.dialect_index()?;
            for _ in 0..self.at.count()? {
                let (name, flag) = self.at.flagged_if(self.version >= since::PROPERTIES)?;
                let name = match (self.dialects[dialect].name, self.name_at(name)?) {
                    (whole, "") => whole.to_owned(),
                    (prefix, mnemonic) => format!("{prefix}.{mnemonic}"),
                };
                if name.is_empty() || name.contains('\0') {
                    return Err(self.at.error("invalid operation name"));
                }
                self.spend(name.len() as u64)?;
                let name = self.context.op_name(&name);
                ops.push(FileOp { name, dialect, was_registered: flag == Some(true) });
            }
        }
        Ok(ops)
    }

    pub(super) fn dialect_index(&mut self) -> Result<usize> {
        let index = self.varint()?;
        self.at.index(index, self.dialects.len(), "dialect")
    }

    /// Finds which dialects need an upgrade. It comes last, as a version may use any table.
    pub(super) fn dialect_versions(&mut self) -> Result {
        for index in 0..self.dialects.len() {
            let FileDialect { name, place, stated_version, .. } = self.dialects[index];
            let version = match stated_version {
                Some(stated) => self.within(stated, |reader| reader.stated_version(name))?,
                None => 0,
            };
            self.dialects[index].version = version;
            let current = self.context.dialect_version(name);
            let versions = format_args!("the file has version {version} of dialect '{name}'");
            // An encoding may take in versions, though the definition declares none.
            if version > current && (current > 0 || self.context.encoding(name).is_none()) {
                return Err(place.error(format_args!("{versions}, which is newer than {current}")));
            }
            if version < current {
                let upgrader = self.context.dialect(name).and_then(|dialect| dialect.upgrader);
                let missing = format_args!("{versions}, and only its `Upgrade` hook can read that");
                self.dialects[index].upgrader = Some(upgrader.ok_or_else(|| place.error(missing))?);
            }
        }
        Ok(())
    }

    fn stated_version(&mut self, dialect: &str) -> Result<u64> {
        match self.context.encoding(dialect) {
            Some(encoding) => encoding.read_version(self),
            None if self.context.dialect(dialect).is_none() => Err(no_encoding("version", dialect)),
            None => match self.varint() {
                Ok(version) if self.at.rest.is_empty() => Ok(version),
                _ => Err(no_encoding("version", dialect)),
            },
        }
    }
}

pub(super) fn no_encoding(what: &str, dialect: &str) -> Diagnostic {
    undecodable(
        format_args!("this {what}, for which dialect '{dialect}' has an encoding of its own"),
        "attach an `Encoding` for the dialect",
    )
}
