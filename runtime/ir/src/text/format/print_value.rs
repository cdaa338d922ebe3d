//! Writes one attribute, property or parameter of a format.

use opsmith_spec::{AttrSpec, EnumSpec, EnumStyle, Storage};

use super::{has_body, print_attr, print_type};
use crate::declared::enums;
use crate::declared::storage::number_attr;
use crate::interned::{
    ArrayAttr, Attr, DenseArrayAttr, DialectAttr, DialectType, StringAttr, TypeAttr,
};
use crate::text::Printer;

/// Where in a format a value stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ValueStyle {
    /// In an op.
    Usual,
    /// In an op, as the anchor of an optional group, where it is known to be present.
    Anchor,
    /// Inside `qualified(...)`.
    Qualified,
    /// In a type or attribute, where a list has no brackets of its own.
    Param,
}

pub(super) fn print(
    printer: &mut Printer<'_>,
    spec: &AttrSpec<'static>,
    value: Option<Attr<'_>>,
    style: ValueStyle,
) {
    match (value, spec.storage) {
        (None, Storage::Unit) if spec.plain => _ = printer.text("unit_absent"),
        (None, _) if spec.plain && style == ValueStyle::Usual => _ = printer.text("none"),
        (None, _) => {}
        (Some(value), storage) if !spec.keyword.is_empty() => {
            plain(printer.text(spec.keyword).text("<"), storage, value, style);
            printer.text(">");
        }
        (Some(value), storage) if spec.plain => plain(printer, storage, value, style),
        (Some(value), storage) => stored(printer, storage, value, style),
    }
}

/// Writes an attribute without what the declaration already says of it.
fn stored(
    printer: &mut Printer<'_>,
    storage: Storage<'static>,
    value: Attr<'_>,
    style: ValueStyle,
) {
    match storage {
        Storage::Enum(spec) => {
            let bits = enums::value_of(value).unwrap_or_default();
            let is_one_case = spec.style == EnumStyle::Choice || bits.is_power_of_two();
            enum_value(printer, spec, bits, !is_one_case);
        }
        Storage::SymbolName => {
            printer.symbol_name(value.cast().map_or(&[][..], StringAttr::bytes));
        }
        Storage::Bool | Storage::Number(_) => _ = printer.attr_without_type(value),
        _ if style == ValueStyle::Qualified => _ = printer.attr(value),
        Storage::DenseArray(_) => _ = value.cast().map(|array| printer.dense_array(array)),
        Storage::EnumAttr(..) | Storage::Attr(opsmith_spec::Class::DialectAttr(_)) => {
            match value.cast::<DialectAttr>().filter(|it| has_body(it.def())) {
                Some(attr) => bare_attr(printer, attr),
                None => _ = printer.attr(value),
            }
        }
        _ => _ = printer.attr(value),
    }
}

/// Writes the value that an attribute stores.
fn plain(printer: &mut Printer<'_>, storage: Storage<'static>, value: Attr<'_>, style: ValueStyle) {
    let (open, close) = if style == ValueStyle::Param { ("", "") } else { ("[", "]") };
    match storage {
        Storage::Enum(spec) | Storage::EnumAttr(_, spec) => {
            let bits = enums::value_of(value).unwrap_or_default();
            // The one parameter of an enum attribute is read case by case, so it needs no quotes.
            let is_quoted = matches!(spec.style, EnumStyle::Flags { quoted: true, .. });
            enum_value(
                printer,
                spec,
                bits,
                is_quoted && style != ValueStyle::Param && bits.count_ones() > 1,
            );
        }
        Storage::Type(class) => {
            let Some(ty) = value.cast().map(TypeAttr::value) else { return };
            let is_known = matches!(class, opsmith_spec::Class::DialectType(_))
                && style != ValueStyle::Qualified;
            match ty.cast::<DialectType>().filter(|ty| is_known && has_body(ty.def())) {
                Some(ty) => bare_type(printer, ty),
                None => printer.ty(ty),
            };
        }
        Storage::Array(&item) => {
            let items = value.cast::<ArrayAttr>().into_iter().flatten();
            printer
                .text(open)
                .list(items, |printer, it| {
                    plain(printer, item, it, style);
                    printer
                })
                .text(close);
        }
        Storage::DenseArray(_) => {
            let Some(array) = value.cast::<DenseArrayAttr>() else { return };
            let items = array.bits().map(|bits| number_attr(array.element_type(), bits));
            printer.text(open).list(items, Printer::attr_without_type).text(close);
        }
        _ => stored(printer, storage, value, style),
    }
}

fn enum_value(printer: &mut Printer<'_>, spec: &EnumSpec<'static>, bits: u64, is_quoted: bool) {
    let text = enums::to_text(spec, bits);
    if is_quoted {
        printer.string(text.as_bytes());
    } else if spec.style != EnumStyle::Choice && bits.count_ones() > 1 {
        printer.text(&text);
    } else {
        printer.keyword_or_string(&*text);
    }
}

/// Writes a type without its dialect and mnemonic, unless that would leave nothing.
pub(super) fn bare_type<'p, 'a>(
    printer: &'p mut Printer<'a>,
    ty: DialectType<'_>,
) -> &'p mut Printer<'a> {
    if printer.writes(|printer| print_type(printer, ty)) { printer } else { printer.ty(ty) }
}

fn bare_attr(printer: &mut Printer<'_>, attr: DialectAttr<'_>) {
    if !printer.writes(|printer| print_attr(printer, attr)) {
        printer.attr(attr);
    }
}
