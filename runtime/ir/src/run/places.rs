//! Walks over the indices of a shape, in row-major order.

use smallvec::{SmallVec, smallvec};

use crate::base::{Diagnostic, Result};
use crate::interned::{AffineMapAttr, DYNAMIC, MemRefType};

/// A size, an index or a stride for each dimension.
pub type Dims = SmallVec<[i64; 4]>;

/// How far apart the neighbours in each dimension are, where the elements lie in row-major order.
pub fn row_major_strides(shape: &[i64]) -> Dims {
    let mut strides: Dims = smallvec![1; shape.len()];
    for dim in (1..shape.len()).rev() {
        strides[dim - 1] = strides[dim].saturating_mul(shape[dim]);
    }
    strides
}

/// Visits each index of a shape. One of rank 0 has one index.
pub fn for_each_index(shape: &[i64], mut visit: impl FnMut(&[i64]) -> Result) -> Result {
    if shape.iter().any(|&size| size <= 0) {
        return Ok(());
    }
    let mut index: Dims = smallvec![0; shape.len()];
    loop {
        visit(&index)?;
        let Some(dim) = (0..shape.len()).rev().find(|&dim| index[dim] + 1 < shape[dim]) else {
            return Ok(());
        };
        index[dim] += 1;
        index[dim + 1..].iter_mut().for_each(|later| *later = 0);
    }
}

/// The number of elements of a shape.
pub(super) fn count(shape: &[i64]) -> Result<usize> {
    if let Some(size) = shape.iter().find(|&&size| size < 0) {
        return Err(Diagnostic::error(format!(
            "needs sizes that are not negative, but got {size}"
        )));
    }
    let size = |size: &i64| usize::try_from(*size).unwrap_or(usize::MAX);
    Ok(shape.iter().map(size).fold(1, usize::saturating_mul))
}

#[cold]
pub(super) fn out_of_bounds(index: &[i64], shape: &[i64]) -> Diagnostic {
    Diagnostic::error(format!("accesses {index:?}, which is out of bounds of the shape {shape:?}"))
}

/// A grid in a flat list of elements. With strides of 0 it repeats them, and with negative ones it
/// runs backwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Places {
    /// Where the first is.
    pub offset: i64,
    /// How many there are in each dimension.
    pub sizes: Dims,
    /// How far apart they are.
    pub strides: Dims,
}

impl Places {
    /// All elements of a shape, in row-major order.
    pub fn all(shape: &[i64]) -> Self {
        Self { offset: 0, sizes: shape.into(), strides: row_major_strides(shape) }
    }

    /// Where the elements of a new memref of this type and shape lie. Without `symbols`, what the
    /// type leaves open is as with no layout. So is a layout that has no strides, which no op can tell.
    pub fn of_type(ty: MemRefType<'_>, shape: &[i64], symbols: Option<&[i64]>) -> Self {
        let plain = Self::all(shape);
        let (Some(layout), Some(stated)) = (ty.layout(), ty.strides()) else { return plain };
        if let Some((map, symbols)) = layout.cast::<AffineMapAttr>().zip(symbols) {
            let place_of = |unit: Option<usize>| {
                let index: Dims =
                    (0..shape.len()).map(|dim| i64::from(Some(dim) == unit)).collect();
                map.result(0).and_then(|place| place.evaluate(&index, symbols)).unwrap_or(0)
            };
            let strides =
                (0..shape.len()).map(|dim| place_of(Some(dim)).wrapping_sub(place_of(None)));
            return Self { offset: place_of(None), strides: strides.collect(), ..plain };
        }
        let mut symbols = symbols.unwrap_or_default().iter();
        let mut settle = |stated, usual| {
            if stated == DYNAMIC { symbols.next().copied().unwrap_or(usual) } else { stated }
        };
        let offset = settle(stated.offset(), 0);
        let strides = stated
            .strides()
            .iter()
            .zip(&plain.strides)
            .map(|(&stated, &usual)| settle(stated, usual));
        Self { offset, strides: strides.collect(), sizes: shape.into() }
    }

    /// A slice of these places. It is an error if that is not inside them.
    pub fn slice(&self, offsets: &[i64], sizes: &[i64], steps: &[i64]) -> Result<Self> {
        let is_empty = count(sizes)? == 0;
        if [offsets, sizes, steps].iter().any(|list| list.len() != self.sizes.len()) {
            return Err(out_of_bounds(offsets, &self.sizes));
        }
        let mut slice = Self { sizes: sizes.into(), ..self.clone() };
        for (dim, stride) in slice.strides.iter_mut().enumerate() {
            let last =
                i128::from(offsets[dim]) + i128::from(sizes[dim] - 1) * i128::from(steps[dim]);
            let inside = 0..i128::from(self.sizes[dim]);
            if !(is_empty || inside.contains(&offsets[dim].into()) && inside.contains(&last)) {
                return Err(Diagnostic::error(format!(
                    "takes the slice {offsets:?} {sizes:?} {steps:?}, which is out of bounds of the shape {:?}",
                    self.sizes
                )));
            }
            slice.offset = slice.offset.wrapping_add(offsets[dim].wrapping_mul(*stride));
            *stride = stride.wrapping_mul(steps[dim]);
        }
        Ok(slice)
    }

    /// Only these dimensions, in this order. Of the others, index 0 is taken.
    pub fn pick(&self, dims: impl IntoIterator<Item = usize>) -> Self {
        let picked = dims
            .into_iter()
            .filter_map(|dim| Some((*self.sizes.get(dim)?, *self.strides.get(dim)?)));
        let (sizes, strides) = picked.unzip();
        Self { offset: self.offset, sizes, strides }
    }

    /// Where an index leads. It is an error if that is out of bounds.
    #[inline]
    pub fn at(&self, index: &[i64]) -> Result<i64> {
        let (mut place, mut is_inside) = (self.offset, index.len() == self.sizes.len());
        for ((&at, &size), &stride) in index.iter().zip(&self.sizes).zip(&self.strides) {
            is_inside &= (0..size).contains(&at);
            place = place.wrapping_add(at.wrapping_mul(stride));
        }
        if is_inside { Ok(place) } else { Err(out_of_bounds(index, &self.sizes)) }
    }

    /// The lowest and the highest place, unless there are none.
    pub(super) fn span(&self) -> Option<(i128, i128)> {
        let (mut low, mut high) = (i128::from(self.offset), i128::from(self.offset));
        for (&size, &stride) in self.sizes.iter().zip(&self.strides) {
            if size <= 0 {
                return None;
            }
            let reach = (i128::from(size) - 1) * i128::from(stride);
            (low, high) = (low.saturating_add(reach.min(0)), high.saturating_add(reach.max(0)));
        }
        Some((low, high))
    }

    /// Fails unless all are among the first `length` elements.
    pub(super) fn check_inside(&self, length: usize) -> Result {
        match self.span() {
            _ if self.sizes.len() != self.strides.len() => {
                Err(Diagnostic::error("needs a stride for each size"))
            }
            Some((low, high)) if low < 0 || high >= length as i128 => {
                Err(Diagnostic::error(format!(
                    "accesses the elements {low} to {high}, which are out of bounds of the {length} that there are"
                )))
            }
            _ => Ok(()),
        }
    }

    /// As `for_each`, but a row of neighbours is one visit. The third number is its length.
    #[inline]
    pub(super) fn for_each_run(&self, mut visit: impl FnMut(usize, usize, usize)) {
        let (Some(&length @ 1..), Some(1)) = (self.sizes.last(), self.strides.last()) else {
            return self.for_each(|count, place| visit(count, place, 1));
        };
        let (rows, length) = (self.pick(0..self.sizes.len() - 1), length as usize);
        rows.for_each(|row, place| visit(row * length, place, length));
    }

    /// Visits each place with its count in row-major order. They must have passed `check_inside`.
    #[inline]
    pub(super) fn for_each(&self, mut visit: impl FnMut(usize, usize)) {
        let (&length, outer) = self.sizes.split_last().unwrap_or((&1, &[]));
        let (step, mut next) = (self.strides.last().copied().unwrap_or(0), 0);
        if length <= 0 {
            return;
        }
        _ = for_each_index(outer, |index| {
            let row: i64 = index.iter().zip(&self.strides).map(|(at, stride)| at * stride).sum();
            for at in 0..length {
                visit(next, (self.offset + row + at * step) as usize);
                next += 1;
            }
            Ok(())
        });
    }
}
