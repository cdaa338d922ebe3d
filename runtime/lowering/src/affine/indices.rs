//! The ops that compute indices.

use std::cmp::Reverse;

use opsmith_dialects::affine::{
    AppliedMap, ApplyOp, DelinearizeIndexOp, LinearizeIndexOp, MaxOp, MinOp,
};
use opsmith_dialects::arith::{
    AddIOp, CmpIOp, CmpIPredicate, DivSIOp, FloorDivSIOp, IntegerOverflowFlags, MulIOp, RemSIOp,
    SelectOp,
};
use opsmith_ir::slices::Mixed;
use opsmith_ir::{Block, Builder, Id, Op, OpId, Result, Value, ValueId};

use super::expand::{expand_affine_map, greatest, least, product};
use crate::constants::constant;

/// Replaces an op by what it folds to, and tells whether it does.
fn folds(b: &mut Builder<'_, '_>, op: impl Into<OpId>) -> Result<bool> {
    let op = op.into();
    b.op(op).fold().map_or(Ok(false), |folded| b.replace_with(op, folded))
}

pub(super) fn apply(op: Id<ApplyOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(applied) = b.get(op).map(ApplyOp::applied_map) else { return Ok(()) };
    if folds(b, op)? {
        return Ok(());
    }
    let results = expand_affine_map(b, &applied)?;
    b.replace_op(op, &results)
}

pub(super) fn min(op: Id<MinOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let applied = AppliedMap::new(view.map(), view.map_operands().ids())?;
    if folds(b, op)? {
        return Ok(());
    }
    let picked = least(b, &applied)?;
    b.replace_op(op, &[picked])
}

pub(super) fn max(op: Id<MaxOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let applied = AppliedMap::new(view.map(), view.map_operands().ids())?;
    if folds(b, op)? {
        return Ok(());
    }
    let picked = greatest(b, &applied)?;
    b.replace_op(op, &[picked])
}

/// What each of `count` digits but the last counts in: the product of the bases after it.
fn strides(
    b: &mut Builder<'_, '_>,
    bases: &[Mixed],
    count: usize,
    are_positive: bool,
) -> Result<Vec<ValueId>> {
    let unsigned = if are_positive { IntegerOverflowFlags::NUW } else { IntegerOverflowFlags::NSW };
    let times = |b: &mut Builder<'_, '_>, x, y| -> Result<ValueId> {
        let flags = IntegerOverflowFlags::NSW | unsigned;
        Ok(MulIOp::builder(x, y).overflow_flags(flags).build(b)?.result())
    };
    let (mut number, mut value, mut strides) = (1_i64, None, Vec::new());
    for &base in bases.iter().rev().take(count.saturating_sub(1)) {
        match (base.folded(b), value) {
            (Mixed::Static(base), _) => number = number.wrapping_mul(base),
            (Mixed::Dynamic(base), None) => value = Some(base),
            (Mixed::Dynamic(base), Some(so_far)) => value = Some(times(b, so_far, base)?),
        }
        strides.push(match value {
            None => constant(b, number)?,
            Some(value) if number == 1 => value,
            Some(value) => constant(b, number).and_then(|number| times(b, value, number))?,
        });
    }
    strides.reverse();
    Ok(strides)
}

fn sum(b: &mut Builder<'_, '_>, x: ValueId, y: ValueId) -> Result<ValueId> {
    Ok(AddIOp::builder(x, y).overflow_flags(IntegerOverflowFlags::NSW).build(b)?.result())
}

pub(super) fn delinearize(op: Id<DelinearizeIndexOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let (index, count) = (view.linear_index().id(), view.multi_index().len());
    let bases = Mixed::list(view.static_basis(), view.dynamic_basis());
    if folds(b, op)? {
        return Ok(());
    }
    let strides = strides(b, &bases, count, true)?;
    let Some(&widest) = strides.first() else { return b.replace_op(op, &[]) };
    let zero = constant(b, 0)?;
    let mut digits = vec![FloorDivSIOp::build(b, index, widest)?.result()];
    for (position, &stride) in strides.iter().enumerate() {
        let signed = RemSIOp::build(b, index, stride)?.result();
        let is_negative = CmpIOp::build(b, CmpIPredicate::Slt, signed, zero)?.result();
        let moved = sum(b, signed, stride)?;
        let rest = SelectOp::build(b, is_negative, moved, signed)?.result();
        digits.push(match strides.get(position + 1) {
            Some(&next) => DivSIOp::build(b, rest, next)?.result(),
            None => rest,
        });
    }
    b.replace_op(op, &digits)
}

/// How many of the ops around `user` a value is defined outside of.
fn levels_above(value: Value<'_>, user: Op<'_>) -> usize {
    let home = value.block().and_then(Block::parent_op);
    user.ancestors().take_while(|&holder| Some(holder) != home).count()
}

pub(super) fn linearize(op: Id<LinearizeIndexOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let (disjoint, bases) =
        (view.disjoint(), Mixed::list(view.static_basis(), view.dynamic_basis()));
    let digits: Vec<_> =
        view.multi_index().iter().map(|it| (it.id(), levels_above(it, *view))).collect();
    if folds(b, op)? {
        return Ok(());
    }
    let mut strides = strides(b, &bases, digits.len(), disjoint)?.into_iter();
    let mut terms = Vec::new();
    for (digit, levels) in digits {
        terms.push((strides.next().map_or(Ok(digit), |stride| product(b, digit, stride))?, levels));
    }
    // What changes least is added first, so that those sums can be moved out of loops.
    terms.sort_by_key(|&(_, levels)| Reverse(levels));
    let mut terms = terms.into_iter().map(|(term, _)| term);
    let first = terms.next().map_or_else(|| constant(b, 0), Ok)?;
    let total = terms.try_fold(first, |total, term| sum(b, total, term))?;
    b.replace_op(op, &[total])
}
