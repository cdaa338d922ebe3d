//! The hooks of `tensor.extract` and `tensor.insert`.

use opsmith_ir::hooks::{Canonicalize, Fold, Folded, Verify};
use opsmith_ir::{
    DenseElementsAttr, Id, InsertPoint, Mapping, Op, Result, Rewriter, Value, Values,
};

use super::creation::yielded;
use super::{
    DestinationStyle, ExtractOp, FromElementsOp, GenerateOp, InsertOp, replace_by_cast, uncast,
};
use crate::sizes::constant_below;

/// The place in row-major order that constant indices name, if they are in bounds.
fn flat_index(shape: &[i64], indices: Values<'_>) -> Option<usize> {
    shape.iter().zip(indices).try_fold(0_usize, |flat, (&size, index)| {
        let size = usize::try_from(size).ok()?;
        flat.checked_mul(size)?.checked_add(constant_below(index, size)?)
    })
}

impl Verify for ExtractOp<'_> {
    fn verify(self) -> Result {
        let fits = self.indices().len() == self.tensor_type().rank();
        self.require(fits, "incorrect number of indices for extract_element")
    }
}

impl Fold for ExtractOp<'_> {
    fn fold(self) -> Option<Folded> {
        let place = || flat_index(self.tensor_type().shape(), self.indices());
        if let Some(list) = self.tensor().defined_by::<FromElementsOp>() {
            return list.elements().get(place()?).map(Folded::from);
        }
        let elements = self.tensor().constant()?.cast::<DenseElementsAttr>()?;
        elements.splat_value().or_else(|| elements.element(place()?)).map(Folded::from)
    }
}

impl Canonicalize for ExtractOp<'_> {
    /// Computes just the one element of a `tensor.generate`.
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let generate = view.tensor().defined_by::<GenerateOp>();
        // What a body reads may have changed since.
        let Some(generate) = generate.filter(|it| it.has_no_effects() && !it.contains(*view))
        else {
            return Ok(());
        };
        let Some(element) = yielded(generate.body()).map(Value::id) else { return Ok(()) };
        let mut mapping = Mapping::default();
        for (argument, index) in generate.body().arguments().iter().zip(view.indices()) {
            mapping.insert(argument.id(), index.id());
        }
        let steps = generate.body().ops().filter(|step| step.next().is_some());
        for step in steps.map(Op::id).collect::<Vec<_>>() {
            rewriter.clone_op(step, InsertPoint::Before(op.into()), &mut mapping)?;
        }
        rewriter.replace_op(op, &[mapping.get(element)])
    }
}

impl<'a> DestinationStyle<'a> for InsertOp<'a> {
    fn destinations(&self) -> Values<'a> {
        self.operands().slice(1..2)
    }
}

impl Verify for InsertOp<'_> {
    fn verify(self) -> Result {
        self.require(self.indices().len() == self.dest_type().rank(), "incorrect number of indices")
    }
}

impl Fold for InsertOp<'_> {
    fn fold(self) -> Option<Folded> {
        let everywhere = self.dest().constant()?.cast::<DenseElementsAttr>()?.splat_value()?;
        (self.scalar().constant()? == everywhere).then(|| self.dest().into())
    }
}

impl Canonicalize for InsertOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op).filter(|it| uncast(it.dest()) != it.dest()) else {
            return Ok(());
        };
        let (scalar, dest, indices) =
            (view.scalar().id(), uncast(view.dest()).id(), view.indices().ids().to_vec());
        let new = Self::build(rewriter, scalar, dest, &indices)?;
        replace_by_cast(rewriter, op.into(), new.result())
    }
}
