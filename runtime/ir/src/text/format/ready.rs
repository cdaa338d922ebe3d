//! MLIR's common `custom<>` directives, beside `DynamicIndexList`. Each gets the arguments that its
//! [`ReadyDirective`](opsmith_spec::ReadyDirective) lists.

use super::index_list::{self, Extra};
use super::{Parsed, Printed};
use crate::base::{Int, Result};
use crate::interned::{DYNAMIC, DenseArrayAttr, IntegerAttr, TypeId};
use crate::text::{Delimiter, Parser, Printer};

pub(super) fn parse_optional_list<'a>(parser: &mut Parser<'a>, slots: &mut [Parsed<'a>]) -> Result {
    if parser.at("[") { index_list::parse(parser, slots, Extra::Nothing) } else { Ok(()) }
}

pub(super) fn print_optional_list(printer: &mut Printer<'_>, slots: &[Printed<'_>]) {
    if slots[1].attr.is_some() {
        index_list::print(printer, slots, Extra::Nothing);
    }
}

/// Which of a packed list's arguments make up its index list, in that one's order.
fn list_part<T>(slots: &[T]) -> (&'static [usize], Extra) {
    if slots.len() < 5 { (&[1, 2], Extra::Nothing) } else { (&[2, 4, 3], Extra::Types) }
}

pub(super) fn parse_packed_list<'a>(parser: &mut Parser<'a>, slots: &mut [Parsed<'a>]) -> Result {
    let (places, extra) = list_part(slots);
    if !parser.eat("*") {
        let mut list = vec![Parsed::default(); places.len()];
        index_list::parse(parser, &mut list, extra)?;
        places.iter().zip(list).for_each(|(&place, parsed)| slots[place] = parsed);
        return Ok(());
    }
    parser.expect("(")?;
    slots[0].operands.push(parser.operand()?);
    if extra == Extra::Types {
        parser.expect(":")?;
        slots[1].types.push(parser.ty()?);
    }
    slots[places[1]].attr = Some(*DenseArrayAttr::get::<i64>(parser.context(), &[]));
    parser.expect(")")
}

pub(super) fn print_packed_list(printer: &mut Printer<'_>, slots: &[Printed<'_>]) {
    let (places, extra) = list_part(slots);
    let Some(&packed) = slots[0].operands.first() else {
        let list: Vec<_> = places.iter().map(|&place| slots[place].clone()).collect();
        return index_list::print(printer, &list, extra);
    };
    printer.text("*(").value(packed);
    if extra == Extra::Types {
        printer.text(" : ").ty(packed.ty());
    }
    printer.text(")");
}

pub(super) fn parse_dimension_list<'a>(
    parser: &mut Parser<'a>,
    slots: &mut [Parsed<'a>],
) -> Result {
    let mut sizes = Vec::new();
    if parser.eat("[") {
        parser.expect("]")?;
    } else {
        sizes = parser.dimension_list()?;
    }
    slots[0].attr = Some(*DenseArrayAttr::get(parser.context(), &sizes));
    Ok(())
}

pub(super) fn print_dimension_list(printer: &mut Printer<'_>, slots: &[Printed<'_>]) {
    let sizes = slots[0].attr.and_then(|attr| attr.cast::<DenseArrayAttr>()?.as_slice::<i64>());
    let sizes = sizes.unwrap_or_default();
    if sizes.is_empty() {
        printer.text("[]");
    }
    for (index, &size) in sizes.iter().enumerate() {
        printer.text(if index == 0 { "" } else { "x" });
        if size == DYNAMIC {
            printer.text("?")
        } else {
            printer.int(size)
        };
    }
}

pub(super) fn parse_dimension_attrs<'a>(
    parser: &mut Parser<'a>,
    slots: &mut [Parsed<'a>],
) -> Result {
    let (start, sizes) = (parser.position(), parser.dimension_list()?);
    if sizes.len() != slots.len() || sizes.iter().any(|&size| i32::try_from(size).is_err()) {
        let message = format!("expected {} dimensions in MNK dimension list", slots.len());
        return Err(parser.error_at(start, message));
    }
    for (slot, size) in slots.iter_mut().zip(sizes) {
        slot.attr = Some(*IntegerAttr::intern(parser.context(), TypeId::I32, Int::new(32, size)));
    }
    Ok(())
}

pub(super) fn print_dimension_attrs(printer: &mut Printer<'_>, slots: &[Printed<'_>]) {
    for (index, size) in slots.iter().filter_map(|slot| slot.attr).enumerate() {
        printer.text(if index == 0 { "" } else { "x" }).attr_without_type(size);
    }
}

pub(super) fn parse_semi_function<'a>(parser: &mut Parser<'a>, slots: &mut [Parsed<'a>]) -> Result {
    let needs_results = slots.get(2).is_some_and(|slot| slot.text == "false");
    let has_results =
        if needs_results { parser.expect("(").map(|()| true)? } else { parser.eat("(") };
    slots[0].types.push(parser.ty()?);
    if has_results {
        parser.expect(")")?;
        slots[1].types.extend(parser.arrow_types()?);
    }
    Ok(())
}

pub(super) fn print_semi_function(printer: &mut Printer<'_>, slots: &[Printed<'_>]) {
    let [input, results] = [0, 1].map(|place| slots[place].types.iter().copied());
    if results.len() == 0 {
        printer.types(input);
    } else {
        printer.functional_type(input, results);
    }
}

pub(super) fn parse_dependencies<'a>(parser: &mut Parser<'a>, slots: &mut [Parsed<'a>]) -> Result {
    let start = parser.position();
    if parser.eat("async") {
        if !parser.names_results {
            return Err(parser.error_at(start, "needs to be named when marked 'async'"));
        }
        slots[0].types.extend(parser.context().spelled_type("!gpu.async.token"));
    }
    if parser.at("[") {
        slots[1].operands.extend(parser.operands(Delimiter::Square)?);
    }
    Ok(())
}

pub(super) fn print_dependencies(printer: &mut Printer<'_>, slots: &[Printed<'_>]) {
    let (is_async, values) = (!slots[0].types.is_empty(), &slots[1].operands);
    printer.text(if is_async { "async" } else { "" });
    if !values.is_empty() {
        printer.text(if is_async { " [" } else { "[" }).values(values.iter().copied()).text("]");
    }
}
