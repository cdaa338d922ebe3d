//! The resources: those of the builtin dialect, and the external ones that are only passed on.

use super::cursor::Cursor;
use super::{Reader, undecodable};
use crate::base::{Diagnostic, Result};
use crate::bytecode::codes::{BUILTIN, resource};
use crate::graph::ExternalResources;
use crate::interned::attrs::Blob;
use crate::text::{ExternalValue, is_word};

impl<'a> Reader<'a> {
    /// Reads the key and the size of each resource in `data`.
    pub(super) fn resource_table(
        &mut self,
        mut data: Cursor<'a>,
    ) -> Result<Vec<ExternalResources>> {
        let mut groups = Vec::new();
        for _ in 0..self.at.count()? {
            let index = self.varint()?;
            let (name, mut entries) = (self.name_at(index)?, Vec::new());
            if !is_word(name.as_bytes()) {
                return Err(self.at.error("expected identifier key for 'resource' entry"));
            }
            for _ in 0..self.at.count()? {
                let (key, length, kind) = (self.string()?, self.varint()?, self.at.byte()?);
                let content = data.take(length)?;
                if length > 0 {
                    let value = self.within(content, |reader| reader.external_value(kind))?;
                    entries.push((key.into(), value.to_text(self.context)));
                }
            }
            groups.push(ExternalResources { name: name.into(), entries });
        }
        while !self.at.rest.is_empty() {
            let dialect = self.dialect_index()?;
            let dialect = self.dialects[dialect].name;
            if dialect != BUILTIN {
                let what = format_args!("the resources of dialect '{dialect}'");
                return Err(self.at.locate(undecodable(what, "keep them in `dense_resource`")));
            }
            for _ in 0..self.at.count()? {
                self.builtin_resource(&mut data)?;
            }
        }
        Ok(groups)
    }

    fn builtin_resource(&mut self, data: &mut Cursor<'a>) -> Result {
        let (index, length, kind) = (self.varint()?, self.varint()?, self.at.byte()?);
        let (key, resources) = (self.name_at(index)?, &self.context.attrs.resources);
        if kind != resource::BLOB {
            return Err(self.at.error(format_args!("expected a blob for key '{key}'")));
        }
        let id = resources.declare(key);
        self.resources.push(id);
        self.fragments.resources.insert(key, id);
        // A resource whose bytes were left out has not even a size.
        if length > 0 {
            resources.fill(id, self.within(data.take(length)?, Self::aligned_blob)?);
        }
        Ok(())
    }

    fn external_value(&mut self, kind: u8) -> Result<ExternalValue> {
        match kind {
            resource::BLOB => self.aligned_blob().map(ExternalValue::Blob),
            resource::BOOL => self.bool().map(ExternalValue::Bool),
            resource::STRING => Ok(ExternalValue::String(self.string()?.into())),
            _ => Err(Diagnostic::error(format_args!("unknown kind of resource {kind}"))),
        }
    }

    fn aligned_blob(&mut self) -> Result<Blob> {
        let (alignment, length) = (self.varint()?, self.varint()?);
        self.at.align(alignment)?;
        let alignment = alignment.try_into().map_err(|_| self.at.error("invalid alignment"))?;
        let bytes = self.at.take(length)?.rest;
        Ok(Blob { alignment, bytes: self.keep(bytes) })
    }
}
