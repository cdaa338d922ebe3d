//! The shapes of the Winograd transforms.

use opsmith_ir::hooks::Verify;
use opsmith_ir::{DYNAMIC, Op, Result, Value, Values};

use super::structured::shape_of;
use super::verify::check_destinations;
use super::{
    WinogradFilterTransformOp, WinogradFmr, WinogradInputTransformOp, WinogradOutputTransformOp,
};
use crate::sizes::may_all_equal;
use crate::tensor::DestinationStyle;

/// Sizes along one axis. Where the filter's is 1, that axis is not transformed.
struct Sizes {
    /// The results that a tile gives.
    results: i64,
    filter: i64,
    tile: i64,
}

impl Sizes {
    fn of(fmr: WinogradFmr) -> Self {
        let (results, filter) = match fmr {
            WinogradFmr::TwoOfThree => (2, 3),
            WinogradFmr::FourOfThree => (4, 3),
            WinogradFmr::TwoOfFive => (2, 5),
        };
        Self { results, filter, tile: results + filter - 1 }
    }
}

fn sizes<const RANK: usize>(value: Value<'_>) -> [i64; RANK] {
    shape_of(value.ty()).try_into().expect("the declaration gives the rank")
}

fn check_output(op: Op<'_>, output: Value<'_>, expected: &[i64]) -> Result {
    op.require(may_all_equal(expected, shape_of(output.ty())), "the output shape is not expected")?;
    check_destinations(op, 1, op.operands().slice(1..))
}

impl Verify for WinogradFilterTransformOp<'_> {
    fn verify(self) -> Result {
        let [filters, height, width, channels] = sizes(self.filter());
        let Sizes { filter, tile, .. } = Sizes::of(self.fmr());
        let transformed = |size, noun| match size {
            1 => Ok(1),
            _ if size == filter => Ok(tile),
            _ => Err(self.error(format!("expect filter {noun} either equals to r or 1"))),
        };
        let expected =
            [transformed(height, "height")?, transformed(width, "width")?, channels, filters];
        self.require(
            [height, width] != [1, 1],
            "expect either filter height or width equals to r",
        )?;
        check_output(*self, self.output(), &expected)
    }
}

impl Verify for WinogradInputTransformOp<'_> {
    fn verify(self) -> Result {
        let [batch, height, width, channels] = sizes(self.input());
        let [tile_height, tile_width, ..] = sizes::<6>(self.output());
        let Sizes { results, filter, tile } = Sizes::of(self.fmr());
        // The size of a tile, and how many there are.
        let cut = |size, written_tile| match (size, written_tile) {
            (DYNAMIC, _) => (tile, DYNAMIC),
            (_, 1) => (1, size),
            _ => (tile, (size - (filter - 1)) / results),
        };
        let ((tile_height, rows), (tile_width, columns)) =
            (cut(height, tile_height), cut(width, tile_width));
        check_output(
            *self,
            self.output(),
            &[tile_height, tile_width, rows, columns, batch, channels],
        )
    }
}

impl Verify for WinogradOutputTransformOp<'_> {
    fn verify(self) -> Result {
        let [tile_height, tile_width, rows, columns, batch, filters] = sizes(self.value());
        let Sizes { results, tile, .. } = Sizes::of(self.fmr());
        let joined = |size: i64, count: i64, noun| match (size, count) {
            (DYNAMIC, _) | (_, DYNAMIC) => Ok(DYNAMIC),
            (1, _) => Ok(count),
            _ if size == tile => Ok(count.saturating_mul(results)),
            _ => Err(self.error(format!("expect input {noun} equals to input tile size"))),
        };
        let (height, width) =
            (joined(tile_height, rows, "height")?, joined(tile_width, columns, "width")?);
        check_output(*self, self.output(), &[batch, height, width, filters])
    }
}

impl<'a> DestinationStyle<'a> for WinogradFilterTransformOp<'a> {
    fn destinations(&self) -> Values<'a> {
        self.operands().slice(1..)
    }
}

impl<'a> DestinationStyle<'a> for WinogradInputTransformOp<'a> {
    fn destinations(&self) -> Values<'a> {
        self.operands().slice(1..)
    }
}

impl<'a> DestinationStyle<'a> for WinogradOutputTransformOp<'a> {
    fn destinations(&self) -> Values<'a> {
        self.operands().slice(1..)
    }
}
