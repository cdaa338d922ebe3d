//! Affine maps as arithmetic.

use opsmith_dialects::affine::AppliedMap;
use opsmith_dialects::arith::{
    AddIOp, CmpIOp, CmpIPredicate, DivSIOp, IntegerOverflowFlags, MaxSIOp, MinSIOp, MulIOp,
    RemSIOp, SelectOp, SubIOp,
};
use opsmith_ir::{AffineExpr, AffineKind, AffineOp, Builder, Diagnostic, Result, ValueId};

use crate::constants::constant;

/// Builds the ops of arith that compute each result of a map.
///
/// It fails if the map divides by a number that is not positive.
pub fn expand_affine_map(b: &mut Builder<'_, '_>, applied: &AppliedMap) -> Result<Vec<ValueId>> {
    let map = applied.map(b.context());
    let inputs = applied.operands().split_at_checked(map.num_dims());
    let (dims, symbols) = inputs
        .filter(|(_, symbols)| symbols.len() == map.num_symbols())
        .ok_or_else(|| Diagnostic::error(format!("{map} has the wrong number of operands")))?;
    let expanded: Result<_> =
        map.results().map(|result| expand(b, result, dims, symbols)).collect();
    expanded.map_err(|error| error.or_at(b.location().position(b.context())))
}

pub(super) fn greatest(b: &mut Builder<'_, '_>, applied: &AppliedMap) -> Result<ValueId> {
    combine(b, applied, |b, x, y| Ok(MaxSIOp::build(b, x, y)?.result()))
}

pub(super) fn least(b: &mut Builder<'_, '_>, applied: &AppliedMap) -> Result<ValueId> {
    combine(b, applied, |b, x, y| Ok(MinSIOp::build(b, x, y)?.result()))
}

fn combine(
    b: &mut Builder<'_, '_>,
    applied: &AppliedMap,
    pick: fn(&mut Builder<'_, '_>, ValueId, ValueId) -> Result<ValueId>,
) -> Result<ValueId> {
    let mut results = expand_affine_map(b, applied)?.into_iter();
    let first = results.next().ok_or_else(|| Diagnostic::error("a map has no result to pick"))?;
    results.try_fold(first, |picked, next| pick(b, picked, next))
}

pub(super) fn product(b: &mut Builder<'_, '_>, x: ValueId, y: ValueId) -> Result<ValueId> {
    Ok(MulIOp::builder(x, y).overflow_flags(IntegerOverflowFlags::NSW).build(b)?.result())
}

fn expand(
    b: &mut Builder<'_, '_>,
    expr: AffineExpr<'_>,
    dims: &[ValueId],
    symbols: &[ValueId],
) -> Result<ValueId> {
    let (op, lhs, rhs) = match expr.kind() {
        AffineKind::Dim(position) => return Ok(dims[position]),
        AffineKind::Symbol(position) => return Ok(symbols[position]),
        AffineKind::Constant(number) => return constant(b, number),
        AffineKind::Binary(op, lhs, rhs) => (op, lhs, rhs),
    };
    if !matches!(op, AffineOp::Add | AffineOp::Mul) && rhs.as_constant().is_some_and(|it| it <= 0) {
        let noun = if op == AffineOp::Mod { "modulo" } else { "division" };
        return Err(Diagnostic::error(format!("{noun} by non-positive value is not supported")));
    }
    let (x, y) = (expand(b, lhs, dims, symbols)?, expand(b, rhs, dims, symbols)?);
    match op {
        AffineOp::Add => Ok(AddIOp::build(b, x, y)?.result()),
        AffineOp::Mul => product(b, x, y),
        AffineOp::Mod => remainder(b, x, y),
        AffineOp::FloorDiv => floor_quotient(b, x, y),
        AffineOp::CeilDiv => ceil_quotient(b, x, y),
    }
}

/// `remsi` has the sign of the dividend, so a negative one is moved up.
fn remainder(b: &mut Builder<'_, '_>, x: ValueId, modulus: ValueId) -> Result<ValueId> {
    let (signed, zero) = (RemSIOp::build(b, x, modulus)?.result(), constant(b, 0)?);
    let is_negative = CmpIOp::build(b, CmpIPredicate::Slt, signed, zero)?.result();
    let moved = AddIOp::build(b, signed, modulus)?.result();
    Ok(SelectOp::build(b, is_negative, moved, signed)?.result())
}

/// For a negative `x`, that is `-1 - (-1 - x) / divisor`.
fn floor_quotient(b: &mut Builder<'_, '_>, x: ValueId, divisor: ValueId) -> Result<ValueId> {
    let (zero, minus_one) = (constant(b, 0)?, constant(b, -1)?);
    let is_negative = CmpIOp::build(b, CmpIPredicate::Slt, x, zero)?.result();
    let mirror = |b: &mut Builder<'_, '_>, value| -> Result<ValueId> {
        let mirrored = SubIOp::build(b, minus_one, value)?.result();
        Ok(SelectOp::build(b, is_negative, mirrored, value)?.result())
    };
    let dividend = mirror(b, x)?;
    let quotient = DivSIOp::build(b, dividend, divisor)?.result();
    mirror(b, quotient)
}

/// For a positive `x`, that is `(x - 1) / divisor + 1`, and otherwise `-(-x / divisor)`.
fn ceil_quotient(b: &mut Builder<'_, '_>, x: ValueId, divisor: ValueId) -> Result<ValueId> {
    let (zero, one) = (constant(b, 0)?, constant(b, 1)?);
    let is_low = CmpIOp::build(b, CmpIPredicate::Sle, x, zero)?.result();
    let (negated, lowered) =
        (SubIOp::build(b, zero, x)?.result(), SubIOp::build(b, x, one)?.result());
    let dividend = SelectOp::build(b, is_low, negated, lowered)?.result();
    let quotient = DivSIOp::build(b, dividend, divisor)?.result();
    let negated = SubIOp::build(b, zero, quotient)?.result();
    let raised = AddIOp::build(b, quotient, one)?.result();
    Ok(SelectOp::build(b, is_low, negated, raised)?.result())
}
