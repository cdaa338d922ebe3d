//! The hooks of `tensor.gather` and `tensor.scatter`.

use opsmith_ir::hooks::{Fold, Folded, Verify};
use opsmith_ir::{Op, RankedTensorType, Result};

use super::reshapes::splat_like;
use super::{GatherOp, ScatterOp, reshaped};

/// What both ops have: a tensor, and coordinates in some of its dimensions.
struct Coordinates<'a> {
    op: Op<'a>,
    whole: RankedTensorType<'a>,
    indices: &'a [i64],
    dims: &'a [i64],
}

impl Coordinates<'_> {
    /// `verb` names the op, and `noun` the whole tensor.
    fn check_dims(&self, verb: &str, noun: &str) -> Result {
        let Self { op, whole, indices, dims } = *self;
        op.require(!dims.is_empty(), format_args!("{verb}_dims must be non-empty"))?;
        op.require(dims.len() <= whole.rank(), format_args!("{verb}_dims overflow {noun} rank"))?;
        op.require(
            indices.last() == Some(&(dims.len() as i64)),
            format_args!("{verb}_dims length must match the size of last dimension of indices"),
        )?;
        for &dim in dims {
            op.require(dim >= 0, format_args!("{verb}_dims value must be non-negative"))?;
            op.require(
                dim < whole.rank() as i64,
                format_args!("{verb}_dims value must be smaller than {noun} rank"),
            )?;
        }
        op.require(
            dims.is_sorted_by(|a, b| a < b),
            format_args!("{verb}_dims values must be strictly increasing"),
        )
    }

    /// Checks the type of the tensor of slices, which messages call `noun`.
    fn check_slices(&self, given: RankedTensorType<'_>, noun: &str) -> Result {
        let with_picked_as = |picked: Option<i64>| {
            let slice = (0..).zip(self.whole.shape());
            let slice =
                slice.filter_map(
                    |(dim, &size)| if self.dims.contains(&dim) { picked } else { Some(size) },
                );
            let batch = self.indices.split_last().map_or(&[][..], |(_, batch)| batch);
            reshaped(self.whole, &batch.iter().copied().chain(slice).collect::<Vec<_>>())
        };
        let (full, reduced) = (with_picked_as(Some(1))?, with_picked_as(None)?);
        self.op.require(
            given == full || given == reduced,
            format_args!("{noun} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}' (got: '{given}')"),
        )
    }
}

impl Verify for GatherOp<'_> {
    fn verify(self) -> Result {
        let (whole, indices) = (self.source_type(), self.indices_type().shape());
        let coordinates = Coordinates { op: *self, whole, indices, dims: self.gather_dims() };
        coordinates.check_dims("gather", "source")?;
        coordinates.check_slices(self.result_type(), "result")
    }
}

impl Fold for GatherOp<'_> {
    fn fold(self) -> Option<Folded> {
        splat_like(self.source(), self.result().ty())
    }
}

impl Verify for ScatterOp<'_> {
    fn verify(self) -> Result {
        let (whole, indices) = (self.dest_type(), self.indices_type().shape());
        let coordinates = Coordinates { op: *self, whole, indices, dims: self.scatter_dims() };
        coordinates.check_dims("scatter", "dest")?;
        self.require(self.unique(), "requires 'unique' attribute to be set")?;
        coordinates.check_slices(self.source_type(), "source")
    }
}
