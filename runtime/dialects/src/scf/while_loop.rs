//! The hooks of `scf.while`.

use std::collections::HashMap;

use opsmith_ir::hooks::{Canonicalize, CustomSyntax, Edge, RegionBranch, Verify};
use opsmith_ir::{
    BoolAttr, FunctionType, Id, InsertPoint, Op, OpId, OpState, Parser, Printer, RegionStyle,
    Result, Rewriter, Type, Use, Value, ValueDef, ValueId,
};

use super::liveness::Idle;
use super::{ConditionOp, WhileOp};
use crate::arith::{CmpIOp, ConstantOp, known_int};
use crate::region_syntax::{Assignments, check_terminator, print_assignments};
use crate::regions::*;

impl CustomSyntax for WhileOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let initial =
            if parser.at("(") { Assignments::parse(parser)? } else { Assignments::default() };
        let start = parser.position();
        parser.expect(":")?;
        let signature = parser.ty_as::<FunctionType>()?;
        let types: Vec<_> = signature.inputs().iter().collect();
        let (wanted, given) = (initial.values.len(), types.len());
        if wanted != given {
            let message =
                format!("expected as many input types as operands (expected {wanted} got {given})");
            return Err(parser.error_at(start, message));
        }
        state.result_types.extend(signature.results().iter().map(Type::id));
        parser.resolve_all(&initial.values, signature.inputs(), parser.position(), state)?;
        let arguments: Vec<_> = initial.typed_arguments(&types).collect();
        state.regions.push(parser.region(&arguments)?);
        parser.expect("do")?;
        state.regions.push(parser.region(&[])?);
        parser.attr_dict_with_keyword(state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        print_assignments(printer, " ", self.before().arguments(), self.inits());
        printer.text(" : ").functional_type(self.inits().types(), self.results().types());
        printer.text(" ").region(self.before(), RegionStyle::default().without_arguments());
        printer.text(" do ").region(self.after(), RegionStyle::default());
        printer.attr_dict_with_keyword(*self, &[]);
    }
}

impl Verify for WhileOp<'_> {
    fn verify(self) -> Result {
        check_terminator(*self, self.before(), "scf.condition", "the 'before' region")?;
        check_terminator(*self, self.after(), "scf.yield", "the 'after' region")
    }
}

impl RegionBranch for WhileOp<'_> {
    fn edges(&self) -> Vec<Edge<'_>> {
        let (before, after) = (self.before(), self.after());
        let mut edges = vec![Edge {
            from: **self,
            values: self.inits(),
            to: Some(before),
            inputs: before.arguments(),
        }];
        if let Some(test) = terminator(before).and_then(Op::cast::<ConditionOp>) {
            let targets = [(None, self.results()), (Some(after), after.arguments())];
            edges.extend(targets.map(|(to, inputs)| Edge {
                from: *test,
                values: test.args(),
                to,
                inputs,
            }));
        }
        edges.extend(Edge::leaving(after, Some(before), before.arguments()));
        edges
    }

    fn may_take(&self, edge: &Edge<'_>) -> bool {
        let holds = edge.from.cast::<ConditionOp>().and_then(|test| known_int(test.condition()));
        holds.is_none_or(|holds| holds.is_one() == edge.to.is_some())
    }
}

/// A loop with the terminators of its two regions.
#[derive(Clone, Copy)]
struct Loop<'a> {
    op: WhileOp<'a>,
    test: ConditionOp<'a>,
    next: Op<'a>,
}

impl<'a> Loop<'a> {
    fn of(op: Op<'a>) -> Option<Self> {
        let op = op.cast::<WhileOp>()?;
        Some(Self { op, test: terminator(op.before())?.cast()?, next: terminator(op.after())? })
    }

    /// The value of the first region that an argument of the second receives.
    fn source(self, value: Value<'a>) -> Value<'a> {
        match value.def() {
            ValueDef::Argument(block, index) if block.region() == Some(self.op.after()) => {
                self.test.args().get(index).unwrap_or(value)
            }
            _ => value,
        }
    }

    /// The arguments and results that are always some other value.
    fn known_values(self) -> Vec<(ValueId, ValueId)> {
        let mut pairs = Vec::new();
        let starts = self.op.before().arguments().iter().zip(self.op.inits());
        for ((argument, initial), next) in starts.zip(self.next.operands()) {
            if [argument, initial].contains(&self.source(next)) {
                pairs.push((argument.id(), initial.id()));
            }
        }
        let mut first_with = HashMap::new();
        let receivers = self.op.after().arguments().ids().iter().zip(self.op.results().ids());
        for (given, (&argument, &result)) in self.test.args().iter().zip(receivers) {
            let is_outer = is_defined_outside(given, *self.op);
            let same = if is_outer { (given.id(), given.id()) } else { (argument, result) };
            let same = *first_with.entry(given.id()).or_insert(same);
            pairs.extend([(argument, same.0), (result, same.1)]);
        }
        pairs
    }

    /// The flags of the second region that the condition settles, since it held.
    fn known_flags(self) -> Vec<(ValueId, bool)> {
        let condition = self.test.condition();
        let arguments = self.op.after().arguments().iter();
        let passed =
            arguments.clone().filter(|&it| self.source(it) == condition).map(|it| (it, true));
        let repeated = |user: Op<'a>| {
            let (tested, again) = (condition.defined_by::<CmpIOp>()?, user.cast::<CmpIOp>()?);
            let is_same = self.source(again.lhs()) == tested.lhs()
                && self.source(again.rhs()) == tested.rhs();
            let holds = again.predicate() == tested.predicate();
            (is_same && (holds || again.predicate() == tested.predicate().inverted()))
                .then(|| (again.result(), holds))
        };
        let compared = arguments.flat_map(Value::uses).filter_map(|it| repeated(it.op));
        passed
            .chain(compared)
            .filter(|(flag, _)| flag.is_used())
            .map(|(flag, holds)| (flag.id(), holds))
            .collect()
    }
}

impl Canonicalize for WhileOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = Loop::of(rewriter.op(op)) else { return Ok(()) };
        if known_int(view.test.condition()).is_some_and(|holds| holds.is_zero()) {
            let (before, initial) = (view.op.before().id(), view.op.inits().ids().to_vec());
            let given = splice(rewriter, before, InsertPoint::Before(op.into()), &initial)?;
            return rewriter.replace_op(op, given.get(1..).unwrap_or_default());
        }
        let (flags, pairs) = (view.known_flags(), view.known_values());
        for (flag, holds) in flags {
            let holds = BoolAttr::get(rewriter.context(), holds);
            let known = ConstantOp::build(rewriter, holds)?.result();
            rewriter.replace_uses(flag, known)?;
        }
        replace_all(rewriter, pairs)?;
        drop_unused(op.into(), rewriter)
    }
}

/// Stops handing over the values that no effect and nothing after the loop depends on.
fn drop_unused(op: OpId, rewriter: &mut Rewriter<'_, '_>) -> Result {
    let Some(Loop { op: view, test, next }) = Loop::of(rewriter.op(op)) else { return Ok(()) };
    let (Some(before), Some(after)) = (view.before().entry(), view.after().entry()) else {
        return Ok(());
    };
    let passed = after.arguments().iter().zip(view.results());
    let receivers = |used: Use<'_>| {
        if used.op == next {
            return Some(before.arguments().get(used.index).into_iter().collect());
        }
        let index = used.index.checked_sub(1).filter(|_| used.op == *test)?;
        let feeds_only_argument = !view.results().get(index)?.is_used();
        feeds_only_argument.then(|| after.arguments().get(index).into_iter().collect())
    };
    let suspects = passed.clone().filter(|(_, result)| !result.is_used());
    let suspects = before.arguments().iter().chain(suspects.map(|(argument, _)| argument));
    let idle = Idle::among(suspects, receivers);
    let carried: Vec<_> = before.arguments().iter().map(|argument| idle.has(argument)).collect();
    let passed: Vec<_> =
        passed.map(|(argument, result)| !result.is_used() && idle.has(argument)).collect();
    if !carried.contains(&true) && !passed.contains(&true) {
        return Ok(());
    }
    let (before, after, test, next) = (before.id(), after.id(), test.id(), next.id());
    rewriter.erase_operands(next, |index| carried[index])?;
    rewriter.erase_operands(test, |index| index > 0 && passed[index - 1])?;
    rewriter.erase_ops(&idle.ops)?;
    rewriter.erase_arguments(before, |index| carried[index])?;
    rewriter.erase_arguments(after, |index| passed[index])?;
    rewriter.erase_operands(op, |index| carried[index])?;
    if passed.contains(&true) { drop_results(rewriter, op, &passed) } else { Ok(()) }
}
