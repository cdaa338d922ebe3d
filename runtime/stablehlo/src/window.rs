//! A window that slides over a tensor, as in `convolution` and `reduce_window`.

use opsmith_ir::{DYNAMIC, DenseElementsAttr, Result};

use crate::checks::{integers, joined};
use crate::types::{Extent, sizes};

/// A window as an op's attributes give it. A list that is absent or empty has its neutral value.
#[derive(Default)]
pub(crate) struct Window<'a> {
    pub(crate) sizes: &'a [i64],
    pub(crate) strides: Option<&'a [i64]>,
    pub(crate) padding: Option<DenseElementsAttr<'a>>,
    pub(crate) base_dilations: Option<&'a [i64]>,
    pub(crate) window_dilations: Option<&'a [i64]>,
    pub(crate) reversal: Option<&'a [bool]>,
}

impl Window<'_> {
    /// Checks the window, and gives the number of its places along each dimension of `base`.
    pub(crate) fn places(&self, base: &[Extent]) -> Result<Vec<Extent>> {
        self.check_lengths()?;
        let padding: Vec<_> = self.padding.into_iter().flat_map(integers).collect();
        let mut places = Vec::new();
        for (index, (&extent, &size)) in base.iter().zip(self.sizes).enumerate() {
            let positive = |what: &str, number: i64| -> Result<i128> {
                ensure!(
                    number > 0,
                    "expects window to have positive {what} for {index}-th window dimension, but \
                     got {number}."
                );
                Ok(number.into())
            };
            let factor = |what, list: Option<&[i64]>| {
                positive(what, *list.and_then(|it| it.get(index)).unwrap_or(&1))
            };
            let known_size = if size == DYNAMIC { None } else { Some(positive("value", size)?) };
            let stride = factor("stride", self.strides)?;
            let base_dilation = factor("base dilation factor", self.base_dilations)?;
            let window_dilation = factor("window dilation factor", self.window_dilations)?;
            let Some(size) = known_size else {
                places.push(Extent::Unknown);
                continue;
            };
            let edges: i128 =
                padding.iter().skip(2 * index).take(2).map(|&it| i128::from(it)).sum();
            places.push(extent.map(|length| {
                let slack = dilated(length, base_dilation) + edges - dilated(size, window_dilation);
                if slack < 0 { 0 } else { slack / stride + 1 }
            })?);
        }
        Ok(places)
    }

    fn check_lengths(&self) -> Result {
        let pairs = match self.padding.map(|padding| sizes(*padding.ty())) {
            None => None,
            Some(&[pairs, 2]) => Some(pairs as usize),
            Some(shape) => fail!(
                "expects the shape of padding-attribute to be {{N, 2}}, but got {{{}}}.",
                joined(shape)
            ),
        };
        let rank = self.sizes.len();
        for (name, length) in [
            ("window-strides", self.strides.map(<[i64]>::len)),
            ("base-dilation factors", self.base_dilations.map(<[i64]>::len)),
            ("window-dilation factors", self.window_dilations.map(<[i64]>::len)),
            ("padding-entries", pairs),
            ("window-reversal", self.reversal.map(<[bool]>::len)),
        ] {
            let length = length.unwrap_or(0);
            ensure!(
                length == 0 || length == rank,
                "expects {name} to have same dimension-size as size of window dimensions \
                 ({rank}), but got: {length}."
            );
        }
        Ok(())
    }
}

/// The length of a row once its neighbours are `factor` apart.
fn dilated(length: i128, factor: i128) -> i128 {
    if length <= 0 { 0 } else { (length - 1) * factor + 1 }
}
