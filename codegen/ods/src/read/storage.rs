//! Reads an attribute constraint: how its value is stored, and what that must satisfy.

use opsmith_spec::{AttrSpec, Class, EnumSpec, EnumStyle, Expr, Function, Presence};
use opsmith_spec::{Scalar, Signedness, Storage};
use opsmith_tablegen::Record;

use super::constraints::{Constraints, summary};
use crate::expr::{Placeholders, builtin_class, call, settled_class, spelled_type};
use crate::fields::Fields;
use crate::index::{def_name, without_usual_namespaces};
use crate::model::Kind;
use crate::versions;

const VALUE: Expr<'static> = Expr::Call(Function::Value, &[Expr::Subject]);

impl<'a, 'r> Constraints<'a, 'r> {
    /// An attribute of an op, with no name yet.
    pub(crate) fn attr(&mut self, record: Record<'r>) -> AttrSpec<'a> {
        if let Some(&known) = self.attrs.get(&record) {
            return known;
        }
        let base = base_attr(record);
        if !base.is_a("AttrOrTypeDef") {
            self.cx.report.note_unread(base);
        }
        let implied = self.implied_by_storage(base);
        let test = self.exprs.predicate_given(record, implied, Placeholders::of(Kind::Attr));
        let storage = self.storage(record, &test);
        let mut spec = self.stored(summary(record), storage, test);
        let optional = record.flag("isOptional");
        spec.presence = match record.value("defaultValue").filter(|_| storage != Storage::Unit) {
            Some(value) if value.as_str() != Some("") => match self.default(value, &spec) {
                Some(value) if optional => Presence::OptionalOr(value),
                Some(value) => Presence::Default(value),
                None => Presence::Optional,
            },
            _ if optional || storage == Storage::Unit => Presence::Optional,
            _ => Presence::Required,
        };
        self.attrs.insert(record, spec);
        spec
    }

    /// What an enum's storage says already: the predicate that a prelude gives it, or the part of an
    /// author's that looks the case up. Either may name C++ that is not understood.
    pub(super) fn implied_by_storage(&self, base: Record<'r>) -> Option<Record<'r>> {
        let is_enum = versions::is_enum(base) && !versions::is_string_enum(base)
            || base.is_a("Property") && base.value("enum").is_some();
        let predicate = base.record("predicate").filter(|_| is_enum)?;
        if self.cx.catalog.is_stock(base.field_span("predicate")?) {
            return Some(predicate);
        }
        let lookup = format!("symbolize{}(", base.text("className"));
        let is_lookup = |part: &Record<'r>| {
            let code = part.text("predExpr").trim_end_matches(')');
            code.contains(&lookup)
                && (code.ends_with(".hasValue(") || code.ends_with(".has_value("))
                && !code.contains(['!', '&', '|'])
        };
        predicate.records("children").into_iter().find(is_lookup)
    }

    /// A required attribute whose constraint also makes sure that its storage can be read.
    pub(super) fn stored(
        &mut self,
        summary: &str,
        storage: Storage<'a>,
        test: Expr<'a>,
    ) -> AttrSpec<'a> {
        let readable = self.storage_test(storage, Expr::Subject);
        let test = call(self.cx.arena, Function::And, &[readable, test]);
        AttrSpec::new("", storage, self.distinct(summary, test, Kind::Attr))
    }

    fn storage(&mut self, record: Record<'r>, test: &Expr<'a>) -> Storage<'a> {
        let base = base_attr(record);
        if versions::is_string_enum(base) {
            return Storage::String;
        }
        if versions::is_enum(base) {
            return Storage::Enum(self.enums.spec(base));
        }
        if base.is_a("AttrDef") {
            let class = self.exprs.dialect_class(Kind::Attr, &def_name(base));
            return match (base.record("enum").filter(|_| base.is_a("EnumAttr")), class) {
                (Some(values), Class::DialectAttr(name)) => {
                    Storage::EnumAttr(name, self.enums.spec(values))
                }
                _ => Storage::Attr(class),
            };
        }
        let declared = without_usual_namespaces(record.text("storageType"));
        if let Some(element) = dense_array_element(declared) {
            return Storage::DenseArray(element);
        }
        let value_type = record.record("valueType").and_then(|ty| self.exprs.buildable(ty));
        let number = value_type.as_ref().and_then(spelled_type).and_then(|text| scalar(&text));
        let declared = match declared {
            "DenseIntElementsAttr" | "DenseFPElementsAttr" => Some(Class::DenseElementsAttr),
            other => builtin_class(other),
        };
        match (declared.or_else(|| settled_class(test, &Expr::Subject)), number) {
            (Some(Class::UnitAttr), _) => Storage::Unit,
            (Some(Class::BoolAttr), _) => Storage::Bool,
            (Some(Class::IntegerAttr), Some(Scalar::Int(1, Signedness::Signless))) => Storage::Bool,
            (Some(Class::IntegerAttr), Some(number @ (Scalar::Int(..) | Scalar::Index)))
            | (Some(Class::FloatAttr), Some(number @ Scalar::Float(_))) => Storage::Number(number),
            (Some(Class::StringAttr), _) if base.name() == "SymbolNameAttr" => Storage::SymbolName,
            (Some(Class::StringAttr), _) => Storage::String,
            (Some(Class::FlatSymbolRefAttr), _) => Storage::SymbolRef,
            (Some(Class::TypeAttr), _) => {
                Storage::Type(settled_class(test, &VALUE).unwrap_or(Class::Type))
            }
            (Some(Class::ArrayAttr), _) if let Some(element) = base.record("elementAttr") => {
                match self.attr(element).storage {
                    Storage::Unit => Storage::Attr(Class::ArrayAttr),
                    element => Storage::Array(self.cx.arena.alloc(element)),
                }
            }
            (class, _) => Storage::Attr(class.unwrap_or(Class::Attr)),
        }
    }

    /// What an attribute must satisfy to be read as `storage`.
    fn storage_test(&self, storage: Storage<'a>, attr: Expr<'a>) -> Expr<'a> {
        let arena = self.cx.arena;
        let apply = |function, arguments: &[Expr<'a>]| call(arena, function, arguments);
        let is = |expr, class| match class {
            Class::Attr | Class::Type => Expr::Bool(true),
            class => Expr::Is(arena.alloc(expr), class),
        };
        let value = apply(Function::Value, &[attr]);
        let typed = |class, scalar| {
            let ty = apply(Function::ParseType, &[Expr::Str(self.cx.keep(&spelling(scalar)))]);
            let same = apply(Function::Equal, &[apply(Function::TypeOf, &[attr]), ty]);
            apply(Function::And, &[is(attr, class), same])
        };
        match storage {
            Storage::Attr(class) => is(attr, class),
            Storage::Unit => is(attr, Class::UnitAttr),
            Storage::Bool => is(attr, Class::BoolAttr),
            Storage::Number(float @ Scalar::Float(_)) => typed(Class::FloatAttr, float),
            Storage::Number(integer) => typed(Class::IntegerAttr, integer),
            Storage::String | Storage::SymbolName => is(attr, Class::StringAttr),
            Storage::SymbolRef => is(attr, Class::FlatSymbolRefAttr),
            Storage::Type(class) => {
                apply(Function::And, &[is(attr, Class::TypeAttr), is(value, class)])
            }
            Storage::Enum(spec) => {
                let integer =
                    typed(Class::IntegerAttr, Scalar::Int(spec.width, Signedness::Signless));
                apply(Function::And, &[integer, self.is_case(spec, value)])
            }
            Storage::EnumAttr(name, _) => is(attr, Class::DialectAttr(name)),
            Storage::Array(&element) => {
                let each =
                    apply(Function::All, &[value, self.storage_test(element, Expr::Item(0))]);
                apply(Function::And, &[is(attr, Class::ArrayAttr), each])
            }
            Storage::DenseArray(element) => typed(Class::DenseArrayAttr, element),
        }
    }

    /// Whether an integer, which may have been sign-extended, is a value of an enum.
    fn is_case(&self, spec: &EnumSpec<'a>, value: Expr<'a>) -> Expr<'a> {
        let apply = |function, arguments: &[Expr<'a>]| call(self.cx.arena, function, arguments);
        let int = |bits: u64| Expr::Int(bits.cast_signed());
        let mask = u64::MAX >> (64 - spec.width);
        let values = spec.cases.iter().map(|&(_, value)| value);
        if spec.style == EnumStyle::Choice {
            let cases: Vec<_> = values.map(int).collect();
            let bits = apply(Function::BitAnd, &[value, int(mask)]);
            return apply(Function::Contains, &[apply(Function::List, &cases), bits]);
        }
        let unknown = mask & !values.fold(0, |all, value| all | value);
        apply(Function::Equal, &[apply(Function::BitAnd, &[value, int(unknown)]), Expr::Int(0)])
    }
}

/// The attribute inside any `OptionalAttr`, `DefaultValuedAttr` and `ConfinedAttr`.
fn base_attr(record: Record<'_>) -> Record<'_> {
    let chain = std::iter::successors(Some(record), |attr| attr.record("baseAttr"));
    chain.take(100).last().unwrap_or(record)
}

/// The element of a class such as `DenseI64ArrayAttr`.
pub(super) fn dense_array_element(class: &str) -> Option<Scalar<'static>> {
    match class.strip_prefix("Dense")?.strip_suffix("ArrayAttr")? {
        "Bool" => Some(Scalar::Int(1, Signedness::Signless)),
        element => scalar(&element.to_lowercase()),
    }
}

/// The scalar that IR text spells, if Rust has a type for it.
fn scalar(text: &str) -> Option<Scalar<'static>> {
    let (signedness, width) = match text {
        "index" => return Some(Scalar::Index),
        "f32" => return Some(Scalar::Float("f32")),
        "f64" => return Some(Scalar::Float("f64")),
        "i1" => return Some(Scalar::Int(1, Signedness::Signless)),
        _ => text.split_once('i')?,
    };
    let signedness = match signedness {
        "" => Signedness::Signless,
        "s" => Signedness::Signed,
        "u" => Signedness::Unsigned,
        _ => return None,
    };
    let width = width.parse().ok().filter(|width| [8, 16, 32, 64].contains(width))?;
    Some(Scalar::Int(width, signedness))
}

fn spelling(scalar: Scalar<'_>) -> String {
    match scalar {
        Scalar::Int(width, Signedness::Signless) => format!("i{width}"),
        Scalar::Int(width, Signedness::Signed) => format!("si{width}"),
        Scalar::Int(width, Signedness::Unsigned) => format!("ui{width}"),
        Scalar::Index => "index".to_owned(),
        Scalar::Float(name) => name.to_owned(),
    }
}
