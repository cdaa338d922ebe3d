//! Reads enums and sets of flags.

use opsmith_spec::{EnumSpec, EnumStyle};
use opsmith_tablegen::{Diagnostic, FileId, Record};
use rustc_hash::FxHashMap;

use crate::context::StageContext;
use crate::fields::Fields;
use crate::model::Enum;
use crate::versions;

/// The enums that a dialect defines or uses. Equal ones are kept once, and have one address.
pub(super) struct Enums<'a, 'r> {
    cx: StageContext<'a, 'r>,
    list: Vec<Enum<'a>>,
    /// The place of each in `list`.
    indices: FxHashMap<&'a EnumSpec<'a>, usize>,
    by_record: FxHashMap<Record<'r>, &'a EnumSpec<'a>>,
}

impl<'a, 'r> Enums<'a, 'r> {
    pub(super) fn new(cx: StageContext<'a, 'r>) -> Self {
        Self {
            cx,
            list: Vec::new(),
            indices: FxHashMap::default(),
            by_record: FxHashMap::default(),
        }
    }

    /// Starts with the enums beside the dialect or in the root file, used or not.
    pub(super) fn own(cx: StageContext<'a, 'r>, root: FileId) -> Self {
        let mut enums = Self::new(cx);
        let records = cx.catalog.records;
        for record in records.derived_from(versions::enum_class(records)) {
            let own = [root, cx.catalog.dialect.span().file].contains(&record.span().file);
            if own && !record.is_anonymous() && !versions::is_string_enum(record) {
                cx.report.enter(record);
                enums.spec(record);
            }
        }
        enums
    }

    pub(super) fn finish(self) -> Vec<Enum<'a>> {
        self.list
    }

    /// The name in code of each case.
    pub(super) fn symbols(&self, spec: &EnumSpec<'a>) -> &[&'a str] {
        self.indices.get(spec).map_or(&[], |&index| &self.list[index].symbols)
    }

    pub(super) fn spec(&mut self, record: Record<'r>) -> &'a EnumSpec<'a> {
        if let Some(spec) = self.by_record.get(&record) {
            return spec;
        }
        self.cx.report.note_unread(record);
        let class = self.cx.keep(record.text("className"));
        let name = match record.text("cppNamespace") {
            "" => class,
            namespace => self.cx.keep(&format!("{namespace}::{class}")),
        };
        let mut width = versions::enum_width(record);
        if !(1..=64).contains(&width) {
            self.cx
                .report
                .error(Diagnostic::error(record.span(), "an enum is from 1 to 64 bits wide"));
            width = 64;
        }
        let (symbols, cases): (_, Vec<_>) = self.cases(record, width).into_iter().unzip();
        let docs = self.cx.docs(record);
        let style = self.style(record);
        let spec =
            EnumSpec::new(name, docs.summary, width, style, self.cx.arena.alloc_slice_copy(&cases));
        let spec = match self.indices.get(&spec) {
            Some(&index) => self.list[index].spec,
            None => {
                let (spec, home) = (&*self.cx.arena.alloc(spec), self.cx.home_by_file(record));
                self.indices.insert(spec, self.list.len());
                self.list.push(Enum { class, docs, spec, symbols, home });
                spec
            }
        };
        self.by_record.insert(record, spec);
        spec
    }

    fn style(&self, record: Record<'r>) -> EnumStyle<'a> {
        if !versions::is_bit_enum(record) {
            return EnumStyle::Choice;
        }
        let separator = versions::code(record, "separator").unwrap_or("|");
        if !["|", ","].contains(&separator.trim()) {
            let message = "a separator is `|` or `,`, with or without spaces";
            self.cx.report.error(Diagnostic::error(record.place("separator"), message));
        }
        EnumStyle::Flags {
            separator: self.cx.keep(separator),
            prefer_groups: record.flag("printBitEnumPrimaryGroups"),
            quoted: record.flag("printBitEnumQuoted"),
        }
    }

    /// The symbol, spelling and value of each case.
    fn cases(&self, record: Record<'r>, width: u32) -> Vec<(&'a str, (&'a str, u64))> {
        let mask = u64::MAX >> (64 - width);
        let mut seen = FxHashMap::<(&str, String), Record<'r>>::default();
        let mut cases = Vec::new();
        for case in record.records("enumerants") {
            let (symbol, spelling, value) =
                (case.text("symbol"), case.text("str"), case.int("value"));
            let bits = value.cast_unsigned() & mask;
            if width < 64 && !(-(1 << (width - 1))..=mask.cast_signed()).contains(&value) {
                let span = self.cx.report.authors_place([case.place("value"), case.span()]);
                self.cx.report.strict(
                    span,
                    format!("{value} does not fit in {width} bits"),
                    |error| error,
                );
                if !self.cx.catalog.upstream {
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
            if let Some((field, noun, other, key)) = clash.filter(|_| !self.cx.catalog.upstream) {
                let span = self.cx.report.authors_place([case.place(field), case.span()]);
                let message =
                    format!("`{key}` is already the {noun} of `{}`", other.text("symbol"));
                self.cx
                    .report
                    .error(Diagnostic::error(span, message).also(other.span(), "first used here"));
            }
            cases.push((self.cx.keep(symbol), (self.cx.keep(spelling), bits)));
        }
        if cases.is_empty() {
            let span = self.cx.report.authors_place([record.place("enumerants"), record.span()]);
            self.cx.report.error(Diagnostic::error(span, "an enum needs at least one case"));
        }
        cases
    }
}
