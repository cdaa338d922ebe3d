//! Reads how MLIR writes a property, from the C++ that its record has for that.

use opsmith_spec::{AttrSpec, Presence, Storage};
use opsmith_tablegen::Record;

use crate::context::StageContext;
use crate::fields::Fields;
use crate::versions;

/// The C++ with which a property is read and written, where no table can stand for it.
#[derive(Clone, Copy)]
pub(crate) struct PropertySyntax<'a> {
    /// What its directive is called.
    pub(crate) name: &'a str,
    pub(crate) cpp: [&'a str; 2],
}

/// Adds to `spec` what the property's C++ says. Returns its syntax, if that needs a hook.
pub(super) fn read<'a, 'r>(
    cx: StageContext<'a, 'r>,
    property: Record<'r>,
    spec: &mut AttrSpec<'a>,
) -> Option<PropertySyntax<'a>> {
    if !cx.is_cpp(cx.report.current()) {
        return None;
    }
    let base =
        std::iter::successors(Some(property), |it| it.record("baseProperty")).take(100).last()?;
    spec.optional_as_array = base.is_a("OptionalProp") && spec.presence == Presence::Optional;
    let is_array = match versions::code(property, "convertToAttribute") {
        Some(code) => code.contains("elems.push_back"),
        None => base.is_a("ArrayProp") && !base.is_a("IntArrayProp"),
    };
    spec.numbers_as_array = is_array && matches!(spec.storage, Storage::DenseArray(_));

    let named = match (authored_part(cx, property), &keywords(property.text("printer"))[..]) {
        (Some(part), _) => part,
        (None, []) => return None,
        (None, [keyword]) if !is_array => {
            spec.keyword = cx.keep(keyword);
            return None;
        }
        (None, _) => property,
    };
    let name = match named.direct_classes().next() {
        Some(class) if named.is_anonymous() => class.name(),
        _ => named.name(),
    };
    let cpp = ["parser", "printer"].map(|field| cx.keep(property.text(field)));
    Some(PropertySyntax { name: cx.keep(name), cpp })
}

/// The words that a printer of MLIR's prelude puts before a `<`, as in `some<`.
fn keywords(printer: &str) -> Vec<&str> {
    let strings = printer.split('"').skip(1).step_by(2);
    strings.filter_map(|text| text.strip_suffix('<')).filter(|word| !word.is_empty()).collect()
}

/// The property, or else one that it is an option or an array of, if an author wrote its syntax.
fn authored_part<'r>(cx: StageContext<'_, 'r>, property: Record<'r>) -> Option<Record<'r>> {
    let authored = |record: Record<'r>| {
        let is_authored = |field: &&str| {
            versions::code(record, field).is_some()
                && record.field_span(field).is_some_and(|span| !cx.catalog.is_stock(span))
        };
        ["parser", "printer"].into_iter().find(is_authored)
    };
    if authored(property).is_some() {
        return Some(property);
    }
    // A wrapper has no field for what it wraps, but has its code, with another name for `$_storage`.
    cx.catalog.records.derived_from("Property").find(|&part| {
        let Some(field) = authored(part) else { return false };
        let mut rest = property.text(field);
        part.text(field)
            .split("$_storage")
            .all(|piece| rest.split_once(piece).map(|(_, after)| rest = after).is_some())
    })
}
