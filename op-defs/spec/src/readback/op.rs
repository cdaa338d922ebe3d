//! Whether the parser can work out the parts of an op that its format leaves out.

use crate::{Arity, Element, Expr, Format, Function, OpSpec, Presence, Trait, Typed};

/// Whether the sizes of groups, and the types that are inferred, follow from what is written.
pub(super) fn sizes_and_types_follow(spec: &OpSpec<'_>, format: &Format<'_>) -> bool {
    let has = |wanted: Element<'_>| Element::any(format.elements, &|element| *element == wanted);
    let has_all_operands = has(Element::Operands);
    let is_nested = |arity| matches!(arity, Arity::Nested(_));
    if spec.operands.iter().any(|group| is_nested(group.arity))
        && (has_all_operands || format.writes_type(Typed::Operands))
    {
        return false;
    }

    let has_sized_results = spec.traits.contains(&Trait::AttrSizedResultSegments);
    let is_written = |group| format.writes_type(Typed::Result(group));
    let writes_results =
        format.writes_type(Typed::Results) || (0..spec.results.len() as u16).all(is_written);
    if has_sized_results && !writes_results {
        return false;
    }

    // The parser divides a list of all operands or types evenly.
    let has_sized_operands = spec.traits.contains(&Trait::AttrSizedOperandSegments);
    let is_undivided = has_sized_operands && has_all_operands
        || has_sized_results && format.writes_type(Typed::Results);
    if is_undivided && !format.inferred.is_empty() {
        return false;
    }

    format.inferred.iter().all(|&(typed, expr)| {
        // Only operands show by themselves how many they are.
        let is_counted = match typed {
            Typed::Result(group) => spec.results[usize::from(group)].arity == Arity::Single,
            // An expression that gives a list may give one of another length.
            Typed::Operand(group) => {
                spec.operands[usize::from(group)].arity == Arity::Single || !may_be_list(&expr)
            }
            Typed::Operands | Typed::Results => false,
        };
        is_counted && !may_lack_an_input(spec, &expr)
    })
}

fn may_be_list(expr: &Expr<'_>) -> bool {
    use Function::{ElementType, Integer, ParseType, ScalarType, TypeOf, Vector, WithScalarType};
    match expr {
        Expr::Call(function, _) => !matches!(
            function,
            ElementType | Integer | ParseType | ScalarType | TypeOf | Vector | WithScalarType
        ),
        Expr::Hook(..) => true,
        _ => false,
    }
}

fn may_lack_an_input(spec: &OpSpec<'_>, expr: &Expr<'_>) -> bool {
    match *expr {
        Expr::Operand(group) => spec.operands[usize::from(group)].arity != Arity::Single,
        Expr::Result(group) => spec.results[usize::from(group)].arity != Arity::Single,
        Expr::Attr(slot) => spec.attrs[usize::from(slot)].presence == Presence::Optional,
        Expr::Op | Expr::Region(_) => true,
        Expr::Is(thing, _) => may_lack_an_input(spec, thing),
        Expr::Call(_, arguments) | Expr::Hook(_, arguments) => {
            arguments.iter().any(|argument| may_lack_an_input(spec, argument))
        }
        _ => false,
    }
}
