//! One dimension of a vector.

use std::fmt;

use opsmith_ir::{Result, Type, VectorType};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Dim {
    pub(super) size: i64,
    /// Whether the size is multiplied by `vscale`.
    pub(super) scalable: bool,
}

/// A dimension that has exactly one index.
pub(super) const UNIT: Dim = Dim::fixed(1);

impl Dim {
    pub(super) const fn fixed(size: i64) -> Self {
        Self { size, scalable: false }
    }

    pub(super) fn all(ty: VectorType<'_>) -> impl Iterator<Item = Self> {
        ty.dims().map(|(size, scalable)| Self { size, scalable })
    }
}

impl fmt::Display for Dim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.scalable { write!(f, "[{}]", self.size) } else { write!(f, "{}", self.size) }
    }
}

pub(super) fn vector_of(
    dims: impl IntoIterator<Item = Dim>,
    element: Type<'_>,
) -> Result<VectorType<'_>> {
    let dims = dims.into_iter().map(|dim| (dim.size, dim.scalable));
    VectorType::from_dims(element.context(), dims, element)
}
