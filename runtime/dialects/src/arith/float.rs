//! Folds and patterns of arithmetic on floats. Results are rounded to nearest, ties to even.

use opsmith_ir::hooks::{Fold, Folded};
use opsmith_ir::{Float, Value};

use super::constants::{known_float, map, zip};
use super::*;

/// Folds `lhs op rhs` to `lhs` if `rhs` is neutral, and otherwise computes it.
fn fold(
    lhs: Value<'_>,
    rhs: Value<'_>,
    is_neutral: fn(Float) -> bool,
    compute: fn(Float, Float) -> Float,
) -> Option<Folded> {
    if known_float(rhs).is_some_and(is_neutral) {
        return Some(lhs.into());
    }
    zip(lhs, rhs, lhs.ty(), |a, b| Some(compute(a, b))).map(Folded::from)
}

macro_rules! folders {
    ($($op:ident: $is_neutral:expr, $compute:expr $(, if $shortcut:expr)?;)*) => {$(
        impl Fold for $op<'_> {
            fn fold(self) -> Option<Folded> {
                $(
                    let gives_rhs: fn(Self) -> bool = $shortcut;
                    if gives_rhs(self) {
                        return Some(self.rhs().into());
                    }
                )?
                fold(self.lhs(), self.rhs(), $is_neutral, $compute)
            }
        }
    )*};
}

// For each op: its neutral right operand, what it computes, and when it gives its right operand.
folders! {
    AddFOp: |x| x.is_zero() && x.is_negative(), |a, b| a + b;
    SubFOp: |x| x.is_zero() && !x.is_negative(), |a, b| a - b;
    MulFOp: Float::is_one, |a, b| a * b, if |op| {
        op.fastmath().contains(FastMathFlags::NNAN | FastMathFlags::NSZ)
            && known_float(op.rhs()).is_some_and(Float::is_zero)
    };
    DivFOp: Float::is_one, |a, b| a / b;
    RemFOp: |_| false, |a, b| a % b;
    MaximumFOp: |x| x.is_infinite() && x.is_negative(), Float::maximum, if |op| op.lhs() == op.rhs();
    MinimumFOp: |x| x.is_infinite() && !x.is_negative(), Float::minimum, if |op| op.lhs() == op.rhs();
    MaxNumFOp: Float::is_nan, Float::max_num, if |op| op.lhs() == op.rhs();
    MinNumFOp: Float::is_nan, Float::min_num, if |op| op.lhs() == op.rhs();
}

impl Fold for NegFOp<'_> {
    fn fold(self) -> Option<Folded> {
        match self.operand().defined_by::<NegFOp>() {
            Some(inner) => Some(inner.operand().into()),
            None => map(self.operand(), self.result().ty(), |x: Float| Some(-x)).map(Folded::from),
        }
    }
}
