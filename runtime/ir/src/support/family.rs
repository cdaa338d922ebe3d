//! The fields of an op's definition, as the view of its family reads them.

use opsmith_spec::Constant;

use crate::context::Context;
use crate::graph::OpName;
use crate::interned::Attr;

/// A type that such a field is read as.
pub trait FromConstant<'a>: Default {
    fn from_constant(context: &'a Context, value: Constant<'static>) -> Option<Self>;
}

/// The field of an index. It is empty for an op that is no member, and where a loaded file declares
/// the family with other fields than the compiled one has.
pub fn field<'a, T: FromConstant<'a>>(
    context: &'a Context,
    op: OpName,
    family: &str,
    index: usize,
) -> T {
    let members = context.op_info(op).def.map_or(&[][..], |def| def.spec.families);
    let member = members.iter().find(|member| member.family == family);
    let value = member.and_then(|member| member.fields.get(index));
    value.and_then(|&value| T::from_constant(context, value)).unwrap_or_default()
}

impl FromConstant<'_> for i64 {
    fn from_constant(_: &Context, value: Constant<'static>) -> Option<Self> {
        if let Constant::Int(number) = value { Some(number) } else { None }
    }
}

impl FromConstant<'_> for bool {
    fn from_constant(context: &Context, value: Constant<'static>) -> Option<Self> {
        i64::from_constant(context, value).map(|number| number != 0)
    }
}

impl FromConstant<'_> for &'static str {
    fn from_constant(_: &Context, value: Constant<'static>) -> Option<Self> {
        if let Constant::String(text) = value { Some(text) } else { None }
    }
}

impl<'a> FromConstant<'a> for Option<Attr<'a>> {
    fn from_constant(context: &'a Context, value: Constant<'static>) -> Option<Self> {
        if let Constant::Text(text) = value { Some(context.spelled_attr(text)) } else { None }
    }
}

impl<'a, T: FromConstant<'a>> FromConstant<'a> for Vec<T> {
    fn from_constant(context: &'a Context, value: Constant<'static>) -> Option<Self> {
        let Constant::List(items) = value else { return None };
        items.iter().map(|&item| T::from_constant(context, item)).collect()
    }
}
