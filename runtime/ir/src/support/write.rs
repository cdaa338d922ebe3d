//! Stores plain values as attributes.

use opsmith_spec::{Constant, Scalar, Storage};

use super::known;
use crate::base::{Diagnostic, Result};
use crate::context::Context;
use crate::declared::{create_attr, create_type, store};
use crate::dialect::{ParamDef, ParamKind};
use crate::interned::{
    AffineMapAttr, ArrayAttr, Attr, AttrId, BaseMemRefType, BoolAttr, ComplexType, DenseArrayAttr,
    DenseElementsAttr, DenseResourceAttr, DialectAttr, DialectType, DictionaryAttr, DistinctAttr,
    ElementsAttr, FlatSymbolRefAttr, FloatAttr, FloatType, FunctionType, IndexType, IntegerAttr,
    IntegerSetAttr, IntegerType, LocationAttr, MemRefType, NoneType, OpaqueAttr, OpaqueType,
    RankedTensorType, ShapedType, SparseElementsAttr, StridedLayoutAttr, StringAttr, SymbolRefAttr,
    TensorType, TupleType, Type, TypeAttr, TypeId, TypedAttr, UnitAttr, UnrankedMemRefType,
    UnrankedTensorType, VectorType,
};

/// A value on its way to a context.
#[derive(Clone, Debug, Default)]
pub enum Plain {
    #[default]
    Absent,
    Number(Constant<'static>),
    Text(String),
    Attr(AttrId),
    Type(TypeId),
    List(Vec<Plain>),
}

pub trait ToPlain {
    fn to_plain(&self) -> Plain;
}

pub fn plain(value: impl ToPlain) -> Plain {
    value.to_plain()
}

impl Plain {
    /// The attribute that stores the value, or `None` if its absence does.
    pub fn store<'a>(
        &self,
        context: &'a Context,
        storage: Storage<'static>,
    ) -> Result<Option<Attr<'a>>> {
        Ok(Some(match (self, storage) {
            (Self::Absent, _) | (Self::Number(Constant::Int(0)), Storage::Unit) => return Ok(None),
            (&Self::Number(number), _) => store(context, storage, number).ok_or_else(|| {
                Diagnostic::error(
                    "the dialect of an attribute is not registered, or rejects its value",
                )
            })?,
            (Self::Text(name), Storage::SymbolRef) => *FlatSymbolRefAttr::get(context, name),
            (Self::Text(text), _) => *StringAttr::get(context, text),
            (&Self::Attr(attr), _) => context.attr(attr),
            (&Self::Type(ty), _) => *TypeAttr::get(context, ty),
            (Self::List(items), Storage::Array(&item)) => {
                let items = items.iter().filter_map(|it| it.store(context, item).transpose());
                *ArrayAttr::get(context, items.collect::<Result<Vec<_>>>()?)
            }
            (Self::List(items), _) => *dense_array(context, storage, items),
        }))
    }
}

fn dense_array<'a>(
    context: &'a Context,
    storage: Storage<'_>,
    items: &[Plain],
) -> DenseArrayAttr<'a> {
    macro_rules! array {
        ($variant:ident, $convert:expr) => {{
            let numbers = items.iter().filter_map(|item| match *item {
                Plain::Number(Constant::$variant(bits)) => Some(bits),
                _ => None,
            });
            DenseArrayAttr::get(context, &numbers.map($convert).collect::<Vec<_>>())
        }};
    }
    match storage {
        Storage::DenseArray(Scalar::Int(1, _)) => array!(Int, |value| value != 0),
        Storage::DenseArray(Scalar::Int(8, _)) => array!(Int, |value| value as i8),
        Storage::DenseArray(Scalar::Int(16, _)) => array!(Int, |value| value as i16),
        Storage::DenseArray(Scalar::Int(32, _)) => array!(Int, |value| value as i32),
        Storage::DenseArray(Scalar::Float("f32")) => {
            array!(Float, |bits| f64::from_bits(bits) as f32)
        }
        Storage::DenseArray(Scalar::Float(_)) => array!(Float, f64::from_bits),
        _ => array!(Int, |value| value),
    }
}

macro_rules! to_plain {
    ($($($ty:ty),* => |$value:ident| $plain:expr;)*) => {$($(
        impl ToPlain for $ty {
            fn to_plain(&self) -> Plain {
                let $value = self;
                $plain
            }
        }
    )*)*};
}

to_plain! {
    bool, i8, i16, i32, u8, u16, u32 => |value| i64::from(*value).to_plain();
    i64 => |value| Plain::Number(Constant::Int(*value));
    u64 => |value| Plain::Number(Constant::Int(value.cast_signed()));
    f32 => |value| f64::from(*value).to_plain();
    f64 => |value| Plain::Number(Constant::Float(value.to_bits()));
    str => |text| Plain::Text(text.to_owned());
    AttrId => |id| Plain::Attr(*id);
    TypeId => |id| Plain::Type(*id);
}

impl<T: ToPlain + ?Sized> ToPlain for &T {
    fn to_plain(&self) -> Plain {
        T::to_plain(self)
    }
}

impl<T: ToPlain> ToPlain for Option<T> {
    fn to_plain(&self) -> Plain {
        self.as_ref().map_or(Plain::Absent, T::to_plain)
    }
}

impl<T: ToPlain> ToPlain for [T] {
    fn to_plain(&self) -> Plain {
        Plain::List(self.iter().map(T::to_plain).collect())
    }
}

impl<T: ToPlain> ToPlain for Vec<T> {
    fn to_plain(&self) -> Plain {
        self[..].to_plain()
    }
}

macro_rules! builtin_views {
    ($($base:ident: $($view:ident)*;)*) => {$($(super::macros::stored_view!($base, $view);)*)*};
}

builtin_views! {
    Type: Type IntegerType IndexType FloatType NoneType ComplexType TupleType FunctionType
        OpaqueType ShapedType VectorType TensorType RankedTensorType UnrankedTensorType
        BaseMemRefType MemRefType UnrankedMemRefType;
    Attr: Attr TypedAttr UnitAttr BoolAttr IntegerAttr FloatAttr StringAttr TypeAttr ArrayAttr
        DictionaryAttr SymbolRefAttr FlatSymbolRefAttr AffineMapAttr IntegerSetAttr
        StridedLayoutAttr DenseArrayAttr ElementsAttr DenseElementsAttr SparseElementsAttr
        DenseResourceAttr DistinctAttr LocationAttr OpaqueAttr;
}

pub fn plain_type<T: ParamKind>(context: &Context) -> DialectType<'_> {
    DialectType::intern(context, T::def(), &[])
}

pub fn plain_attr<T: ParamKind>(context: &Context) -> DialectAttr<'_> {
    DialectAttr::intern(context, T::def(), &[])
}

pub fn make_type<'a, T: ParamKind>(
    context: &'a Context,
    params: &[Plain],
) -> Result<DialectType<'a>> {
    Ok(known(create_type(context, T::def(), &stored(context, T::def(), params)?)?.cast()))
}

pub fn make_attr<'a, T: ParamKind>(
    context: &'a Context,
    params: &[Plain],
) -> Result<DialectAttr<'a>> {
    Ok(known(create_attr(context, T::def(), &stored(context, T::def(), params)?)?.cast()))
}

fn stored(context: &Context, def: &ParamDef, params: &[Plain]) -> Result<Vec<Option<AttrId>>> {
    let params = params.iter().zip(def.spec.params);
    params.map(|(value, spec)| Ok(value.store(context, spec.storage)?.map(Attr::id))).collect()
}
