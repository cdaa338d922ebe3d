//! The attributes that hold one number, type or other attribute, or nothing.

use std::sync::atomic::Ordering;

use opsmith_spec::Signedness;

use super::{Attr, AttrData, AttrId};
use crate::base::{Diagnostic, Float, Int, Result, Sign};
use crate::context::Context;
use crate::interned::types::TypeData;
use crate::interned::views::attr_view;
use crate::interned::{FloatType, Type, TypeId};

attr_view! {
    /// `unit`: an attribute whose presence is all that it says.
    UnitAttr<'a>(()), AttrData::Unit => ()
}

impl<'a> UnitAttr<'a> {
    /// The attribute.
    pub fn get(context: &'a Context) -> Self {
        Self(context.attr(AttrId::UNIT), ())
    }
}

attr_view! {
    /// `true` or `false`, which are the integers of type `i1`.
    BoolAttr<'a>(bool), AttrData::Integer(TypeId::I1, value) => value.is_one()
}

impl<'a> BoolAttr<'a> {
    /// The attribute that holds `value`.
    pub fn get(context: &'a Context, value: bool) -> Self {
        Self(context.attr(if value { AttrId::TRUE } else { AttrId::FALSE }), value)
    }

    /// The flag.
    pub fn value(self) -> bool {
        self.1
    }
}

attr_view! {
    /// `42 : i32`: a number of an integer type or `index`.
    IntegerAttr<'a>((TypeId, &'a Int)), AttrData::Integer(ty, value) => (*ty, value)
}

impl<'a> IntegerAttr<'a> {
    /// The attribute of an integer type or `index` that holds `value`, wrapped to that width.
    pub fn get(context: &'a Context, ty: impl Into<TypeId>, value: i64) -> Result<Self> {
        let ty = context.ty(ty);
        Self::from_int(context, ty, Int::new(ty.storage_width().unwrap_or(64), value))
    }

    /// The attribute of an integer type or `index` that holds a value of its width.
    pub fn from_int(context: &'a Context, ty: impl Into<TypeId>, value: Int) -> Result<Self> {
        let ty = context.ty(ty);
        if !ty.is_int_or_index() {
            return Err(Diagnostic::error("expected integer or index type"));
        }
        if ty.storage_width() != Some(value.width()) {
            let message = format!("a value of {} bits cannot have type '{ty}'", value.width());
            return Err(Diagnostic::error(message));
        }
        Ok(Self::intern(context, ty.id(), value))
    }

    /// The attribute of type `index`.
    pub fn index(context: &'a Context, value: i64) -> Self {
        Self::intern(context, TypeId::INDEX, Int::new(64, value))
    }

    /// The attribute of type `i64`.
    pub fn i64(context: &'a Context, value: i64) -> Self {
        Self::intern(context, TypeId::I64, Int::new(64, value))
    }

    /// The attribute of type `i32`.
    pub fn i32(context: &'a Context, value: i32) -> Self {
        Self::intern(context, TypeId::I32, Int::new(32, value.into()))
    }

    pub(crate) fn intern(context: &'a Context, ty: TypeId, value: Int) -> Self {
        Self::known(Attr::intern(context, AttrData::Integer(ty, value)))
    }

    /// The type.
    pub fn ty(self) -> Type<'a> {
        self.context().ty(self.1.0)
    }

    /// The bits.
    pub fn value(self) -> &'a Int {
        self.1.1
    }

    /// How it is read as a number: signed, unless its type is unsigned or `i1`.
    pub fn sign(self) -> Sign {
        Sign::of(self.ty())
    }

    /// The number, read as [`sign`](Self::sign) says, if it fits.
    pub fn to_i64(self) -> Option<i64> {
        match self.sign() {
            Sign::Signed => self.value().to_i64(),
            Sign::Unsigned => self.value().to_u64()?.try_into().ok(),
        }
    }
}

impl Sign {
    /// How a constant of an integer type is read as a number.
    pub(crate) fn of(ty: Type<'_>) -> Self {
        match ty.data() {
            TypeData::Integer(_, Signedness::Unsigned)
            | TypeData::Integer(1, Signedness::Signless) => Self::Unsigned,
            _ => Self::Signed,
        }
    }
}

attr_view! {
    /// `1.5 : f32`.
    FloatAttr<'a>(&'a Float), AttrData::Float(value) => value
}

impl<'a> FloatAttr<'a> {
    /// The attribute that holds a [`Float`], an `f32` or an `f64`, with the type of its format.
    pub fn get(context: &'a Context, value: impl Into<Float>) -> Self {
        Self::known(Attr::intern(context, AttrData::Float(value.into())))
    }

    /// The type.
    pub fn ty(self) -> FloatType<'a> {
        FloatType::get(self.context(), self.1.format())
    }

    /// The number.
    pub fn value(self) -> Float {
        *self.1
    }
}

attr_view! {
    /// A type, as an attribute.
    TypeAttr<'a>(TypeId), &AttrData::Type(ty) => ty
}

impl<'a> TypeAttr<'a> {
    /// The attribute that holds `ty`.
    pub fn get(context: &'a Context, ty: impl Into<TypeId>) -> Self {
        Self::known(Attr::intern(context, AttrData::Type(ty.into())))
    }

    /// The type that it holds.
    pub fn value(self) -> Type<'a> {
        self.context().ty(self.1)
    }
}

attr_view! {
    /// `distinct[0]<42>`: an attribute that is equal only to itself.
    DistinctAttr<'a>(AttrId), &AttrData::Distinct(_, referenced) => referenced
}

impl<'a> DistinctAttr<'a> {
    /// A new attribute, unequal to all others, that refers to `referenced`.
    pub fn create(context: &'a Context, referenced: impl Into<AttrId>) -> Self {
        let number = context.attrs.distinct_count.fetch_add(1, Ordering::Relaxed);
        Self::known(Attr::intern(context, AttrData::Distinct(number, referenced.into())))
    }

    /// The attribute that it refers to.
    pub fn referenced(self) -> Attr<'a> {
        self.context().attr(self.1)
    }
}
