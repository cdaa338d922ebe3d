//! What the ops do when a program runs. A flag that does not hold gives poison.

use opsmith_ir::Sign::{Signed, Unsigned};
use opsmith_ir::run::{Datum, Element, Step, lanewise, step};
use opsmith_ir::{Context, Float, FloatFormat, Int, Op, Result, Rounding, ShapedType, Sign, Value};

use super::*;
use crate::integers::*;
use crate::running::{
    attach, binary, both, division, element_of, fault, natively, on_integers, signature, unary,
};

/// Hosts differ in the bits of a NaN, and a flag may make poison of an infinity.
macro_rules! float_arithmetic {
    ($op:ident, |$a:ident, $b:ident| $result:expr) => {{
        let general = on_floats(*$op, $op.fastmath(), |$a, $b| $result);
        let takes_infinity = !$op.fastmath().contains(FastMathFlags::NINF);
        natively!($op, general, [f32, f64], |$a, $b| {
            let is_plain = |x: &_| [$a, $b, *x].iter().all(|x| x.is_finite());
            Some($result).filter(|x| if takes_infinity { !x.is_nan() } else { is_plain(x) })
        })
    }};
}

pub(crate) fn attach(context: &mut Context) {
    attach!(context.attach_prepared_meaning, |op, _| {
        AddIOp => {
            let (flags, general) = (op.overflow_flags(), wrapping(*op, op.overflow_flags(), add, Int::checked_add));
            natively!(op, general, [i32, i64], |a, b| unless_poison(flags, a.overflowing_add(b)))
        };
        SubIOp => {
            let (flags, general) = (op.overflow_flags(), wrapping(*op, op.overflow_flags(), sub, Int::checked_sub));
            natively!(op, general, [i32, i64], |a, b| unless_poison(flags, a.overflowing_sub(b)))
        };
        MulIOp => {
            let (flags, general) = (op.overflow_flags(), wrapping(*op, op.overflow_flags(), mul, Int::checked_mul));
            natively!(op, general, [i32, i64], |a, b| unless_poison(flags, a.overflowing_mul(b)))
        };
        ShLIOp => wrapping(*op, op.overflow_flags(), shift_left, checked_shift_left);
        ShRUIOp => shifting_right(*op, shift_right_unsigned, op.is_exact());
        ShRSIOp => shifting_right(*op, shift_right_signed, op.is_exact());
        DivUIOp => division(*op, div_unsigned, op.is_exact());
        DivSIOp => {
            let is_exact = op.is_exact();
            natively!(op, division(*op, div_signed, is_exact), [i32, i64], |a, b| a.checked_div(b).filter(|_| !is_exact))
        };
        CeilDivUIOp => division(*op, ceil_div_unsigned, false);
        CeilDivSIOp => division(*op, ceil_div_signed, false);
        FloorDivSIOp => division(*op, floor_div_signed, false);
        RemUIOp => division(*op, rem_unsigned, false);
        RemSIOp => natively!(op, division(*op, rem_signed, false), [i32, i64], |a, b| a.checked_rem(b));
        AndIOp => natively!(op, on_integers(*op, and), [i32, i64], |a, b| Some(a & b));
        OrIOp => natively!(op, on_integers(*op, or), [i32, i64], |a, b| Some(a | b));
        XOrIOp => natively!(op, on_integers(*op, xor), [i32, i64], |a, b| Some(a ^ b));
        MaxSIOp => natively!(op, on_integers(*op, max_signed), [i32, i64], |a, b| Some(a.max(b)));
        MaxUIOp => on_integers(*op, max_unsigned);
        MinSIOp => natively!(op, on_integers(*op, min_signed), [i32, i64], |a, b| Some(a.min(b)));
        MinUIOp => on_integers(*op, min_unsigned);
        AddUIExtendedOp => extended(*op, add, op.overflow(), |a, b| a.checked_add(b, Unsigned).is_none().into());
        MulSIExtendedOp => extended(*op, mul, op.high(), |a, b| a.mul_high(b, Signed));
        MulUIExtendedOp => extended(*op, mul, op.high(), |a, b| a.mul_high(b, Unsigned));
        CmpIOp => {
            let predicate = op.predicate();
            on_integers(*op, move |a, b| Some(predicate.holds(a, b).into()))
        };

        AddFOp => float_arithmetic!(op, |a, b| a + b);
        SubFOp => float_arithmetic!(op, |a, b| a - b);
        MulFOp => float_arithmetic!(op, |a, b| a * b);
        DivFOp => float_arithmetic!(op, |a, b| a / b);
        RemFOp => on_floats(*op, op.fastmath(), |a, b| a % b);
        MaximumFOp => on_floats(*op, op.fastmath(), Float::maximum);
        MinimumFOp => on_floats(*op, op.fastmath(), Float::minimum);
        MaxNumFOp => on_floats(*op, op.fastmath(), Float::max_num);
        MinNumFOp => on_floats(*op, op.fastmath(), Float::min_num);
        NegFOp => {
            let flags = op.fastmath();
            unary(*op, move |x: Float| is_allowed(flags, x).then(|| -x))
        };
        CmpFOp => {
            let (predicate, flags) = (op.predicate(), op.fastmath());
            binary(*op, move |a, b| (is_allowed(flags, a) && is_allowed(flags, b)).then(|| predicate.holds(a, b)))
        };

        ExtUIOp => resizing(*op, Unsigned);
        ExtSIOp => resizing(*op, Signed);
        IndexCastOp => resizing(*op, Signed);
        IndexCastUIOp => resizing(*op, Unsigned);
        TruncIOp => {
            let (width, flags) = (width_of(op.out())?, op.overflow_flags());
            unary(*op, move |x: Int| {
                let cut = x.resize(width, Unsigned);
                promised(flags).all(|sign| cut.resize(x.width(), sign) == x).then_some(cut)
            })
        };
        ExtFOp => rounding(*op, None);
        TruncFOp => rounding(*op, op.roundingmode());
        ScalingExtFOp => {
            let format = format_of(op.out())?;
            binary(*op, move |x, scale| converted(x, format, None) * converted(power_of_two(scale), format, None))
        };
        ScalingTruncFOp => {
            let (format, mode) = (format_of(op.out())?, op.roundingmode());
            binary(*op, move |x: Float, scale| converted(x / converted(power_of_two(scale), x.format(), None), format, mode))
        };
        UIToFPOp => to_float(*op, Unsigned);
        SIToFPOp => to_float(*op, Signed);
        FPToUIOp => to_integer(*op, Unsigned);
        FPToSIOp => to_integer(*op, Signed);
        BitcastOp => bitcast(op);
        SelectOp => select(op);
    });
}

/// The readings under which an op promises not to wrap.
fn promised(flags: IntegerOverflowFlags) -> impl Iterator<Item = Sign> {
    let promises = [(IntegerOverflowFlags::NSW, Signed), (IntegerOverflowFlags::NUW, Unsigned)];
    promises.into_iter().filter(move |&(flag, _)| flags.contains(flag)).map(|(_, sign)| sign)
}

/// A wrapped result, if the flags surely let it stand. Its own flag tells of a signed overflow.
#[inline]
fn unless_poison<T>(flags: IntegerOverflowFlags, (result, overflows): (T, bool)) -> Option<T> {
    promised(flags).all(|sign| sign == Signed && !overflows).then_some(result)
}

fn wrapping<'a>(
    op: Op<'a>,
    flags: IntegerOverflowFlags,
    compute: impl Fn(&Int, &Int) -> Option<Int> + 'a,
    checked: fn(&Int, &Int, Sign) -> Option<Int>,
) -> Result<Step<'a>> {
    if promised(flags).next().is_none() {
        return on_integers(op, compute);
    }
    on_integers(op, move |a, b| {
        compute(a, b).filter(|_| promised(flags).all(|sign| checked(a, b, sign).is_some()))
    })
}

fn checked_shift_left(a: &Int, b: &Int, sign: Sign) -> Option<Int> {
    let back = if sign == Signed { shift_right_signed } else { shift_right_unsigned };
    shift_left(a, b).filter(|shifted| back(shifted, b).as_ref() == Some(a))
}

fn shifting_right(
    op: Op<'_>,
    shift: fn(&Int, &Int) -> Option<Int>,
    is_exact: bool,
) -> Result<Step<'_>> {
    on_integers(op, move |a, b| {
        shift(a, b).filter(|it| !is_exact || shift_left(it, b).as_ref() == Some(a))
    })
}

fn extended<'a>(
    op: Op<'a>,
    low: fn(&Int, &Int) -> Option<Int>,
    second: Value<'a>,
    rest: fn(&Int, &Int) -> Int,
) -> Result<Step<'a>> {
    let rest = lanewise(signature(op).0, second, move |lanes| match lanes {
        [Datum::Int(a), Datum::Int(b)] => Ok(rest(a, b).into()),
        _ => Ok(Datum::Poison),
    });
    both(on_integers(op, low)?, rest?)
}

pub(crate) fn is_allowed(flags: FastMathFlags, x: Float) -> bool {
    !(flags.contains(FastMathFlags::NNAN) && x.is_nan()
        || flags.contains(FastMathFlags::NINF) && x.is_infinite())
}

fn on_floats<'a>(
    op: Op<'a>,
    flags: FastMathFlags,
    compute: impl Fn(Float, Float) -> Float + 'a,
) -> Result<Step<'a>> {
    binary(op, move |a, b| {
        Some(compute(a, b))
            .filter(|&result| [a, b, result].into_iter().all(|x| is_allowed(flags, x)))
    })
}

fn width_of(value: Value<'_>) -> Result<u32> {
    if let Element::Int(width) = element_of(value) { Ok(width) } else { fault("gives no integers") }
}

fn format_of(value: Value<'_>) -> Result<FloatFormat> {
    if let Element::Float(format) = element_of(value) {
        Ok(format)
    } else {
        fault("gives no floats")
    }
}

fn resizing(op: Op<'_>, sign: Sign) -> Result<Step<'_>> {
    let result = signature::<1>(op).1;
    if result.ty().is::<opsmith_ir::BaseMemRefType>() {
        return fault("cannot change the width of the elements of a buffer");
    }
    let width = width_of(result)?;
    unary(op, move |x: Int| x.resize(width, sign))
}

fn converted(x: Float, format: FloatFormat, mode: Option<RoundingMode>) -> Float {
    let rounding = match mode {
        None | Some(RoundingMode::ToNearestEven) => Rounding::NearestEven,
        Some(RoundingMode::ToNearestAway) => Rounding::NearestAway,
        Some(RoundingMode::Downward) => Rounding::Down,
        Some(RoundingMode::Upward) => Rounding::Up,
        Some(RoundingMode::TowardZero) => Rounding::TowardZero,
    };
    x.convert(format, rounding).0
}

/// Only the exponent of a scale counts.
fn power_of_two(scale: Float) -> Float {
    scale.abs().convert(FloatFormat::F8E8M0FNU, Rounding::TowardZero).0
}

fn rounding(op: Op<'_>, mode: Option<RoundingMode>) -> Result<Step<'_>> {
    let format = format_of(signature::<1>(op).1)?;
    unary(op, move |x| converted(x, format, mode))
}

fn to_float(op: Op<'_>, sign: Sign) -> Result<Step<'_>> {
    let format = format_of(signature::<1>(op).1)?;
    unary(op, move |x| Float::from_int(format, &x, sign))
}

fn to_integer(op: Op<'_>, sign: Sign) -> Result<Step<'_>> {
    let width = width_of(signature::<1>(op).1)?;
    unary(op, move |x: Float| x.to_int(width, sign))
}

/// The bits of a number, if it is one.
pub(crate) fn bits_of(scalar: &Datum) -> Option<Int> {
    match scalar {
        Datum::Int(bits) => Some(bits.clone()),
        Datum::Float(x) => Some(Int::from_unsigned(x.format().width(), x.to_bits())),
        _ => None,
    }
}

/// The number of a kind that has these bits.
pub(crate) fn with_bits(kind: Element, bits: Int) -> Datum {
    match kind {
        Element::Float(format) => Float::from_bits(format, bits.low_bits()).into(),
        _ => bits.into(),
    }
}

fn bitcast(op: BitcastOp<'_>) -> Result<Step<'_>> {
    let kind = element_of(op.out());
    if let Some(element) = op.out().ty().cast().map(opsmith_ir::BaseMemRefType::element_type) {
        return step(move |machine| {
            let buffer = machine.get(op.r#in()).as_buffer()?;
            let mut places = buffer.places().clone();
            places.offset = 0;
            let view = machine.view_as(buffer, 0, element, places)?;
            machine.set(op.out(), view);
            Ok(())
        });
    }
    lanewise([op.r#in()], op.out(), move |[x]| {
        Ok(bits_of(x).map(|bits| with_bits(kind, bits)).into())
    })
}

fn select(op: SelectOp<'_>) -> Result<Step<'_>> {
    let (operands, result) = signature::<3>(*op);
    if op.condition().ty().is::<ShapedType>() {
        return lanewise(operands, result, |[flag, yes, no]| {
            Ok(flag.as_bool().ok().map(|it| if it { yes } else { no }.clone()).into())
        });
    }
    let [flag, yes, no] = operands.map(Value::id);
    step(move |machine| {
        let chosen = match machine.get(flag) {
            Datum::Int(flag) => machine.take(if flag.is_zero() { no } else { yes }),
            _ => machine.poison_of(result.ty())?,
        };
        machine.set(result, chosen);
        Ok(())
    })
}
