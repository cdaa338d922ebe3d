//! What the loops around tell of the values of an expression.

use opsmith_ir::{AffineExpr, AffineKind, AffineMapAttr, AffineOp};

use super::ForOp;
use super::formula::Formula;
use super::scope::loop_of;

/// The least and the greatest value, where they are known.
#[derive(Clone, Copy, Default)]
pub(super) struct Range {
    pub(super) low: Option<i64>,
    pub(super) high: Option<i64>,
}

impl Range {
    pub(super) fn is_at_least(self, bound: i64) -> bool {
        self.low.is_some_and(|low| low >= bound)
    }

    pub(super) fn is_at_most(self, bound: i64) -> bool {
        self.high.is_some_and(|high| high <= bound)
    }

    pub(super) fn only_value(self) -> Option<i64> {
        self.low.filter(|_| self.low == self.high)
    }

    /// The range after a function that keeps the order.
    fn map(self, function: impl Fn(i64) -> Option<i64>) -> Self {
        Self { low: self.low.and_then(&function), high: self.high.and_then(&function) }
    }

    fn plus(self, other: Self) -> Self {
        let sum = |a: Option<i64>, b: Option<i64>| a?.checked_add(b?);
        Self { low: sum(self.low, other.low), high: sum(self.high, other.high) }
    }

    fn times(self, factor: i64) -> Self {
        let Self { low, high } = self.map(|bound| bound.checked_mul(factor));
        if factor < 0 { Self { low: high, high: low } } else { Self { low, high } }
    }

    /// `divisor` is positive.
    pub(super) fn divided(self, divisor: i64, rounds_up: bool) -> Self {
        let is_rounded_up = |bound: i64| rounds_up && bound % divisor != 0;
        self.map(|bound| Some(bound.div_euclid(divisor) + i64::from(is_rounded_up(bound))))
    }
}

fn numbers(map: AffineMapAttr<'_>) -> impl Iterator<Item = i64> {
    map.results().filter_map(AffineExpr::as_constant)
}

/// The number that a loop starts at, if its lower bound is nothing else.
fn start(counted: ForOp<'_>) -> Option<i64> {
    numbers(counted.lower_bound_map())
        .next()
        .filter(|_| counted.lower_bound_map().num_results() == 1)
}

fn counter_range(counted: ForOp<'_>) -> Option<Range> {
    let step = Some(counted.step()).filter(|&step| step > 0)?;
    let low = numbers(counted.lower_bound_map()).max();
    let mut high = numbers(counted.upper_bound_map()).min().and_then(|end| end.checked_sub(1));
    if let (Some(start), Some(last)) = (start(counted), high) {
        high = Some(last - last.checked_sub(start).filter(|&distance| distance >= 0)? % step);
    }
    Some(Range { low, high })
}

pub(super) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl<'a> Formula<'a> {
    pub(super) fn range(&self, expr: AffineExpr<'a>) -> Range {
        let (op, lhs, rhs) = match expr.kind() {
            AffineKind::Binary(op, lhs, rhs) => (op, lhs, rhs),
            AffineKind::Constant(value) => return Range { low: Some(value), high: Some(value) },
            input => {
                return self
                    .value_of(input)
                    .and_then(loop_of)
                    .and_then(counter_range)
                    .unwrap_or_default();
            }
        };
        match (op, rhs.as_constant()) {
            (AffineOp::Add, _) => self.range(lhs).plus(self.range(rhs)),
            (AffineOp::Mul, Some(factor)) => self.range(lhs).times(factor),
            (AffineOp::FloorDiv, Some(divisor @ 1..)) => self.range(lhs).divided(divisor, false),
            (AffineOp::CeilDiv, Some(divisor @ 1..)) => self.range(lhs).divided(divisor, true),
            (AffineOp::Mod, Some(modulus @ 1..)) => Range { low: Some(0), high: Some(modulus - 1) },
            _ => Range::default(),
        }
    }

    /// A number that divides every value of a counter, or 1 for any other expression.
    pub(super) fn stride(&self, expr: AffineExpr<'a>) -> i64 {
        let of_counter = || {
            let counted = loop_of(self.value_of(expr.kind())?)?;
            let step = u64::try_from(counted.step()).ok().filter(|&step| step > 0)?;
            i64::try_from(gcd(step, start(counted)?.unsigned_abs())).ok()
        };
        of_counter().unwrap_or(1)
    }
}
