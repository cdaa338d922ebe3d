//! `bitcast`.

use opsmith_ir::hooks::{Fold, Folded, Verify};
use opsmith_ir::{DenseElementsAttr, Int, Result, Sign, Type, VectorType};

use super::BitCastOp;
use super::constants::{MAX_LANES, dense};

/// The bits in one innermost row of a vector, or in a number, if its type says.
pub(super) fn row_bits(ty: Type<'_>) -> Option<i128> {
    let row = ty.cast::<VectorType>().and_then(|vector| vector.shape().last().copied());
    Some(i128::from(ty.scalar_type().storage_width()?) * i128::from(row.unwrap_or(1)))
}

impl Verify for BitCastOp<'_> {
    fn verify(self) -> Result {
        let (source, result) = (self.source_type(), self.result_type());
        let mut outer =
            source.shape().iter().zip(result.shape()).take(source.rank().saturating_sub(1));
        if let Some(dim) = outer.position(|(from, to)| from != to) {
            return Err(self.error(format!("dimension size mismatch at: {dim}")));
        }
        if row_bits(*source).zip(row_bits(*result)).is_some_and(|(from, to)| from != to) {
            let rows =
                if source.rank() == 0 { "0-D vector element types" } else { "minor 1-D vectors" };
            return Err(self.error(format!("source/result bitwidth of the {rows} must be equal")));
        }
        Ok(())
    }
}

impl Fold for BitCastOp<'_> {
    fn fold(self) -> Option<Folded> {
        if self.source_type() == self.result_type() {
            return Some(self.source().into());
        }
        // Only a splat has the same bits whichever end of a wide element comes first.
        let splat = dense(self.source()).filter(|source| source.is_splat())?;
        let (from, to) =
            (splat.element_type().bit_width()?, self.result_type().element_type().bit_width()?);
        let copies = to.checked_div(from).filter(|&n| n * from == to && n as usize <= MAX_LANES)?;
        let bits = match splat.floats() {
            Some(mut floats) => Int::from_unsigned(to, floats.next()?.to_bits()),
            None => splat.ints()?.next()?.resize(to, Sign::Unsigned),
        };
        let repeated = (1..copies).fold(bits.clone(), |high, _| &high.shift_left(from) | &bits);
        DenseElementsAttr::from_bits(self.context(), self.result_type(), [repeated])
            .ok()
            .map(Into::into)
    }
}
