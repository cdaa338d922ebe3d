//! The hooks of `scf.forall` and of its terminator.

use opsmith_ir::hooks::{Canonicalize, CustomSyntax, Verify};
use opsmith_ir::slices::Mixed;
use opsmith_ir::spec::Trait;
use opsmith_ir::{
    Block, Builder, DYNAMIC, Delimiter, DenseArrayAttr, Id, InsertPoint, Int, IntegerAttr, OpState,
    Parser, Printer, Result, Rewriter, Sign, Type, TypeId, TypeVec, Value, Values,
};

use super::{ForallOp, InParallelOp};
use crate::arith::ConstantOp;
use crate::counted_loop::Trips;
use crate::region_syntax::*;
use crate::regions::*;

const BOUND_ATTRS: [&str; 3] = ["staticLowerBound", "staticUpperBound", "staticStep"];

impl<'a> ForallOp<'a> {
    /// The lower bounds, the upper bounds and the steps, as they are stored.
    fn stored_bounds(self) -> [(&'a [i64], Values<'a>); 3] {
        [
            (self.static_lower_bound(), self.dynamic_lower_bound()),
            (self.static_upper_bound(), self.dynamic_upper_bound()),
            (self.static_step(), self.dynamic_step()),
        ]
    }

    fn bounds(self) -> [Vec<Mixed>; 3] {
        self.stored_bounds().map(|(numbers, values)| Mixed::list(numbers, values))
    }

    /// The arguments of the body that say which thread it is.
    pub fn induction_variables(self) -> Values<'a> {
        self.region().arguments().slice(..self.static_lower_bound().len())
    }

    /// The arguments of the body that stand for the outputs.
    pub fn shared_outputs(self) -> Values<'a> {
        self.region().arguments().slice(self.static_lower_bound().len()..)
    }
}

/// Reads `(%value, 4)` as the next group of operands and its attribute.
fn parse_bounds(parser: &mut Parser<'_>, attr: &str, state: &mut OpState) -> Result {
    let (mut numbers, mut values) = (Vec::new(), Vec::new());
    parser.list(Delimiter::Paren, |parser| {
        let value = parser.eat_operand()?;
        numbers.push(if value.is_some() { DYNAMIC } else { parser.integer()? });
        values.extend(value);
        Ok(())
    })?;
    parser.resolve_each(&values, TypeId::INDEX, state)?;
    state.end_operand_group();
    state.set_attr(parser.context(), attr, DenseArrayAttr::get(parser.context(), &numbers));
    Ok(())
}

impl CustomSyntax for ForallOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let (context, mut arguments) = (parser.context(), parse_induction_variables(parser)?);
        let is_normalized = parser.eat("in");
        for ((word, attr), default) in
            ["=", "to", "step"].into_iter().zip(BOUND_ATTRS).zip([Some(0), None, Some(1)])
        {
            if let Some(default) = default.filter(|_| is_normalized) {
                state.set_attr(
                    context,
                    attr,
                    DenseArrayAttr::get::<i64>(context, &vec![default; arguments.len()]),
                );
                state.end_operand_group();
                continue;
            }
            if !is_normalized {
                parser.expect(word)?;
            }
            parse_bounds(parser, attr, state)?;
        }
        let start = parser.position();
        let (outputs, types) = match parser.eat("shared_outs") {
            true => (Assignments::parse(parser)?, parser.eat_arrow_types()?),
            false => (Assignments::default(), TypeVec::new()),
        };
        parser.resolve_all(&outputs.values, types.iter().copied(), start, state)?;
        state.end_operand_group();
        arguments.extend(outputs.typed_arguments(&types));
        state.result_types.extend(types.into_iter().map(Type::id));

        // The implicit terminator has a region, so the parser's own way to add one does not do.
        let body = parser.region(&arguments)?;
        state.regions.push(body);
        let last = parser.ir().region(body).last_block();
        if !last.and_then(Block::last_op).is_some_and(|op| op.has_trait(Trait::Terminator)) {
            let block = last.map(Block::id).unwrap_or_else(|| parser.ir().append_block(body));
            let mut builder = Builder::new(parser.ir(), InsertPoint::End(block));
            builder.set_location(state.location);
            let (writes, _) = builder.create_body(&[]);
            InParallelOp::build(&mut builder, writes)?;
        }
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        let [lower, upper, step] = self.bounds();
        let are_all = |bounds: &[Mixed], number| {
            bounds.iter().all(|bound| bound.folded(self.ir()) == Mixed::Static(number))
        };
        let lists = match are_all(&lower, 0) && are_all(&step, 1) {
            true => vec![("in", upper)],
            false => vec![("=", lower), ("to", upper), ("step", step)],
        };
        printer.text(" (").values(self.induction_variables()).text(")");
        for (word, bounds) in lists {
            write!(printer, " {word} (").list(bounds, |printer, bound| match bound {
                Mixed::Static(number) => printer.int(number),
                Mixed::Dynamic(value) => printer.value(self.ir().value(value)),
            });
            printer.text(")");
        }
        print_assignments(printer, " shared_outs", self.shared_outputs(), self.outputs());
        print_result_types(printer, self.results());
        print_body(printer.text(" "), *self, self.region());
        printer.attr_dict(*self, &[&BOUND_ATTRS[..], &["operandSegmentSizes"]].concat());
    }
}

impl Verify for ForallOp<'_> {
    fn verify(self) -> Result {
        let fail = |message: String| Err(self.error(message));
        let (rank, outputs, results) =
            (self.static_lower_bound().len(), self.outputs(), self.results());
        if results.len() != outputs.len() {
            return fail(format!(
                "produces {} results, but has only {} outputs",
                results.len(),
                outputs.len()
            ));
        }
        if self.region().arguments().len() != rank + outputs.len() {
            return fail(format!("region expects {} arguments", rank + outputs.len()));
        }
        if let Some(index) = self.induction_variables().types().position(|ty| !ty.is_index()) {
            return fail(format!("expects {index}-th block argument to be an index"));
        }
        if let Some(index) =
            self.shared_outputs().types().zip(outputs.types()).position(|(a, b)| a != b)
        {
            return fail(format!(
                "type mismatch between {index}-th output and corresponding block argument"
            ));
        }
        if self.mapping().is_some_and(|mapping| !mapping.is_empty() && mapping.len() != rank) {
            return fail("mapping attribute size must match op rank".into());
        }
        for ((numbers, values), name) in
            self.stored_bounds().into_iter().zip(["lower bound", "upper bound", "step"])
        {
            let (given, dynamic) =
                (numbers.len(), numbers.iter().filter(|&&it| it == DYNAMIC).count());
            if given != rank {
                return Err(self.plain_error(format!("expected {rank} {name} values, got {given}")));
            }
            if values.len() != dynamic {
                return Err(self.plain_error(format!("expected {dynamic} dynamic {name} values")));
            }
        }
        let first = self.operands().len() - outputs.len();
        match (first..).zip(outputs.types().zip(results.types())).find(|(_, (a, b))| a != b) {
            Some((index, (output, result))) => fail(format!(
                "expected type of operand #{index} ('{output}') to match type of corresponding \
                 result ('{result}')"
            )),
            None => Ok(()),
        }
    }
}

impl Verify for InParallelOp<'_> {
    fn verify(self) -> Result {
        if self.region().ops().all(|op| op.has_interface("ParallelCombiningOpInterface")) {
            return Ok(());
        }
        Err(self.error("expected only ParallelCombiningOpInterface ops"))
    }
}

impl Canonicalize for ForallOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let settle = |bound: Mixed| bound.folded(rewriter);
        let bounds = view.bounds().map(|list| list.into_iter().map(settle).collect::<Vec<_>>());
        if bounds != view.bounds() {
            return set_bounds(op, bounds, rewriter);
        }

        let number = |bound: Mixed| bound.number().map(|it| Int::new(64, it));
        let [lower, upper, step] = &bounds;
        let trips = |dim: usize| {
            Some(Trips::between(
                &number(lower[dim])?,
                &number(upper[dim])?,
                number(step[dim]),
                Sign::Signed,
            ))
        };
        let trips: Vec<_> = (0..lower.len()).map(trips).collect();
        let (outputs, body) = (view.outputs().ids().to_vec(), view.region());
        if trips.contains(&Some(Trips::None)) {
            return rewriter.replace_op(op, &outputs);
        }
        // With nothing to write them, the outputs stay as they were.
        let writes_nothing = terminator(body).is_some_and(|last| last.walk().nth(1).is_none());
        let is_mapped = view.mapping().is_some_and(|mapping| !mapping.is_empty());
        let Some((body, block)) = body.entry().map(|block| (body.id(), block.id())) else {
            return Ok(());
        };
        if writes_nothing && !outputs.is_empty() {
            let aliases = view.shared_outputs().iter().chain(view.results()).map(Value::id);
            let pairs = aliases.zip(outputs.iter().copied().cycle()).collect();
            replace_all(rewriter, pairs)?;
            rewriter.erase_arguments(block, |index| index >= trips.len())?;
            Self::set_outputs(rewriter, op, &[])?;
            return drop_results(rewriter, op.into(), &vec![true; outputs.len()]);
        }

        let is_single = |dim: usize| trips.get(dim) == Some(&Some(Trips::One));
        for (dim, variable) in view.induction_variables().ids().to_vec().into_iter().enumerate() {
            if let Mixed::Static(only) = lower[dim]
                && is_single(dim)
                && rewriter.value(variable).is_used()
            {
                let only = IntegerAttr::index(rewriter.context(), only);
                let only = ConstantOp::build(rewriter, only)?.result();
                rewriter.replace_uses(variable, only)?;
            }
        }
        let singles = (0..trips.len()).filter(|&dim| is_single(dim)).count();
        let runs_once = singles == trips.len();
        if is_mapped || (runs_once && !writes_nothing) || (singles == 0 && !runs_once) {
            return Ok(());
        }
        rewriter.erase_arguments(block, is_single)?;
        if runs_once {
            return inline(rewriter, op.into(), body, &[]);
        }
        let others = |list: Vec<Mixed>| {
            (0..).zip(list).filter(|it| !is_single(it.0)).map(|it| it.1).collect()
        };
        set_bounds(op, bounds.map(others), rewriter)
    }
}

fn set_bounds(
    op: Id<ForallOp<'_>>,
    bounds: [Vec<Mixed>; 3],
    rewriter: &mut Rewriter<'_, '_>,
) -> Result {
    let setters = [
        ForallOp::set_dynamic_lower_bound,
        ForallOp::set_dynamic_upper_bound,
        ForallOp::set_dynamic_step,
    ];
    for ((list, attr), set_values) in bounds.into_iter().zip(BOUND_ATTRS).zip(setters) {
        let numbers = DenseArrayAttr::get(rewriter.context(), &Mixed::numbers(&list));
        rewriter.set_attr(op, attr, numbers);
        set_values(rewriter, op, &Mixed::values(&list))?;
    }
    Ok(())
}
