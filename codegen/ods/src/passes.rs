//! Reads passes. They need no dialect, so they are read apart from it.

use bumpalo::Bump;
use heck::{ToShoutySnakeCase, ToUpperCamelCase};
use opsmith_tablegen::{Diagnostic, Diagnostics, FileId, Record, Records, Sources, Span, Value};
use rustc_hash::FxHashMap;

use crate::fields::Fields;
use crate::index::{last_segment, op_class, op_name};
use crate::model::{Docs, Pass, PassAnchor, PassOption, Statistic};
use crate::read::rust_spelling;
use crate::rust_code::{self, Syntax};
use crate::versions;

pub(crate) fn read<'a, 'r>(
    arena: &'a Bump,
    records: &'r Records,
    sources: &'r Sources,
    passes: impl Iterator<Item = Record<'r>>,
    dialect_root: Option<FileId>,
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Pass<'a>>> {
    let mut reader =
        PassReader { arena, records, sources, dialect_root, diagnostics, is_sound: true };
    let mut flags = FxHashMap::default();
    let passes = passes.map(|record| reader.pass(record, &mut flags)).collect();
    reader.is_sound.then_some(passes)
}

struct PassReader<'a, 'r, 'd> {
    arena: &'a Bump,
    records: &'r Records,
    sources: &'r Sources,
    /// The file that is being read, if a dialect is generated from it.
    dialect_root: Option<FileId>,
    diagnostics: &'d mut Diagnostics,
    is_sound: bool,
}

/// Where each name of one kind was first given.
type Taken<'r> = FxHashMap<&'r str, Span>;

impl<'a, 'r> PassReader<'a, 'r, '_> {
    fn error(&mut self, error: Diagnostic) {
        self.is_sound = false;
        self.diagnostics.push(error);
    }

    fn text(&self, record: Record<'r>, field: &str) -> &'a str {
        self.arena.alloc_str(record.text(field))
    }

    fn pass(&mut self, record: Record<'r>, flags: &mut Taken<'r>) -> Pass<'a> {
        let is_cpp = self.sources.name(record.span().file).ends_with(".td");
        let (mut option_flags, mut fields, mut counters) = Default::default();
        let options = record.records("options").into_iter();
        let options =
            options.map(|it| self.option(it, is_cpp, &mut option_flags, &mut fields)).collect();
        let statistic = |statistic: Record<'r>| Statistic {
            field: self.unique(statistic, "cppName", &mut counters),
            name: self.text(statistic, "name"),
            description: self.text(statistic, "description"),
        };
        let statistics = record.records("statistics").into_iter().map(statistic).collect();
        let dialects = record.items("dependentDialects").into_iter().filter_map(|it| it.as_str());
        Pass {
            class: self.arena.alloc_str(record.name()),
            flag: self.flag(record, flags),
            docs: Docs {
                summary: self.text(record, "summary").trim(),
                description: self.text(record, "description"),
                deprecated: None,
            },
            anchor: self.anchor(record),
            options,
            statistics,
            state: versions::code(record, "state")
                .and(record.value("state"))
                .map(|it| self.rust(it, Syntax::Type)),
            dialects: dialects.map(|name| &*self.arena.alloc_str(name)).collect(),
        }
    }

    fn unique(&mut self, record: Record<'r>, field: &str, taken: &mut Taken<'r>) -> &'a str {
        let (name, span) = (record.text(field), record.place(field));
        if let Some(first) = taken.insert(name, span) {
            let error = Diagnostic::error(span, format!("the name `{name}` is used twice"));
            self.error(error.also(first, "first used here"));
        }
        self.arena.alloc_str(name)
    }

    /// The name of a pass or an option on a command line.
    fn flag(&mut self, record: Record<'r>, taken: &mut Taken<'r>) -> &'a str {
        let flag = self.unique(record, "argument", taken);
        let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.');
        if !flag.starts_with(|c: char| c.is_ascii_alphanumeric()) || !flag.chars().all(is_plain) {
            let error =
                Diagnostic::error(record.place("argument"), format!("`{flag}` cannot be a flag"));
            self.error(error.help("write letters, digits and `-`, with no dash at the start"));
        }
        flag
    }

    fn anchor(&mut self, record: Record<'r>) -> PassAnchor<'a> {
        let (kind, rest) = record.text("baseClass").split_once('<').unwrap_or_default();
        let name = rest.strip_suffix('>').unwrap_or(rest).trim();
        if name.is_empty() {
            return PassAnchor::Any;
        }
        if last_segment(kind) == "InterfacePass" {
            return PassAnchor::Interface(self.arena.alloc_str(last_segment(name)));
        }
        let mut ops = self.records.derived_from("Op");
        let mut same_class = ops.by_ref().filter(|&op| op_class(op) == name).map(op_name);
        match (same_class.next(), same_class.next()) {
            (Some(full), None) => PassAnchor::Op(self.arena.alloc_str(&full)),
            _ => {
                self.check_op_name(record, name);
                PassAnchor::Op(self.arena.alloc_str(name))
            }
        }
    }

    /// The op's file need not be included. But if its dialect's is, a slip can be told.
    fn check_op_name(&mut self, record: Record<'r>, name: &str) {
        let Some((dialect, _)) = name.split_once('.') else { return };
        let all = self.records.derived_from("Op").map(op_name);
        let known: Vec<_> = all.filter(|op| op.split('.').next() == Some(dialect)).collect();
        if !known.is_empty() && !known.iter().any(|op| op == name) {
            let error = Diagnostic::error(record.span(), format!("there is no op `{name}`"));
            self.error(error.did_you_mean(name, known.iter().map(String::as_str)));
        }
    }

    fn option(
        &mut self,
        record: Record<'r>,
        is_cpp: bool,
        flags: &mut Taken<'r>,
        fields: &mut Taken<'r>,
    ) -> PassOption<'a> {
        let plain = rust_spelling(record.text("type"));
        let ty = match plain {
            Some(rust) => rust,
            None if is_cpp => {
                let message = format!("the C++ type `{}` has no Rust type", record.text("type"));
                let warning = Diagnostic::warning(record.place("type"), message);
                self.diagnostics
                    .push(warning.note("the option is a `String`, and empty by default"));
                "String"
            }
            None => {
                self.check_enum_is_generated(record);
                record.value("type").map_or("", |ty| self.rust(ty, Syntax::Type))
            }
        };
        let default =
            record.value("defaultValue").filter(|_| !record.text("defaultValue").trim().is_empty());
        let is_translated = !is_cpp || plain.is_some();
        let default = default.filter(|_| is_translated).and_then(|it| self.default(it, ty, is_cpp));
        PassOption {
            field: self.unique(record, "cppName", fields),
            flag: self.flag(record, flags),
            description: self.text(record, "description"),
            ty,
            is_list: record.is_a("ListOption"),
            default,
            shown_default: default.map(|rust| self.spelled_cases(rust).unwrap_or(rust)),
        }
    }

    fn enum_named(&self, class: &str) -> Option<Record<'r>> {
        let mut enums = self.records.derived_from(versions::enum_class(self.records));
        enums.find(|it| it.text("className") == class)
    }

    /// How a command line spells Rust such as `Mode::Fast` or `Some(Flags::A | Flags::B)`, if that
    /// names only cases of a declared enum.
    fn spelled_cases(&self, rust: &str) -> Option<&'a str> {
        let inner = rust.strip_prefix("Some(").and_then(|rest| rest.strip_suffix(')'));
        let (mut spellings, mut separator) = (Vec::new(), "|");
        for path in inner.unwrap_or(rust).split('|') {
            let (class, name) = path.trim().rsplit_once("::")?;
            let values = self.enum_named(last_segment(class))?;
            let case = values.records("enumerants").into_iter().find(|case| {
                let symbol = case.text("symbol");
                name == symbol.to_upper_camel_case() || name == symbol.to_shouty_snake_case()
            })?;
            spellings.push(case.text("str"));
            separator = versions::code(values, "separator").map_or(separator, str::trim);
        }
        Some(self.arena.alloc_str(&spellings.join(separator)))
    }

    fn check_enum_is_generated(&mut self, option: Record<'r>) {
        let name = option.text("type").trim();
        let Some(values) = self.enum_named(name) else { return };
        let mut dialects = self.records.derived_from("Dialect").map(|it| it.span().file);
        let file = values.span().file;
        if self.dialect_root != Some(file) && !dialects.any(|it| it == file) {
            let message = format!("`{name}` is not generated, since its file has no dialect");
            let error = Diagnostic::error(option.place("type"), message);
            self.error(error.also(values.span(), "it is defined here").help(
                "move it to your dialect's file, or write it in Rust with an `impl OptionValue`",
            ));
        }
    }

    /// A default as a Rust expression.
    fn default(&mut self, value: Value<'r>, ty: &str, is_cpp: bool) -> Option<&'a str> {
        let text = value.as_str()?.trim();
        let literal = match (
            text.trim_end_matches(['u', 'U', 'l', 'L']).parse::<i128>(),
            integer_range(ty),
        ) {
            (Ok(number), Some((least, most))) if (least..=most).contains(&number) => {
                number.to_string()
            }
            (Ok(-1), Some((0, _))) if is_cpp => format!("{ty}::MAX"),
            (Ok(number), Some(_)) => {
                self.error(Diagnostic::error(
                    value.span(),
                    format!("{number} does not fit `{ty}`"),
                ));
                return None;
            }
            (Ok(number), None) if ty == "bool" => (number != 0).to_string(),
            _ if matches!(ty, "f32" | "f64")
                && let Ok(number) = text.trim_end_matches('f').parse::<f64>()
                && number.is_finite() =>
            {
                format!("{number:?}")
            }
            _ if ty == "bool" && matches!(text, "true" | "false") => text.to_owned(),
            _ if ty == "String" && syn::parse_str::<syn::LitStr>(text).is_ok() => text.to_owned(),
            _ if is_cpp => {
                let warning =
                    Diagnostic::warning(value.span(), "only C++ can compute this default");
                self.diagnostics
                    .push(warning.note(format!("the option starts as the default of `{ty}`")));
                return None;
            }
            _ => return Some(self.rust(value, Syntax::Expression)),
        };
        Some(self.arena.alloc_str(&literal))
    }

    fn rust(&mut self, value: Value<'r>, syntax: Syntax) -> &'a str {
        if let Err(error) = rust_code::check(value, syntax, self.sources) {
            self.error(error);
        }
        self.arena.alloc_str(value.as_str().unwrap_or_default())
    }
}

/// The least and the greatest value of a Rust integer type.
fn integer_range(ty: &str) -> Option<(i128, i128)> {
    let (sign, width) = ty.split_at_checked(1)?;
    let width = width.parse::<u32>().ok().filter(|width| (8..=64).contains(width))?;
    match sign {
        "i" => Some((-1 << (width - 1), (1 << (width - 1)) - 1)),
        "u" => Some((0, (1 << width) - 1)),
        _ => None,
    }
}
