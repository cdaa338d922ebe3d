//! Shapes with an offset and strides: what the type of a view is computed in.

use opsmith_ir::slices::{Mixed, Slice};
use opsmith_ir::{AffineExpr, AffineMapAttr, Attr, DYNAMIC, MemRefType, Result, StridedLayoutAttr};

use crate::regrouping::{collapsed_shape, runs};
use crate::sizes::{kept_dims_by, may_equal, pick, plus, times};

/// Any of its numbers may be `DYNAMIC`.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Layout {
    pub(super) shape: Vec<i64>,
    pub(super) offset: i64,
    pub(super) strides: Vec<i64>,
}

/// A type like `like`, of another shape and with the identity layout.
pub(super) fn contiguous<'a>(like: MemRefType<'a>, shape: &[i64]) -> Result<MemRefType<'a>> {
    with_layout(like, shape, None)
}

pub(super) fn with_layout<'a>(
    like: MemRefType<'a>,
    shape: &[i64],
    layout: Option<Attr<'_>>,
) -> Result<MemRefType<'a>> {
    let (layout, space) = (layout.map(Attr::id), like.memory_space().map(Attr::id));
    MemRefType::with_layout(like.context(), shape, like.element_type(), layout, space)
}

/// Whether a layout is the identity, as it is written or as strides that say so outright.
pub(super) fn is_identity(ty: MemRefType<'_>) -> bool {
    ty.layout().is_none_or(|layout| {
        layout.cast::<StridedLayoutAttr>().is_some_and(|it| it.offset() == 0 && it.strides() == [1])
    })
}

impl Layout {
    /// That of a type, if it is strided.
    pub(super) fn of(ty: MemRefType<'_>) -> Option<Self> {
        let layout = ty.strides()?;
        Some(Self {
            shape: ty.shape().into(),
            offset: layout.offset(),
            strides: layout.strides().into(),
        })
    }

    /// The type with these strides that is otherwise `like` another.
    pub(super) fn to_type<'a>(&self, like: MemRefType<'a>) -> Result<MemRefType<'a>> {
        let layout = StridedLayoutAttr::get(like.context(), self.offset, &self.strides);
        with_layout(like, &self.shape, Some(*layout))
    }

    /// The same type in its plainest spelling: with no layout, or else with an affine map.
    pub(super) fn to_plain_type<'a>(&self, like: MemRefType<'a>) -> Result<MemRefType<'a>> {
        let plain = contiguous(like, &self.shape)?;
        if Self::of(plain).as_ref() == Some(self) {
            return Ok(plain);
        }
        let (context, mut symbols) = (like.context(), 0);
        let mut term = |number| match number {
            DYNAMIC => {
                symbols += 1;
                AffineExpr::symbol(context, symbols - 1)
            }
            _ => AffineExpr::constant(context, number),
        };
        let offset = term(self.offset);
        let mut sum = AffineExpr::constant(context, 0);
        for (dim, &stride) in self.strides.iter().enumerate() {
            sum = sum + AffineExpr::dim(context, dim) * term(stride);
        }
        let map = AffineMapAttr::get(context, self.shape.len(), symbols, [sum + offset])?;
        with_layout(like, &self.shape, Some(*map))
    }

    pub(super) fn sliced(&self, slice: &Slice) -> Self {
        let (offsets, steps) = (Mixed::numbers(&slice.offsets), Mixed::numbers(&slice.strides));
        let scaled =
            |factors: Vec<i64>| factors.into_iter().zip(&self.strides).map(|(a, &b)| times(a, b));
        Self {
            shape: Mixed::numbers(&slice.sizes),
            offset: scaled(offsets).fold(self.offset, plus),
            strides: scaled(steps).collect(),
        }
    }

    /// The dimensions that are left in `reduced`, if it only lacks some of size 1.
    pub(super) fn dims_kept_in(&self, reduced: &Self) -> Option<Vec<usize>> {
        let has_same_stride = |dim, kept| self.strides.get(dim) == reduced.strides.get(kept);
        kept_dims_by(&self.shape, &reduced.shape, has_same_stride)
            .filter(|_| self.offset == reduced.offset)
    }

    /// Only these dimensions, in this order.
    pub(super) fn picked(&self, dims: &[usize]) -> Self {
        Self {
            shape: pick(&self.shape, dims),
            offset: self.offset,
            strides: pick(&self.strides, dims),
        }
    }

    /// With each dimension split into a run of `shape`.
    pub(super) fn expanded(&self, shape: &[i64], lengths: &[usize]) -> Self {
        let mut strides = Vec::new();
        for (run, &last) in runs(shape, lengths).zip(&self.strides) {
            let stride_of = |dim: usize| run[dim + 1..].iter().copied().fold(last, times);
            strides.extend((0..run.len()).map(stride_of));
        }
        strides.resize(shape.len(), 1);
        Self { shape: shape.into(), offset: self.offset, strides }
    }

    /// With each run of dimensions joined, unless the elements of one are surely not evenly spaced.
    pub(super) fn collapsed(&self, lengths: &[usize]) -> Option<Self> {
        let mut joined = Vec::new();
        for (sizes, strides) in runs(&self.shape, lengths).zip(runs(&self.strides, lengths)) {
            // The stride of a dimension of size 1 means nothing, and a dynamic size may be 1.
            let last = sizes.iter().rposition(|&size| size != 1).unwrap_or(0);
            let stride =
                if last > 0 && sizes[last] == DYNAMIC { DYNAMIC } else { *strides.get(last)? };
            let mut wanted = stride;
            for dim in (1..sizes.len()).rev() {
                wanted = times(wanted, sizes[dim]);
                if sizes[dim - 1] != 1 && !may_equal(wanted, strides[dim - 1]) {
                    return None;
                }
            }
            joined.push(stride);
        }
        Some(Self {
            shape: collapsed_shape(&self.shape, lengths),
            offset: self.offset,
            strides: joined,
        })
    }
}
