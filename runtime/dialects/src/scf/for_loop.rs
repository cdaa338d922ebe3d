//! The hooks of `scf.for`.

use opsmith_ir::hooks::{
    Canonicalize, CustomSyntax, Edge, RegionBranch, Speculate, Verify, VerifyRegions,
};
use opsmith_ir::{
    AttrId, Block, Id, Int, Op, OpState, Parser, Printer, Result, Rewriter, Sign, Type, TypeId,
    TypeVec, Use, Value, Values,
};

use super::ForOp;
use super::liveness::Idle;
use crate::arith::{AddIOp, IntegerOverflowFlags, known_int};
use crate::counted_loop::{CountedLoop, Trips};
use crate::region_syntax::{
    Assignments, parse_body, print_assignments, print_body, print_result_types,
};
use crate::regions::*;

impl Trips {
    /// How often a loop with these operands runs.
    pub(super) fn of(
        lower: Value<'_>,
        upper: Value<'_>,
        step: Value<'_>,
        sign: Sign,
    ) -> Option<Self> {
        if lower == upper {
            return Some(Self::None);
        }
        let no_wrap = match sign {
            Sign::Signed => IntegerOverflowFlags::NSW,
            Sign::Unsigned => IntegerOverflowFlags::NUW,
        };
        let (lower, upper) = known_int(lower).zip(known_int(upper)).or_else(|| {
            let sum =
                upper.defined_by::<AddIOp>().filter(|it| it.overflow_flags().contains(no_wrap))?;
            let distance = known_int(sum.rhs()).filter(|_| sum.lhs() == lower)?;
            Some((Int::new(distance.width(), 0), distance))
        })?;
        Some(Self::between(&lower, &upper, known_int(step), sign))
    }
}

impl CustomSyntax for ForOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        if parser.eat("unsigned") {
            state.set_attr(parser.context(), "unsignedCmp", AttrId::UNIT);
        }
        let variable = parser.operand()?;
        let mut after = |word| parser.expect(word).and_then(|()| parser.operand());
        let bounds = [after("=")?, after("to")?, after("step")?];
        let (carried, types) = match parser.eat("iter_args") {
            true => (Assignments::parse(parser)?, parser.arrow_types()?),
            false => (Assignments::default(), TypeVec::new()),
        };
        if carried.values.len() != types.len() {
            let message = "mismatch in number of loop-carried values and defined values";
            return Err(parser.error_at(parser.name_position(), message));
        }
        let ty = if parser.eat(":") { parser.ty()?.id() } else { TypeId::INDEX };
        let initial = carried.values.clone();
        let variable = opsmith_ir::Argument::new(variable, ty);
        let arguments: Vec<_> =
            std::iter::once(variable).chain(carried.typed_arguments(&types)).collect();
        parse_body(parser, &arguments, "scf.yield", state)?;
        // As in MLIR, a use in the body settles the type of a value that is defined later.
        parser.resolve_each(&bounds, ty, state)?;
        parser.resolve_all(&initial, types.iter().copied(), parser.name_position(), state)?;
        state.result_types.extend(types.into_iter().map(Type::id));
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.text(if self.unsigned_cmp() { " unsigned " } else { " " });
        printer.values(self.induction_variable()).text(" = ").value(self.lower_bound());
        printer.text(" to ").value(self.upper_bound()).text(" step ").value(self.step());
        print_assignments(printer, " iter_args", self.carried(), self.init_args());
        print_result_types(printer, self.init_args());
        if !self.step().ty().is_index() {
            printer.text("  : ").ty(self.step().ty());
        }
        print_body(printer.text(" "), *self, self.region());
        printer.attr_dict(*self, &["unsignedCmp"]);
    }
}

impl<'a> ForOp<'a> {
    /// The argument of the body that counts. A valid op has one.
    pub fn induction_variable(self) -> Option<Value<'a>> {
        self.region().arguments().first()
    }

    /// The arguments of the body that are carried from round to round.
    pub fn carried(self) -> Values<'a> {
        self.region().arguments().slice(1..)
    }

    /// What the body hands to the next round.
    pub fn yielded(self) -> Values<'a> {
        terminator(self.region()).map_or(self.init_args().slice(..0), Op::operands)
    }

    fn trips(self) -> Option<Trips> {
        let sign = if self.unsigned_cmp() { Sign::Unsigned } else { Sign::Signed };
        Trips::of(self.lower_bound(), self.upper_bound(), self.step(), sign)
    }

    fn counted(self) -> CountedLoop<'a> {
        CountedLoop { op: *self, body: self.region(), initial: self.init_args() }
    }
}

impl Verify for ForOp<'_> {
    fn verify(self) -> Result {
        if self.init_args().len() != self.results().len() {
            return Err(self.error("mismatch in number of loop-carried values and defined values"));
        }
        Ok(())
    }
}

impl RegionBranch for ForOp<'_> {
    fn edges(&self) -> Vec<Edge<'_>> {
        self.counted().edges()
    }

    fn may_take(&self, edge: &Edge<'_>) -> bool {
        self.counted().may_take(edge, self.trips())
    }
}

impl Speculate for ForOp<'_> {
    fn is_speculatable(&self) -> bool {
        // A larger step may wrap around the upper bound, and then the loop does not end.
        known_int(self.step()).is_some_and(|step| step.is_one())
    }
}

impl VerifyRegions for ForOp<'_> {
    fn verify_regions(self) -> Result {
        self.counted().check_carried()?;
        if self.induction_variable().map(Value::ty) != Some(self.step().ty()) {
            return Err(
                self.error("expected induction variable to be same type as bounds and step")
            );
        }
        Ok(())
    }
}

impl Canonicalize for ForOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let trips = view.trips();
        let (initial, body) = (view.init_args().ids().to_vec(), view.region().id());
        match trips {
            Some(Trips::None) => rewriter.replace_op(op, &initial),
            Some(Trips::One) => {
                let arguments = [&[view.lower_bound().id()], &initial[..]].concat();
                inline(rewriter, op.into(), body, &arguments)
            }
            _ => {
                let pairs = view.counted().known_values(trips.is_some());
                replace_all(rewriter, pairs)?;
                drop_unused(op, rewriter)
            }
        }
    }
}

/// Stops carrying the values that no effect and nothing after the loop depends on.
fn drop_unused(op: Id<ForOp<'_>>, rewriter: &mut Rewriter<'_, '_>) -> Result {
    let Some(view) = rewriter.get(op) else { return Ok(()) };
    let Some(last) = terminator(view.region()) else { return Ok(()) };
    let pairs = view.carried().iter().zip(view.results());
    let suspects = pairs.clone().filter(|(_, result)| !result.is_used());
    if suspects.clone().next().is_none() {
        return Ok(());
    }
    // A used result needs what is yielded to it, whatever becomes of its argument.
    let receivers = |used: Use<'_>| {
        let feeds_only_argument = used.op == last && !view.results().get(used.index)?.is_used();
        feeds_only_argument.then(|| view.carried().get(used.index).into_iter().collect())
    };
    let idle = Idle::among(suspects.map(|(argument, _)| argument), receivers);
    let unused: Vec<_> =
        pairs.map(|(argument, result)| !result.is_used() && idle.has(argument)).collect();
    let body = view.region().entry().filter(|_| unused.contains(&true));
    let (Some(body), last) = (body.map(Block::id), last.id()) else { return Ok(()) };
    let is_unused =
        |index: usize, first: usize| index.checked_sub(first).is_some_and(|it| unused[it]);
    let first_initial = view.operands().len() - unused.len();
    rewriter.erase_operands(last, |index| is_unused(index, 0))?;
    rewriter.erase_ops(&idle.ops)?;
    rewriter.erase_arguments(body, |index| is_unused(index, 1))?;
    rewriter.erase_operands(op, |index| is_unused(index, first_initial))?;
    drop_results(rewriter, op.into(), &unused)
}
