//! `shuffle`.

use opsmith_ir::hooks::{Canonicalize, Fold, Folded, InferTypes, Verify};
use opsmith_ir::{DenseElementsAttr, Id, Result, Rewriter, TypeId, Value, VectorType};

use super::constants::{MAX_LANES, dense, is_poison_value, lane_count, poison};
use super::positions::POISON;
use super::simplify::{broadcast, splat_source};
use super::{InterleaveOp, ShuffleOp, ShuffleOpInputs};
use crate::terms::{Term, apply};

/// A vector of rank 0 counts as one row.
fn row_count(ty: VectorType<'_>) -> i64 {
    ty.shape().first().copied().unwrap_or(1)
}

impl InferTypes for ShuffleOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        if self.mask().is_empty() {
            return Err(self.error("invalid mask length"));
        }
        let first = self.v1_type();
        let dims = std::iter::once((self.mask().len() as i64, false)).chain(first.dims().skip(1));
        Ok(vec![VectorType::from_dims(self.context(), dims, first.element_type())?.id()])
    }
}

impl Verify for ShuffleOp<'_> {
    fn verify(self) -> Result {
        let [first, second, result] = [self.v1_type(), self.v2_type(), self.vector_type()];
        if first.rank() != second.rank() || first.rank().max(1) != result.rank() {
            return Err(self.error("rank mismatch"));
        }
        let row = |ty: VectorType<'_>| ty.shape().iter().skip(1).eq(&result.shape()[1..]);
        if !row(first) || !row(second) {
            return Err(self.error("dimension mismatch"));
        }
        if self.mask().is_empty() {
            return Err(self.error("invalid mask length"));
        }
        if self.mask().len() as i64 != row_count(result) {
            return Err(self.error("mask length mismatch"));
        }
        let rows = POISON..row_count(first).saturating_add(row_count(second));
        match self.mask().iter().position(|index| !rows.contains(index)) {
            Some(at) => Err(self.error(format!("mask index #{} out of range", at + 1))),
            None => Ok(()),
        }
    }
}

impl<'a> ShuffleOp<'a> {
    /// For each row of the result, the operand and the row that it is, unless it is poison.
    fn rows(self) -> impl Iterator<Item = Option<(Value<'a>, i64)>> + Clone {
        let boundary = row_count(self.v1_type());
        self.mask().iter().map(move |&index| {
            let row =
                if index < boundary { (self.v1(), index) } else { (self.v2(), index - boundary) };
            (index != POISON && !is_poison_value(row.0)).then_some(row)
        })
    }
}

impl Fold for ShuffleOp<'_> {
    fn fold(self) -> Option<Folded> {
        let ty = self.vector_type();
        let Some(any @ (source, _)) = self.rows().flatten().next() else {
            return Some(poison(self.context()));
        };
        if source.ty() == ty
            && self.rows().zip(0..).all(|(row, index)| row == Some((source, index)))
        {
            return Some(source.into());
        }
        let lanes = lane_count(ty).filter(|&lanes| lanes <= MAX_LANES)?;
        let (row_length, mut elements) = (lanes / self.mask().len(), Vec::new());
        for row in self.rows() {
            // Poison may become any value.
            let (source, row) = row.unwrap_or(any);
            let (constant, first) = (dense(source)?, (row as usize).checked_mul(row_length)?);
            for lane in 0..row_length {
                elements.push(constant.element(first.checked_add(lane)?)?);
            }
        }
        DenseElementsAttr::get(self.context(), ty, elements).ok().map(Folded::from)
    }
}

fn simplify(op: ShuffleOp<'_>) -> Option<Term> {
    let (ty, first) = (*op.vector_type(), op.v1_type());
    let mut scalars = op.rows().flatten().map(|(source, _)| splat_source(source));
    if let Some(scalar) = scalars.next()?.filter(|&scalar| scalars.all(|it| it == Some(scalar))) {
        return Some(broadcast(scalar, ty));
    }
    if first.rank() == 0 && op.mask().len() == 1 {
        return Some(broadcast(op.rows().next()??.0, ty));
    }
    let alternating = (0..row_count(first)).flat_map(|row| [row, row + row_count(first)]);
    let interleaves =
        first.rank() <= 1 && first == op.v2_type() && op.mask().iter().copied().eq(alternating);
    let (lhs, rhs) = (op.v1().id(), op.v2().id());
    interleaves.then(|| Term::op(move |b| Ok(InterleaveOp::build(b, lhs, rhs)?.result())))
}

impl Canonicalize for ShuffleOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        apply(op, rewriter, simplify)
    }
}
