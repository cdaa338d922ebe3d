//! Vectors, tensors and memrefs.

use smallvec::SmallVec;

use super::{Type, TypeData, TypeId, layout};
use crate::base::{Diagnostic, Result};
use crate::context::Context;
use crate::interned::views::type_view;
use crate::interned::{Attr, AttrId, DialectAttr};

/// A size, stride or offset that is not known until run time, written `?`.
pub const DYNAMIC: i64 = i64::MIN;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Container {
    Vector,
    Tensor,
    MemRef,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Shaped {
    pub(crate) container: Container,
    pub(crate) ranked: bool,
    pub(crate) shape: SmallVec<[i64; 4]>,
    /// A flag for each dimension of a vector.
    pub(crate) scalable: SmallVec<[bool; 8]>,
    pub(crate) element: TypeId,
    /// The encoding of a tensor, or the layout of a memref unless that is the identity.
    pub(crate) layout: Option<AttrId>,
    pub(crate) memory_space: Option<AttrId>,
}

impl Container {
    /// Whether it can have elements of a type.
    pub(crate) fn holds(self, element: Type<'_>) -> bool {
        match (self, element.data()) {
            (Self::Vector, _) => element.has_interface("VectorElementTypeInterface"),
            (_, TypeData::Shaped(inner)) => {
                inner.container == Self::Vector || (self, inner.container) == (Self::MemRef, self)
            }
            (_, TypeData::Complex(_)) | (Self::Tensor, TypeData::Dialect(_)) => true,
            _ => element.is_number() || element.has_interface("MemRefElementTypeInterface"),
        }
    }
}

impl Shaped {
    fn new(container: Container, shape: Option<&[i64]>, element: TypeId) -> Self {
        Self {
            container,
            ranked: shape.is_some(),
            shape: shape.unwrap_or_default().into(),
            scalable: SmallVec::new(),
            element,
            layout: None,
            memory_space: None,
        }
    }

    fn intern(mut self, context: &Context) -> Result<Type<'_>> {
        self.check_shape_and_element(context).map_err(Diagnostic::error)?;
        if self.container == Container::MemRef {
            self.layout = layout::normal_layout(context, self.layout, self.shape.len())?;
            self.memory_space = layout::normal_memory_space(context, self.memory_space)?;
        } else if let Some(encoding) = self.layout.map(|id| context.attr(id))
            && let Some(verify) =
                encoding.cast().and_then(|it: DialectAttr| it.def().verify_encoding)
        {
            verify(encoding, &self.shape, context.ty(self.element))?;
        }
        Ok(Type::intern(context, TypeData::Shaped(self)))
    }

    fn check_shape_and_element(&self, context: &Context) -> Result<(), String> {
        let element = context.ty(self.element);
        let holds = self.container.holds(element);
        let negative = self.shape.iter().any(|&size| size < 0 && size != DYNAMIC);
        Err(match self.container {
            Container::Vector if !holds => {
                "failed to verify 'elementType': VectorElementTypeInterface instance".into()
            }
            Container::Vector if self.shape.iter().any(|&size| size <= 0) => {
                let sizes: Vec<_> = self.shape.iter().map(i64::to_string).collect();
                format!(
                    "vector types must have positive constant sizes but got {}",
                    sizes.join(", ")
                )
            }
            Container::Vector if self.scalable.len() != self.shape.len() => {
                let (flags, rank) = (self.scalable.len(), self.shape.len());
                format!("number of dims must match, got {flags} and {rank}")
            }
            Container::Tensor if negative => "invalid tensor dimension size".into(),
            Container::Tensor if !holds => format!("invalid tensor element type: '{element}'"),
            Container::MemRef if !holds => "invalid memref element type".into(),
            Container::MemRef if negative => "invalid memref size".into(),
            _ => return Ok(()),
        })
    }
}

/// Declares views with the accessors of every shaped type.
macro_rules! shaped_views {
    ($($(#[$doc:meta])* $view:ident $rank:ident: $pattern:pat,)*) => {$(
        type_view! {
            $(#[$doc])* $view<'a>(&'a Shaped), TypeData::Shaped(data @ $pattern) => data
        }

        impl<'a> $view<'a> {
            /// The type of each element.
            #[inline]
            pub fn element_type(self) -> Type<'a> {
                self.context().ty(self.1.element)
            }

            /// The same type with other elements.
            pub fn with_element_type(self, element: impl Into<TypeId>) -> Result<Self> {
                let data = Shaped { element: element.into(), ..self.1.clone() };
                data.intern(self.context()).map(Self::known)
            }

            shaped_views!($rank);
        }
    )*};
    (ranked) => {
        /// The size of each dimension, which may be [`DYNAMIC`] unless this is a vector.
        #[inline]
        pub fn shape(self) -> &'a [i64] {
            &self.1.shape
        }

        /// The number of dimensions.
        #[inline]
        pub fn rank(self) -> usize {
            self.1.shape.len()
        }

        shaped_views!(sized);
    };
    (any) => {
        /// The size of each dimension, if it has a rank. A size may be [`DYNAMIC`].
        #[inline]
        pub fn shape(self) -> Option<&'a [i64]> {
            self.1.ranked.then_some(&self.1.shape)
        }

        /// The number of dimensions, if that is known.
        #[inline]
        pub fn rank(self) -> Option<usize> {
            self.shape().map(<[i64]>::len)
        }

        shaped_views!(sized);
    };
    (unranked) => {};
    (sized) => {
        /// Whether it has a rank and no dynamic size.
        pub fn has_static_shape(self) -> bool {
            self.1.ranked && !self.1.shape.contains(&DYNAMIC)
        }

        /// The product of its sizes, if they are static and that does not overflow.
        pub fn num_elements(self) -> Option<i64> {
            if !self.has_static_shape() {
                return None;
            }
            if self.1.shape.contains(&0) {
                return Some(0);
            }
            self.1.shape.iter().try_fold(1_i64, |n, &size| n.checked_mul(size))
        }
    };
}

shaped_views! {
    /// A vector, tensor or memref type.
    ShapedType any: Shaped { .. },
    /// `vector<2x[4]xf32>`.
    VectorType ranked: Shaped { container: Container::Vector, .. },
    /// A tensor type, with or without a rank.
    TensorType any: Shaped { container: Container::Tensor, .. },
    /// `tensor<2x?xf32>`.
    RankedTensorType ranked: Shaped { container: Container::Tensor, ranked: true, .. },
    /// `tensor<*xf32>`.
    UnrankedTensorType unranked: Shaped { container: Container::Tensor, ranked: false, .. },
    /// A memref type, with or without a rank.
    BaseMemRefType any: Shaped { container: Container::MemRef, .. },
    /// `memref<2x?xf32>`.
    MemRefType ranked: Shaped { container: Container::MemRef, ranked: true, .. },
    /// `memref<*xf32>`.
    UnrankedMemRefType unranked: Shaped { container: Container::MemRef, ranked: false, .. },
}

macro_rules! widen {
    ($($narrow:ident => $($wide:ident)*,)*) => {$($(
        impl<'a> From<$narrow<'a>> for $wide<'a> {
            fn from(ty: $narrow<'a>) -> Self {
                Self(ty.0, ty.1)
            }
        }
    )*)*};
}

widen! {
    VectorType => ShapedType,
    TensorType => ShapedType,
    RankedTensorType => ShapedType TensorType,
    UnrankedTensorType => ShapedType TensorType,
    BaseMemRefType => ShapedType,
    MemRefType => ShapedType BaseMemRefType,
    UnrankedMemRefType => ShapedType BaseMemRefType,
}

impl<'a> VectorType<'a> {
    /// The vector type with no scalable dimension.
    pub fn get(context: &'a Context, shape: &[i64], element: impl Into<TypeId>) -> Result<Self> {
        Self::from_dims(context, shape.iter().map(|&size| (size, false)), element)
    }

    /// The vector type with a flag for each dimension that says whether it is scalable.
    pub fn scalable(
        context: &'a Context,
        shape: &[i64],
        scalable: &[bool],
        element: impl Into<TypeId>,
    ) -> Result<Self> {
        let data = Shaped::new(Container::Vector, Some(shape), element.into());
        Shaped { scalable: scalable.into(), ..data }.intern(context).map(Self::known)
    }

    /// The vector type with these [`dims`](Self::dims).
    pub fn from_dims(
        context: &'a Context,
        dims: impl IntoIterator<Item = (i64, bool)>,
        element: impl Into<TypeId>,
    ) -> Result<Self> {
        let mut data = Shaped::new(Container::Vector, Some(&[]), element.into());
        (data.shape, data.scalable) = dims.into_iter().unzip();
        data.intern(context).map(Self::known)
    }

    /// For each dimension, whether its size is multiplied by a factor that the target sets.
    pub fn scalable_dims(self) -> &'a [bool] {
        &self.1.scalable
    }

    /// Whether any dimension is scalable.
    pub fn is_scalable(self) -> bool {
        self.1.scalable.contains(&true)
    }

    /// The size of each dimension, and whether it is scalable.
    pub fn dims(self) -> impl DoubleEndedIterator<Item = (i64, bool)> + ExactSizeIterator + Clone {
        self.1.shape.iter().copied().zip(self.1.scalable.iter().copied())
    }
}

impl<'a> RankedTensorType<'a> {
    /// The tensor type with no encoding.
    pub fn get(context: &'a Context, shape: &[i64], element: impl Into<TypeId>) -> Result<Self> {
        Self::with_encoding(context, shape, element, None)
    }

    /// The tensor type with an attribute that says more about its data.
    pub fn with_encoding(
        context: &'a Context,
        shape: &[i64],
        element: impl Into<TypeId>,
        encoding: Option<AttrId>,
    ) -> Result<Self> {
        let data = Shaped::new(Container::Tensor, Some(shape), element.into());
        Shaped { layout: encoding, ..data }.intern(context).map(Self::known)
    }

    /// The encoding.
    pub fn encoding(self) -> Option<Attr<'a>> {
        self.1.layout.map(|id| self.context().attr(id))
    }
}

impl<'a> UnrankedTensorType<'a> {
    /// The tensor type of unknown rank.
    pub fn get(context: &'a Context, element: impl Into<TypeId>) -> Result<Self> {
        Shaped::new(Container::Tensor, None, element.into()).intern(context).map(Self::known)
    }
}

impl<'a> MemRefType<'a> {
    /// The memref type with the identity layout, in the default memory space.
    pub fn get(context: &'a Context, shape: &[i64], element: impl Into<TypeId>) -> Result<Self> {
        Self::with_layout(context, shape, element, None, None)
    }

    /// The memref type with a layout, such as an affine map or strides, and a memory space.
    pub fn with_layout(
        context: &'a Context,
        shape: &[i64],
        element: impl Into<TypeId>,
        layout: Option<AttrId>,
        memory_space: Option<AttrId>,
    ) -> Result<Self> {
        let data = Shaped::new(Container::MemRef, Some(shape), element.into());
        Shaped { layout, memory_space, ..data }.intern(context).map(Self::known)
    }

    /// The layout, unless it is the identity map.
    pub fn layout(self) -> Option<Attr<'a>> {
        self.1.layout.map(|id| self.context().attr(id))
    }

    /// The memory space, unless it is the default one.
    pub fn memory_space(self) -> Option<Attr<'a>> {
        BaseMemRefType::from(self).memory_space()
    }
}

impl<'a> UnrankedMemRefType<'a> {
    /// The memref type of unknown rank.
    pub fn get(
        context: &'a Context,
        element: impl Into<TypeId>,
        memory_space: Option<AttrId>,
    ) -> Result<Self> {
        let data = Shaped::new(Container::MemRef, None, element.into());
        Shaped { memory_space, ..data }.intern(context).map(Self::known)
    }

    /// The memory space, unless it is the default one.
    pub fn memory_space(self) -> Option<Attr<'a>> {
        BaseMemRefType::from(self).memory_space()
    }
}

impl<'a> BaseMemRefType<'a> {
    /// The memory space, unless it is the default one.
    pub fn memory_space(self) -> Option<Attr<'a>> {
        self.1.memory_space.map(|id| self.context().attr(id))
    }
}
