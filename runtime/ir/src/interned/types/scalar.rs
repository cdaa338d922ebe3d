//! The types that hold no other type.

use opsmith_spec::Signedness;

use super::{Type, TypeData, TypeId};
use crate::base::FloatFormat;
use crate::context::Context;
use crate::interned::views::type_view;

type_view! {
    /// `i32`, `si8`, `ui1` and the like.
    IntegerType<'a>((u32, Signedness)), &TypeData::Integer(width, sign) => (width, sign)
}

impl<'a> IntegerType<'a> {
    /// The greatest width that IR text can state.
    pub const MAX_WIDTH: u32 = (1 << 24) - 1;

    /// The signless integer type of a width.
    #[inline]
    pub fn get(context: &'a Context, width: u32) -> Self {
        Self::with_signedness(context, width, Signedness::Signless)
    }

    /// The integer type of a width and a signedness.
    #[inline]
    pub fn with_signedness(context: &'a Context, width: u32, signedness: Signedness) -> Self {
        let ty = match TypeId::common_integer(width) {
            Some(id) if signedness == Signedness::Signless => context.ty(id),
            _ => Type::intern(context, TypeData::Integer(width, signedness)),
        };
        Self(ty, (width, signedness))
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        self.1.0
    }

    /// How it reads its top bit.
    pub fn signedness(self) -> Signedness {
        self.1.1
    }
}

type_view! {
    /// `index`.
    IndexType<'a>(()), TypeData::Index => ()
}

impl<'a> IndexType<'a> {
    /// The type.
    pub fn get(context: &'a Context) -> Self {
        Self(context.ty(TypeId::INDEX), ())
    }
}

type_view! {
    /// `f32`, `bf16` and the like.
    FloatType<'a>(FloatFormat), &TypeData::Float(format) => format
}

impl<'a> FloatType<'a> {
    /// The type of a format.
    pub fn get(context: &'a Context, format: FloatFormat) -> Self {
        Self(context.ty(TypeId::float(format)), format)
    }

    /// The format.
    pub fn format(self) -> FloatFormat {
        self.1
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        self.1.width()
    }
}

type_view! {
    /// `none`.
    NoneType<'a>(()), TypeData::None => ()
}

impl<'a> NoneType<'a> {
    /// The type.
    pub fn get(context: &'a Context) -> Self {
        Self(context.ty(TypeId::NONE), ())
    }
}
