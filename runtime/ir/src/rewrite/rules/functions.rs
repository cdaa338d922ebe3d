//! The built-in functions that only rules have. `None` is the answer to what has none.

use opsmith_spec::{Function, Trait};

use crate::declared::Dynamic;
use crate::declared::eval::group;
use crate::graph::Op;
use crate::interned::{Attr, DenseElementsAttr, IntegerAttr, Type};

pub(super) fn call<'a>(function: Function, arguments: &[Dynamic<'a>]) -> Option<Dynamic<'a>> {
    use Dynamic::{Int, Op, Str, Type, Value};
    Some(match (function, arguments) {
        (Function::OperandValues, [Op(op)]) => op.operands().iter().collect(),
        (Function::ResultValues, [Op(op)]) => op.results().iter().collect(),
        (Function::OperandGroup, &[Op(op), Int(index)]) => {
            let index = usize::try_from(index).ok()?;
            group(checked_spec(op)?.operands.get(index)?.arity, op.operand_group(index).iter())
        }
        (Function::ResultGroup, &[Op(op), Int(index)]) => {
            let index = usize::try_from(index).ok()?;
            group(checked_spec(op)?.results.get(index)?.arity, op.result_group(index).iter())
        }
        (Function::AttrNamed, &[Op(op), Str(name)]) => match op.info().slot_of(name) {
            Some(slot) => op.slot_or_default(slot)?.into(),
            None => op.attr(name)?.into(),
        },
        (Function::DefiningOp, [Value(value)]) => value.defining_op()?.into(),
        (Function::NumUses, [thing]) => i64::try_from(uses(thing, usize::MAX)?).ok()?.into(),
        (Function::HasUses, [thing, Int(wanted)]) => {
            let wanted = usize::try_from(*wanted).ok()?;
            (uses(thing, wanted + 1)? == wanted).into()
        }
        (Function::ConstantValue, &[Op(op)]) => constant(op)?.into(),
        (Function::ConstantValue, [Value(value)]) => constant(value.defining_op()?)?.into(),
        (Function::IntegerAttr, &[Type(ty), Int(value)]) => integer_attr(ty, value)?.into(),
        (Function::IntegerAttr, &[Type(ty), Dynamic::Bool(flag)]) => {
            integer_attr(ty, flag.into())?.into()
        }
        _ => return None,
    })
}

/// The table of an op whose groups are as that declares them.
fn checked_spec(op: Op<'_>) -> Option<&'static opsmith_spec::OpSpec<'static>> {
    op.check_declared().ok()?;
    op.spec()
}

/// Counts the uses of a thing, up to `limit` for each of its values.
fn uses(thing: &Dynamic<'_>, limit: usize) -> Option<usize> {
    match thing {
        Dynamic::Value(value) => Some(value.uses().take(limit).count()),
        Dynamic::Op(op) => {
            Some(op.results().iter().map(|result| result.uses().take(limit).count()).sum())
        }
        Dynamic::List(items) => items.iter().map(|item| uses(item, limit)).sum(),
        _ => None,
    }
}

fn constant(op: Op<'_>) -> Option<Attr<'_>> {
    if op.def()?.with_families().any(|def| def.fold.is_some()) {
        return op.results().first()?.constant();
    }
    // A loaded op has no folder to ask. If it has one attribute, only that can be its value.
    match op.info().declared_attrs() {
        [_] if op.has_trait(Trait::ConstantLike) => op.slot_or_default(0),
        _ => None,
    }
}

fn integer_attr(ty: Type<'_>, value: i64) -> Option<Attr<'_>> {
    let context = ty.context();
    let scalar = *IntegerAttr::get(context, ty.scalar_type(), value).ok()?;
    if ty == ty.scalar_type() {
        return Some(scalar);
    }
    Some(*DenseElementsAttr::splat(context, ty, scalar).ok()?)
}
