//! The rules of the strided slices.

use opsmith_ir::hooks::Verify;
use opsmith_ir::{Op, Result, VectorType};

use super::{ExtractStridedSliceOp, InsertStridedSliceOp};

impl Verify for ExtractStridedSliceOp<'_> {
    fn verify(self) -> Result {
        let (op, source) = (*self, self.source_type());
        let (offsets, sizes) = (self.offsets().to_vec(), self.sizes().to_vec());
        if offsets.len() != sizes.len() || offsets.len() != self.strides().len() {
            return Err(op.error("expected offsets, sizes and strides attributes of same size"));
        }
        if offsets.len() > source.rank() {
            return Err(op.error("expected offsets attribute of rank no greater than vector rank"));
        }
        confine(op, "offsets", &offsets, 0, source)?;
        confine(op, "sizes", &sizes, 1, source)?;
        check_strides(op, self.strides())?;
        confine(op, "sum(offsets, sizes)", &ends(&offsets, &sizes), 1, source)?;

        let dims = source.dims().enumerate();
        let dims = dims.map(|(dim, (size, scalable))| (*sizes.get(dim).unwrap_or(&size), scalable));
        let expected = VectorType::from_dims(op.context(), dims, source.element_type())?;
        if self.result_type() != expected {
            return Err(op.error(format!("expected result type to be '{expected}'")));
        }
        check_scalable_dims(op, expected, source)
    }
}

impl Verify for InsertStridedSliceOp<'_> {
    fn verify(self) -> Result {
        let (op, part, dest) = (*self, self.value_to_store_type(), self.dest_type());
        let offsets = self.offsets().to_vec();
        if offsets.len() != dest.rank() {
            return Err(op.error("expected offsets of same size as destination vector rank"));
        }
        if self.strides().len() != part.rank() {
            return Err(op.error("expected strides of same size as source vector rank"));
        }
        let Some(leading) = dest.rank().checked_sub(part.rank()) else {
            return Err(op.error("expected source rank to be no greater than destination rank"));
        };
        confine(op, "offsets", &offsets, 0, dest)?;
        check_strides(op, self.strides())?;
        let sizes = [&vec![1; leading], part.shape()].concat();
        confine(op, "sum(offsets, source vector shape)", &ends(&offsets, &sizes), 1, dest)?;
        check_scalable_dims(op, part, dest)
    }
}

fn ends(offsets: &[i64], sizes: &[i64]) -> Vec<i64> {
    offsets.iter().zip(sizes).map(|(offset, &size)| offset.saturating_add(size)).collect()
}

/// Checks that a number for each leading dimension is one of as many as that dimension's size,
/// counting from `first`.
fn confine(op: Op<'_>, name: &str, values: &[i64], first: i64, within: VectorType<'_>) -> Result {
    for (dim, (value, size)) in values.iter().zip(within.shape()).enumerate() {
        let end = size.saturating_add(first);
        if !(first..end).contains(value) {
            let message =
                format!("expected {name} dimension {dim} to be confined to [{first}, {end})");
            return Err(op.error(message));
        }
    }
    Ok(())
}

fn check_strides(op: Op<'_>, strides: impl IntoIterator<Item = i64>) -> Result {
    if strides.into_iter().any(|stride| stride != 1) {
        return Err(op.error("expected strides to be confined to [1, 2)"));
    }
    Ok(())
}

/// A slice takes a scalable dimension whole.
fn check_scalable_dims(op: Op<'_>, part: VectorType<'_>, whole: VectorType<'_>) -> Result {
    let pairs = part.dims().zip(whole.dims().skip(whole.rank() - part.rank()));
    for (dim, ((size, scalable), (whole_size, whole_scalable))) in pairs.enumerate() {
        if scalable != whole_scalable {
            return Err(
                op.error(format!("mismatching scalable flags (at source vector idx={dim})"))
            );
        }
        if scalable && size != whole_size {
            return Err(op.error(format!(
                "expected size at idx={dim} to match the corresponding base size from the input \
                 vector ({size} vs {whole_size})"
            )));
        }
    }
    Ok(())
}
