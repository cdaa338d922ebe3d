//! Constant vectors and tensors in general, and sparse ones.

use super::{Attr, AttrData, AttrId, Dense, DenseElementsAttr};
use crate::base::{Diagnostic, Result};
use crate::context::Context;
use crate::interned::views::attr_view;
use crate::interned::{ShapedType, TypeId};

attr_view! {
    /// A constant vector or tensor: dense, sparse or held in a resource.
    ElementsAttr<'a>(TypeId),
    AttrData::Dense(Dense { ty, .. }) | AttrData::Sparse(ty, ..) | AttrData::DenseResource(ty, _)
        => *ty
}

impl<'a> ElementsAttr<'a> {
    /// The type.
    pub fn ty(self) -> ShapedType<'a> {
        ShapedType::known(self.context().ty(self.1))
    }
}

attr_view! {
    /// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`: a constant that is zero but for some elements.
    SparseElementsAttr<'a>((TypeId, AttrId, AttrId)),
    &AttrData::Sparse(ty, indices, values) => (ty, indices, values)
}

impl<'a> SparseElementsAttr<'a> {
    /// The constant with a list of values, each at the place that a row of `indices` gives.
    pub fn get(
        context: &'a Context,
        ty: ShapedType<'_>,
        indices: DenseElementsAttr<'_>,
        values: DenseElementsAttr<'_>,
    ) -> Result<Self> {
        check_sparse(ty, indices, values).map_err(Diagnostic::error)?;
        Ok(Self::known(Attr::intern(context, AttrData::Sparse(ty.id(), indices.id(), values.id()))))
    }

    /// The type.
    pub fn ty(self) -> ShapedType<'a> {
        ShapedType::known(self.context().ty(self.1.0))
    }

    /// Where the stated elements are.
    pub fn indices(self) -> DenseElementsAttr<'a> {
        DenseElementsAttr::known(self.context().attr(self.1.1))
    }

    /// The stated elements.
    pub fn values(self) -> DenseElementsAttr<'a> {
        DenseElementsAttr::known(self.context().attr(self.1.2))
    }
}

fn check_sparse(
    ty: ShapedType<'_>,
    indices: DenseElementsAttr<'_>,
    values: DenseElementsAttr<'_>,
) -> Result<(), String> {
    fn list(items: &[impl ToString]) -> String {
        items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    }
    let [shape, index_shape, value_shape] =
        [ty, indices.ty(), values.ty()].map(|ty| ty.shape().unwrap_or_default());
    let &[count] = value_shape else {
        return Err("expected 1-d tensor for sparse element values".into());
    };
    let rank = shape.len();
    if index_shape != [count, rank as i64] && (rank != 1 || index_shape != [count]) {
        return Err(format!(
            "expected shape ([{}]); inferred shape of indices literal ([{}]); \
             inferred shape of values literal ([{count}])",
            list(shape),
            list(index_shape),
        ));
    }
    let mut numbers = indices.ints().ok_or("expected integers for sparse element indices")?;
    for row in 0..if indices.is_splat() { count.min(1) } else { count } {
        let place: Vec<_> = numbers.by_ref().take(rank).map(|n| n.low_bits() as u64).collect();
        if place.iter().zip(shape).any(|(&index, &size)| index >= size.max(0) as u64) {
            return Err(format!(
                "sparse index #{row} is not contained within the value shape, with index=[{}], \
                 and type='{ty}'",
                list(&place)
            ));
        }
    }
    Ok(())
}
