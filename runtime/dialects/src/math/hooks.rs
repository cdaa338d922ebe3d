//! The hooks of the dialect. Each op folds by its function in [`scalar`].

use opsmith_ir::hooks::{Fold, Folded, MaterializeConstant};
use opsmith_ir::{AttrId, Builder, Float, Int, TypeId, ValueId};

use super::*;
use crate::arith::constants::{map, zip, zip3};

impl MaterializeConstant for MathDialect {
    fn materialize_constant(b: &mut Builder<'_, '_>, value: AttrId, ty: TypeId) -> Option<ValueId> {
        crate::arith::materialize(b, value, ty)
    }
}

/// Leaves a computed NaN to the target, which decides its bits.
fn number(computed: impl Into<Option<Float>>) -> Option<Float> {
    computed.into().filter(|it| !it.is_nan())
}

fn flag(computed: bool) -> Option<Int> {
    Some(computed.into())
}

/// `$keep` turns what a function gives into the constant to fold to, if any.
macro_rules! unary {
    ($keep:expr => $($op:ident $function:expr,)*) => {$(
        impl Fold for $op<'_> {
            fn fold(self) -> Option<Folded> {
                map(self.operand(), self.result().ty(), |x| $keep($function(x))).map(Folded::from)
            }
        }
    )*};
}

macro_rules! binary {
    ($keep:expr => $($op:ident $function:expr,)*) => {$(
        impl Fold for $op<'_> {
            fn fold(self) -> Option<Folded> {
                let compute = |x, y| $keep($function(x, y));
                zip(self.lhs(), self.rhs(), self.result().ty(), compute).map(Folded::from)
            }
        }
    )*};
}

unary! { Some =>
    AbsIOp scalar::abs_int, CountLeadingZerosOp scalar::leading_zeros,
    CountTrailingZerosOp scalar::trailing_zeros, CtPopOp scalar::count_ones,
    AbsFOp Float::abs, CeilOp scalar::ceil, FloorOp scalar::floor, TruncOp scalar::trunc,
    RoundOp scalar::round, RoundEvenOp scalar::round_even,
}

unary! { flag =>
    IsFiniteOp Float::is_finite, IsInfOp Float::is_infinite,
    IsNaNOp Float::is_nan, IsNormalOp Float::is_normal,
}

unary! { number =>
    SqrtOp scalar::sqrt, RsqrtOp scalar::rsqrt, CbrtOp scalar::cbrt,
    ExpOp scalar::exp, Exp2Op scalar::exp2, ExpM1Op scalar::expm1,
    LogOp scalar::log, Log2Op scalar::log2, Log10Op scalar::log10, Log1pOp scalar::log1p,
    SinOp scalar::sin, CosOp scalar::cos, TanOp scalar::tan,
    AsinOp scalar::asin, AcosOp scalar::acos, AtanOp scalar::atan,
    SinhOp scalar::sinh, CoshOp scalar::cosh, TanhOp scalar::tanh,
    AsinhOp scalar::asinh, AcoshOp scalar::acosh, AtanhOp scalar::atanh,
    ErfOp scalar::erf, ErfcOp scalar::erfc,
}

binary!(Some => CopySignOp scalar::copy_sign,);
binary!(std::convert::identity => IPowIOp scalar::int_power,);
binary!(number => Atan2Op scalar::atan2, PowFOp scalar::power, FPowIOp scalar::whole_power,);

impl Fold for SincosOp<'_> {
    fn fold(self) -> Option<Folded> {
        let (angle, ty) = (self.operand(), self.operand().ty());
        let sin = map(angle, ty, |x| number(scalar::sin(x)))?;
        let cos = map(angle, ty, |x| number(scalar::cos(x)))?;
        Some(Folded::Each(vec![sin.into(), cos.into()]))
    }
}

impl Fold for FmaOp<'_> {
    fn fold(self) -> Option<Folded> {
        let compute = |a, b, c| number(Float::mul_add(a, b, c));
        zip3([self.a(), self.b(), self.c()], self.result().ty(), compute).map(Folded::from)
    }
}

impl Fold for ClampFOp<'_> {
    fn fold(self) -> Option<Folded> {
        let compute = |x, min, max| number(scalar::clamp(x, min, max));
        zip3([self.value(), self.min(), self.max()], self.result().ty(), compute).map(Folded::from)
    }
}
