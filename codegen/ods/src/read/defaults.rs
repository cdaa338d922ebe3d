//! Reads default values, which are text in a definition.

use opsmith_spec::{AttrSpec, Class, Constant, EnumSpec, EnumStyle, Scalar, Signedness, Storage};
use opsmith_tablegen::{Diagnostic, Value};

use super::constraints::Constraints;
use crate::expr::{Path, Term, parse};
use crate::index::last_segment;

impl<'a, 'r> Constraints<'a, 'r> {
    /// The default of an attribute, or nothing if it has been reported or means "absent".
    pub(super) fn default(
        &mut self,
        value: Value<'r>,
        attr: &AttrSpec<'a>,
    ) -> Option<Constant<'a>> {
        let text = value.as_str()?.trim();
        let term = parse(text).ok();
        if let Some(constant) = self.constant_of(term.as_ref(), attr.storage) {
            if attr.plain {
                self.warn_if_wrapped(value, constant, attr.storage);
            }
            return Some(constant);
        }
        if (attr.plain || self.cx.catalog.upstream) && term.as_ref().is_some_and(is_null) {
            return None;
        }
        let span = self.cx.report.authors_place([value.span()]);
        let wanted = match attr.constraint.summary {
            "" => "this",
            summary => summary,
        };
        let message = format!("no constant of {wanted} can be built from the default `{text}`");
        self.cx
            .report
            .strict(span, message, |error| self.explain_constant(error, text, attr.storage));
        None
    }

    /// The constant that a term spells, as a default or in a rewrite rule.
    pub(crate) fn constant_of(
        &mut self,
        term: Option<&Term>,
        storage: Storage<'a>,
    ) -> Option<Constant<'a>> {
        match (self.constant(term?, storage), storage) {
            (None, Storage::Type(_)) => self.exprs.fixed_type(term?).map(Constant::Text),
            (constant, _) => constant,
        }
    }

    /// Says how a constant of this storage is written, given the `text` that is none.
    pub(crate) fn explain_constant(
        &self,
        error: Diagnostic,
        text: &str,
        storage: Storage<'a>,
    ) -> Diagnostic {
        let symbols = match storage {
            Storage::Enum(spec) | Storage::EnumAttr(_, spec) => self.enums.symbols(spec).to_vec(),
            _ => Vec::new(),
        };
        let help = match storage {
            _ if self.cx.catalog.upstream => "it is treated as optional".to_owned(),
            Storage::Unit | Storage::Bool => "write `true` or `false`".to_owned(),
            Storage::Number(_) => "write a number that fits the type".to_owned(),
            Storage::String | Storage::SymbolName | Storage::SymbolRef => {
                format!("write a string in quotes: `'{text}'`")
            }
            Storage::Enum(_) | Storage::EnumAttr(..) => {
                format!("its cases are {}", symbols.join(", "))
            }
            Storage::Array(_) | Storage::DenseArray(_) => "write a list: `[1, 2]`".to_owned(),
            Storage::Type(_) => "write the type as `type('IR text')`".to_owned(),
            _ => "write the attribute as `attr('IR text')`".to_owned(),
        };
        error.did_you_mean(last_segment(text).trim_matches('\''), symbols).help(help)
    }

    /// An attribute such as `200 : i8` is only bits, but a plain `i8` has a sign.
    fn warn_if_wrapped(&self, written: Value<'r>, constant: Constant<'a>, storage: Storage<'a>) {
        match (constant, storage) {
            (Constant::List(items), Storage::DenseArray(element)) => {
                for &item in items {
                    self.warn_if_wrapped(written, item, Storage::Number(element));
                }
            }
            (Constant::Int(value), Storage::Number(Scalar::Int(width, Signedness::Signless)))
                if !fits(value, Scalar::Int(width, Signedness::Signed)) =>
            {
                let span = self.cx.report.authors_place([written.span()]);
                let message = format!(
                    "{value} does not fit an `i{width}`, and becomes {}",
                    value - (1 << width)
                );
                self.cx.report.warn(
                    Diagnostic::warning(span, message)
                        .help(format!("write that, or make it a `u{width}`")),
                );
            }
            _ => {}
        }
    }

    fn constant(&self, term: &Term, storage: Storage<'a>) -> Option<Constant<'a>> {
        let (function, arguments) = match term {
            Term::Call { callee, arguments, .. } => (last_segment(&callee.name), &arguments[..]),
            _ => ("", &[][..]),
        };
        let empty = function == "list" && arguments.is_empty();
        Some(match (storage, term) {
            (_, _) if let ("attr" | "type", [Term::Str(text, _)]) = (function, arguments) => {
                Constant::Text(self.cx.keep(text))
            }
            (Storage::Enum(spec) | Storage::EnumAttr(_, spec), _) => {
                // To C++, `{}` is the value 0.
                let term = if empty { &Term::Int(0) } else { term };
                Constant::Int(self.case_value(term, spec)?.cast_signed())
            }
            (Storage::Unit | Storage::Bool, Term::Name(Path { name, .. })) => {
                Constant::Int(name.parse::<bool>().ok()?.into())
            }
            (Storage::Unit | Storage::Bool, &Term::Int(value @ (0 | 1))) => Constant::Int(value),
            (Storage::Number(Scalar::Float(_)), &Term::Int(value)) => {
                Constant::Float((value as f64).to_bits())
            }
            (Storage::Number(Scalar::Float(_)), Term::Float(value)) => {
                Constant::Float(value.to_bits())
            }
            (Storage::Number(scalar), &Term::Int(value)) if fits(value, scalar) => {
                Constant::Int(value)
            }
            (Storage::Number(Scalar::Int(..) | Scalar::Index), _) if empty => Constant::Int(0),
            (Storage::String | Storage::SymbolName | Storage::SymbolRef, Term::Str(text, _)) => {
                Constant::String(self.cx.keep(text))
            }
            (Storage::String, _) if empty => Constant::String(""),
            (Storage::Array(&element), _) if function == "list" => self.list(arguments, element)?,
            (Storage::DenseArray(Scalar::Int(1, _)), _) if function == "list" => {
                self.list(arguments, Storage::Bool)?
            }
            (Storage::DenseArray(element), _) if function == "list" => {
                self.list(arguments, Storage::Number(element))?
            }
            (Storage::Attr(Class::ArrayAttr), _) if empty => Constant::Text("[]"),
            (Storage::Attr(Class::DictionaryAttr), _) if empty => Constant::Text("{}"),
            _ if is_conversion(function) => self.constant(arguments.last()?, storage)?,
            _ => return None,
        })
    }

    fn list(&self, items: &[Term], element: Storage<'a>) -> Option<Constant<'a>> {
        let items = items.iter().map(|item| self.constant(item, element));
        Some(Constant::List(self.cx.arena.alloc_slice_copy(&items.collect::<Option<Vec<_>>>()?)))
    }

    fn case_value(&self, term: &Term, spec: &EnumSpec<'a>) -> Option<u64> {
        let flags = spec.style != EnumStyle::Choice;
        match term {
            Term::Name(Path { name, .. }) | Term::Str(name, _) => {
                let name = last_segment(name);
                let by_symbol = self.enums.symbols(spec).iter().position(|symbol| *symbol == name);
                let index = by_symbol.or_else(|| spec.cases.iter().position(|case| case.0 == name));
                Some(spec.cases[index?].1)
            }
            Term::Int(value) => Some(value.cast_unsigned())
                .filter(|&value| (flags && value == 0) || spec.cases.iter().any(|c| c.1 == value)),
            Term::Call { callee, arguments, .. } if flags && callee.name == "|" => {
                arguments.iter().try_fold(0, |all, flag| Some(all | self.case_value(flag, spec)?))
            }
            Term::Call { callee, arguments, .. } if is_conversion(last_segment(&callee.name)) => {
                self.case_value(arguments.last()?, spec)
            }
            _ => None,
        }
    }
}

/// Whether a C++ function only wraps its last argument.
fn is_conversion(function: &str) -> bool {
    ["static_cast", "get", "ArrayRef", "SmallVector", "StringRef", "APFloat"].contains(&function)
}

/// Whether C++ means a null or empty value.
fn is_null(term: &Term) -> bool {
    match term {
        Term::Name(path) => ["nullptr", "nullopt", "None"].contains(&path.name.as_str()),
        Term::Call { arguments, .. } => arguments.iter().all(is_null),
        _ => false,
    }
}

fn fits(value: i64, scalar: Scalar<'_>) -> bool {
    let Scalar::Int(width @ ..64, signedness) = scalar else { return true };
    let (half, all) = (1 << (width - 1), 1 << width);
    match signedness {
        Signedness::Signless => -half..all,
        Signedness::Signed => -half..half,
        Signedness::Unsigned => 0..all,
    }
    .contains(&value)
}
