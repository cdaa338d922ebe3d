//! The hooks of `affine.if`.

use opsmith_ir::hooks::{Canonicalize, CustomSyntax, Edge, RegionBranch, Verify};
use opsmith_ir::{
    AffineMapAttr, Block, Id, IntegerSetAttr, OpState, Parser, Printer, Result, Rewriter, Type,
};

use super::formula::Formula;
use super::scope::check_roles;
use super::syntax::{parse_exact_inputs, print_inputs};
use super::{AppliedMap, IfOp};
use crate::region_syntax::{parse_body, print_body};
use crate::regions::{edges_of_choice, inline, is_bare, simplify_results};

impl CustomSyntax for IfOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let set = parser.attr_as::<IntegerSetAttr>()?;
        state.set_attr(parser.context(), "condition", set);
        parse_exact_inputs(parser, state, "integer set", (set.num_dims(), set.num_symbols()))?;
        state.result_types.extend(parser.eat_arrow_types()?.into_iter().map(Type::id));
        parse_body(parser, &[], "affine.yield", state)?;
        if parser.eat("else") {
            parse_body(parser, &[], "affine.yield", state)?;
        } else {
            state.regions.push(parser.ir().create_region());
        }
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        let set = self.condition();
        print_inputs(printer.text(" ").attr(set), self.operands(), set.num_dims());
        if !self.results().is_empty() {
            printer.arrow_types(self.results().types());
        }
        print_body(printer.text(" "), *self, self.then_region());
        if !self.else_region().is_empty() {
            print_body(printer.text(" else "), *self, self.else_region());
        }
        printer.attr_dict(*self, &["condition"]);
    }
}

impl Verify for IfOp<'_> {
    fn verify(self) -> Result {
        let set = self.condition();
        self.require(
            self.operands().len() == set.num_dims() + set.num_symbols(),
            "operand count and condition integer set dimension and symbol count must match",
        )?;
        check_roles(*self, self.operands(), set.num_dims())
    }
}

impl RegionBranch for IfOp<'_> {
    fn edges(&self) -> Vec<Edge<'_>> {
        let mut edges = edges_of_choice(**self);
        for edge in edges.iter_mut().filter(|edge| edge.to.is_some_and(|region| region.is_empty()))
        {
            (edge.to, edge.inputs) = (None, self.results());
        }
        edges
    }

    fn may_take(&self, edge: &Edge<'_>) -> bool {
        match self.verdict() {
            Some(Verdict::Known(holds)) if edge.from == **self => {
                holds == (edge.to == Some(self.then_region()))
            }
            _ => true,
        }
    }
}

/// What is left of a condition once the constraints with a known outcome are gone.
enum Verdict {
    Known(bool),
    /// The other constraints, and whether each is an equality.
    Open(AppliedMap, Vec<bool>),
}

impl IfOp<'_> {
    /// The expression of each constraint, as the results of a map. A valid op has them.
    pub fn constraints(self) -> Option<AppliedMap> {
        let set = self.condition();
        let results = set.constraints().map(|(expr, _)| expr);
        let map = AffineMapAttr::get(self.context(), set.num_dims(), set.num_symbols(), results);
        AppliedMap::new(map.ok()?, self.operands().ids()).ok()
    }

    fn verdict(self) -> Option<Verdict> {
        let mut formula = Formula::of(self.ir(), &self.constraints()?)?;
        let mut open = Vec::new();
        for (&expr, (_, is_equality)) in formula.results.iter().zip(self.condition().constraints())
        {
            let range = formula.range(expr);
            if range.is_at_most(-1) || (is_equality && range.is_at_least(1)) {
                return Some(Verdict::Known(false));
            }
            let holds = range.is_at_least(0) && (!is_equality || range.is_at_most(0));
            if !holds && !open.contains(&(expr, is_equality)) {
                open.push((expr, is_equality));
            }
        }
        if open.is_empty() {
            return Some(Verdict::Known(true));
        }
        let equalities;
        (formula.results, equalities) = open.into_iter().unzip();
        Some(Verdict::Open(formula.applied()?, equalities))
    }
}

impl Canonicalize for IfOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let (then, otherwise, context) =
            (view.then_region(), view.else_region(), rewriter.context());
        match view.verdict() {
            Some(Verdict::Known(holds)) => {
                let taken = if holds { then.id() } else { otherwise.id() };
                return inline(rewriter, op.into(), taken, &[]);
            }
            Some(Verdict::Open(open, equalities)) => {
                let map = open.map(context);
                let constraints = map.results().zip(equalities);
                let set =
                    IntegerSetAttr::get(context, map.num_dims(), map.num_symbols(), constraints)?;
                if set != view.condition() || open.operands() != view.operands().ids() {
                    rewriter.set_operands(op, open.operands())?;
                    return IfOp::set_condition(rewriter, op, set);
                }
            }
            None => {}
        }
        match otherwise
            .entry()
            .filter(|_| is_bare(otherwise) && view.results().is_empty())
            .map(Block::id)
        {
            Some(idle) => rewriter.erase_blocks(&[idle]),
            None => simplify_results(rewriter, op.into()).map(drop),
        }
    }
}
