//! Loops and conditionals, which become those of scf. Each takes its `affine.yield` along.

use opsmith_dialects::affine::{AppliedMap, ForOp, IfOp, ParallelOp};
use opsmith_dialects::arith::{self, AndIOp, CmpIOp, CmpIPredicate, ConstantOp};
use opsmith_dialects::memref::AtomicRMWKind;
use opsmith_dialects::scf;
use opsmith_ir::{
    AffineMapAttr, AttrId, Block, BlockPoint, BoolAttr, Builder, Float, FloatAttr, FloatType, Id,
    InsertPoint, IntegerAttr, Op, RegionId, Result, Rounding, Type, TypeId, ValueId,
};

use super::expand::{expand_affine_map, greatest, least};
use crate::constants::constant;

fn result_types(op: Op<'_>) -> Vec<TypeId> {
    op.results().types().map(Type::id).collect()
}

/// A new region with the block of `region`, whose terminator `end` replaces, given its operands.
fn take_body(
    b: &mut Builder<'_, '_>,
    region: RegionId,
    end: impl FnOnce(&mut Builder<'_, '_>, &[ValueId]) -> Result,
) -> Result<RegionId> {
    let body = b.create_region();
    b.move_blocks(region, BlockPoint::End(body))?;
    if let Some(last) = b.region(body).entry().and_then(Block::last_op) {
        let (last, location, values) = (last.id(), last.location(), last.operands().ids().to_vec());
        let mut before = b.at(InsertPoint::Before(last));
        before.set_location(location);
        end(&mut before, &values)?;
        b.erase_op(last)?;
    }
    Ok(body)
}

fn take_yielding(b: &mut Builder<'_, '_>, region: RegionId) -> Result<RegionId> {
    take_body(b, region, |b, values| scf::YieldOp::build(b, values).map(drop))
}

pub(super) fn for_loop(op: Id<ForOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let ([lower, upper], step) = (view.simplest_bounds(), view.step());
    let (types, initial, region) =
        (result_types(*view), view.inits().ids().to_vec(), view.region().id());
    let (lower, upper, step) = (greatest(b, &lower)?, least(b, &upper)?, constant(b, step)?);
    let body = take_yielding(b, region)?;
    let lowered = scf::ForOp::build(b, &types, lower, upper, step, &initial, body)?;
    b.replace_op(op, &lowered.results().collect::<Vec<_>>())
}

pub(super) fn conditional(op: Id<IfOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let Some(constraints) = view.constraints().map(|it| it.composed(b)) else { return Ok(()) };
    let equalities: Vec<_> =
        view.condition().constraints().map(|(_, is_equality)| is_equality).collect();
    let (types, then, otherwise) =
        (result_types(*view), view.then_region().id(), view.else_region().id());
    let (context, zero, mut condition) = (b.context(), constant(b, 0)?, None);
    let map = constraints.map(context);
    for (expr, is_equality) in map.results().zip(equalities) {
        let one = AffineMapAttr::get(context, map.num_dims(), map.num_symbols(), [expr])?;
        let value = expand_affine_map(b, &AppliedMap::new(one, constraints.operands())?)?[0];
        let predicate = if is_equality { CmpIPredicate::Eq } else { CmpIPredicate::Sge };
        let holds = CmpIOp::build(b, predicate, value, zero)?.result();
        condition = Some(match condition {
            Some(so_far) => AndIOp::build(b, so_far, holds)?.result(),
            None => holds,
        });
    }
    let condition = match condition {
        Some(condition) => condition,
        None => ConstantOp::build(b, BoolAttr::get(context, true))?.result(),
    };
    let (then, otherwise) = (take_yielding(b, then)?, take_yielding(b, otherwise)?);
    let lowered = scf::IfOp::build(b, &types, condition, then, otherwise)?;
    b.replace_op(op, &lowered.results().collect::<Vec<_>>())
}

type Combine = fn(&mut Builder<'_, '_>, ValueId, ValueId) -> Result<ValueId>;

/// The value that a reduction starts from, and how it combines two.
fn reduction(kind: AtomicRMWKind, ty: Type<'_>) -> Option<(AttrId, Combine)> {
    let context = ty.context();
    let float = |neutral: f64| {
        let format = ty.cast::<FloatType>()?.format();
        // A format with no infinity ends at its greatest number.
        let (neutral, _) = Float::from(neutral).convert(format, Rounding::TowardZero);
        Some(FloatAttr::get(context, neutral).into())
    };
    let int = |neutral| {
        let number =
            IntegerAttr::get(context, ty, neutral).ok().filter(|_| ty.is_signless_integer());
        number.map(AttrId::from)
    };
    let infinity = if ty.cast().is_some_and(|it: FloatType| it.format().has_infinity()) {
        f64::INFINITY
    } else {
        f64::MAX
    };
    macro_rules! by {
        ($op:ident) => {
            |b, x, y| Ok(arith::$op::build(b, x, y)?.result())
        };
    }
    Some(match kind {
        AtomicRMWKind::Addf => (float(0.0)?, by!(AddFOp)),
        AtomicRMWKind::Mulf => (float(1.0)?, by!(MulFOp)),
        AtomicRMWKind::Maximumf => (float(-infinity)?, by!(MaximumFOp)),
        AtomicRMWKind::Minimumf => (float(infinity)?, by!(MinimumFOp)),
        AtomicRMWKind::Addi => (int(0)?, by!(AddIOp)),
        AtomicRMWKind::Muli => (int(1)?, by!(MulIOp)),
        AtomicRMWKind::Andi => (int(-1)?, by!(AndIOp)),
        AtomicRMWKind::Ori => (int(0)?, by!(OrIOp)),
        _ => return None,
    })
}

pub(super) fn parallel(op: Id<ParallelOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let (types, region, mut steps) =
        (result_types(*view), view.region().id(), view.steps().to_vec());
    let kinds = view.reductions().iter().zip(view.results().types());
    let Some(reductions) = kinds.map(|(kind, ty)| reduction(kind, ty)).collect::<Option<Vec<_>>>()
    else {
        return b.decline("arith has no op for one of its reductions");
    };
    if steps.iter().any(|&step| step <= 0) {
        return b.decline("a step is not positive");
    }
    let bounds = view.lower_bounds().into_iter().zip(view.upper_bounds());
    let mut bounds: Vec<_> =
        bounds.map(|(lower, upper)| [lower.composed(b), upper.composed(b)]).collect();
    if steps.is_empty() {
        // A grid of no dimensions has one point, and scf needs a dimension for it.
        (bounds, steps) = (vec![[0, 1].map(|it| AppliedMap::constant(b.context(), it))], vec![1]);
        if let Some(block) = b.region(region).entry().map(Block::id) {
            let location = b.location();
            b.add_argument(block, TypeId::INDEX, location);
        }
    }
    let (mut lower, mut upper) = (Vec::new(), Vec::new());
    for [from, to] in &bounds {
        lower.push(greatest(b, from)?);
        upper.push(least(b, to)?);
    }
    let steps: Vec<_> = steps.into_iter().map(|step| constant(b, step)).collect::<Result<_>>()?;
    let start = |&(neutral, _): &(AttrId, Combine)| Ok(ConstantOp::build(b, neutral)?.result());
    let initial: Vec<_> = reductions.iter().map(start).collect::<Result<_>>()?;
    let body = take_body(b, region, |b, values| {
        let mut combiners = Vec::new();
        for (&(_, combine), &ty) in reductions.iter().zip(&types) {
            combiners.push(b.build_body(&[ty, ty], |b, given| {
                let combined = combine(b, given[0], given[1])?;
                scf::ReduceReturnOp::build(b, combined).map(drop)
            })?);
        }
        scf::ReduceOp::build(b, values, &combiners).map(drop)
    })?;
    let lowered = scf::ParallelOp::build(b, &types, &lower, &upper, &steps, &initial, body)?;
    b.replace_op(op, &lowered.results().collect::<Vec<_>>())
}
