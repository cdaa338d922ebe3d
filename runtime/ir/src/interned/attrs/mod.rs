//! Attributes: constant data, interned in the context.

mod collections;
mod dense;
mod dense_array;
mod elements;
mod names;
mod raw;
mod resource;
mod scalar;

use std::sync::atomic::AtomicU64;

use opsmith_spec::Class;
use smallvec::SmallVec;

pub use self::collections::{ArrayAttr, DictionaryAttr, StridedLayoutAttr};
pub use self::dense::DenseElementsAttr;
pub(crate) use self::dense::{Dense, Payload};
pub(crate) use self::dense_array::DenseArray;
pub use self::dense_array::{DenseArrayAttr, DenseArrayElement};
pub use self::elements::{ElementsAttr, SparseElementsAttr};
use self::names::Text;
pub use self::names::{FlatSymbolRefAttr, StringAttr, SymbolRefAttr};
pub use self::resource::DenseResourceAttr;
pub(crate) use self::resource::{Blob, ResourceId, Resources};
pub use self::scalar::{BoolAttr, DistinctAttr, FloatAttr, IntegerAttr, TypeAttr, UnitAttr};
use crate::base::{Float, Int};
use crate::context::Context;
use crate::interned::affine::{AffineMap, IntegerSet};
use crate::interned::extension::Instance;
use crate::interned::location::LocationData;
use crate::interned::opaque::Opaque;
use crate::interned::views::{interned, typed_view};
use crate::interned::{DialectAttr, FloatType, Interner, Type, TypeId};

interned!("an attribute", Attr, AttrId, AttrList, AttrIter, AttrData, attrs, attr);

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum AttrData {
    Unit,
    Integer(TypeId, Int),
    Float(Float),
    String(Text),
    Type(TypeId),
    /// The name of the root, and then those nested in it.
    SymbolRef(SmallVec<[AttrId; 4]>),
    Array(SmallVec<[AttrId; 6]>),
    /// Names and values, sorted by name.
    Dictionary(SmallVec<[(AttrId, AttrId); 3]>),
    AffineMap(AffineMap),
    IntegerSet(IntegerSet),
    /// The offset and the strides.
    StridedLayout(i64, Box<[i64]>),
    DenseArray(DenseArray),
    Dense(Dense),
    /// The type, the indices and the values.
    Sparse(TypeId, AttrId, AttrId),
    DenseResource(TypeId, ResourceId),
    /// A number that no other has, and what it refers to.
    Distinct(u64, AttrId),
    Location(LocationData),
    Dialect(Instance),
    Opaque(Box<Opaque>, TypeId),
}

/// The attributes of a context. `unit`, `false` and `true` come first, so that their ids are
/// constants.
pub(crate) struct AttrStore {
    interner: Interner<AttrData>,
    distinct_count: AtomicU64,
    pub(crate) resources: Resources,
}

impl AttrStore {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &AttrData> {
        self.interner.iter()
    }
}

impl Default for AttrStore {
    fn default() -> Self {
        let interner = Interner::default();
        interner.intern(AttrData::Unit);
        for value in [false, true] {
            interner.intern(AttrData::Integer(TypeId::I1, value.into()));
        }
        Self { interner, distinct_count: AtomicU64::new(0), resources: Resources::default() }
    }
}

impl AttrId {
    /// `unit`, in every context.
    pub const UNIT: Self = Self::new(0);
    /// `false`, in every context.
    pub const FALSE: Self = Self::new(1);
    /// `true`, in every context.
    pub const TRUE: Self = Self::new(2);
}

typed_view! {
    /// An attribute that has a type, such as a number or a constant tensor.
    TypedAttr<'a>(Attr, AttrId, TypeId), |attr| attr.type_id()
}

impl<'a> TypedAttr<'a> {
    /// The type.
    pub fn ty(self) -> Type<'a> {
        self.context().ty(self.1)
    }
}

impl<'a> Attr<'a> {
    pub(crate) fn intern(context: &'a Context, data: AttrData) -> Self {
        context.attr(AttrId::new(context.attrs.interner.intern(data)))
    }

    fn type_id(self) -> Option<TypeId> {
        match self.data() {
            AttrData::Integer(ty, _)
            | AttrData::Sparse(ty, ..)
            | AttrData::DenseResource(ty, _)
            | AttrData::Opaque(_, ty)
            | AttrData::Dense(Dense { ty, .. })
            | AttrData::String(Text { ty, .. }) => Some(*ty),
            AttrData::Float(value) => Some(FloatType::get(self.context, value.format()).id()),
            AttrData::Dialect(_) => self.cast::<DialectAttr>()?.self_type().map(Type::id),
            _ => None,
        }
    }

    /// The value of an integer attribute, if it fits. See [`IntegerAttr::to_i64`].
    pub fn to_i64(self) -> Option<i64> {
        self.cast::<IntegerAttr>()?.to_i64()
    }

    /// Whether it declares an interface, or belongs to an unknown dialect and so may have any.
    pub fn has_interface(self, name: &str) -> bool {
        match (self.data(), name) {
            (AttrData::Opaque(..), _) => true,
            (_, "TypedAttr" | "TypedAttrInterface") => self.is::<TypedAttr>(),
            (AttrData::Dialect(instance), _) => instance.def.spec.interfaces.contains(&name),
            (_, "ElementsAttr" | "ElementsAttrInterface") => self.is::<ElementsAttr>(),
            (AttrData::AffineMap(_) | AttrData::StridedLayout(..), _) => {
                name == "MemRefLayoutAttrInterface"
            }
            _ => false,
        }
    }

    /// Whether it is of a class that a definition names.
    #[doc(hidden)]
    pub fn is_class(self, class: Class<'_>) -> bool {
        macro_rules! by_view {
            ($($view:ident)*) => {
                match class {
                    $(Class::$view => self.is::<crate::interned::$view>(),)*
                    Class::DialectAttr(name) => match self.data() {
                        AttrData::Dialect(instance) => instance.def.spec.name == name,
                        AttrData::Opaque(opaque, _) => opaque.has_name(name),
                        _ => false,
                    },
                    Class::Interface(name) => self.has_interface(name),
                    _ => false,
                }
            };
        }
        by_view! {
            Attr TypedAttr UnitAttr BoolAttr IntegerAttr FloatAttr StringAttr TypeAttr ArrayAttr
            DictionaryAttr SymbolRefAttr FlatSymbolRefAttr AffineMapAttr IntegerSetAttr
            StridedLayoutAttr DenseArrayAttr ElementsAttr DenseElementsAttr SparseElementsAttr
            DenseResourceAttr DistinctAttr LocationAttr OpaqueAttr
        }
    }
}
