//! The hooks of `scf.if`.

use opsmith_ir::hooks::{Canonicalize, CustomSyntax, Edge, RegionBranch, Verify};
use opsmith_ir::{
    Block, BlockPoint, BoolAttr, Id, InsertPoint, Op, OpId, OpState, Parser, Printer, Region,
    RegionId, Result, Rewriter, Type, TypeId, Value, ValueId,
};

use super::{IfOp, YieldOp};
use crate::arith::{AndIOp, ConstantOp, SelectOp, complement_of, known_int};
use crate::region_syntax::{parse_body, print_body, print_result_types};
use crate::regions::*;

impl CustomSyntax for IfOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let condition = parser.operand()?;
        state.operands.push(parser.resolve(condition, TypeId::I1)?);
        state.result_types.extend(parser.eat_arrow_types()?.into_iter().map(Type::id));
        parse_body(parser, &[], "scf.yield", state)?;
        if parser.eat("else") {
            parse_body(parser, &[], "scf.yield", state)?;
        } else {
            state.regions.push(parser.ir().create_region());
        }
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        print_result_types(printer.text(" ").value(self.condition()), self.results());
        print_body(printer.text(" "), *self, self.then_region());
        if !self.else_region().is_empty() {
            print_body(printer.text(" else "), *self, self.else_region());
        }
        printer.attr_dict(*self, &[]);
    }
}

impl Verify for IfOp<'_> {
    fn verify(self) -> Result {
        if !self.results().is_empty() && self.else_region().is_empty() {
            return Err(self.error("must have an else block if defining values"));
        }
        Ok(())
    }
}

impl RegionBranch for IfOp<'_> {
    fn edges(&self) -> Vec<Edge<'_>> {
        edges_of_choice(**self)
    }

    fn may_take(&self, edge: &Edge<'_>) -> bool {
        let (Some(region), Some(condition)) = (edge.to, known_int(self.condition())) else {
            return true;
        };
        condition.is_one() == (region == self.then_region())
    }
}

/// What the patterns need of an `scf.if`, without a borrow of the IR.
#[derive(Clone, Copy)]
struct Parts {
    op: OpId,
    condition: ValueId,
    then: RegionId,
    otherwise: RegionId,
}

impl From<IfOp<'_>> for Parts {
    fn from(op: IfOp<'_>) -> Self {
        let (then, otherwise) = (op.then_region().id(), op.else_region().id());
        Self { op: op.id().into(), condition: op.condition().id(), then, otherwise }
    }
}

/// Each tells whether it changed anything. The first that does ends the step.
const PATTERNS: &[fn(Parts, &mut Rewriter<'_, '_>) -> Result<bool>] = &[
    take_known_side,
    |parts, rewriter| simplify_results(rewriter, parts.op),
    drop_empty_else,
    swap_sides,
    propagate_condition,
    select_outer_values,
    join_with_followers,
    join_with_nested,
];

impl Canonicalize for IfOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(parts) = rewriter.get(op).map(Parts::from) else { return Ok(()) };
        for pattern in PATTERNS {
            if pattern(parts, rewriter)? {
                break;
            }
        }
        Ok(())
    }
}

fn yielded<'a>(region: Region<'a>) -> impl Iterator<Item = Value<'a>> {
    terminator(region).into_iter().flat_map(Op::operands)
}

fn take_known_side(parts: Parts, rewriter: &mut Rewriter<'_, '_>) -> Result<bool> {
    let Some(flag) = known_int(rewriter.value(parts.condition)) else { return Ok(false) };
    inline(rewriter, parts.op, if flag.is_one() { parts.then } else { parts.otherwise }, &[])?;
    Ok(true)
}

fn drop_empty_else(parts: Parts, rewriter: &mut Rewriter<'_, '_>) -> Result<bool> {
    let otherwise = rewriter.region(parts.otherwise);
    let is_idle = is_bare(otherwise) && rewriter.op(parts.op).results().is_empty();
    let Some(block) = otherwise.entry().filter(|_| is_idle).map(Block::id) else {
        return Ok(false);
    };
    rewriter.erase_blocks(&[block]).map(|()| true)
}

/// Tests `x` in place of `not x`.
fn swap_sides(parts: Parts, rewriter: &mut Rewriter<'_, '_>) -> Result<bool> {
    let entry = |region| rewriter.region(region).entry().map(Block::id);
    let opposite = complement_of(rewriter.value(parts.condition)).map(Value::id);
    let (Some(opposite), Some(then), Some(otherwise)) =
        (opposite, entry(parts.then), entry(parts.otherwise))
    else {
        return Ok(false);
    };
    rewriter.move_block(then, BlockPoint::End(parts.otherwise))?;
    rewriter.move_block(otherwise, BlockPoint::End(parts.then))?;
    rewriter.set_operand(parts.op, 0, opposite).map(|()| true)
}

/// Inside each side, the condition is known.
fn propagate_condition(parts: Parts, rewriter: &mut Rewriter<'_, '_>) -> Result<bool> {
    let mut changed = false;
    for (region, side) in [(parts.then, true), (parts.otherwise, false)] {
        if rewriter.value(parts.condition).has_one_use() {
            break;
        }
        let users = rewriter.region(region).ops().flat_map(Op::walk);
        let uses: Vec<_> = users.flat_map(|user| uses_by(user, parts.condition)).collect();
        if !uses.is_empty() {
            let side = BoolAttr::get(rewriter.context(), side);
            let known = ConstantOp::build(rewriter, side)?.result();
            uses.into_iter()
                .try_for_each(|(user, index)| rewriter.set_operand(user, index, known))?;
            changed = true;
        }
    }
    Ok(changed)
}

/// A result that is one of two values from outside needs no region.
fn select_outer_values(parts: Parts, rewriter: &mut Rewriter<'_, '_>) -> Result<bool> {
    let op = rewriter.op(parts.op);
    let choices =
        yielded(rewriter.region(parts.then)).zip(yielded(rewriter.region(parts.otherwise)));
    let outer = op.results().iter().zip(choices).filter(|&(result, (a, b))| {
        result.is_used() && is_defined_outside(a, op) && is_defined_outside(b, op)
    });
    let outer: Vec<_> = outer.map(|(result, (a, b))| (result.id(), a.id(), b.id())).collect();
    for &(result, then, otherwise) in &outer {
        let picked = SelectOp::build(rewriter, parts.condition, then, otherwise)?.result();
        rewriter.replace_uses(result, picked)?;
    }
    Ok(!outer.is_empty())
}

/// Makes one op of those in a row that test the same condition, or its opposite.
fn join_with_followers(first: Parts, rewriter: &mut Rewriter<'_, '_>) -> Result<bool> {
    let negates = |a, b| complement_of(rewriter.value(a)).map(Value::id) == Some(b);
    let sides = |op: Op<'_>| {
        let it = Parts::from(op.cast::<IfOp>()?);
        let is_opposite =
            negates(it.condition, first.condition) || negates(first.condition, it.condition);
        if it.condition == first.condition {
            return Some((it.op, [it.then, it.otherwise]));
        }
        is_opposite.then_some((it.op, [it.otherwise, it.then]))
    };
    let row = std::iter::successors(Some(rewriter.op(first.op)), |op| op.next());
    let row: Vec<(OpId, [RegionId; 2])> = row.map_while(sides).collect();
    if row.len() < 2 {
        return Ok(false);
    }
    let results = row.iter().flat_map(|&(op, _)| rewriter.op(op).results());
    let (results, types): (Vec<_>, Vec<_>) = results.map(|it| (it.id(), it.ty().id())).unzip();

    let mut join = |side: usize| -> Result<RegionId> {
        let (joined, block) = rewriter.create_body(&[]);
        let mut values = Vec::new();
        for (_, regions) in &row {
            values.extend(splice(rewriter, regions[side], InsertPoint::End(block), &[])?);
        }
        YieldOp::build(&mut rewriter.at(InsertPoint::End(block)), &values)?;
        // Within a side, the result of an earlier op is what that yielded there.
        for (index, &result) in results.iter().enumerate() {
            let Some(value) = yielded_at(rewriter.region(joined), index) else { break };
            rewriter.replace_uses_if(result, value, |it| {
                let home = it.op.block().and_then(Block::region);
                home.is_some_and(|home| it.op.ir().region(joined).contains(home))
            })?;
        }
        Ok(joined)
    };
    let (then, otherwise) = (join(0)?, join(1)?);
    let joined = IfOp::build(rewriter, &types, first.condition, then, otherwise)?;
    replace_all(rewriter, results.into_iter().zip(joined.results()).collect())?;
    rewriter.erase_ops(&row.into_iter().map(|(op, _)| op).collect::<Vec<_>>()).map(|()| true)
}

fn yielded_at(region: Region<'_>, index: usize) -> Option<ValueId> {
    terminator(region)?.operands().ids().get(index).copied()
}

/// Tests both conditions at once, where one op holds only another and neither does anything else.
fn join_with_nested(outer: Parts, rewriter: &mut Rewriter<'_, '_>) -> Result<bool> {
    let (then, otherwise) = (rewriter.region(outer.then), rewriter.region(outer.otherwise));
    let inner =
        then.ops().next().filter(|_| then.ops().nth(2).is_none()).and_then(Op::cast::<IfOp>);
    let Some(inner) = inner.filter(|inner| is_bare(inner.else_region()) && is_bare(otherwise))
    else {
        return Ok(false);
    };
    // Each result must be one of the inner op's, with one fallback whichever condition fails.
    let fallbacks: Vec<_> = inner.results().iter().zip(yielded(inner.else_region())).collect();
    if !yielded(then).zip(yielded(otherwise)).all(|pair| fallbacks.contains(&pair)) {
        return Ok(false);
    }
    let inner = Parts::from(inner);
    let both = AndIOp::build(rewriter, outer.condition, inner.condition)?.result();
    inline(rewriter, inner.op, inner.then, &[])?;
    rewriter.set_operand(outer.op, 0, both).map(|()| true)
}
