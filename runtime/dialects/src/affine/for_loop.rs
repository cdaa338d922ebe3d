//! The hooks of `affine.for` and `affine.yield`.

use opsmith_ir::hooks::{
    Canonicalize, CustomSyntax, Edge, RegionBranch, Speculate, Verify, VerifyRegions,
};
use opsmith_ir::{
    AffineKind, AffineMapAttr, Builder, Delimiter, Id, IntegerAttr, Op, OpState, Parser, Printer,
    Result, Rewriter, Type, TypeId, TypeVec, Value, ValueId, Values,
};

use super::formula::{Formula, MAX_COMPARED};
use super::scope::check_roles;
use super::syntax::{op_error, parse_exact_inputs, parse_integer, print_inputs};
use super::{AppliedMap, ApplyOp, ForOp, IfOp, ParallelOp, YieldOp};
use crate::counted_loop::{CountedLoop, Trips};
use crate::region_syntax::{
    Assignments, parse_body, print_assignments, print_body, print_result_types,
};
use crate::regions::{inline, replace_all};

const CARRIED_MISMATCH: &str = "mismatch between the number of loop-carried values and results";

/// One end of the range that a loop counts through.
#[derive(Clone, Copy)]
pub(super) struct End {
    /// The start of the names of its attributes, and how messages call it.
    pub(super) name: &'static str,
    /// Which of several results counts.
    pub(super) picks: &'static str,
}

pub(super) const LOWER: End = End { name: "lower", picks: "max" };
pub(super) const UPPER: End = End { name: "upper", picks: "min" };

impl<'a> ForOp<'a> {
    /// Builds a loop between a lower and an upper bound. `body` gets the counter and the carried
    /// values, and returns their next ones.
    pub fn build_with(
        b: &mut Builder<'_, '_>,
        [lower, upper]: [&AppliedMap; 2],
        step: i64,
        initial: &[ValueId],
        body: impl FnOnce(&mut Builder<'_, '_>, ValueId, &[ValueId]) -> Result<Vec<ValueId>>,
    ) -> Result<Id<Self>> {
        let carried: Vec<_> = initial.iter().map(|&value| b.type_of(value).id()).collect();
        let region = b.build_body(&[&[TypeId::INDEX], &carried[..]].concat(), |b, given| {
            let next = body(b, given[0], &given[1..])?;
            YieldOp::build(b, &next).map(drop)
        })?;
        let [from, to] = [lower, upper].map(AppliedMap::operands);
        let [lower, upper] = [lower, upper].map(|bound| bound.map(b.context()));
        let built = Self::build(b, &carried, from, to, initial, lower, upper, step, region);
        if built.is_err() {
            b.clear_region(region)?;
        }
        built
    }

    /// What it starts at the greatest result of.
    pub fn lower_bound(self) -> AppliedMap {
        AppliedMap::held(self.lower_bound_map(), self.lower_bound_operands())
    }

    /// What it stops before the least result of.
    pub fn upper_bound(self) -> AppliedMap {
        AppliedMap::held(self.upper_bound_map(), self.upper_bound_operands())
    }

    /// Both bounds [composed](AppliedMap::composed), without the results that never count.
    pub fn simplest_bounds(self) -> [AppliedMap; 2] {
        [
            self.lower_bound().refined(self.ir(), |formula| formula.keep_contenders(true)),
            self.upper_bound().refined(self.ir(), |formula| formula.keep_contenders(false)),
        ]
    }

    /// The argument of the body that counts. A valid op has one.
    pub fn induction_variable(self) -> Option<Value<'a>> {
        self.region().arguments().first()
    }

    /// The arguments of the body that are carried from round to round.
    pub fn carried(self) -> Values<'a> {
        self.region().arguments().slice(1..)
    }

    fn counted(self) -> CountedLoop<'a> {
        CountedLoop { op: *self, body: self.region(), initial: self.inits() }
    }

    fn bounds(self) -> [(End, AffineMapAttr<'a>, Values<'a>); 2] {
        [
            (LOWER, self.lower_bound_map(), self.lower_bound_operands()),
            (UPPER, self.upper_bound_map(), self.upper_bound_operands()),
        ]
    }

    /// How often it runs, as far as the distances between its bounds tell.
    fn trips(self) -> Option<Trips> {
        let mut formula = Formula::of(self.ir(), &self.lower_bound())?;
        let ends = formula.add(self.ir(), &self.upper_bound())?;
        if formula.results.len().max(ends.len()) > MAX_COMPARED {
            return None;
        }
        let pairs =
            formula.results.iter().flat_map(|&start| ends.iter().map(move |&end| (start, end)));
        let distances: Vec<_> = pairs.map(|(start, end)| formula.difference(end, start)).collect();
        if distances.iter().any(|distance| distance.is_at_most(0)) {
            return Some(Trips::None);
        }
        if !distances.iter().all(|distance| distance.is_at_least(1)) {
            return None;
        }
        let is_one_step = distances.iter().any(|distance| distance.is_at_most(self.step()));
        Some(if is_one_step { Trips::One } else { Trips::AtLeastOne })
    }
}

fn parse_bound(parser: &mut Parser<'_>, state: &mut OpState, end: End) -> Result {
    let (context, has_keyword) = (parser.context(), parser.eat(end.picks));
    let start = parser.position();
    let map = match parser.operands(Delimiter::None)?[..] {
        [symbol] => {
            let symbol = parser.resolve(symbol, TypeId::INDEX)?;
            state.operands.push(symbol);
            AppliedMap::symbol(context, symbol).map(context)
        }
        [] => {
            let written = parser.attr_of_type(Some(TypeId::INDEX))?;
            if let Some(map) = written.cast::<AffineMapAttr>() {
                parse_exact_inputs(
                    parser,
                    state,
                    "affine map",
                    (map.num_dims(), map.num_symbols()),
                )?;
                map
            } else if let Some(number) = written.cast().and_then(IntegerAttr::to_i64) {
                AppliedMap::constant(context, number).map(context)
            } else {
                return Err(op_error(
                    parser,
                    "expected valid affine map representation for loop bounds",
                ));
            }
        }
        _ => return Err(op_error(parser, "expected only one loop bound operand")),
    };
    let End { name, picks } = end;
    if map.num_results() > 1 && !has_keyword {
        let message =
            format!("{name} loop bound affine map with multiple results requires '{picks}' prefix");
        return Err(parser.error_at(start, message));
    }
    state.set_attr(context, &format!("{name}BoundMap"), map);
    state.end_operand_group();
    Ok(())
}

fn print_bound(
    printer: &mut Printer<'_>,
    (end, map, operands): (End, AffineMapAttr<'_>, Values<'_>),
) {
    let only = map.result(0).filter(|_| map.num_results() == 1).map(|it| it.kind());
    match (only, map.num_inputs()) {
        (Some(AffineKind::Constant(number)), 0) => _ = printer.int(number),
        (Some(AffineKind::Symbol(_)), 1) => _ = printer.values(operands),
        _ => {
            if only.is_none() {
                printer.text(end.picks).text(" ");
            }
            print_inputs(printer.attr(map), operands, map.num_dims());
        }
    }
}

fn parse_step<'a>(parser: &mut Parser<'a>) -> Result<IntegerAttr<'a>> {
    if !parser.eat("step") {
        return Ok(IntegerAttr::index(parser.context(), 1));
    }
    let (start, step) = (parser.position(), parse_integer(parser, TypeId::INDEX)?);
    if step.value().is_negative() {
        let message = "expected step to be representable as a positive signed integer";
        return Err(parser.error_at(start, message));
    }
    Ok(step)
}

impl CustomSyntax for ForOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let variable = parser.argument_of_type(TypeId::INDEX)?;
        parser.expect("=")?;
        parse_bound(parser, state, LOWER)?;
        if !parser.eat("to") {
            return Err(parser.error("expected 'to' between bounds"));
        }
        parse_bound(parser, state, UPPER)?;
        state.set_attr(parser.context(), "step", parse_step(parser)?);
        let (carried, types) = match parser.eat("iter_args") {
            true => (Assignments::parse(parser)?, parser.arrow_types()?),
            false => (Assignments::default(), TypeVec::new()),
        };
        for (&value, &ty) in carried.values.iter().zip(&types) {
            state.operands.push(parser.resolve(value, ty)?);
        }
        state.end_operand_group();
        if carried.values.len() != types.len() {
            return Err(op_error(parser, CARRIED_MISMATCH));
        }
        let arguments: Vec<_> =
            [variable].into_iter().chain(carried.typed_arguments(&types)).collect();
        parse_body(parser, &arguments, "affine.yield", state)?;
        state.result_types.extend(types.into_iter().map(Type::id));
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        let [lower, upper] = self.bounds();
        print_bound(printer.text(" ").values(self.induction_variable()).text(" = "), lower);
        print_bound(printer.text(" to "), upper);
        if self.step() != 1 {
            printer.text(" step ").int(self.step());
        }
        print_assignments(printer, " iter_args", self.carried(), self.inits());
        print_result_types(printer, self.results());
        print_body(printer.text(" "), *self, self.region());
        printer
            .attr_dict(*self, &["lowerBoundMap", "upperBoundMap", "step", "operandSegmentSizes"]);
    }

    fn fits_custom_syntax(&self) -> bool {
        self.step() >= 0
    }
}

impl VerifyRegions for ForOp<'_> {
    fn verify_regions(self) -> Result {
        self.counted().check_carried()?;
        self.require(
            self.induction_variable().is_some_and(|variable| variable.ty().is_index()),
            "expected body to have a single index argument for the induction variable",
        )?;
        for (_, map, operands) in self.bounds() {
            check_roles(*self, operands, map.num_dims())?;
        }
        for (End { name, .. }, map, operands) in self.bounds() {
            self.require(
                map.num_results() > 0,
                format_args!("expected {name} bound map to have at least one result"),
            )?;
            self.require(
                map.num_inputs() == operands.len(),
                format_args!("expected an operand for each input of the {name} bound map"),
            )?;
        }
        self.require(self.inits().len() == self.results().len(), CARRIED_MISMATCH)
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
        self.step() == 1
    }
}

/// Composes both bounds, and tells whether either has changed.
fn simplify_bounds(op: Id<ForOp<'_>>, rewriter: &mut Rewriter<'_, '_>) -> Result<bool> {
    let Some(view) = rewriter.get(op) else { return Ok(false) };
    let [lower, upper] = view.simplest_bounds();
    if lower == view.lower_bound() && upper == view.upper_bound() {
        return Ok(false);
    }
    let context = rewriter.context();
    ForOp::set_lower_bound_operands(rewriter, op, lower.operands())?;
    ForOp::set_lower_bound_map(rewriter, op, lower.map(context))?;
    ForOp::set_upper_bound_operands(rewriter, op, upper.operands())?;
    ForOp::set_upper_bound_map(rewriter, op, upper.map(context)).map(|()| true)
}

impl Canonicalize for ForOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        if simplify_bounds(op, rewriter)? {
            return Ok(());
        }
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let (initial, body, lower) =
            (view.inits().ids().to_vec(), view.region().id(), view.lower_bound());
        let start = lower.map(rewriter.context());
        match view.trips() {
            Some(Trips::None) => rewriter.replace_op(op, &initial),
            Some(Trips::One) if start.num_results() == 1 => {
                let counter = ApplyOp::build(rewriter, start, lower.operands())?.result();
                inline(rewriter, op.into(), body, &[&[counter], &initial[..]].concat())
            }
            trips => {
                let pairs = view.counted().known_values(trips.is_some());
                replace_all(rewriter, pairs).map(drop)
            }
        }
    }
}

impl Verify for YieldOp<'_> {
    fn verify(self) -> Result {
        let is_affine = |op: &Op<'_>| op.is::<ForOp>() || op.is::<IfOp>() || op.is::<ParallelOp>();
        let Some(results) = self.parent_op().filter(is_affine).map(Op::results) else {
            return Err(self.error("only terminates affine.if/for/parallel regions"));
        };
        self.require(
            results.len() == self.values().len(),
            "parent of yield must have same number of results as the yield operands",
        )?;
        self.require(
            results.types().eq(self.values().types()),
            "types mismatch between yield op and its parent",
        )
    }
}
