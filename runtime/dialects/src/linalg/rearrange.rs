//! `linalg.transpose` and `linalg.broadcast`, which only move elements.

use opsmith_ir::hooks::{Canonicalize, CustomSyntax, Verify};
use opsmith_ir::{AffineMapAttr, Id, Op, OpState, Parser, Printer, Result, Rewriter};

use super::scalar::ScalarBody;
use super::structured::{dropping, projection, shape_of};
use super::{BroadcastOp, StructuredOp, TransposeOp, syntax};
use crate::regions;

/// Reads `ins(...) outs(...) NAME = [...]`, and adds a body that yields the input.
fn parse(parser: &mut Parser<'_>, state: &mut OpState, name: &str) -> Result {
    let types = syntax::parse_operands(parser, state)?;
    types.imply_results(state);
    syntax::parse_numbers(parser, state, name)?;
    let mut body = ScalarBody::new(parser.context(), types.elements());
    if types.all().next().is_some() {
        body.push_argument(0)?;
    }
    syntax::add_body(parser, state, &body)
}

fn print(printer: &mut Printer<'_>, op: Op<'_>, name: &str, numbers: &[i64]) {
    let Some(op) = op.cast() else { return };
    syntax::print_operands(printer, op);
    syntax::print_numbers(printer, op, name, numbers);
}

/// Whether the body is the one that the syntax implies. The generic form can give it any.
pub(super) fn only_moves(op: Op<'_>) -> bool {
    let mut inner = op.regions().flat_map(|region| region.ops());
    op.cast().is_some_and(StructuredOp::yields_its_input)
        && inner.all(|it| it.attrs().next().is_none())
}

pub(super) fn is_permutation(numbers: &[i64]) -> bool {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..numbers.len() as i64)
}

impl<'a> TransposeOp<'a> {
    pub(super) fn maps(self) -> Vec<AffineMapAttr<'a>> {
        let (context, rank) = (self.context(), self.permutation().len());
        let place_of = |dim| self.permutation().iter().position(|&it| it == dim as i64);
        let input = projection(context, rank, (0..rank).filter_map(place_of));
        vec![input, AffineMapAttr::identity(context, rank)]
    }

    /// The one permutation that does what `inner` and then this do.
    fn after(self, inner: Self) -> Option<Vec<i64>> {
        self.permutation()
            .iter()
            .map(|&dim| inner.permutation().get(dim as usize).copied())
            .collect()
    }

    /// Where it puts the dimensions that a broadcast has added, if it keeps the others in order.
    fn moved_dims(self, inner: BroadcastOp<'_>) -> Option<Vec<i64>> {
        let places = (0..).zip(self.permutation());
        let (added, kept): (Vec<_>, Vec<_>) =
            places.partition(|it| inner.dimensions().contains(it.1));
        kept.is_sorted_by_key(|it| it.1)
            .then(|| added.into_iter().map(|(place, _)| place).collect())
    }
}

impl CustomSyntax for TransposeOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        parse(parser, state, "permutation")
    }

    fn print(self, printer: &mut Printer<'_>) {
        print(printer, *self, "permutation", self.permutation());
    }

    fn fits_custom_syntax(&self) -> bool {
        only_moves(**self)
    }
}

impl Verify for TransposeOp<'_> {
    fn verify(self) -> Result {
        let permutation = self.permutation();
        self.require(is_permutation(permutation), "permutation is not valid")?;
        let (input, init) = (shape_of(self.input().ty()), shape_of(self.init().ty()));
        let rank = input.len();
        self.require(
            rank == init.len(),
            format_args!("input rank {rank} does not match init rank {}", init.len()),
        )?;
        self.require(
            rank == permutation.len(),
            format_args!(
                "size of permutation {} does not match the argument rank {rank}",
                permutation.len()
            ),
        )?;
        for (dim, (&size, &from)) in init.iter().zip(permutation).enumerate() {
            let wanted = input[from as usize];
            self.require(
                size == wanted,
                format_args!(
                    "dim(result, {dim}) = {size} doesn't match dim(input, permutation[{dim}]) = \
                     {wanted}"
                ),
            )?;
        }
        Ok(())
    }
}

impl Canonicalize for TransposeOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op).filter(|it| only_moves(**it)) else { return Ok(()) };
        let maker = view.input().defining_op().filter(|&it| it != *view && only_moves(it));
        let Some(maker) = maker else { return Ok(()) };
        if let Some(inner) = maker.cast::<TransposeOp>()
            && let Some(both) = view.after(inner)
        {
            let source = inner.input().id();
            Self::set_input(rewriter, op, source)?;
            return Self::set_permutation(rewriter, op, &both);
        }
        if let Some(inner) = maker.cast::<BroadcastOp>()
            && let Some(added) = view.moved_dims(inner)
        {
            let (source, init, ty) = (inner.input().id(), view.init().id(), view.init().ty().id());
            let body = view.region().id();
            let body = regions::take(rewriter, body)?;
            let broadcast = BroadcastOp::build(rewriter, &[ty], source, init, &added, body)?;
            return rewriter.replace_op(op, &broadcast.results().collect::<Vec<_>>());
        }
        Ok(())
    }
}

impl<'a> BroadcastOp<'a> {
    pub(super) fn maps(self) -> Vec<AffineMapAttr<'a>> {
        let (context, rank) = (self.context(), shape_of(self.init().ty()).len());
        vec![dropping(context, rank, self.dimensions()), AffineMapAttr::identity(context, rank)]
    }

    /// For each dimension of the input, that of the result.
    fn kept_dims(self) -> Vec<i64> {
        let rank = shape_of(self.init().ty()).len() as i64;
        (0..rank).filter(|dim| !self.dimensions().contains(dim)).collect()
    }
}

impl CustomSyntax for BroadcastOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        parse(parser, state, "dimensions")
    }

    fn print(self, printer: &mut Printer<'_>) {
        print(printer, *self, "dimensions", self.dimensions());
    }

    fn fits_custom_syntax(&self) -> bool {
        only_moves(**self)
    }
}

impl Verify for BroadcastOp<'_> {
    fn verify(self) -> Result {
        let (input, init) = (shape_of(self.input().ty()), shape_of(self.init().ty()));
        let added = self.dimensions();
        if input.len() + added.len() != init.len() {
            return Err(self.error(format!(
                "input rank plus added dimensions does not match init rank. input rank: {}, \
                 dimensions size: {}, init rank: {}",
                input.len(),
                added.len(),
                init.len()
            )));
        }
        let last = init.len() as i64 - 1;
        for (index, dim) in added.iter().enumerate() {
            self.require(
                (0..=last).contains(dim),
                format_args!(
                    "dimension {index} is out of range. expected range: [0, {last}], got: {dim}"
                ),
            )?;
        }
        let kept = self.kept_dims();
        self.require(kept.len() == input.len(), "dimensions should not contain duplicates")?;
        for (from, (&size, to)) in input.iter().zip(kept).enumerate() {
            let wanted = init[to as usize];
            self.require(
                size == wanted,
                format_args!(
                    "input dim {from} should match init dim {to}. input: {size}, init: {wanted}"
                ),
            )?;
        }
        Ok(())
    }
}

impl Canonicalize for BroadcastOp<'_> {
    /// Two broadcasts are one.
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(outer) = rewriter.get(op).filter(|it| only_moves(**it)) else { return Ok(()) };
        let inner = outer.input().defined_by::<BroadcastOp>();
        let Some(inner) = inner.filter(|it| only_moves(**it) && it.id() != op) else {
            return Ok(());
        };
        let kept = outer.kept_dims();
        let added_earlier = inner.dimensions().iter().filter_map(|&dim| kept.get(dim as usize));
        let mut added: Vec<_> = added_earlier.chain(outer.dimensions()).copied().collect();
        added.sort_unstable();
        let source = inner.input().id();
        Self::set_input(rewriter, op, source)?;
        Self::set_dimensions(rewriter, op, &added)
    }
}
