//! The resources: the external ones that were read, and those that the attributes use.

use super::buffer::Buffer;
use super::{SizedEntries, Writer};
use crate::base::{Diagnostic, Result};
use crate::bytecode::codes::{BUILTIN, resource};
use crate::graph::ExternalResources;
use crate::interned::attrs::Blob;
use crate::text::ExternalValue;

/// A resource may be preceded by nearly this much padding.
const MAX_ALIGNMENT: u32 = 1 << 21;

impl<'a> Writer<'a> {
    pub(super) fn resource_tables(
        &mut self,
        external: &[ExternalResources],
    ) -> Result<Option<SizedEntries<'a>>> {
        for id in self.fragments.resources() {
            self.resources.number(id);
        }
        if external.is_empty() && self.resources.keys.is_empty() {
            return Ok(None);
        }
        let mut data = Buffer::default();
        let sizes = self.apart(|writer| {
            writer.out.count(external.len());
            external.iter().try_for_each(|group| writer.external_group(group, &mut data))?;
            writer.builtin_resources(&mut data)
        })?;
        Ok(Some(SizedEntries { sizes, data }))
    }

    fn external_group(&mut self, group: &ExternalResources, data: &mut Buffer<'a>) -> Result {
        self.string(&group.name).out.count(group.entries.len());
        for (key, text) in &group.entries {
            let start = data.len();
            let (kind, data) = match ExternalValue::of(text) {
                ExternalValue::Bool(value) => (resource::BOOL, data.byte(value.into())),
                ExternalValue::String(bytes) => {
                    (resource::STRING, data.count(self.strings.number(bytes.into())))
                }
                ExternalValue::Blob(blob) => {
                    (resource::BLOB, start_blob(data, &blob)?.bytes(&blob.bytes))
                }
            };
            self.string(key).out.count(data.len() - start).byte(kind);
        }
        Ok(())
    }

    fn builtin_resources(&mut self, data: &mut Buffer<'a>) -> Result {
        let ids = std::mem::take(&mut self.resources.keys);
        if !ids.is_empty() {
            self.out.count(self.dialects.number(BUILTIN)).count(ids.len());
        }
        for id in ids {
            let start = data.len();
            if let Some(blob) = self.context.attrs.resources.blob(id) {
                start_blob(data, blob)?.lend(&blob.bytes);
            }
            let name = self.fragments.resource_name(id);
            self.string(name).out.count(data.len() - start).byte(resource::BLOB);
        }
        Ok(())
    }
}

/// Writes what comes before the bytes of a blob.
fn start_blob<'b, 'a>(data: &'b mut Buffer<'a>, blob: &Blob) -> Result<&'b mut Buffer<'a>> {
    // Text has zero for no alignment.
    let alignment = blob.alignment.max(1);
    if !alignment.is_power_of_two() || alignment > MAX_ALIGNMENT {
        return Err(Diagnostic::error(format_args!(
            "the alignment of a resource must be a power of two up to {MAX_ALIGNMENT}, not {alignment}"
        )));
    }
    Ok(data.count(alignment as usize).count(blob.bytes.len()).align(alignment as usize))
}
