//! The hooks of the ops that test shapes, and of those that rely on the outcome.

use std::collections::HashSet;

use opsmith_ir::hooks::{Canonicalize, CustomSyntax, Edge, Fold, Folded, RegionBranch, Verify};
use opsmith_ir::{
    BoolAttr, DYNAMIC, Id, Op, OpState, Parser, Printer, RegionStyle, Result, Rewriter, Type,
    Value, Values,
};

use super::hooks::known_extents;
use super::shapes::{broadcast, drop_idle_shapes};
use super::sizes::partial_extents;
use super::*;
use crate::regions::{inline, simplify_results, terminator};

fn outcome(op: Op<'_>, holds: bool) -> Folded {
    BoolAttr::get(op.context(), holds).into()
}

fn known_outcome(witness: Value<'_>) -> Option<bool> {
    witness.constant()?.cast().map(BoolAttr::value)
}

fn are_one_value(shapes: Values<'_>) -> bool {
    shapes.ids().windows(2).all(|pair| pair[0] == pair[1])
}

fn are_equal(shapes: Values<'_>) -> Option<bool> {
    if are_one_value(shapes) {
        return Some(true);
    }
    let known: Vec<_> = shapes.iter().map(known_extents).collect::<Option<_>>()?;
    Some(known.windows(2).all(|pair| pair[0] == pair[1]))
}

/// Whether the shapes broadcast, whatever their unknown sizes turn out to be.
fn surely_broadcast(shapes: Values<'_>) -> bool {
    let (known, unknown): (Vec<_>, Vec<_>) =
        shapes.iter().map(partial_extents).partition(Option::is_some);
    let mut known = known.into_iter().flatten();
    // Against a dynamic size only a 1 is safe, so each gets a size that nothing else has.
    let mut stand_ins = (1..).map(|count| DYNAMIC + count);
    let mut distinct = |extents: Vec<i64>| -> Vec<i64> {
        extents
            .into_iter()
            .filter_map(|it| if it == DYNAMIC { stand_ins.next() } else { Some(it) })
            .collect()
    };
    are_one_value(shapes)
        || match unknown.len() {
            0 => known.try_fold(Vec::new(), |all, next| broadcast(all, distinct(next))).is_some(),
            1 => known.all(|extents| extents.is_empty()),
            _ => false,
        }
}

impl Fold for ShapeEqOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(outcome(*self, are_equal(self.shapes())?))
    }
}

impl Fold for IsBroadcastableOp<'_> {
    fn fold(self) -> Option<Folded> {
        surely_broadcast(self.shapes()).then(|| outcome(*self, true))
    }
}

impl Canonicalize for IsBroadcastableOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        drop_idle_shapes(op.into(), 1, rewriter).map(drop)
    }
}

impl Fold for ConstWitnessOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(outcome(*self, self.passing()))
    }
}

// A constraint that is known to fail stays, since it is what reports the failure.

impl Verify for CstrBroadcastableOp<'_> {
    fn verify(self) -> Result {
        match self.shapes().len() {
            0 | 1 => Err(self.error("required at least 2 input shapes")),
            _ => Ok(()),
        }
    }
}

impl Fold for CstrBroadcastableOp<'_> {
    fn fold(self) -> Option<Folded> {
        surely_broadcast(self.shapes()).then(|| outcome(*self, true))
    }
}

impl Canonicalize for CstrBroadcastableOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        drop_idle_shapes(op.into(), 2, rewriter).map(drop)
    }
}

impl Fold for CstrEqOp<'_> {
    fn fold(self) -> Option<Folded> {
        are_equal(self.shapes())?.then(|| outcome(*self, true))
    }
}

impl Fold for CstrRequireOp<'_> {
    fn fold(self) -> Option<Folded> {
        self.pred().constant().map(Folded::from)
    }
}

impl Verify for AssumingAllOp<'_> {
    fn verify(self) -> Result {
        if self.inputs().is_empty() {
            return Err(self.error("no operands specified"));
        }
        Ok(())
    }
}

impl Fold for AssumingAllOp<'_> {
    fn fold(self) -> Option<Folded> {
        if self.inputs().iter().any(|witness| known_outcome(witness) == Some(false)) {
            return Some(outcome(*self, false));
        }
        let mut open = self.inputs().iter().filter(|&witness| known_outcome(witness).is_none());
        match open.next() {
            Some(first) => open.all(|other| other == first).then(|| first.into()),
            None => Some(outcome(*self, true)),
        }
    }
}

impl Canonicalize for AssumingAllOp<'_> {
    /// Takes in the operands of nested ops of its kind, and drops those that pass or repeat.
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let inputs = rewriter.op(op).operands();
        let parts = |(index, witness): (usize, Value<'_>)| {
            let nested = witness.defined_by::<AssumingAllOp>().filter(|_| witness.has_one_use());
            nested.map_or(inputs.slice(index..=index), |nested| nested.inputs()).ids().to_vec()
        };
        let mut seen = HashSet::new();
        let mut flat: Vec<_> = inputs.iter().enumerate().flat_map(parts).collect();
        flat.retain(|&it| seen.insert(it) && known_outcome(rewriter.value(it)) != Some(true));
        if flat.is_empty() || flat == inputs.ids() {
            return Ok(());
        }
        rewriter.set_operands(op, &flat)
    }
}

impl CustomSyntax for AssumingOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let witness = parser.operand()?;
        state.operands.push(parser.resolve(witness, WitnessType::get(parser.context()))?);
        state.result_types.extend(parser.eat_arrow_types()?.into_iter().map(Type::id));
        let body = parser.region(&[])?;
        parser.ensure_terminator(body, "shape.assuming_yield", state.location);
        state.regions.push(body);
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.text(" ").value(self.witness());
        let mut style = RegionStyle::default();
        if !self.results().is_empty() {
            printer.text(" -> (").types(self.results().types()).text(")");
        } else if terminator(self.do_region()).is_some_and(|last| last.attrs().next().is_none()) {
            style = style.without_terminators();
        }
        printer.text(" ").region(self.do_region(), style).attr_dict(*self, &[]);
    }
}

impl RegionBranch for AssumingOp<'_> {
    fn edges(&self) -> Vec<Edge<'_>> {
        Edge::leaving(self.do_region(), None, self.results()).collect()
    }
}

impl Canonicalize for AssumingOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let body = view.do_region();
        if known_outcome(view.witness()) == Some(true) && body.arguments().is_empty() {
            let body = body.id();
            return inline(rewriter, op.into(), body, &[]);
        }
        simplify_results(rewriter, op.into()).map(drop)
    }
}
