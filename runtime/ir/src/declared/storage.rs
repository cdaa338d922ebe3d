//! Which attributes store which plain values.

use opsmith_spec::{AttrSpec, Class, Constant, Presence, Scalar, Storage};

use super::{Dynamic, create_attr, enums};
use crate::base::{Float, FloatFormat, Int};
use crate::context::Context;
use crate::interned::{
    ArrayAttr, Attr, AttrId, BoolAttr, DenseArrayAttr, DialectAttr, DictionaryAttr,
    FlatSymbolRefAttr, FloatAttr, FloatType, IntegerAttr, IntegerType, StringAttr, Type, TypeAttr,
    TypeId, TypedAttr, UnitAttr,
};

pub(crate) fn scalar_type<'a>(context: &'a Context, scalar: Scalar<'_>) -> Option<Type<'a>> {
    Some(match scalar {
        Scalar::Int(width, signedness) => *IntegerType::with_signedness(context, width, signedness),
        Scalar::Index => context.ty(TypeId::INDEX),
        Scalar::Float(name) => *FloatType::get(context, FloatFormat::from_name(name)?),
    })
}

/// The value that an attribute has unless it is given another.
pub(crate) fn default_of<'a>(context: &'a Context, spec: &AttrSpec<'static>) -> Option<Attr<'a>> {
    match spec.presence {
        Presence::Default(value) | Presence::OptionalOr(value) => {
            store(context, spec.storage, value)
        }
        Presence::Required | Presence::Optional => None,
    }
}

pub(crate) fn store<'a>(
    context: &'a Context,
    storage: Storage<'static>,
    value: Constant<'static>,
) -> Option<Attr<'a>> {
    Some(match (storage, value) {
        (Storage::Type(_), Constant::Text(text)) => {
            *TypeAttr::get(context, context.spelled_type(text)?)
        }
        (_, Constant::Text(text)) => context.spelled_attr(text)?,
        (Storage::Unit, Constant::Int(1..)) => *UnitAttr::get(context),
        (Storage::Bool | Storage::Attr(Class::BoolAttr), Constant::Int(flag)) => {
            *BoolAttr::get(context, flag != 0)
        }
        (Storage::Number(scalar), _) => {
            let ty = scalar_type(context, scalar)?;
            number_attr(ty, number_bits(ty, value)?)
        }
        (Storage::SymbolRef, Constant::String(name)) => *FlatSymbolRefAttr::get(context, name),
        (_, Constant::String(text)) => *StringAttr::get(context, text),
        (Storage::Enum(spec), Constant::Int(value)) => enums::to_attr(context, spec, value as u64),
        (Storage::EnumAttr(name, spec), Constant::Int(value)) => {
            let value = enums::to_attr(context, spec, value as u64);
            create_attr(context, context.attr_def(name)?, &[Some(value.id())]).ok()?
        }
        (Storage::Array(item), Constant::List(items)) => {
            let items = items.iter().map(|&value| store(context, *item, value));
            *ArrayAttr::get(context, items.collect::<Option<Vec<_>>>()?)
        }
        (Storage::DenseArray(scalar), Constant::List(items)) => {
            let ty = scalar_type(context, scalar)?;
            let items = items.iter().map(|&value| number_bits(ty, value));
            *DenseArrayAttr::from_bits(context, ty, items.collect::<Option<Vec<_>>>()?).ok()?
        }
        (Storage::Attr(Class::ArrayAttr), Constant::List([])) => {
            *ArrayAttr::get(context, [] as [AttrId; 0])
        }
        (Storage::Attr(Class::DictionaryAttr), Constant::List([])) => {
            *DictionaryAttr::empty(context)
        }
        _ => return None,
    })
}

/// The attribute that stores what an expression yields.
pub(super) fn store_dynamic<'a>(
    context: &'a Context,
    storage: Storage<'static>,
    value: &Dynamic<'a>,
) -> Option<Attr<'a>> {
    Some(match (value, storage) {
        (&Dynamic::Attr(attr), _) => attr,
        (&Dynamic::Type(ty), _) => *TypeAttr::get(context, ty),
        (&Dynamic::Str(text), _) => *StringAttr::get(context, text),
        (&Dynamic::Int(number), _) => store(context, storage, Constant::Int(number))?,
        (&Dynamic::Bool(flag), _) => store(context, storage, Constant::Int(flag.into()))?,
        (Dynamic::List(items), Storage::Array(&item)) => {
            let items = items.iter().map(|value| store_dynamic(context, item, value));
            *ArrayAttr::get(context, items.collect::<Option<Vec<_>>>()?)
        }
        (Dynamic::List(items), Storage::DenseArray(scalar)) => {
            let ty = scalar_type(context, scalar)?;
            let items = items.iter().map(|item| match *item {
                Dynamic::Int(number) => number_bits(ty, Constant::Int(number)),
                _ => None,
            });
            *DenseArrayAttr::from_bits(context, ty, items.collect::<Option<Vec<_>>>()?).ok()?
        }
        _ => return None,
    })
}

fn number_bits(ty: Type<'_>, value: Constant<'_>) -> Option<Int> {
    let width = ty.storage_width()?;
    let real = match value {
        Constant::Int(value) if ty.is_int_or_index() => return Some(Int::new(width, value)),
        Constant::Int(value) => value as f64,
        Constant::Float(bits) => f64::from_bits(bits),
        _ => return None,
    };
    Some(Int::from_unsigned(width, Float::new(ty.cast::<FloatType>()?.format(), real).to_bits()))
}

/// The integer or float attribute with these bits, which have the width of `ty`.
pub(crate) fn number_attr(ty: Type<'_>, bits: Int) -> Attr<'_> {
    match ty.cast::<FloatType>() {
        Some(float) => {
            *FloatAttr::get(ty.context(), Float::from_bits(float.format(), bits.low_bits()))
        }
        None => *IntegerAttr::intern(ty.context(), ty.id(), bits),
    }
}

/// Whether an attribute is of the class that MLIR keeps such a value in.
pub(crate) fn is_of_class(storage: Storage<'_>, attr: Attr<'_>) -> bool {
    match storage {
        Storage::Number(Scalar::Float(_)) => attr.is::<FloatAttr>(),
        Storage::Number(_) => attr.is::<IntegerAttr>(),
        Storage::Type(_) => attr.is::<TypeAttr>(),
        Storage::Array(_) => attr.is::<ArrayAttr>(),
        _ => fits(storage, attr),
    }
}

/// Whether an accessor can read a value of this storage from an attribute.
pub(crate) fn fits(storage: Storage<'_>, attr: Attr<'_>) -> bool {
    let is = |scalar, ty| Some(ty) == scalar_type(attr.context(), scalar);
    match storage {
        Storage::Attr(class) => attr.is_class(class),
        Storage::Unit => attr.id() == AttrId::UNIT,
        Storage::Bool => attr.is::<BoolAttr>(),
        Storage::Number(scalar) => {
            is_of_class(storage, attr)
                && attr.cast::<TypedAttr>().is_some_and(|it| is(scalar, it.ty()))
        }
        Storage::String | Storage::SymbolName => attr.is::<StringAttr>(),
        Storage::SymbolRef => attr.is::<FlatSymbolRefAttr>(),
        Storage::Type(class) => {
            attr.cast::<TypeAttr>().is_some_and(|it| it.value().is_class(class))
        }
        Storage::Enum(spec) => attr.cast::<IntegerAttr>().is_some_and(|it| {
            let is_case = it.value().to_u64().is_some_and(|value| enums::is_valid(spec, value));
            is_case && it.value().width() == spec.width && it.ty().is_signless_integer()
        }),
        Storage::EnumAttr(name, _) => {
            attr.cast::<DialectAttr>().is_some_and(|it| it.name() == name)
        }
        Storage::Array(&item) => {
            attr.cast::<ArrayAttr>().is_some_and(|array| array.iter().all(|it| fits(item, it)))
        }
        Storage::DenseArray(scalar) => {
            attr.cast::<DenseArrayAttr>().is_some_and(|array| is(scalar, array.element_type()))
        }
    }
}

/// Whether a string has a type, of which its plain value does not tell.
pub(crate) fn has_typed_string(storage: Storage<'_>, attr: Attr<'_>) -> bool {
    match storage {
        Storage::String | Storage::SymbolName => {
            attr.cast::<TypedAttr>().is_some_and(|it| it.ty() != TypeId::NONE)
        }
        Storage::Array(&item) => {
            attr.cast::<ArrayAttr>().into_iter().flatten().any(|it| has_typed_string(item, it))
        }
        _ => false,
    }
}
