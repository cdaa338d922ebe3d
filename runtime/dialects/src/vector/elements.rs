//! `to_elements` and `from_elements`.

use opsmith_ir::hooks::{Canonicalize, Fold, Folded, InferTypes};
use opsmith_ir::{
    DenseElementsAttr, Id, Result, Rewriter, TypeId, Value, ValueDef, ValueId, VectorType,
};

use super::constants::{is_poison_value, lane_count, number, poison, position_of};
use super::positions::Index;
use super::simplify::{broadcast, extract, reshaped, splat_source};
use super::window::Window;
use super::{FromElementsOp, ShapeCastOp, ToElementsOp, ToElementsOpInputs};
use crate::terms::{Term, apply};

/// A type of a few bytes could otherwise ask for billions of results.
const MAX_RESULTS: i64 = 1 << 20;

impl InferTypes for ToElementsOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        let source = self.source_type();
        match source.num_elements() {
            Some(count @ ..=MAX_RESULTS) => Ok(vec![source.element_type().id(); count as usize]),
            _ => Err(self.error(format!("exceeds the limit of {MAX_RESULTS} results"))),
        }
    }
}

impl Fold for ToElementsOp<'_> {
    fn fold(self) -> Option<Folded> {
        if let Some(made) = self.source().defined_by::<FromElementsOp>() {
            return Some(Folded::Each(made.elements().iter().map(Folded::from).collect()));
        }
        Some(Folded::Each(vec![splat_source(self.source())?.into(); self.elements().len()]))
    }
}

impl Canonicalize for ToElementsOp<'_> {
    /// Takes the elements from before a rearrangement of all of them.
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let window = rewriter.get(op).and_then(|op| Window::of(op.source().defining_op()?));
        let window = window.filter(|window| window.is_whole_from(0));
        let Some((source, lanes)) =
            window.and_then(|it| Some((it.source.id(), it.source_lanes()?)))
        else {
            return Ok(());
        };
        let elements: Vec<_> = ToElementsOp::build(rewriter, source)?.results().collect();
        rewriter.replace_op(op, &lanes.map(|lane| elements[lane]).collect::<Vec<ValueId>>())
    }
}

impl Fold for FromElementsOp<'_> {
    fn fold(self) -> Option<Folded> {
        let (ty, elements) = (self.dest_type(), self.elements());
        if let Some((source, 0)) = consecutive_lanes(self).filter(|(source, _)| source.ty() == ty) {
            return Some(source.into());
        }
        if elements.iter().all(is_poison_value) {
            return Some(poison(self.context()));
        }
        let numbers = elements.iter().map(number).collect::<Option<Vec<_>>>()?;
        DenseElementsAttr::get(self.context(), ty, numbers).ok().map(Folded::from)
    }
}

/// The vector that a scalar was taken from, and its row-major index there.
fn lane_of(element: Value<'_>) -> Option<(Value<'_>, usize)> {
    let ValueDef::Result(op, index) = element.def() else { return None };
    if let Some(split) = op.cast::<ToElementsOp>() {
        return lane_count(split.source_type()).map(|_| (split.source(), index));
    }
    let window = Window::of(op).filter(|window| !window.is_poison())?;
    Some((window.source, window.source_lanes()?.next()?))
}

/// The vector whose lanes the elements are, one after another, and the first of those.
fn consecutive_lanes(op: FromElementsOp<'_>) -> Option<(Value<'_>, usize)> {
    let (source, first) = lane_of(op.elements().first()?)?;
    let mut pairs = op.elements().iter().zip(first..);
    pairs.all(|(element, lane)| lane_of(element) == Some((source, lane))).then_some((source, first))
}

fn simplify(op: FromElementsOp<'_>) -> Option<Term> {
    let (ty, elements) = (op.dest_type(), op.elements());
    let first = elements.first()?;
    if elements.iter().all(|element| element == first) {
        return Some(broadcast(first, *ty));
    }
    let (source, start) = consecutive_lanes(op).filter(|(_, start)| start % elements.len() == 0)?;
    let shape = source.ty().cast::<VectorType>()?.shape();
    let holds_all =
        |skipped: &usize| shape[*skipped..].iter().product::<i64>() == elements.len() as i64;
    let skipped = (0..shape.len()).find(holds_all)?;
    if skipped == 0 {
        return Some(reshaped(source, *ty));
    }
    let position: Vec<_> =
        position_of(shape, start as i64).into_iter().map(Index::Static).collect();
    let (row, ty) = (extract(source, &position[..skipped]), ty.id());
    Some(Term::op(move |b| {
        let row = row.build(b)?;
        Ok(ShapeCastOp::build(b, ty, row)?.result())
    }))
}

impl Canonicalize for FromElementsOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        apply(op, rewriter, simplify)
    }
}
