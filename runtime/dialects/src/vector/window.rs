//! One description of all the ops that only pick, repeat and reorder the lanes of a value.
//!
//! `extract`, `extract_strided_slice`, `broadcast`, `transpose` and a `shape_cast` of unit
//! dimensions each give a [`Window`] on their operand. A window on a window is a window, and so is
//! one that lies wholly inside or outside of what an insertion wrote. Chains of these ops are thus
//! shortened by one rule, in time that depends on ranks and not on sizes.

use opsmith_ir::{Op, Type, Value, VectorType};

use super::constants::{lane_at, lane_count, lanes, position_of, row_major_strides};
use super::dim::{Dim, UNIT};
use super::insertions::Insertion;
use super::positions::{Index, POISON, indices, type_at};
use super::{AnyVectorOp, ShapeCastOp, ShuffleOp};

/// The work on a window is quadratic in its rank.
pub(super) const MAX_RANK: usize = 64;

/// A scalar or a vector whose lanes are those of another value.
#[derive(Clone)]
pub(super) struct Window<'a> {
    /// The type of the window itself.
    pub(super) ty: Type<'a>,
    pub(super) source: Value<'a>,
    /// For each dimension of the source, the index of the window's first lane.
    pub(super) origin: Vec<Index<'a>>,
    /// For each dimension of the window, that of the source which it runs along. There is none
    /// for a unit dimension, or for one that repeats. No two run along the same.
    pub(super) axes: Vec<Option<usize>>,
}

/// The dimensions of a vector type. A scalar has none.
pub(super) fn dims(ty: Type<'_>) -> Vec<Dim> {
    ty.cast::<VectorType>().map(|vector| Dim::all(vector).collect()).unwrap_or_default()
}

/// The sizes of a vector type. A scalar has none.
pub(super) fn shape(ty: Type<'_>) -> &[i64] {
    ty.cast().map_or(&[], VectorType::shape)
}

/// The positions and the sizes of the dimensions that have more than one index.
fn long_dims(ty: Type<'_>) -> Vec<(usize, Dim)> {
    dims(ty).into_iter().enumerate().filter(|&(_, dim)| dim != UNIT).collect()
}

impl<'a> Window<'a> {
    /// `origin` may leave out trailing zeros. `axis` is asked about the long dimensions of `ty`.
    pub(super) fn new(
        ty: Type<'a>,
        source: Value<'a>,
        mut origin: Vec<Index<'a>>,
        mut axis: impl FnMut(usize) -> Option<usize>,
    ) -> Self {
        origin.resize(shape(source.ty()).len(), Index::Static(0));
        let axes = dims(ty).into_iter().enumerate();
        let axes = axes.map(|(dim, size)| if size == UNIT { None } else { axis(dim) }).collect();
        Self { ty, source, origin, axes }
    }

    /// The window that an op gives on its operand, if it is such an op.
    pub(super) fn of(op: Op<'a>) -> Option<Self> {
        let (source, ty) = (op.operands().first()?, op.results().first()?.ty());
        if shape(source.ty()).len().max(shape(ty).len()) > MAX_RANK {
            return None;
        }
        Some(match op.cast()? {
            AnyVectorOp::Extract(op) => {
                let position =
                    indices(op.static_position(), op.dynamic_position(), op.source_type())?;
                let skipped = position.len();
                if type_at(op.source_type(), skipped).ok()? != ty {
                    return None;
                }
                Self::new(ty, source, position, |dim| Some(skipped + dim))
            }
            AnyVectorOp::ExtractStridedSlice(op) => {
                Self::new(ty, source, op.offsets().iter().map(Index::Static).collect(), Some)
            }
            AnyVectorOp::Broadcast(op) => {
                let from = dims(source.ty());
                let leading = op.vector_type().rank().checked_sub(from.len())?;
                let axis = |dim: usize| dim.checked_sub(leading).filter(|&dim| from[dim] != UNIT);
                Self::new(ty, source, Vec::new(), axis)
            }
            AnyVectorOp::Transpose(op) => {
                // The verifier, like MLIR's, does not compare which dimensions are scalable.
                let from = dims(source.ty());
                let moved = op.permutation().iter().map(|&dim| from.get(dim as usize).copied());
                let axis = |dim: usize| Some(op.permutation()[dim] as usize);
                if !moved.eq(Dim::all(op.result_type()).map(Some)) {
                    return None;
                }
                Self::new(ty, source, Vec::new(), axis)
            }
            AnyVectorOp::ShapeCast(_) => {
                let from = long_dims(source.ty());
                if !from.iter().map(|(_, dim)| dim).eq(long_dims(ty).iter().map(|(_, dim)| dim)) {
                    return None;
                }
                let mut positions = from.iter().map(|&(position, _)| position);
                Self::new(ty, source, Vec::new(), |_| positions.next())
            }
            _ => return None,
        })
    }

    /// Whether an index makes all its lanes poison.
    pub(super) fn is_poison(&self) -> bool {
        self.origin.contains(&Index::Static(POISON))
    }

    /// The part of a dimension of the source that it covers.
    pub(super) fn extent(&self, source_dim: usize) -> Dim {
        let dim = self.axes.iter().position(|&axis| axis == Some(source_dim));
        dim.zip(self.ty.cast::<VectorType>())
            .and_then(|(dim, ty)| Dim::all(ty).nth(dim))
            .unwrap_or(UNIT)
    }

    /// Whether it covers all of each dimension of the source from this one on.
    pub(super) fn is_whole_from(&self, first: usize) -> bool {
        let mut rest = dims(self.source.ty()).into_iter().enumerate().skip(first);
        rest.all(|(dim, size)| self.origin[dim] == Index::Static(0) && self.extent(dim) == size)
    }

    /// Whether it has each lane that it covers once, in the order of the source.
    pub(super) fn keeps_order(&self) -> bool {
        !self.repeats() && self.axes.iter().flatten().is_sorted()
    }

    pub(super) fn repeats(&self) -> bool {
        self.axes.iter().zip(dims(self.ty)).any(|(axis, dim)| axis.is_none() && dim != UNIT)
    }

    pub(super) fn static_origin(&self) -> Option<Vec<i64>> {
        self.origin.iter().map(|index| index.as_static()).collect()
    }

    /// How many lanes it has, unless that depends on `vscale`.
    pub(super) fn lane_count(&self) -> Option<usize> {
        self.ty.cast().map_or(Some(1), lane_count)
    }

    /// The row-major index in the source of each of its lanes.
    pub(super) fn source_lanes(&self) -> Option<impl Iterator<Item = usize> + use<>> {
        let source = shape(self.source.ty());
        self.source.ty().cast().and_then(lane_count).and(self.lane_count())?;
        let strides = row_major_strides(source);
        let loops = shape(self.ty).iter().zip(&self.axes);
        let loops = loops.map(|(&size, axis)| (size, axis.map_or(0, |dim| strides[dim])));
        Some(lanes(lane_at(source, &self.static_origin()?), loops.collect()))
    }

    /// The same lanes, as a window on an operand of the op that defines the source.
    pub(super) fn look_through(&self) -> Option<Self> {
        let op = self.source.defining_op()?;
        let through = if let Some(inner) = Self::of(op) {
            self.within(&inner)
        } else if let Some(insertion) = Insertion::of(op) {
            self.through_insertion(&insertion)
        } else if let Some(shuffle) = op.cast() {
            self.through_shuffle(shuffle)
        } else {
            self.through_reshape(op.cast()?)
        };
        through.filter(|through| through.dynamic_rows() <= self.dynamic_rows())
    }

    /// How many dimensions but the last have an index that is not known. A machine has no
    /// instruction for those, so no rewrite may add one.
    fn dynamic_rows(&self) -> usize {
        self.origin.iter().rev().skip(1).filter(|index| index.as_static().is_none()).count()
    }

    fn within(&self, inner: &Self) -> Option<Self> {
        let mut origin = inner.origin.clone();
        for (&index, axis) in self.origin.iter().zip(&inner.axes) {
            let Some(dim) = *axis else { continue };
            origin[dim] = match (origin[dim], index) {
                (Index::Static(base), Index::Static(index)) => Index::Static(base + index),
                (Index::Static(0), dynamic) => dynamic,
                _ => return None,
            };
        }
        let axes = self.axes.iter().map(|axis| inner.axes[(*axis)?]).collect();
        (!inner.is_poison()).then_some(Self { ty: self.ty, source: inner.source, origin, axes })
    }

    fn through_insertion(&self, insertion: &Insertion<'a>) -> Option<Self> {
        let (mut origin, mut inside) = (Vec::new(), true);
        for (dim, (&index, &(start, size))) in self.origin.iter().zip(&insertion.area).enumerate() {
            let extent = self.extent(dim);
            let offset = match (index, start) {
                _ if index == start && extent == size => 0,
                (Index::Static(index), Index::Static(start))
                    if !extent.scalable && !size.scalable =>
                {
                    index - start
                }
                // A dynamic index into a dimension that was written whole.
                (_, Index::Static(0)) if insertion.is_whole(dim) => {
                    origin.push(index);
                    continue;
                }
                _ => {
                    inside = false;
                    continue;
                }
            };
            if offset >= size.size || offset + extent.size <= 0 {
                return Some(Self { source: insertion.dest, ..self.clone() });
            }
            inside &= offset >= 0 && offset + extent.size <= size.size;
            origin.push(Index::Static(offset));
        }
        let leading = self.origin.len() - shape(insertion.value.ty()).len();
        let axis = |dim: usize| self.axes[dim]?.checked_sub(leading);
        inside.then(|| Self::new(self.ty, insertion.value, origin.split_off(leading), axis))
    }

    fn through_shuffle(&self, shuffle: ShuffleOp<'a>) -> Option<Self> {
        let (first, count) = (self.origin.first()?.as_static()?, self.extent(0).size);
        let rows = shuffle.mask().get(first as usize..)?.get(..count as usize)?;
        let boundary = shuffle.v1_type().shape().first().copied().unwrap_or(1);
        let (start, end) = (*rows.first()?, *rows.last()?);
        if start == POISON
            || (start < boundary) != (end < boundary)
            || !rows.iter().copied().eq(start..=end)
        {
            return None;
        }
        let (source, row) =
            if start < boundary { (shuffle.v1(), start) } else { (shuffle.v2(), start - boundary) };
        let origin = [&[Index::Static(row)], &self.origin[1..]].concat();
        Some(Self::new(self.ty, source, origin, |dim| self.axes[dim]))
    }

    /// A reshape keeps whole rows whose sizes it does not change.
    fn through_reshape(&self, cast: ShapeCastOp<'a>) -> Option<Self> {
        let (from, to) = (cast.source_type(), cast.result_type());
        lane_count(from)?;
        let pairs = long_dims(*to).into_iter().rev().zip(long_dims(*from).into_iter().rev());
        let kept: Vec<_> = pairs.take_while(|(to, from)| to.1 == from.1).collect();
        let old_dim = |dim| kept.iter().find(|(to, _)| to.0 == dim).map(|(_, from)| from.0);
        if self.axes.iter().flatten().any(|&dim| old_dim(dim).is_none()) {
            return None;
        }
        let origin = position_of(from.shape(), lane_at(to.shape(), &self.static_origin()?));
        let origin = origin.into_iter().map(Index::Static).collect();
        Some(Self::new(self.ty, cast.source(), origin, |dim| old_dim(self.axes[dim]?)))
    }
}
