//! `custom<DynamicIndexList>`: numbers and values in one list, such as `[%i, 4]`.
//!
//! Its first argument has the values, and its second the numbers, with `DYNAMIC` for each value.

use opsmith_spec::{Element, HookRef};

use super::{Parsed, Printed};
use crate::base::Result;
use crate::graph::Op;
use crate::interned::{Attr, DYNAMIC, DenseArrayAttr, DenseArrayElement};
use crate::text::{Delimiter, Parser, Printer};

/// What the third argument holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extra {
    Nothing,
    /// For each item, whether it is scalable, and so has brackets of its own.
    Scalable,
    /// The type of each value.
    Types,
}

/// The arguments of an element, if it is such a list.
pub(super) fn arguments<'e>(element: &Element<'e>) -> Option<&'e [Element<'e>]> {
    match *element {
        Element::Custom(HookRef(_, "DynamicIndexList"), arguments) => Some(arguments),
        _ => None,
    }
}

/// Whether the list of `op` has a place for each of its values and flags. No constraint says so.
pub(super) fn is_whole(op: Op<'_>, arguments: &[Element<'_>]) -> bool {
    let [Element::Operand(values), Element::Attr(numbers), ref rest @ ..] = *arguments else {
        return true;
    };
    let Some(numbers) = op.slot(numbers.into()) else { return false };
    let numbers = items::<i64>(Some(numbers));
    if let [Element::Attr(flags), ..] = *rest
        && op.slot(flags.into()).is_none_or(|it| items::<bool>(Some(it)).len() != numbers.len())
    {
        return false;
    }
    let places = numbers.iter().filter(|&&number| number == DYNAMIC).count();
    places == op.operand_group(values.into()).len()
}

/// Whether a string argument asks for parentheses: `"Paren"`, or upstream's name for them.
fn has_parentheses<'t>(mut texts: impl Iterator<Item = &'t str>) -> bool {
    texts.any(|text| text.ends_with("Paren"))
}

pub(super) fn parse<'a>(parser: &mut Parser<'a>, slots: &mut [Parsed<'a>], extra: Extra) -> Result {
    let is_round = has_parentheses(slots.iter().map(|slot| slot.text));
    let delimiter = if is_round { Delimiter::Paren } else { Delimiter::Square };
    let (mut numbers, mut scalable) = (Vec::new(), Vec::new());
    parser.list_in(delimiter, " in dynamic index list", |parser| {
        let is_scalable = extra == Extra::Scalable && parser.eat("[");
        scalable.push(is_scalable);
        match parser.eat_operand()? {
            Some(value) => {
                slots[0].operands.push(value);
                numbers.push(DYNAMIC);
                if extra == Extra::Types {
                    parser.expect(":")?;
                    slots[2].types.push(parser.ty()?);
                }
            }
            None => numbers.push(parser.integer()?),
        }
        if is_scalable { parser.expect("]") } else { Ok(()) }
    })?;
    slots[1].attr = Some(*DenseArrayAttr::get(parser.context(), &numbers));
    if extra == Extra::Scalable {
        slots[2].attr = Some(*DenseArrayAttr::get(parser.context(), &scalable));
    }
    Ok(())
}

pub(super) fn print(printer: &mut Printer<'_>, slots: &[Printed<'_>], extra: Extra) {
    let is_round = has_parentheses(slots.iter().map(|slot| slot.text));
    let scalable: &[bool] = if extra == Extra::Scalable { items(slots[2].attr) } else { &[] };
    let mut values = slots[0].operands.iter();
    printer.text(if is_round { "(" } else { "[" });
    printer.list(items::<i64>(slots[1].attr).iter().enumerate(), |printer, (index, &number)| {
        let is_scalable = scalable.get(index) == Some(&true);
        printer.text(if is_scalable { "[" } else { "" });
        let value = if number == DYNAMIC { values.next() } else { None };
        match value {
            Some(&value) if extra == Extra::Types => {
                printer.value(value).text(" : ").ty(value.ty())
            }
            Some(&value) => printer.value(value),
            None => printer.int(number),
        };
        printer.text(if is_scalable { "]" } else { "" })
    });
    printer.text(if is_round { ")" } else { "]" });
}

fn items<T: DenseArrayElement>(attr: Option<Attr<'_>>) -> &[T] {
    attr.and_then(|attr| attr.cast::<DenseArrayAttr>()?.as_slice()).unwrap_or_default()
}
