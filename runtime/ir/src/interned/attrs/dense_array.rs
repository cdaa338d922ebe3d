//! Flat arrays of numbers.

use std::hash::{Hash, Hasher};

use super::{Attr, AttrData, AttrId};
use crate::base::{Diagnostic, Int, Result};
use crate::context::Context;
use crate::interned::views::attr_view;
use crate::interned::{Type, TypeId};

pub(crate) struct DenseArray {
    element: TypeId,
    values: ArrayItems,
}

/// The values of the types that Rust has are kept as such, so that they can be lent as a slice.
/// It is public only in name, for the sake of the sealed trait.
pub enum ArrayItems {
    Bool(Box<[bool]>),
    I8(Box<[i8]>),
    I16(Box<[i16]>),
    I32(Box<[i32]>),
    I64(Box<[i64]>),
    F32(Box<[f32]>),
    F64(Box<[f64]>),
    Other(Box<[Int]>),
}

impl ArrayItems {
    fn len(&self) -> usize {
        match self {
            Self::Bool(values) => values.len(),
            Self::I8(values) => values.len(),
            Self::I16(values) => values.len(),
            Self::I32(values) => values.len(),
            Self::I64(values) => values.len(),
            Self::F32(values) => values.len(),
            Self::F64(values) => values.len(),
            Self::Other(values) => values.len(),
        }
    }

    fn bits(&self) -> impl ExactSizeIterator<Item = Int> + Clone {
        (0..self.len()).map(move |index| match self {
            Self::Bool(values) => values[index].into(),
            Self::I8(values) => Int::new(8, values[index].into()),
            Self::I16(values) => Int::new(16, values[index].into()),
            Self::I32(values) => Int::new(32, values[index].into()),
            Self::I64(values) => Int::new(64, values[index]),
            Self::F32(values) => Int::from_unsigned(32, values[index].to_bits().into()),
            Self::F64(values) => Int::from_unsigned(64, values[index].to_bits().into()),
            Self::Other(values) => values[index].clone(),
        })
    }
}

impl PartialEq for DenseArray {
    fn eq(&self, other: &Self) -> bool {
        self.element == other.element && self.values.bits().eq(other.values.bits())
    }
}

impl Eq for DenseArray {}

impl Hash for DenseArray {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.element.hash(state);
        self.values.bits().for_each(|bits| bits.hash(state));
    }
}

/// A Rust type whose slices a [`DenseArrayAttr`] can lend: `bool`, `i8`, `i16`, `i32`, `i64`, `f32`
/// or `f64`.
pub trait DenseArrayElement: Copy + 'static {
    #[doc(hidden)]
    const TYPE: TypeId;
    #[doc(hidden)]
    fn store(values: &[Self]) -> ArrayItems;
    #[doc(hidden)]
    fn lend(values: &ArrayItems) -> Option<&[Self]>;
}

macro_rules! elements {
    ($($rust:ident $variant:ident $ty:ident |$bits:ident| $from_bits:expr,)*) => {
        $(impl DenseArrayElement for $rust {
            const TYPE: TypeId = TypeId::$ty;

            fn store(values: &[Self]) -> ArrayItems {
                ArrayItems::$variant(values.into())
            }

            #[inline]
            fn lend(values: &ArrayItems) -> Option<&[Self]> {
                if let ArrayItems::$variant(values) = values { Some(values) } else { None }
            }
        })*

        impl ArrayItems {
            fn from_bits(element: TypeId, values: impl Iterator<Item = Int>) -> Self {
                match element {
                    $(TypeId::$ty => Self::$variant(
                        values.map(|value| value.low_bits()).map(|$bits| $from_bits).collect(),
                    ),)*
                    _ => Self::Other(values.collect()),
                }
            }
        }
    };
}

elements! {
    bool Bool I1 |bits| bits != 0,
    i8 I8 I8 |bits| bits as i8,
    i16 I16 I16 |bits| bits as i16,
    i32 I32 I32 |bits| bits as i32,
    i64 I64 I64 |bits| bits as i64,
    f32 F32 F32 |bits| f32::from_bits(bits as u32),
    f64 F64 F64 |bits| f64::from_bits(bits as u64),
}

attr_view! {
    /// `array<i64: 1, 2>`.
    DenseArrayAttr<'a>(&'a DenseArray), AttrData::DenseArray(array) => array
}

impl<'a> DenseArrayAttr<'a> {
    /// The array of these values.
    pub fn get<T: DenseArrayElement>(context: &'a Context, values: &[T]) -> Self {
        let array = DenseArray { element: T::TYPE, values: T::store(values) };
        Self::known(Attr::intern(context, AttrData::DenseArray(array)))
    }

    /// The array of any integer or float type, from the bits of each value.
    pub fn from_bits(
        context: &'a Context,
        element: impl Into<TypeId>,
        values: impl IntoIterator<Item = Int>,
    ) -> Result<Self> {
        let element = element.into();
        let width = context.ty(element).storage_width();
        let width = width.ok_or_else(|| Diagnostic::error("expected integer or float type"))?;
        let values = values.into_iter().map(|value| value.resize(width, crate::base::Sign::Signed));
        let array = DenseArray { element, values: ArrayItems::from_bits(element, values) };
        Ok(Self::known(Attr::intern(context, AttrData::DenseArray(array))))
    }

    /// The type of each value.
    pub fn element_type(self) -> Type<'a> {
        self.context().ty(self.1.element)
    }

    /// The values, if they are of type `T`.
    #[inline]
    pub fn as_slice<T: DenseArrayElement>(self) -> Option<&'a [T]> {
        T::lend(&self.1.values)
    }

    /// The bits of each value.
    pub fn bits(self) -> impl ExactSizeIterator<Item = Int> + Clone {
        self.1.values.bits()
    }

    /// How many values it has.
    pub fn len(self) -> usize {
        self.1.values.len()
    }

    /// Whether it has no value.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }
}
