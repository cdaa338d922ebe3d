//! Types, interned in the context.

mod compound;
mod layout;
mod scalar;
mod shaped;

use opsmith_spec::{Class, Signedness};
use smallvec::SmallVec;

pub use self::compound::{ComplexType, FunctionType, TupleType};
pub use self::layout::Strides;
pub use self::scalar::{FloatType, IndexType, IntegerType, NoneType};
pub use self::shaped::{
    BaseMemRefType, DYNAMIC, MemRefType, RankedTensorType, ShapedType, TensorType,
    UnrankedMemRefType, UnrankedTensorType, VectorType,
};
pub(crate) use self::shaped::{Container, Shaped};
use crate::base::FloatFormat;
use crate::context::Context;
use crate::dialect::ParamDef;
use crate::interned::Interner;
use crate::interned::extension::Instance;
use crate::interned::opaque::Opaque;
use crate::interned::views::interned;

interned!("a type", Type, TypeId, TypeList, TypeIter, TypeData, types, ty);

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum TypeData {
    None,
    Index,
    Integer(u32, Signedness),
    Float(FloatFormat),
    Complex(TypeId),
    Tuple(SmallVec<[TypeId; 8]>),
    /// The inputs and then the results, and how many are inputs.
    Function(SmallVec<[TypeId; 8]>, usize),
    Shaped(Shaped),
    Dialect(Instance),
    Opaque(Box<Opaque>),
}

/// The types of a context. The common scalars come first, so that their ids are constants.
pub(crate) struct TypeStore {
    interner: Interner<TypeData>,
}

const COMMON_WIDTHS: [u32; 5] = [1, 8, 16, 32, 64];

impl TypeStore {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &TypeData> {
        self.interner.iter()
    }
}

impl Default for TypeStore {
    fn default() -> Self {
        let interner = Interner::default();
        let integers = COMMON_WIDTHS.map(|width| TypeData::Integer(width, Signedness::Signless));
        let floats = FloatFormat::ALL.iter().map(|&format| TypeData::Float(format));
        for data in [TypeData::None, TypeData::Index].into_iter().chain(integers).chain(floats) {
            interner.intern(data);
        }
        Self { interner }
    }
}

impl TypeId {
    /// `none`, in every context.
    pub const NONE: Self = Self::new(0);
    /// `index`, in every context.
    pub const INDEX: Self = Self::new(1);
    /// `i1`, in every context.
    pub const I1: Self = Self::new(2);
    /// `i8`, in every context.
    pub const I8: Self = Self::new(3);
    /// `i16`, in every context.
    pub const I16: Self = Self::new(4);
    /// `i32`, in every context.
    pub const I32: Self = Self::new(5);
    /// `i64`, in every context.
    pub const I64: Self = Self::new(6);
    /// `f32`, in every context.
    pub const F32: Self = Self::float(FloatFormat::F32);
    /// `f64`, in every context.
    pub const F64: Self = Self::float(FloatFormat::F64);

    const fn float(format: FloatFormat) -> Self {
        Self::new(Self::I64.index() as u32 + 1 + format as u32)
    }

    fn common_integer(width: u32) -> Option<Self> {
        let position = COMMON_WIDTHS.iter().position(|&common| common == width)?;
        Some(Self::new((Self::I1.index() + position) as u32))
    }
}

impl<'a> Type<'a> {
    pub(crate) fn intern(context: &'a Context, data: TypeData) -> Self {
        context.ty(TypeId::new(context.types.interner.intern(data)))
    }

    /// Whether it is `index`.
    #[inline]
    pub fn is_index(self) -> bool {
        self.id == TypeId::INDEX
    }

    /// Whether it is `i1`.
    #[inline]
    pub fn is_bool(self) -> bool {
        self.id == TypeId::I1
    }

    /// Whether it is a signless integer type.
    pub fn is_signless_integer(self) -> bool {
        matches!(self.data(), TypeData::Integer(_, Signedness::Signless))
    }

    /// Whether it is an integer type or `index`.
    pub fn is_int_or_index(self) -> bool {
        matches!(self.data(), TypeData::Integer(..) | TypeData::Index)
    }

    /// Whether it is an integer type, `index` or a float type.
    pub fn is_number(self) -> bool {
        matches!(self.data(), TypeData::Integer(..) | TypeData::Index | TypeData::Float(_))
    }

    /// The number of bits of an integer or float type.
    pub fn bit_width(self) -> Option<u32> {
        match *self.data() {
            TypeData::Integer(width, _) => Some(width),
            TypeData::Float(format) => Some(format.width()),
            _ => None,
        }
    }

    /// The number of bits of a constant of this type: its width, or 64 for `index`.
    pub fn storage_width(self) -> Option<u32> {
        if self.is_index() { Some(64) } else { self.bit_width() }
    }

    /// The element type of a shaped type, or any other type itself.
    pub fn scalar_type(self) -> Self {
        self.cast::<ShapedType>().map_or(self, ShapedType::element_type)
    }

    /// A shaped type with another element type. For any other type, that element type.
    pub fn with_scalar_type(self, element: impl Into<TypeId>) -> crate::base::Result<Self> {
        match self.cast::<ShapedType>() {
            Some(shaped) => shaped.with_element_type(element).map(Into::into),
            None => Ok(self.context.ty(element)),
        }
    }

    /// Whether it declares an interface, or belongs to an unknown dialect and so may have any.
    pub fn has_interface(self, name: &str) -> bool {
        match self.data() {
            TypeData::Dialect(instance) => instance.def.spec.interfaces.contains(&name),
            TypeData::Opaque(_) => true,
            _ => match name {
                "VectorElementTypeInterface" => self.is_number(),
                "FloatTypeInterface" => self.is::<FloatType>(),
                "ShapedTypeInterface" => self.is::<ShapedType>(),
                _ => false,
            },
        }
    }

    /// Whether it is of a class that a definition names.
    #[doc(hidden)]
    pub fn is_class(self, class: Class<'_>) -> bool {
        macro_rules! by_view {
            ($($view:ident)*) => {
                match class {
                    $(Class::$view => self.is::<crate::interned::$view>(),)*
                    Class::DialectType(name) => match self.data() {
                        TypeData::Dialect(instance) => instance.def.spec.name == name,
                        TypeData::Opaque(opaque) => opaque.has_name(name),
                        _ => false,
                    },
                    Class::Interface(name) => self.has_interface(name),
                    _ => false,
                }
            };
        }
        by_view! {
            Type IntegerType IndexType FloatType NoneType ComplexType TupleType FunctionType
            OpaqueType ShapedType VectorType TensorType RankedTensorType UnrankedTensorType
            BaseMemRefType MemRefType UnrankedMemRefType
        }
    }

    /// The table of a dialect's type, also of one that is kept as text.
    pub(crate) fn definition(self) -> Option<&'static ParamDef> {
        match self.data() {
            TypeData::Dialect(instance) => Some(instance.def),
            TypeData::Opaque(opaque) => {
                self.context().type_def(&format!("{}.{}", opaque.dialect, opaque.mnemonic()))
            }
            _ => None,
        }
    }
}
