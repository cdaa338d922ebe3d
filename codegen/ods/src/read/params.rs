//! Reads plain values: the parameters of types and attributes, and the properties of ops.

use opsmith_spec::{
    AttrSpec, Class, Constant, Expr, Function, Presence, Scalar, Signedness, Storage,
};
use opsmith_tablegen::{Diagnostic, Record, Value};

use super::constraints::{Constraints, summary};
use super::storage::dense_array_element;
use crate::expr::{Placeholders, builtin_class, call, settled_class};
use crate::fields::Fields;
use crate::index::{def_name, without_usual_namespaces};
use crate::model::Kind;
use crate::versions;

/// The Rust and C++ names of each plain type.
const PLAIN_TYPES: &[(&[&str], Storage<'static>)] = &[
    (&["bool"], Storage::Bool),
    (&["i8", "int8_t", "char"], integer(8, Signedness::Signless)),
    (&["i16", "int16_t", "short"], integer(16, Signedness::Signless)),
    (&["i32", "int32_t", "int"], integer(32, Signedness::Signless)),
    (&["i64", "int64_t", "long"], integer(64, Signedness::Signless)),
    (&["u8", "uint8_t"], integer(8, Signedness::Unsigned)),
    (&["u16", "uint16_t"], integer(16, Signedness::Unsigned)),
    (&["u32", "uint32_t", "unsigned", "unsigned int"], integer(32, Signedness::Unsigned)),
    (&["u64", "uint64_t", "size_t"], integer(64, Signedness::Unsigned)),
    (&["f32", "float"], Storage::Number(Scalar::Float("f32"))),
    (&["f64", "double"], Storage::Number(Scalar::Float("f64"))),
    (&["String", "&str", "string", "StringRef"], Storage::String),
    (&["Attr", "Attribute"], Storage::Attr(Class::Attr)),
    (&["AffineMapAttr", "AffineMap"], Storage::Attr(Class::AffineMapAttr)),
    (&["IntegerSetAttr", "IntegerSet"], Storage::Attr(Class::IntegerSetAttr)),
    (&["DenseElementsAttr", "DenseIntElementsAttr"], Storage::Attr(Class::DenseElementsAttr)),
];

const fn integer(width: u32, signedness: Signedness) -> Storage<'static> {
    Storage::Number(Scalar::Int(width, signedness))
}

/// A parameter or property, and the C++ that a syntax hook must stand in for.
pub(super) struct PlainValue<'a> {
    pub(super) spec: AttrSpec<'a>,
    pub(super) cpp: Vec<&'a str>,
}

impl<'a, 'r> Constraints<'a, 'r> {
    /// A parameter with no name yet.
    pub(super) fn parameter(&mut self, value: Value<'r>) -> PlainValue<'a> {
        let Some(record) = value.as_record() else { return self.spelled(value, None) };
        self.cx.report.note_use(record, value.span());
        let plain = |spec: AttrSpec<'a>| PlainValue { spec: spec.plain(), cpp: Vec::new() };
        if record.is_a("AttrOrTypeParameter") {
            let mut parameter =
                self.spelled(record.value("cppType").unwrap_or(value), Some(record));
            if !record.is_a("EnumParameter") && versions::code(record, "parser").is_some() {
                let code = ["parser", "printer"].map(|field| self.cx.keep(record.text(field)));
                parameter.cpp.extend(code);
            } else if parameter.cpp.is_empty()
                && versions::code(record, "printer").is_some()
                && !self.cx.catalog.is_stock(record.place("printer"))
            {
                let warning =
                    Diagnostic::warning(record.place("printer"), "`printer` has no effect");
                self.cx.report.warn(warning.help("with a `parser` too, the two become a hook"));
            }
            parameter
        } else if versions::is_enum(record) {
            let storage = Storage::Enum(self.enums.spec(record));
            plain(self.stored(summary(record), storage, Expr::Bool(true)))
        } else if record.is_a("TypeConstraint") {
            let test = self.exprs.predicate(record, Placeholders::of_stored(Kind::Type));
            let class = settled_class(&test, &Expr::Call(Function::Value, &[Expr::Subject]));
            plain(self.stored(summary(record), Storage::Type(class.unwrap_or(Class::Type)), test))
        } else if record.is_a("AttrDef") || (self.cx.catalog.upstream && record.is_a("Attr")) {
            plain(self.attr(record))
        } else {
            let what = if record.is_a("Attr") { "an attribute constraint" } else { "this" };
            let error = Diagnostic::error(value.span(), format!("{what} is not a type parameter"));
            self.cx
                .report
                .error(error.help("name the parameter's type, such as \"i64\" or \"IntegerAttr\""));
            plain(self.stored("", Storage::Attr(Class::Attr), Expr::Bool(true)))
        }
    }

    /// A property with no name yet.
    pub(super) fn property(&mut self, record: Record<'r>, use_site: Value<'r>) -> PlainValue<'a> {
        let mut property =
            self.spelled(record.value("storageType").unwrap_or(use_site), Some(record));
        let AttrSpec { mut storage, mut presence, .. } = property.spec;
        let chain =
            std::iter::successors(Some(record), |prop| prop.record("baseProperty")).take(100);
        if chain.clone().any(|prop| prop.name().starts_with("UnitProp")) {
            (storage, presence) = (Storage::Unit, Presence::Optional);
        }
        let implied = self.implied_by_storage(chain.last().unwrap_or(record));
        let scope = Placeholders::of_stored(innermost_kind(storage));
        let declared = self.exprs.predicate_given(record, implied, scope);
        let test = call(self.cx.arena, Function::And, &[property.spec.constraint.test, declared]);
        let test = if storage == Storage::Unit { declared } else { test };
        property.spec = self.stored(summary(record), storage, test).presence(presence).plain();
        property
    }

    /// A value whose type is spelled in `ty`. `record` may give it a default.
    fn spelled(&mut self, ty: Value<'r>, record: Option<Record<'r>>) -> PlainValue<'a> {
        let text = ty.as_str().unwrap_or_default().trim();
        let inner = generic_argument(text, &["Option", "optional", "Optional"]);
        let storage = match record.and_then(|record| record.record("enum")) {
            Some(values) => Some(Storage::Enum(self.enums.spec(values))),
            None => self.plain_storage(inner.unwrap_or(text), 0),
        };
        let mut cpp = Vec::new();
        if storage.is_none()
            && self.cx.is_cpp(self.cx.report.current())
            && (self.cx.catalog.upstream || text.contains("::"))
        {
            cpp.push(self.cx.keep(text));
        } else if storage.is_none() {
            self.unknown_type(ty, text);
        }
        let known = storage.is_some();
        let storage = storage.unwrap_or(Storage::Attr(Class::Attr));
        let test = self.class_test(inner.unwrap_or(text), storage, Expr::Subject);
        let mut spec = self.stored(text, storage, test).plain();
        let default = record.and_then(|record| record.value("defaultValue"));
        let optional = inner.is_some()
            || record.is_some_and(|it| it.is_a("OptionalParameter") || it.flag("isOptional"));
        spec.presence = match (storage, default.filter(|value| value.as_str() != Some(""))) {
            (Storage::Array(_) | Storage::DenseArray(_), _) if optional && inner.is_none() => {
                Presence::Default(Constant::List(&[]))
            }
            (_, Some(_)) if !known => Presence::Optional,
            (_, Some(value)) => {
                self.default(value, &spec).map_or(Presence::Optional, Presence::Default)
            }
            _ if optional => Presence::Optional,
            _ => Presence::Required,
        };
        PlainValue { spec, cpp }
    }

    /// What the name of a type says beyond its storage, as that of an interface does.
    fn class_test(&mut self, text: &str, storage: Storage<'a>, attr: Expr<'a>) -> Expr<'a> {
        let (arena, name) = (self.cx.arena, plain_name(text));
        let value = call(arena, Function::Value, &[attr]);
        let is_narrower = name == "DenseIntElementsAttr"
            || builtin_class(name).is_none() && self.cx.catalog.interfaces.find(name).is_some();
        let test = match storage {
            Storage::Array(&element) if let Some(text) = list_element(name) => {
                match self.class_test(text, element, Expr::Item(0)) {
                    Expr::Bool(true) => None,
                    each => Some(call(arena, Function::All, &[value, each])),
                }
            }
            Storage::Type(_) if is_narrower => self.exprs.isa(name, value, Kind::Type),
            Storage::Attr(_) if is_narrower => self.exprs.isa(name, attr, Kind::Attr),
            _ => None,
        };
        test.unwrap_or(Expr::Bool(true))
    }

    fn unknown_type(&mut self, ty: Value<'r>, text: &str) {
        let word = text.rsplit(['<', '[']).next().unwrap_or(text).trim_end_matches(['>', ']']);
        let plain = PLAIN_TYPES.iter().flat_map(|(names, _)| names.iter().copied());
        let builtin = Class::BUILTIN.iter().map(|(name, _)| *name);
        let known = plain
            .chain(builtin)
            .chain(self.cx.catalog.defs.classes())
            .chain(self.cx.catalog.enums.classes());
        let span = self.cx.report.authors_place([ty.span()]);
        self.cx.report.error(
            Diagnostic::error(span, format!("`{word}` is not a type that a parameter can have"))
                .did_you_mean(word, known)
                .note("it can be a number, `bool`, `String`, an enum, a type or an attribute")
                .note("or a `Vec` or `Option` of one of these"),
        );
    }

    fn plain_storage(&mut self, text: &str, depth: usize) -> Option<Storage<'a>> {
        let name = plain_name(text);
        if let Some((_, storage)) = PLAIN_TYPES.iter().find(|(names, _)| names.contains(&name)) {
            return Some(*storage);
        }
        if let Some(element) = list_element(name).filter(|_| depth < 8) {
            return Some(match self.plain_storage(element, depth + 1)? {
                Storage::Number(
                    scalar @ (Scalar::Int(_, Signedness::Signless) | Scalar::Float(_)),
                ) => Storage::DenseArray(scalar),
                element => Storage::Array(self.cx.arena.alloc(element)),
            });
        }
        if let Some(element) = dense_array_element(name) {
            return Some(Storage::DenseArray(element));
        }
        if let Some(class) = builtin_class(name) {
            return Some(if name.ends_with("Type") {
                Storage::Type(class)
            } else {
                Storage::Attr(class)
            });
        }
        if let Some(def) = self.cx.catalog.defs.find(name) {
            return Some(if def.is_a("TypeDef") {
                Storage::Type(self.exprs.dialect_class(Kind::Type, &def_name(def)))
            } else {
                Storage::Attr(self.exprs.dialect_class(Kind::Attr, &def_name(def)))
            });
        }
        if let Some(values) = self.cx.catalog.enums.find(name) {
            return Some(Storage::Enum(self.enums.spec(values)));
        }
        let interface = self.cx.catalog.interfaces.find(name)?;
        let of_types = interface.is_a("TypeInterface");
        Some(if of_types { Storage::Type(Class::Type) } else { Storage::Attr(Class::Attr) })
    }
}

/// What Rust is handed of a property, or of the elements of one that is a list.
pub(super) fn innermost_kind(storage: Storage<'_>) -> Kind {
    match storage {
        Storage::Bool => Kind::Bool,
        Storage::String => Kind::Str,
        Storage::Number(Scalar::Float(_)) | Storage::DenseArray(Scalar::Float(_)) => Kind::Float,
        Storage::Type(_) => Kind::Type,
        Storage::Array(&element) => innermost_kind(element),
        _ => Kind::Int,
    }
}

fn plain_name(text: &str) -> &str {
    without_usual_namespaces(text.trim().trim_start_matches("const "))
}

/// `T`, if `name` is that of a list of `T`.
fn list_element(name: &str) -> Option<&str> {
    let slice = name.trim_start_matches('&').strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    slice.or_else(|| generic_argument(name, &["Vec", "ArrayRef", "SmallVector", "vector"]))
}

/// The Rust type that a C++ name of a plain type stands for. Rust's own `char` stays what it is.
pub(crate) fn rust_spelling(cpp: &str) -> Option<&'static str> {
    let name = plain_name(cpp);
    let (names, storage) = PLAIN_TYPES.iter().find(|(names, _)| names.contains(&name))?;
    match storage {
        Storage::Bool | Storage::Number(_) if name != "char" => Some(names[0]),
        Storage::String if matches!(name, "string" | "StringRef") => Some(names[0]),
        _ => None,
    }
}

/// `T`, if `text` is `Name<T>` or `Name<T, N>` for one of `names`.
fn generic_argument<'t>(text: &'t str, names: &[&str]) -> Option<&'t str> {
    let (name, rest) = text.split_once('<')?;
    let arguments = rest.trim_end().strip_suffix('>')?;
    let sized = arguments.rsplit_once(',').filter(|(_, size)| size.trim().parse::<u32>().is_ok());
    if !names.contains(&without_usual_namespaces(name)) {
        return None;
    }
    Some(sized.map_or(arguments, |(element, _)| element))
}
