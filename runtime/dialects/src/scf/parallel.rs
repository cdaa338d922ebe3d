//! The hooks of `scf.parallel` and of its reductions.

use opsmith_ir::hooks::{Canonicalize, CustomSyntax, Verify, VerifyRegions};
use opsmith_ir::{
    Block, Delimiter, Id, InsertPoint, Op, OpId, OpState, Parser, Printer, Region, RegionStyle,
    Result, Rewriter, Sign, Type, TypeId, Value, ValueId,
};

use super::{ParallelOp, ReduceOp, ReduceReturnOp};
use crate::arith::known_int;
use crate::counted_loop::Trips;
use crate::region_syntax::{check_terminator, parse_body, parse_induction_variables};
use crate::regions::*;

impl CustomSyntax for ParallelOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let variables = parse_induction_variables(parser)?;
        for word in ["=", "to", "step"] {
            parser.expect(word)?;
            let start = parser.position();
            let bounds = parser.operands(Delimiter::Paren)?;
            if bounds.len() != variables.len() {
                return Err(
                    parser.error_at(start, format!("expected {} operands", variables.len()))
                );
            }
            parser.resolve_each(&bounds, TypeId::INDEX, state)?;
            state.end_operand_group();
        }
        let initial = if parser.eat("init") {
            parser.operands(Delimiter::Paren)?
        } else {
            Default::default()
        };
        let types = parser.eat_arrow_types()?;
        parse_body(parser, &variables, "scf.reduce", state)?;
        parser.attr_dict(state)?;
        parser.resolve_all(&initial, types.iter().copied(), parser.name_position(), state)?;
        state.end_operand_group();
        state.result_types.extend(types.into_iter().map(Type::id));
        Ok(())
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer
            .text(" (")
            .values(self.region().arguments())
            .text(") = (")
            .values(self.lower_bound());
        printer
            .text(") to (")
            .values(self.upper_bound())
            .text(") step (")
            .values(self.step())
            .text(")");
        if !self.init_vals().is_empty() {
            printer
                .text(" init (")
                .values(self.init_vals())
                .text(")")
                .arrow_types(self.results().types());
        }
        printer.text(" ").region(self.region(), RegionStyle::default().without_arguments());
        printer.attr_dict(*self, &["operandSegmentSizes"]);
    }

    /// As in MLIR, an op with too few bounds for its steps is valid.
    fn fits_custom_syntax(&self) -> bool {
        self.lower_bound().len() == self.step().len()
            && self.upper_bound().len() == self.step().len()
    }
}

impl Verify for ParallelOp<'_> {
    fn verify(self) -> Result {
        let fail = |message: &str| Err(self.error(message));
        let (variables, steps) = (self.region().arguments(), self.step().len());
        if steps == 0 {
            return fail("needs at least one tuple element for lowerBound, upperBound and step");
        }
        if self.step().iter().filter_map(known_int).any(|step| step.is_zero() || step.is_negative())
        {
            return fail("constant step operand must be positive");
        }
        if variables.len() != steps {
            return fail(&format!(
                "expects the same number of induction variables: {} as bound and step values: {steps}",
                variables.len()
            ));
        }
        if !variables.types().all(Type::is_index) {
            return fail("expects arguments for the induction variable to be of index type");
        }
        check_terminator(*self, self.region(), "scf.reduce", "body")?;
        terminator(self.region()).map_or(Ok(()), |reduce| self.check_results(reduce))
    }
}

impl ParallelOp<'_> {
    fn check_results(self, reduce: Op<'_>) -> Result {
        let results = self.results().len();
        for (what, count) in
            [("reductions", reduce.regions().len()), ("initial values", self.init_vals().len())]
        {
            if count != results {
                return Err(self.error(format!(
                    "expects number of results: {results} to be the same as number of {what}: {count}"
                )));
            }
        }
        let mut types = reduce.operands().types().zip(self.results().types()).enumerate();
        if let Some((index, (given, wanted))) = types.find(|(_, (given, wanted))| given != wanted) {
            return Err(reduce.error(format!(
                "expects type of {index}-th reduction operand: '{given}' to be the same as the \
                 {index}-th result type: '{wanted}'"
            )));
        }
        if !self.init_vals().types().eq(self.results().types()) {
            return Err(self.error("expects each initial value to have the type of its result"));
        }
        Ok(())
    }

    /// Like MLIR, the verifier counts only the steps.
    fn has_all_bounds(self) -> bool {
        [self.lower_bound(), self.upper_bound()].iter().all(|it| it.len() == self.step().len())
    }

    fn trips(self) -> Vec<Option<Trips>> {
        let dims = self.lower_bound().iter().zip(self.upper_bound()).zip(self.step());
        dims.map(|((lower, upper), step)| Trips::of(lower, upper, step, Sign::Signed)).collect()
    }

    /// The loop that is all there is to this one's body, if the two span one grid.
    fn nested_grid(self) -> Option<Self> {
        let mut ops = self.region().ops();
        let inner = ops.next()?.cast::<Self>().filter(|_| ops.nth(1).is_none())?;
        let is_independent = inner.has_all_bounds()
            && inner.operands().iter().all(|it| is_defined_outside(it, *self));
        (is_independent && self.results().is_empty() && inner.results().is_empty()).then_some(inner)
    }
}

impl VerifyRegions for ReduceOp<'_> {
    fn verify_regions(self) -> Result {
        let (regions, operands) = (self.reductions().len(), self.operands().len());
        if regions != operands {
            return Err(self.error(format!(
                "expects number of reduction regions: {regions} to be the same as number of \
                 reduction operands: {operands}"
            )));
        }
        for (index, (region, ty)) in self.reductions().zip(self.operands().types()).enumerate() {
            if !region.arguments().types().eq([ty, ty]) {
                return Err(self.error(format!(
                    "expected two block arguments with type '{ty}' in the {index}-th reduction region"
                )));
            }
            if !terminator(region).is_some_and(Op::is::<ReduceReturnOp>) {
                return Err(self
                    .error("reduction bodies must be terminated with an 'scf.reduce.return' op"));
            }
        }
        Ok(())
    }
}

impl Verify for ReduceReturnOp<'_> {
    fn verify(self) -> Result {
        match self.block().and_then(|block| block.arguments().types().next()) {
            Some(wanted) if wanted != self.result().ty() => {
                Err(self
                    .error(format!("must have type '{wanted}' (the type of the reduction inputs)")))
            }
            _ => Ok(()),
        }
    }
}

impl Canonicalize for ParallelOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let Some(body) = view.region().entry().map(Block::id) else { return Ok(()) };
        let (trips, lower) = (view.trips(), view.lower_bound().ids().to_vec());
        let initial = view.init_vals().ids().to_vec();
        if !view.has_all_bounds() {
            return Ok(());
        }
        if trips.contains(&Some(Trips::None)) {
            return rewriter.replace_op(op, &initial);
        }
        let is_single = |dim: usize| trips[dim] == Some(Trips::One);
        if (0..trips.len()).all(is_single) {
            return run_once(op.into(), &lower, &initial, rewriter);
        }
        if (0..trips.len()).any(is_single) {
            let variables = view.region().arguments().ids().iter().copied().zip(lower);
            let fixed =
                variables.enumerate().filter(|&(dim, _)| is_single(dim)).map(|it| it.1).collect();
            replace_all(rewriter, fixed)?;
            rewriter.erase_arguments(body, is_single)?;
            let rank = trips.len();
            return rewriter
                .erase_operands(op, |index| index < 3 * rank && is_single(index % rank));
        }
        let Some(inner) = view.nested_grid() else { return Ok(()) };
        let joined = |part: fn(ParallelOp<'_>) -> &[ValueId]| [part(view), part(inner)].concat();
        let lower = joined(|op| op.lower_bound().ids());
        let (upper, step) = (joined(|op| op.upper_bound().ids()), joined(|op| op.step().ids()));
        let locations: Vec<_> = inner.region().arguments().iter().map(Value::location).collect();
        let (inner, inner_body) = (inner.id().into(), inner.region().id());
        let variables: Vec<_> = locations
            .into_iter()
            .map(|it| rewriter.add_argument(body, TypeId::INDEX, it))
            .collect();
        inline(rewriter, inner, inner_body, &variables)?;
        Self::set_lower_bound(rewriter, op, &lower)?;
        Self::set_upper_bound(rewriter, op, &upper)?;
        Self::set_step(rewriter, op, &step)
    }
}

/// Replaces a loop by its body at one point, and each reduction by one step from its start.
fn run_once(
    op: OpId,
    point: &[ValueId],
    initial: &[ValueId],
    rewriter: &mut Rewriter<'_, '_>,
) -> Result {
    let body = rewriter.op(op).region(0).and_then(Region::entry);
    let Some((body, reduce)) = body.and_then(|it| Some((it.id(), it.last_op()?.id()))) else {
        return Ok(());
    };
    rewriter.inline_block(body, InsertPoint::Before(op), point)?;
    let view = rewriter.op(reduce);
    let steps: Vec<_> =
        view.regions().map(Region::id).zip(view.operands().ids().iter().copied()).collect();
    let mut results = Vec::new();
    for ((region, value), &start) in steps.into_iter().zip(initial) {
        results.extend(splice(rewriter, region, InsertPoint::Before(op), &[start, value])?);
    }
    rewriter.erase_op(reduce)?;
    rewriter.replace_op(op, &results)
}
