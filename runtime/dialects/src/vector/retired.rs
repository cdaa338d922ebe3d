//! The ops that MLIR no longer has.
#![allow(deprecated, reason = "these are their own hooks")]

use opsmith_ir::hooks::{Fold, Folded, Verify};
use opsmith_ir::{Op, Result, Value, Values, VectorType};

use super::constants::known_index;
use super::{ExtractElementOp, ExtractMapOp, InsertElementOp, InsertMapOp, ReshapeOp};

fn check_position(op: Op<'_>, vector: VectorType<'_>, position: Option<Value<'_>>) -> Result {
    match (vector.rank(), position) {
        (0, None) | (1, Some(_)) => Ok(()),
        (0, Some(_)) => Err(op.error("expected position to be empty with 0-D vector")),
        (1, None) => Err(op.error("expected position for 1-D vector")),
        _ => Err(op.error("unexpected >1 vector rank")),
    }
}

impl Verify for ExtractElementOp<'_> {
    fn verify(self) -> Result {
        check_position(*self, self.vector_type(), self.position())
    }
}

impl Verify for InsertElementOp<'_> {
    fn verify(self) -> Result {
        check_position(*self, self.dest_type(), self.position())
    }
}

/// Checks that `share` is `whole` divided along one dimension for each of `ids`.
fn check_share(
    op: Op<'_>,
    whole: VectorType<'_>,
    share: VectorType<'_>,
    ids: Values<'_>,
    uneven: &str,
) -> Result {
    let pairs = || whole.shape().iter().zip(share.shape());
    if whole.rank() != share.rank() {
        Err(op.error("expected source and destination vectors of same rank"))
    } else if pairs().any(|(whole, share)| whole % share != 0) {
        Err(op.error(uneven))
    } else if pairs().filter(|(whole, share)| whole != share).count() != ids.len() {
        Err(op.error("expected number of ids must match the number of dimensions distributed"))
    } else {
        Ok(())
    }
}

impl Verify for ExtractMapOp<'_> {
    fn verify(self) -> Result {
        let uneven = "source vector dimensions must be a multiple of destination vector dimensions";
        check_share(*self, self.vector_type(), self.result_type(), self.ids(), uneven)
    }
}

impl Verify for InsertMapOp<'_> {
    fn verify(self) -> Result {
        let uneven = "destination vector size must be a multiple of source vector size";
        check_share(*self, self.result_type(), self.vector_type(), self.ids(), uneven)
    }
}

impl Fold for ExtractMapOp<'_> {
    fn fold(self) -> Option<Folded> {
        let insert = self.vector().defined_by::<InsertMapOp>()?;
        let same = insert.vector_type() == self.result_type() && insert.ids() == self.ids();
        same.then(|| insert.vector().into())
    }
}

impl Verify for ReshapeOp<'_> {
    fn verify(self) -> Result {
        let fixed = self.fixed_vector_sizes().to_vec();
        let sides = [
            ("input", self.vector_type(), self.input_shape()),
            ("output", self.result_type(), self.output_shape()),
        ];
        for (side, ty, shape) in sides {
            if ty.rank() != shape.len() + fixed.len() {
                return Err(
                    self.plain_error(format!("invalid {side} shape for vector type '{ty}'"))
                );
            }
        }
        for (side, ty, shape) in sides {
            let mut pairs = ty.shape()[shape.len()..].iter().zip(&fixed);
            if let Some(dim) = pairs.position(|(size, fixed)| size != fixed) {
                let message = format!("fixed vector size must match {side} vector for dim {dim}");
                return Err(self.plain_error(message));
            }
        }
        let count = |shape: Values<'_>| {
            shape
                .iter()
                .try_fold(1_i64, |count, size| Some(count.saturating_mul(known_index(size)?)))
        };
        if count(self.input_shape()).zip(count(self.output_shape())).is_some_and(|(a, b)| a != b) {
            return Err(self.plain_error("product of input and output shape sizes must match"));
        }
        Ok(())
    }
}
