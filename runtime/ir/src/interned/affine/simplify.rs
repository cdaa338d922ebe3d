//! The local rules by which an affine expression is simplified as it is built.
//!
//! They decide how a map prints, so they are those of MLIR: no fewer, and no more. Constants
//! gather on the right, and arithmetic that would overflow is left undone.

use super::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::{AffineExpr, AffineKind, AffineOp};

/// A simpler form of `lhs op rhs`, if a rule applies.
pub(super) fn binary<'a>(
    op: AffineOp,
    lhs: AffineExpr<'a>,
    rhs: AffineExpr<'a>,
) -> Option<AffineExpr<'a>> {
    if let (Some(a), Some(b)) = (lhs.as_constant(), rhs.as_constant()) {
        return Some(AffineExpr::constant(lhs.context, evaluate(op, a, b)?));
    }
    match op {
        Add => sum(lhs, rhs),
        Mul => product(lhs, rhs),
        FloorDiv | CeilDiv => quotient(op, lhs, rhs),
        Mod => remainder(lhs, rhs.as_constant().filter(|&modulus| modulus > 0)?),
    }
}

/// The operands of a node that no rule simplifies, in the order in which they are kept.
pub(super) fn order<'a>(
    op: AffineOp,
    lhs: AffineExpr<'a>,
    rhs: AffineExpr<'a>,
) -> (AffineExpr<'a>, AffineExpr<'a>) {
    let swap = match (lhs.kind(), rhs.kind()) {
        (AffineKind::Dim(left), AffineKind::Dim(right))
        | (AffineKind::Symbol(left), AffineKind::Symbol(right)) => left > right,
        (AffineKind::Symbol(_), AffineKind::Dim(_)) => true,
        _ => false,
    };
    if swap && matches!(op, Add | Mul) { (rhs, lhs) } else { (lhs, rhs) }
}

pub(super) fn evaluate(op: AffineOp, a: i64, b: i64) -> Option<i64> {
    let rounded = |step: i64| {
        let (quotient, rest) = (a.checked_div(b)?, a.checked_rem(b)?);
        Some(if rest.signum() * b.signum() == step { quotient + step } else { quotient })
    };
    match op {
        Add => a.checked_add(b),
        Mul => a.checked_mul(b),
        FloorDiv => rounded(-1),
        CeilDiv => rounded(1),
        Mod => (b > 0).then(|| a.rem_euclid(b)),
    }
}

fn sum<'a>(lhs: AffineExpr<'a>, rhs: AffineExpr<'a>) -> Option<AffineExpr<'a>> {
    if lhs.as_constant().is_some() || (lhs.is_symbolic() && !rhs.is_symbolic()) {
        return Some(rhs + lhs);
    }
    let offset = lhs.with_constant(Add);
    match (offset, rhs.as_constant()) {
        (_, Some(0)) => return Some(lhs),
        (Some((base, first)), Some(second)) => return Some(base + first.checked_add(second)?),
        _ => {}
    }
    let [(left, left_factor), (right, right_factor)] =
        [lhs, rhs].map(|term| term.with_constant(Mul).unwrap_or((term, 1)));
    if left == right {
        return Some(left * left_factor.checked_add(right_factor)?);
    }
    if let Some((base, offset)) = offset {
        return Some(base + rhs + offset);
    }
    let (dividend, modulus) = rounded_down_and_negated(rhs)?;
    if dividend == lhs {
        return Some(lhs % modulus);
    }
    let (others, last) = lhs.operands_of(Add)?;
    (last == dividend).then(|| others + last % modulus)
}

/// Finds `x` and `q` in `-(x floordiv q) * q`, which added to `x` gives `x mod q`.
fn rounded_down_and_negated(term: AffineExpr<'_>) -> Option<(AffineExpr<'_>, AffineExpr<'_>)> {
    let (scaled, factor) = term.operands_of(Mul)?;
    if let (Some((quotient, q)), Some(-1)) = (scaled.operands_of(Mul), factor.as_constant()) {
        return quotient.operands_of(FloorDiv).filter(|&(_, divisor)| divisor == q);
    }
    let (dividend, divisor) = scaled.operands_of(FloorDiv)?;
    let positive = divisor.as_constant().is_some_and(|divisor| divisor > 0);
    (positive && divisor == -factor).then_some((dividend, divisor))
}

fn product<'a>(lhs: AffineExpr<'a>, rhs: AffineExpr<'a>) -> Option<AffineExpr<'a>> {
    if !lhs.is_symbolic() && !rhs.is_symbolic() {
        return None;
    }
    if !rhs.is_symbolic() || lhs.as_constant().is_some() {
        return Some(rhs * lhs);
    }
    match (lhs.with_constant(Mul), rhs.as_constant()) {
        (_, Some(1)) => Some(lhs),
        (_, Some(0)) => Some(rhs),
        (Some((base, first)), Some(second)) => Some(base * first.checked_mul(second)?),
        (Some((base, factor)), None) => Some(base * rhs * factor),
        (None, _) => None,
    }
}

fn quotient<'a>(op: AffineOp, lhs: AffineExpr<'a>, rhs: AffineExpr<'a>) -> Option<AffineExpr<'a>> {
    let divisor = rhs.as_constant().filter(|&divisor| divisor != 0)?;
    if divisor == 1 {
        return Some(lhs);
    }
    if let Some((base, factor)) = lhs.with_constant(Mul) {
        return (factor.checked_rem(divisor)? == 0).then(|| base * (factor / divisor));
    }
    let (left, right) = lhs.operands_of(Add).filter(|_| op == FloorDiv)?;
    let splits = is_multiple(left, divisor) || is_multiple(right, divisor);
    splits.then(|| left.floor_div(rhs) + right.floor_div(rhs))
}

fn remainder(lhs: AffineExpr<'_>, modulus: i64) -> Option<AffineExpr<'_>> {
    if is_multiple(lhs, modulus) {
        return Some(AffineExpr::constant(lhs.context, 0));
    }
    match lhs.kind() {
        AffineKind::Binary(Add, left, right) if is_multiple(left, modulus) => Some(right % modulus),
        AffineKind::Binary(Add, left, right) if is_multiple(right, modulus) => Some(left % modulus),
        AffineKind::Binary(Mod, inner, first) => {
            let first = first.as_constant()?;
            (first > 0 && first % modulus == 0).then(|| inner % modulus)
        }
        _ => None,
    }
}

fn is_multiple(expr: AffineExpr<'_>, of: i64) -> bool {
    expr.known_divisor().is_multiple_of(of.unsigned_abs())
}

/// The greatest number that is known to divide `lhs op rhs`.
pub(super) fn known_divisor(op: AffineOp, lhs: AffineExpr<'_>, rhs: AffineExpr<'_>) -> u64 {
    let (mut a, mut b) = (lhs.known_divisor(), rhs.known_divisor());
    match op {
        Mul => a.checked_mul(b).unwrap_or(1),
        FloorDiv | CeilDiv => {
            let exact = rhs.as_constant().is_some() && b != 0 && a.is_multiple_of(b);
            if exact { a / b } else { 1 }
        }
        Add | Mod => {
            while b != 0 {
                (a, b) = (b, a % b);
            }
            a
        }
    }
}
