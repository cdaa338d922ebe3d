//! Windows that slide over a tensor, and boxes that may reach past its edges.

use std::iter::zip;

use opsmith_ir::run::{Dims, Places, for_each_index};
use opsmith_ir::{DenseElementsAttr, Result};

use super::slices::{Padding, padded};
use super::tensor::Tensor;

/// How a window slides along one dimension.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) size: i64,
    pub(super) stride: i64,
    /// How far apart its elements are.
    pub(super) dilation: i64,
    pub(super) padding: Padding,
}

/// What an op says about its window. A list that is left out has ones, or no padding.
#[derive(Default)]
pub(super) struct WindowOptions<'l> {
    pub(super) strides: Option<&'l [i64]>,
    pub(super) base_dilations: Option<&'l [i64]>,
    pub(super) window_dilations: Option<&'l [i64]>,
    /// The low and then the high padding of each dimension.
    pub(super) edges: Dims,
}

pub(super) fn edges(padding: Option<DenseElementsAttr<'_>>) -> Dims {
    let numbers = padding.and_then(DenseElementsAttr::ints).into_iter().flatten();
    numbers.filter_map(|number| number.to_i64()).collect()
}

impl WindowOptions<'_> {
    pub(super) fn windows(&self, sizes: &[i64]) -> Result<Vec<Window>> {
        let window = |(axis, &size): (usize, &i64)| {
            let lists = [self.strides, self.base_dilations, self.window_dilations];
            let numbers @ [stride, spread, dilation] =
                lists.map(|list| list.and_then(|list| list.get(axis).copied()).unwrap_or(1));
            ensure!(numbers.iter().all(|&it| it > 0), "needs positive strides and dilations");
            let [low, high] =
                [0, 1].map(|side| self.edges.get(2 * axis + side).copied().unwrap_or(0));
            Ok(Window {
                size,
                stride,
                dilation,
                padding: Padding { low, high, interior: spread - 1 },
            })
        };
        sizes.iter().enumerate().map(window).collect()
    }
}

impl Window {
    /// The window that visits each element by itself.
    pub(super) fn single() -> Self {
        Self { size: 1, stride: 1, dilation: 1, padding: Padding::default() }
    }

    /// At how many positions it fits in a dimension of some size, once that is padded.
    fn positions(self, size: i64) -> Result<i64> {
        let room = i128::from(self.padding.size(size)?);
        let span = (i128::from(self.size - 1) * i128::from(self.dilation) + 1).max(0);
        if room <= 0 || span > room {
            return Ok(0);
        }
        Ok(((room - span) / i128::from(self.stride) + 1).try_into().unwrap_or(i64::MAX))
    }
}

/// At how many positions a window fits in each dimension of a shape.
pub(super) fn positions(shape: &[i64], windows: &[Window]) -> Result<Dims> {
    ensure!(shape.len() == windows.len(), "needs a window of rank {}", shape.len());
    zip(windows, shape).map(|(window, &size)| window.positions(size)).collect()
}

/// Pads a tensor, and gives the places of all windows in it. Their dimensions are those of the
/// positions, and then those of one window.
pub(super) fn slide(
    operand: &Tensor,
    fill: &Tensor,
    windows: &[Window],
) -> Result<(Tensor, Places)> {
    let mut sizes = positions(operand.shape(), windows)?;
    let padded = padded(operand, fill, &Vec::from_iter(windows.iter().map(|it| it.padding)))?;
    // A stride that overflows is never taken, as only one element fits.
    let plain = padded.places().strides;
    let between = zip(windows, &plain).map(|(window, stride)| window.stride.wrapping_mul(*stride));
    let within = zip(windows, &plain).map(|(window, stride)| window.dilation.wrapping_mul(*stride));
    sizes.extend(windows.iter().map(|window| window.size));
    Ok((padded, Places { offset: 0, sizes, strides: between.chain(within).collect() }))
}

/// Visits the rows of a box, as far as they are inside `outer`. Each comes as its place there, its
/// place in the box, and its length. Both are all the places of a shape.
pub(super) fn for_each_row(
    outer: &Places,
    inner: &Places,
    start: &[i64],
    mut visit: impl FnMut(usize, usize, usize) -> Result,
) -> Result {
    let (mut outer_first, mut inner_first, mut sizes) = (0, 0, Dims::new());
    for (axis, &start) in start.iter().enumerate() {
        let (low, high) =
            (start.max(0), start.saturating_add(inner.sizes[axis]).min(outer.sizes[axis]));
        if low >= high {
            return Ok(());
        }
        sizes.push(high - low);
    }
    for (axis, &start) in start.iter().enumerate() {
        outer_first += start.max(0) * outer.strides[axis];
        inner_first -= start.min(0) * inner.strides[axis];
    }
    // Dimensions at the end that both have whole lengthen the row.
    let mut length = 1;
    while let Some(size) = sizes.pop() {
        length *= size;
        if size != outer.sizes[sizes.len()] || size != inner.sizes[sizes.len()] {
            break;
        }
    }
    for_each_index(&sizes, |index| {
        let place = |first, places: &Places| {
            zip(index, &places.strides).fold(first, |place, (at, stride)| place + at * stride)
                as usize
        };
        visit(place(outer_first, outer), place(inner_first, inner), length as usize)
    })
}
