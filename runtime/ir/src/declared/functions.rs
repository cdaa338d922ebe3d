//! The built-in functions of constraints. `None` is the answer to what has none.

use std::cmp::Ordering;

use opsmith_spec::{Function, Signedness};

use super::numbers::{MAX_LISTED_ELEMENTS, are_equal, arithmetic, order, value};
use super::{Dynamic, create_type, quantization, spelling, storage};
use crate::context::Context;
use crate::interned::{
    ArrayAttr, Attr, BaseMemRefType, ComplexType, DenseArrayAttr, DialectAttr, DialectType,
    DictionaryAttr, ElementsAttr, FunctionType, IntegerType, MemRefType, RankedTensorType,
    ShapedType, StringAttr, TupleType, Type, TypedAttr, VectorType,
};

pub(super) fn call<'a>(
    context: &'a Context,
    function: Function,
    arguments: &[Dynamic<'a>],
) -> Option<Dynamic<'a>> {
    use Dynamic::{Bool, Int, List, Nothing, Str};
    Some(match (function, arguments) {
        (Function::Exists, [thing]) => (!matches!(thing, Nothing)).into(),
        (Function::Concat, _) => arguments.iter().flat_map(flattened).cloned().collect(),
        _ if arguments.iter().any(|argument| matches!(argument, Nothing)) => return None,
        (Function::Equal, _) => {
            arguments.windows(2).all(|pair| are_equal(&pair[0], &pair[1])).into()
        }
        (Function::Not, [Bool(flag)]) => (!flag).into(),
        (Function::List, _) => List(arguments.to_vec()),
        (Function::Repeat, [item, Int(count @ 0..=0x10_0000)]) => {
            List(vec![item.clone(); *count as usize])
        }
        (Function::Text, _) => spelling::text(context, arguments)?,
        (Function::Arguments, [thing]) => spelling::arguments(context, thing)?,
        (Function::Number, [Str(text)]) => spelling::number(text)?.into(),
        (Function::AfterShape, [Str(text)]) => Str(spelling::after_shape(text)),
        (Function::Quantization, &[Dynamic::Type(ty), Str(part)]) => quantization::part(ty, part)?,
        (Function::TypeWith, [Str(name), values @ ..]) => {
            let def = context.type_def(name).filter(|def| def.spec.params.len() == values.len())?;
            let stored = def.spec.params.iter().zip(values).map(|(param, value)| {
                Some(Some(storage::store_dynamic(context, param.storage, value)?.id()))
            });
            create_type(context, def, &stored.collect::<Option<Vec<_>>>()?).ok()?.into()
        }
        (Function::Less, [lhs, rhs]) => order(lhs, rhs)?.is_lt().into(),
        (
            Function::Add
            | Function::Subtract
            | Function::Multiply
            | Function::Divide
            | Function::Remainder
            | Function::BitAnd,
            [lhs, rhs],
        ) => return arithmetic(function, lhs, rhs),
        (_, &[Dynamic::Type(ty)]) => return of_type(function, ty),
        (Function::Len, [thing]) => i64::try_from(length(thing)?).ok()?.into(),
        (Function::Value, &[Dynamic::Attr(attr)]) => return value(attr),
        (Function::Value, [plain @ (Bool(_) | Int(_) | Dynamic::Float(_) | Str(_))]) => {
            plain.clone()
        }
        (Function::TypeOf, &[Dynamic::Attr(attr)]) => match attr.cast::<DenseArrayAttr>() {
            Some(array) => array.element_type().into(),
            None => attr.cast::<TypedAttr>()?.ty().into(),
        },
        (Function::TypeOf, [Dynamic::Value(value)]) => value.ty().into(),
        (Function::TypeOf, [List(items)]) => {
            let type_of = |item| call(context, function, std::slice::from_ref(item));
            items.iter().map(type_of).collect::<Option<_>>()?
        }
        (Function::Param, [owner, Str(name)]) => param(owner, name)?.into(),
        (Function::ParseType, [Str(text)]) => Type::parse(context, text).ok()?.into(),
        (Function::ParseAttr, [Str(text)]) => Attr::parse(context, text).ok()?.into(),
        (Function::Integer, &[Int(width)]) => {
            let width = u32::try_from(width).ok().filter(|&it| it <= IntegerType::MAX_WIDTH)?;
            (*IntegerType::get(context, width)).into()
        }
        (Function::Vector, [List(shape), Dynamic::Type(element), flags @ ..]) => {
            let scalable = |index| match flags {
                [List(flags)] => flags.get(index) == Some(&Bool(true)),
                _ => false,
            };
            let dims = integers(shape)?.into_iter().zip((0..).map(scalable));
            (*VectorType::from_dims(context, dims, *element).ok()?).into()
        }
        (Function::WithScalarType, &[Dynamic::Type(ty), Dynamic::Type(element)]) => {
            ty.with_scalar_type(element).ok()?.into()
        }
        (Function::Inputs, [Dynamic::Region(region)]) => region.arguments().types().collect(),
        (Function::Inputs, [Dynamic::Block(block)]) => block.arguments().types().collect(),
        (Function::Inputs, [Dynamic::Op(op)]) => op.operands().types().collect(),
        (Function::Outputs, [Dynamic::Op(op)]) => op.results().types().collect(),
        (Function::Parent, [Dynamic::Op(op)]) => op.parent_op()?.into(),
        (Function::Ancestors, [Dynamic::Op(op)]) => op.ancestors().collect(),
        (_, [list, rest @ ..]) => return of_list(function, items(list.clone())?, rest),
        _ => return None,
    })
}

fn flattened<'d, 'a>(thing: &'d Dynamic<'a>) -> &'d [Dynamic<'a>] {
    match thing {
        Dynamic::Nothing => &[],
        Dynamic::List(items) => items,
        one => std::slice::from_ref(one),
    }
}

/// The items of a list, or of an attribute that holds one.
pub(super) fn items(thing: Dynamic<'_>) -> Option<Vec<Dynamic<'_>>> {
    match thing {
        Dynamic::List(items) => Some(items),
        Dynamic::Attr(attr) => items(value(attr).filter(|it| matches!(it, Dynamic::List(_)))?),
        _ => None,
    }
}

fn integers(list: &[Dynamic<'_>]) -> Option<Vec<i64>> {
    list.iter().map(|item| if let &Dynamic::Int(it) = item { Some(it) } else { None }).collect()
}

fn of_list<'a>(
    function: Function,
    list: Vec<Dynamic<'a>>,
    arguments: &[Dynamic<'a>],
) -> Option<Dynamic<'a>> {
    let place = |index: i64| match usize::try_from(index) {
        Ok(index) => Some(index),
        Err(_) => list.len().checked_sub(usize::try_from(index.unsigned_abs()).ok()?),
    };
    Some(match (function, arguments) {
        (Function::At, &[Dynamic::Int(index)]) => list.get(place(index)?)?.clone(),
        (Function::Slice, &[Dynamic::Int(start), Dynamic::Int(end)]) => {
            list.get(place(start)?..place(end)?)?.iter().cloned().collect()
        }
        (Function::Contains, [item]) => list.iter().any(|other| are_equal(other, item)).into(),
        (Function::IsSorted, []) => {
            let orders: Option<Vec<_>> =
                list.windows(2).map(|pair| order(&pair[0], &pair[1])).collect();
            orders?.into_iter().all(Ordering::is_le).into()
        }
        (Function::IsUnique, []) => {
            #[expect(clippy::mutable_key_type, reason = "views are hashed by their ids")]
            let mut seen = rustc_hash::FxHashSet::default();
            list.iter().all(|item| seen.insert(item)).into()
        }
        _ => return None,
    })
}

fn of_type(function: Function, ty: Type<'_>) -> Option<Dynamic<'_>> {
    let is = |wanted| ty.cast::<IntegerType>().is_some_and(|it| it.signedness() == wanted).into();
    let shaped = || ty.cast::<ShapedType>();
    Some(match function {
        Function::TypeOf => ty.into(),
        Function::Width => i64::from(ty.bit_width()?).into(),
        Function::IsSignless => is(Signedness::Signless),
        Function::IsSigned => is(Signedness::Signed),
        Function::IsUnsigned => is(Signedness::Unsigned),
        Function::ElementType => match ty.cast::<ComplexType>() {
            Some(complex) => complex.element_type().into(),
            None => shaped()?.element_type().into(),
        },
        Function::ScalarType => ty.scalar_type().into(),
        Function::Shape => shaped()?.shape()?.iter().copied().collect(),
        Function::HasStaticShape => shaped()?.has_static_shape().into(),
        Function::NumElements => shaped()?.num_elements()?.into(),
        Function::ScalableDims => ty.cast::<VectorType>()?.dims().map(|(_, flag)| flag).collect(),
        Function::IsStrided => ty.cast::<MemRefType>()?.strides().is_some().into(),
        Function::MemorySpace => ty.cast::<BaseMemRefType>()?.memory_space()?.into(),
        Function::Encoding => ty.cast::<RankedTensorType>()?.encoding()?.into(),
        Function::Members => ty.cast::<TupleType>()?.members().iter().collect(),
        Function::Leaves => {
            let mut leaves = ty.cast::<TupleType>()?.leaves();
            let listed = leaves.by_ref().take(MAX_LISTED_ELEMENTS).collect();
            return leaves.next().is_none().then_some(listed);
        }
        Function::Inputs => ty.cast::<FunctionType>()?.inputs().iter().collect(),
        Function::Outputs => ty.cast::<FunctionType>()?.results().iter().collect(),
        _ => return None,
    })
}

fn length(thing: &Dynamic<'_>) -> Option<usize> {
    match *thing {
        Dynamic::List(ref items) => Some(items.len()),
        Dynamic::Str(text) => Some(text.len()),
        Dynamic::Region(region) => Some(region.blocks().count()),
        Dynamic::Block(block) => Some(block.ops().count()),
        Dynamic::Attr(attr) => (attr.cast().map(ArrayAttr::len))
            .or_else(|| attr.cast().map(DenseArrayAttr::len))
            .or_else(|| attr.cast().map(DictionaryAttr::len))
            .or_else(|| Some(attr.cast::<StringAttr>()?.bytes().len()))
            .or_else(|| attr.cast::<ElementsAttr>()?.ty().num_elements()?.try_into().ok()),
        _ => None,
    }
}

fn param<'a>(owner: &Dynamic<'a>, name: &str) -> Option<Attr<'a>> {
    let index =
        |def: &crate::dialect::ParamDef| def.spec.params.iter().position(|it| it.name == name);
    match owner {
        Dynamic::Type(ty) => ty.cast::<DialectType>().and_then(|it| it.param(index(it.def())?)),
        Dynamic::Attr(attr) => attr.cast::<DialectAttr>().and_then(|it| it.param(index(it.def())?)),
        _ => None,
    }
}
