//! The rules of `broadcast`, `shape_cast` and `transpose`.

use opsmith_ir::hooks::Verify;
use opsmith_ir::{Result, VectorType};

use super::dim::{Dim, UNIT};
use super::{BroadcastOp, ShapeCastOp, TransposeOp};

impl Verify for BroadcastOp<'_> {
    fn verify(self) -> Result {
        let (source, result) = (self.source().ty(), self.vector_type());
        if source == result.element_type() {
            return Ok(());
        }
        let source = source.cast::<VectorType>();
        let source = source.ok_or_else(|| self.error("source type is not a vector"))?;
        let leading = result.rank().checked_sub(source.rank());
        let leading =
            leading.ok_or_else(|| self.error("source rank higher than destination rank"))?;
        let mut pairs = Dim::all(source).zip(Dim::all(result).skip(leading));
        match pairs.find(|&(from, to)| from != to && from != UNIT) {
            Some((from, to)) => Err(self.error(format!("dimension mismatch ({from} vs. {to})"))),
            None => Ok(()),
        }
    }
}

impl Verify for ShapeCastOp<'_> {
    fn verify(self) -> Result {
        let types = [self.source_type(), self.result_type()];
        if types[0].element_type() != types[1].element_type() {
            return Err(self.error("has different source and result element types"));
        }
        let lanes =
            types.map(|ty| ty.shape().iter().fold(1, |n: i64, &size| n.saturating_mul(size)));
        let scalable = types.map(|ty| Dim::all(ty).filter(|dim| dim.scalable).count() as i64);
        for (what, [source, result]) in [("elements", lanes), ("scalable dims", scalable)] {
            if source != result {
                return Err(self.error(format!(
                    "has different number of {what} at source ({source}) and result ({result})"
                )));
            }
        }
        Ok(())
    }
}

impl Verify for TransposeOp<'_> {
    fn verify(self) -> Result {
        let (source, result) = (self.vector_type().shape(), self.result_type().shape());
        let permutation = self.permutation();
        if source.len() != result.len() {
            return Err(self.error(format!("vector result rank mismatch: {}", result.len())));
        }
        if permutation.len() != result.len() {
            return Err(self.error(format!("transposition length mismatch: {}", permutation.len())));
        }
        let mut seen = vec![false; source.len()];
        for (&from, &size) in permutation.iter().zip(result) {
            let fault = match usize::try_from(from).ok().filter(|&dim| dim < source.len()) {
                None => "transposition index out of range",
                Some(dim) if std::mem::replace(&mut seen[dim], true) => "duplicate position index",
                Some(dim) if source[dim] != size => "dimension size mismatch at",
                Some(_) => continue,
            };
            return Err(self.error(format!("{fault}: {from}")));
        }
        Ok(())
    }
}
