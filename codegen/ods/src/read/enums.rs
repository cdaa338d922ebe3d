//! Reads enums and sets of flags.

use opsmith_spec::{EnumSpec, EnumStyle};
use opsmith_tablegen::{Diagnostic, FileId, Record};
use rustc_hash::FxHashMap;

use super::Reader;
use crate::fields::Fields;
use crate::{Enum, versions};

impl<'a, 'r> Reader<'a, 'r> {
    /// Reads the enums beside the dialect or in the root file, whether or not anything uses them.
    pub(super) fn own_enums(&mut self, root: FileId) {
        let records = self.records;
        for record in records.derived_from(versions::enum_class(records)) {
            let own = [root, self.dialect.span().file].contains(&record.span().file);
            if own && !record.is_anonymous() && !versions::is_string_enum(record) {
                self.current = record;
                self.enum_spec(record);
            }
        }
    }

    pub(super) fn enum_spec(&mut self, record: Record<'r>) -> &'a EnumSpec<'a> {
        if let Some(&index) = self.cache.enums.get(&record) {
            return self.enums[index].spec;
        }
        let class = self.keep(record.text("className"));
        let name = match record.text("cppNamespace") {
            "" => class,
            namespace => self.keep(&format!("{namespace}::{class}")),
        };
        let mut width = versions::enum_width(record);
        if !(1..=64).contains(&width) {
            self.error(Diagnostic::error(record.span(), "an enum is from 1 to 64 bits wide"));
            width = 64;
        }
        let (symbols, cases): (_, Vec<_>) = self.cases(record, width).into_iter().unzip();
        let docs = self.docs(record);
        let style = self.style(record);
        let spec =
            EnumSpec::new(name, docs.summary, width, style, self.arena.alloc_slice_copy(&cases));
        let index = self.enums.iter().position(|known| *known.spec == spec).unwrap_or_else(|| {
            let home = self.home_by_file(record);
            self.enums.push(Enum { class, docs, spec: self.arena.alloc(spec), symbols, home });
            self.enums.len() - 1
        });
        self.cache.enums.insert(record, index);
        self.enums[index].spec
    }

    fn style(&mut self, record: Record<'r>) -> EnumStyle<'a> {
        if !versions::is_bit_enum(record) {
            return EnumStyle::Choice;
        }
        let separator = versions::code(record, "separator").unwrap_or("|");
        if !["|", ","].contains(&separator.trim()) {
            let message = "a separator is `|` or `,`, with or without spaces";
            self.error(Diagnostic::error(record.place("separator"), message));
        }
        EnumStyle::Flags {
            separator: self.keep(separator),
            prefer_groups: record.flag("printBitEnumPrimaryGroups"),
            quoted: record.flag("printBitEnumQuoted"),
        }
    }

    /// The symbol, spelling and value of each case.
    fn cases(&mut self, record: Record<'r>, width: u32) -> Vec<(&'a str, (&'a str, u64))> {
        let mask = u64::MAX >> (64 - width);
        let mut seen = FxHashMap::<(&str, String), Record<'r>>::default();
        let mut cases = Vec::new();
        for case in record.records("enumerants") {
            let (symbol, spelling, value) =
                (case.text("symbol"), case.text("str"), case.int("value"));
            let bits = value.cast_unsigned() & mask;
            if width < 64 && !(-(1 << (width - 1))..=mask.cast_signed()).contains(&value) {
                let span = self.authors_place([case.place("value"), case.span()]);
                self.strict(span, format!("{value} does not fit in {width} bits"), |error| error);
                if !self.upstream {
                    continue;
                }
            }
            let keys = [
                ("symbol", "name", symbol.to_owned()),
                ("str", "spelling", spelling.to_owned()),
                ("value", "value", bits.to_string()),
            ];
            let clash = keys.into_iter().find_map(|(field, noun, key)| {
                Some((field, noun, seen.insert((field, key.clone()), case)?, key))
            });
            if let Some((field, noun, other, key)) = clash.filter(|_| !self.upstream) {
                let span = self.authors_place([case.place(field), case.span()]);
                let message =
                    format!("`{key}` is already the {noun} of `{}`", other.text("symbol"));
                self.error(Diagnostic::error(span, message).also(other.span(), "first used here"));
            }
            cases.push((self.keep(symbol), (self.keep(spelling), bits)));
        }
        if cases.is_empty() {
            let span = self.authors_place([record.place("enumerants"), record.span()]);
            self.error(Diagnostic::error(span, "an enum needs at least one case"));
        }
        cases
    }
}
