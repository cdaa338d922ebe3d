//! What the ops do when a program runs.

use opsmith_ir::run::{Datum, Step, lanewise};
use opsmith_ir::{Context, Float, FloatFormat, Int, Op, Result, Rounding, Value};

use super::*;
use crate::running::{Scalar, attach, binary, both, fault, signature, unary};

pub(crate) fn attach(context: &mut Context) {
    attach!(context.attach_prepared_meaning, |op, _| {
        AbsIOp => on_bits(*op, scalar::abs_int);
        CountLeadingZerosOp => on_bits(*op, scalar::leading_zeros);
        CountTrailingZerosOp => on_bits(*op, scalar::trailing_zeros);
        CtPopOp => on_bits(*op, scalar::count_ones);
        AbsFOp => exact(*op, Float::abs);
        CeilOp => exact(*op, scalar::ceil);
        FloorOp => exact(*op, scalar::floor);
        TruncOp => exact(*op, scalar::trunc);
        RoundOp => exact(*op, scalar::round);
        RoundEvenOp => exact(*op, scalar::round_even);
        IsFiniteOp => test(*op, Float::is_finite);
        IsInfOp => test(*op, Float::is_infinite);
        IsNaNOp => test(*op, Float::is_nan);
        IsNormalOp => test(*op, Float::is_normal);
        CopySignOp => binary(*op, scalar::copy_sign);
        Atan2Op => binary(*op, |y, x| rounded(y, |y| scalar::atan2(y, x)));
        PowFOp => binary(*op, |base, exponent| rounded(base, |base| scalar::power(base, exponent)));
        FPowIOp => binary(*op, |base, exponent: Int| rounded(base, |base| scalar::whole_power(base, exponent.clone())));
        IPowIOp => lanewise([op.lhs(), op.rhs()], op.result(), |[base, exponent]| {
            let (Some(base), Some(exponent)) = (Int::of(base), Int::of(exponent)) else { return Ok(Datum::Poison) };
            scalar::int_power(base, exponent).map_or_else(|| fault("raises 0 to a negative power"), |it| Ok(it.into()))
        });
        FmaOp => ternary(*op, |a, b, c| Some(a.mul_add(b, c)));
        ClampFOp => ternary(*op, scalar::clamp);
        SincosOp => both(function(op.operand(), op.sin(), scalar::sin)?, function(op.operand(), op.cos(), scalar::cos)?);
    });
    macro_rules! functions {
        ($($op:ident $name:ident,)*) => {
            attach!(context.attach_prepared_meaning, |op, _| { $($op => function(op.operand(), op.result(), scalar::$name);)* });
        };
    }
    functions! {
        SqrtOp sqrt, RsqrtOp rsqrt, CbrtOp cbrt, ExpOp exp, Exp2Op exp2, ExpM1Op expm1,
        LogOp log, Log2Op log2, Log10Op log10, Log1pOp log1p, ErfOp erf, ErfcOp erfc,
        SinOp sin, CosOp cos, TanOp tan, AsinOp asin, AcosOp acos, AtanOp atan,
        SinhOp sinh, CoshOp cosh, TanhOp tanh, AsinhOp asinh, AcoshOp acosh, AtanhOp atanh,
    }
}

fn on_bits(op: Op<'_>, compute: fn(Int) -> Int) -> Result<Step<'_>> {
    unary(op, compute)
}

fn exact(op: Op<'_>, compute: fn(Float) -> Float) -> Result<Step<'_>> {
    unary(op, compute)
}

fn test(op: Op<'_>, holds: fn(Float) -> bool) -> Result<Step<'_>> {
    unary(op, holds)
}

/// Where a folder cannot tell, the result is that for the nearest `f64`.
fn rounded(x: Float, compute: impl Fn(Float) -> Option<Float>) -> Option<Float> {
    let convert = |x: Float, format| x.convert(format, Rounding::NearestEven).0;
    compute(x).or_else(|| Some(convert(compute(convert(x, FloatFormat::F64))?, x.format())))
}

fn function<'a>(
    operand: Value<'a>,
    result: Value<'a>,
    compute: fn(Float) -> Option<Float>,
) -> Result<Step<'a>> {
    lanewise([operand], result, move |[x]| {
        Ok(Float::of(x).and_then(|x| rounded(x, compute)).into())
    })
}

fn ternary(op: Op<'_>, compute: fn(Float, Float, Float) -> Option<Float>) -> Result<Step<'_>> {
    let (operands, result) = signature(op);
    lanewise(operands, result, move |lanes| match lanes {
        [&Datum::Float(a), &Datum::Float(b), &Datum::Float(c)] => Ok(compute(a, b, c).into()),
        _ => Ok(Datum::Poison),
    })
}
