//! The hand-written parts of the dialect.

use opsmith_ir::*;

use super::*;

// C++: (isNarrow($_self))
#[allow(unused_variables)]
impl IsNarrowHook for LegacyDialect {
    fn is_narrow<'a>(context: &'a Context, subject: Type<'a>) -> Option<bool> {
        Some(subject.cast::<IntegerType>().is_some_and(|ty| ty.width() < 32))
    }
}

// C++: tupleOf($_self)
#[allow(unused_variables)]
impl TupleOfHook for LegacyDialect {
    fn tuple_of<'a>(context: &'a Context, subject: Type<'a>) -> Option<Type<'a>> {
        Some(*TupleType::get(context, [subject]))
    }
}

// C++: (isBare($_op))
#[allow(unused_variables)]
impl IsBareHook for LegacyDialect {
    fn is_bare<'a>(context: &'a Context, op: Op<'a>) -> Option<bool> {
        Some(op.attr("extra").is_none())
    }
}
