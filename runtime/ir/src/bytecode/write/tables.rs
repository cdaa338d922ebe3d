//! The tables of strings, dialects, op names, types, attributes and properties.

use super::buffer::Buffer;
use super::numbering::AttrKey;
use super::{SizedEntries, Writer};
use crate::base::{Diagnostic, Result};
use crate::bytecode::codes::{BUILTIN, FIRST_SHARED_DISTINCT, section, since};
use crate::interned::attrs::AttrData;
use crate::interned::types::TypeData;
use crate::interned::{LocationAttr, TypeId};
use crate::text::Printer;

/// The types, or the attributes, that have been written.
#[derive(Default)]
struct Written<'a> {
    data: Buffer<'a>,
    count: usize,
    groups: Vec<Group<'a>>,
}

/// Consecutive entries of one dialect.
struct Group<'a> {
    dialect: &'a str,
    count: usize,
    sizes: Buffer<'a>,
}

/// The dialect and the rest of a full name. A name with no rest is all dialect.
pub(super) fn split_name(name: &str) -> (&str, &str) {
    name.split_once('.').filter(|(_, rest)| !rest.is_empty()).unwrap_or((name, ""))
}

impl<'a> Writer<'a> {
    /// Writes each type and attribute that has a number, which gives numbers to those inside it.
    pub(super) fn entry_tables(&mut self) -> Result<SizedEntries<'a>> {
        let (mut attrs, mut types) = (Written::default(), Written::default());
        loop {
            if let Some(&attr) = self.attrs.table.keys.get(attrs.count) {
                self.add_entry(&mut attrs, |writer| writer.attr_entry(attr))?;
            } else if let Some(&ty) = self.types.keys.get(types.count) {
                self.add_entry(&mut types, |writer| writer.type_entry(ty))?;
            } else {
                break;
            }
        }
        let mut tables = SizedEntries::default();
        tables.sizes.count(attrs.count).count(types.count);
        for Written { data, groups, .. } in [attrs, types] {
            tables.data.append(data);
            for Group { dialect, count, sizes } in groups {
                tables.sizes.count(self.dialects.number(dialect)).count(count).append(sizes);
            }
        }
        Ok(tables)
    }

    /// `write` gives the entry's dialect, and whether it is encoded and not text.
    fn add_entry(
        &mut self,
        table: &mut Written<'a>,
        write: impl FnOnce(&mut Self) -> Result<(&'a str, bool)>,
    ) -> Result {
        let start = table.data.len();
        std::mem::swap(&mut self.out, &mut table.data);
        let (dialect, is_encoded) = write(self)?;
        std::mem::swap(&mut self.out, &mut table.data);
        let group = match table.groups.last_mut() {
            Some(group) if group.dialect == dialect => group,
            _ => {
                self.dialects.number(dialect);
                table.groups.push_mut(Group { dialect, count: 0, sizes: Buffer::default() })
            }
        };
        group.sizes.flagged(table.data.len() - start, is_encoded);
        group.count += 1;
        table.count += 1;
        Ok(())
    }

    fn attr_entry(&mut self, key: AttrKey) -> Result<(&'a str, bool)> {
        let (context, start) = (self.context, self.out.len());
        let attr = match key {
            AttrKey::Attr(id) => context.attr(id),
            AttrKey::Location(location) => {
                self.builtin_location(location);
                let print = |printer: &mut Printer<'_>| {
                    _ = printer.attr(LocationAttr::get(context, location))
                };
                return Ok((BUILTIN, self.is_encoded_or_text(start, &print)?));
            }
        };
        let dialect = match attr.data() {
            AttrData::Dialect(instance) => split_name(instance.def.name()).0,
            AttrData::Opaque(opaque, _) => &opaque.dialect,
            _ => BUILTIN,
        };
        if dialect == BUILTIN {
            self.builtin_attr(attr);
        } else if let Some(encoding) = context.encoding(dialect) {
            encoding.write_attr(attr, self);
        }
        Ok((dialect, self.is_encoded_or_text(start, &|printer| _ = printer.attr(attr))?))
    }

    fn type_entry(&mut self, id: TypeId) -> Result<(&'a str, bool)> {
        let (context, start) = (self.context, self.out.len());
        let ty = context.ty(id);
        let dialect = match ty.data() {
            TypeData::Dialect(instance) => split_name(instance.def.name()).0,
            TypeData::Opaque(opaque) => &opaque.dialect,
            _ => BUILTIN,
        };
        if dialect == BUILTIN {
            self.builtin_type(ty);
        } else if let Some(encoding) = context.encoding(dialect) {
            encoding.write_type(ty, self);
        }
        Ok((dialect, self.is_encoded_or_text(start, &|printer| _ = printer.ty(ty))?))
    }

    /// Tells whether anything was written since `start`. If not, it writes what `print` prints.
    fn is_encoded_or_text(
        &mut self,
        start: usize,
        print: &dyn Fn(&mut Printer<'_>),
    ) -> Result<bool> {
        if self.out.len() > start {
            return Ok(true);
        }
        let attrs = &mut self.attrs;
        let mut number = |attr| FIRST_SHARED_DISTINCT as usize + attrs.number(AttrKey::Attr(attr));
        let text = self.fragments.print(print, &mut number)?;
        self.out.bytes(text.as_bytes()).byte(0);
        Ok(false)
    }

    pub(super) fn dialect_table(&mut self) -> Result {
        let (context, version) = (self.context, self.version);
        let dialects = self.dialects.keys.clone();
        self.out.count(dialects.len());
        for name in dialects {
            let (string, declared) =
                (self.strings.number(name.as_bytes().into()), context.dialect_version(name));
            self.out.flagged_if(version >= since::DIALECT_VERSIONS, string, declared > 0);
            if declared > 0 {
                let content = self.apart(|writer| writer.dialect_version(name, declared))?;
                self.out.section(section::DIALECT_VERSION, content);
            }
        }
        let infos: Vec<_> = self.op_names.keys.iter().map(|&name| context.op_info(name)).collect();
        if version >= since::OP_NAME_COUNT {
            self.out.count(infos.len());
        }
        for group in infos.chunk_by(|a, b| split_name(&a.name).0 == split_name(&b.name).0) {
            self.out.count(self.dialects.number(split_name(&group[0].name).0)).count(group.len());
            for info in group {
                let string = self.strings.number(split_name(&info.name).1.as_bytes().into());
                self.out.flagged_if(version >= since::PROPERTIES, string, info.def.is_some());
            }
        }
        Ok(())
    }

    fn dialect_version(&mut self, name: &str, declared: u64) -> Result {
        if self.version < since::DIALECT_VERSIONS {
            let message = format_args!("bytecode version 0 cannot hold the version of '{name}'");
            return Err(Diagnostic::error(message));
        }
        let entry_count = self.attrs.table.keys.len() + self.types.keys.len();
        match self.context.encoding(name) {
            Some(encoding) => encoding.write_version(declared, self),
            None => _ = self.varint(declared),
        }
        if self.attrs.table.keys.len() + self.types.keys.len() > entry_count {
            let message = format_args!("the version of '{name}' cannot hold a type or attribute");
            return Err(Diagnostic::error(message));
        }
        Ok(())
    }

    pub(super) fn string_table(&self) -> Buffer<'a> {
        let (mut table, strings) = (Buffer::default(), &self.strings.keys);
        table.count(strings.len());
        for string in strings.iter().rev() {
            table.count(string.len() + 1);
        }
        for string in strings {
            table.bytes(string).byte(0);
        }
        table
    }

    pub(super) fn property_table(&self) -> Buffer<'a> {
        let mut table = Buffer::default();
        table.count(self.properties.keys.len());
        for properties in &self.properties.keys {
            table.count(properties.len()).bytes(properties);
        }
        table
    }
}
