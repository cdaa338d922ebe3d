//! `vector.mask`, and the mask that each op in one needs.

use opsmith_ir::hooks::{Canonicalize, CustomSyntax, Verify};
use opsmith_ir::{
    Block, Builder, Id, InsertPoint, Op, OpState, Parser, Printer, RegionId, Result, Rewriter,
    Trait, TypeId, VectorType,
};

use super::masks::Mask;
use super::{AnyVectorOp, MaskOp, YieldOp, transfer};
use crate::arith::SelectOp;

/// Whether a `vector.mask` changes what an op means, so that no pattern may touch it.
pub(super) fn is_masked(op: Op<'_>) -> bool {
    op.parent_op().is_some_and(|parent| parent.is::<MaskOp>())
}

/// The type of the mask that an op needs, and whether it takes a `passthru`. An op that is invalid
/// or of another dialect may have no answer.
fn needs(op: Op<'_>) -> Option<(VectorType<'_>, bool)> {
    let (shape, passthru) = match op.cast()? {
        AnyVectorOp::Contraction(op) => (op.iteration_space()?, false),
        AnyVectorOp::OuterProduct(op) => (op.result_type(), false),
        AnyVectorOp::Reduction(op) => (op.vector_type(), false),
        AnyVectorOp::MultiDimReduction(op) => (op.source_type(), false),
        AnyVectorOp::Gather(op) => (op.indices_type(), false),
        AnyVectorOp::TransferRead(op) => {
            (transfer::mask_type(op.vector_type(), op.permutation_map())?, true)
        }
        AnyVectorOp::TransferWrite(op) => {
            (transfer::mask_type(op.value_to_store_type(), op.permutation_map())?, false)
        }
        _ => return None,
    };
    Some((shape.with_element_type(TypeId::I1).ok()?, passthru))
}

impl CustomSyntax for MaskOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let mask = parser.operand()?;
        let passthru = if parser.eat(",") { Some(parser.operand()?) } else { None };
        let region = parser.region(&[])?;
        yield_results(parser, region, state)?;
        state.regions.push(region);
        parser.attr_dict(state)?;
        parser.expect(":")?;
        let (mask_type, results) = (parser.ty()?, parser.eat_arrow_types()?);
        state.result_types.extend(results.iter().map(|ty| ty.id()));
        state.operands.push(parser.resolve(mask, mask_type)?);
        if let Some(passthru) = passthru {
            let message = "expects a result if passthru operand is provided";
            let &ty =
                results.first().ok_or_else(|| parser.error_at(parser.name_position(), message))?;
            state.operands.push(parser.resolve(passthru, ty)?);
        }
        Ok(())
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.text(" ").values(self.operands()).text(" { ");
        if let Some(first) = self.mask_region().ops().next() {
            printer.op_without_results(first);
        }
        printer.text(" }").attr_dict(*self, &[]).text(" : ").ty(self.mask_type());
        if !self.results().is_empty() {
            printer.arrow_types(self.results().types());
        }
    }

    /// The syntax shows no terminator after a masked op, and no type for the `passthru`.
    fn fits_custom_syntax(&self) -> bool {
        let hides_attrs = self.mask_region().ops().skip(1).any(|op| op.attrs().next().is_some());
        let result_type = self.results().types().next();
        !hides_attrs
            && self.mask_region().arguments().is_empty()
            && self.passthru().is_none_or(|passthru| Some(passthru.ty()) == result_type)
    }
}

/// Ends a region of one op with a `vector.yield` of that op's results.
fn yield_results(parser: &mut Parser<'_>, region: RegionId, state: &OpState) -> Result {
    let only = parser.ir().region(region).entry().and_then(Block::first_op);
    let only = only.filter(|op| op.next().is_none() && !op.has_trait(Trait::Terminator));
    let Some((op, results)) = only.map(|op| (op.id(), op.results().ids().to_vec())) else {
        parser.ensure_terminator(region, "vector.yield", state.location);
        return Ok(());
    };
    let mut builder = Builder::new(parser.ir(), InsertPoint::After(op));
    builder.set_location(state.location);
    YieldOp::build(&mut builder, &results).map(drop)
}

impl<'a> MaskOp<'a> {
    /// The masked op, if any, and the terminator.
    fn body(self) -> Result<(Option<Op<'a>>, YieldOp<'a>)> {
        let (masked, last) = match self.mask_region().ops().take(3).collect::<Vec<_>>()[..] {
            [] => (None, None),
            [last] => (None, last.cast()),
            [masked, last] => (Some(masked), last.cast()),
            _ => return Err(self.error("expects only one operation to mask")),
        };
        Ok((masked, last.ok_or_else(|| self.error("expects a terminator within the mask region"))?))
    }

    fn check_masked_op(self, masked: Op<'_>, terminator: YieldOp<'_>) -> Result<(), &'static str> {
        let results = masked.results();
        if masked.is_registered() && !masked.has_trait(Trait::Marker("MaskableOpInterface")) {
            Err("expects a MaskableOpInterface within the mask region")
        } else if results.len() != self.results().len() {
            Err("expects number of results to match maskable operation number of results")
        } else if results != terminator.operands() {
            Err("expects all the results from the MaskableOpInterface to match all the values \
                 returned by the terminator")
        } else if !results.types().eq(self.results().types()) {
            Err("expects result type to match maskable operation result type")
        } else if results.types().filter(|ty| ty.is::<VectorType>()).count() > 1 {
            Err("multiple vector results not supported")
        } else {
            Ok(())
        }
    }
}

impl Verify for MaskOp<'_> {
    fn verify(self) -> Result {
        let (masked, terminator) = self.body()?;
        if terminator.operands().len() != self.results().len() {
            return Err(self.error("expects number of results to match mask region yielded values"));
        }
        let Some(masked) = masked else { return Ok(()) };
        self.check_masked_op(masked, terminator).map_err(|fault| self.error(fault))?;
        let (mask, takes_passthru) = needs(masked).unwrap_or((self.mask_type(), true));
        if mask != self.mask_type() {
            return Err(self.error(format!("expects a '{mask}' mask for the maskable operation")));
        }
        let Some(passthru) = self.passthru() else { return Ok(()) };
        if !takes_passthru {
            Err(self.error("doesn't expect a passthru argument for this maskable operation"))
        } else if self.results().len() != 1 {
            Err(self.error("expects result when passthru argument is provided"))
        } else if !self.results().types().eq([passthru.ty()]) {
            Err(self.error("expects passthru type to match result type"))
        } else {
            Ok(())
        }
    }
}

impl Canonicalize for MaskOp<'_> {
    /// Removes a mask that is all set, or that has no op to apply to.
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let (masked, terminator) = view.body()?;
        let mut values = terminator.operands().ids().to_vec();
        if !terminator.operands().types().eq(view.results().types()) {
            return Ok(());
        }
        let all_set = Mask::uniform(view.mask()) == Some(true);
        match (masked.map(Op::id), view.passthru()) {
            (Some(masked), _) if all_set => {
                rewriter.move_op(masked, InsertPoint::Before(op.op()))?
            }
            (Some(_), _) => return Ok(()),
            (None, Some(passthru)) if !all_set => {
                let same_shape = passthru.ty().with_scalar_type(TypeId::I1)? == view.mask_type();
                if !same_shape || !view.results().types().eq([passthru.ty()]) {
                    return Ok(());
                }
                let (mask, passthru) = (view.mask().id(), passthru.id());
                values = vec![SelectOp::build(rewriter, mask, values[0], passthru)?.result()];
            }
            (None, _) => {}
        }
        rewriter.replace_op(op, &values)
    }
}
