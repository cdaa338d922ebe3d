//! Which types each cast converts between, and how casts fold and combine.

use std::cmp::Ordering;

use opsmith_ir::Sign::{Signed, Unsigned};
use opsmith_ir::hooks::{CastTypes, Fold, Folded};
use opsmith_ir::{
    DYNAMIC, Float, FloatFormat, FloatType, Int, Rounding, ShapedType, Sign, Type, Value,
};

use super::constants::{Number, known_int, map};
use super::terms::{self, Term, canonicalize_by};
use super::*;

/// Whether the first input and the output could have one shape, and their elements pass a test.
fn converts(
    inputs: &[Type<'_>],
    outputs: &[Type<'_>],
    test: fn(Type<'_>, Type<'_>) -> bool,
) -> bool {
    let ([from, ..], [to]) = (inputs, outputs) else { return false };
    let could_match = |(&a, &b): (&i64, &i64)| a == b || a == DYNAMIC || b == DYNAMIC;
    let shapes_match = match (from.cast().map(ShapedType::shape), to.cast().map(ShapedType::shape))
    {
        (Some(Some(a)), Some(Some(b))) => a.len() == b.len() && a.iter().zip(b).all(could_match),
        (from, to) => from.is_some() == to.is_some(),
    };
    shapes_match && test(from.scalar_type(), to.scalar_type())
}

macro_rules! cast_types {
    ($($($op:ident)*: $test:expr;)*) => {$($(
        impl CastTypes for $op<'_> {
            fn can_cast(inputs: &[Type<'_>], outputs: &[Type<'_>]) -> bool {
                converts(inputs, outputs, $test)
            }
        }
    )*)*};
}

// The declarations already say which side is an integer and which a float.
cast_types! {
    ExtUIOp ExtSIOp ExtFOp ScalingExtFOp: |from, to| from.bit_width() < to.bit_width();
    TruncIOp TruncFOp ScalingTruncFOp: |from, to| from.bit_width() > to.bit_width();
    UIToFPOp SIToFPOp FPToUIOp FPToSIOp: |_, _| true;
    IndexCastOp IndexCastUIOp: |from, to| from.is_index() != to.is_index();
    BitcastOp: |from, to| from.bit_width() == to.bit_width();
}

/// The bits in each element of a value. An index counts as 64.
fn width(value: Value<'_>) -> u32 {
    value.ty().scalar_type().storage_width().unwrap_or_default()
}

pub(super) fn format(value: Value<'_>) -> Option<FloatFormat> {
    value.ty().scalar_type().cast().map(FloatType::format)
}

/// What a value extends, and how.
pub(super) fn extension_of(value: Value<'_>) -> Option<(Value<'_>, Sign)> {
    let unsigned = value.defined_by::<ExtUIOp>().map(|op| (op.r#in(), Unsigned));
    unsigned.or_else(|| value.defined_by::<ExtSIOp>().map(|op| (op.r#in(), Signed)))
}

/// The integer that a float was made from, and how it was read.
pub(super) fn conversion_of(value: Value<'_>) -> Option<(Value<'_>, Sign)> {
    let unsigned = value.defined_by::<UIToFPOp>().map(|op| (op.r#in(), Unsigned));
    unsigned.or_else(|| value.defined_by::<SIToFPOp>().map(|op| (op.r#in(), Signed)))
}

/// Whether a format holds every integer of a width exactly.
pub(super) fn holds_integers(format: FloatFormat, width: u32, sign: Sign) -> bool {
    let survives =
        |bound: Int| Float::from_int(format, &bound, sign).to_int(width, sign) == Some(bound);
    width - u32::from(sign == Signed).min(width) <= format.precision()
        && survives(Int::min_value(width, sign))
        && survives(Int::max_value(width, sign))
}

fn computed<A: Number, R: Number>(
    from: Value<'_>,
    to: Value<'_>,
    compute: impl Fn(A) -> Option<R>,
) -> Option<Folded> {
    map(from, to.ty(), compute).map(Folded::from)
}

fn resized(from: Value<'_>, to: Value<'_>, sign: Sign) -> Option<Folded> {
    computed(from, to, |number: Int| Some(number.resize(width(to), sign)))
}

/// As in MLIR, a float is converted only if that loses nothing.
fn reformatted(from: Value<'_>, to: Value<'_>) -> Option<Folded> {
    let format = format(to)?;
    computed(from, to, |number: Float| {
        let (converted, is_exact) = number.convert(format, Rounding::NearestEven);
        is_exact.then_some(converted)
    })
}

/// `original`, if a cast gives back its type.
fn restored(original: Option<Value<'_>>, to: Value<'_>) -> Option<Folded> {
    original.filter(|original| original.ty() == to.ty()).map(Folded::from)
}

macro_rules! folders {
    ($($op:ident($from:ident, $to:ident) => $fold:expr;)*) => {$(
        impl Fold for $op<'_> {
            fn fold(self) -> Option<Folded> {
                let ($from, $to) = (self.r#in(), self.out());
                $fold
            }
        }
    )*};
}

folders! {
    ExtUIOp(from, to) => resized(from, to, Unsigned);
    ExtSIOp(from, to) => resized(from, to, Signed);
    TruncIOp(from, to) => {
        restored(extension_of(from).map(|it| it.0), to).or_else(|| resized(from, to, Unsigned))
    };
    TruncFOp(from, to) => restored(exactly_extended(from), to).or_else(|| reformatted(from, to));
    UIToFPOp(from, to) => computed(from, to, |it| Some(Float::from_int(format(to)?, &it, Unsigned)));
    SIToFPOp(from, to) => computed(from, to, |it| Some(Float::from_int(format(to)?, &it, Signed)));
    FPToUIOp(from, to) => computed(from, to, |it: Float| it.to_int(width(to), Unsigned));
    FPToSIOp(from, to) => computed(from, to, |it: Float| it.to_int(width(to), Signed));
    // There and back is the identity only if the type between is no narrower.
    IndexCastOp(from, to) => {
        let original = from.defined_by().map(IndexCastOp::r#in).filter(|_| width(from) >= width(to));
        restored(original, to).or_else(|| resized(from, to, Signed))
    };
    IndexCastUIOp(from, to) => {
        let original = from.defined_by().map(IndexCastUIOp::r#in).filter(|_| width(from) >= width(to));
        restored(original, to).or_else(|| resized(from, to, Unsigned))
    };
    BitcastOp(from, to) => match format(from) {
        Some(_) => computed(from, to, |it: Float| Some(it)),
        None => computed(from, to, |it: Int| Some(it)),
    };
}

impl Fold for ExtFOp<'_> {
    fn fold(self) -> Option<Folded> {
        let contracts = |flags: Option<FastMathFlags>| {
            flags.is_some_and(|flags| flags.contains(FastMathFlags::CONTRACT))
        };
        let rounding = self.r#in().defined_by::<TruncFOp>();
        let skipped = rounding.filter(|it| contracts(it.fastmath()) && contracts(self.fastmath()));
        let original = skipped.map(TruncFOp::r#in);
        restored(original, self.out()).or_else(|| reformatted(self.r#in(), self.out()))
    }
}

/// The float that a value extends, if the wider format has all its values.
fn exactly_extended(value: Value<'_>) -> Option<Value<'_>> {
    let original = value.defined_by::<ExtFOp>()?.r#in();
    let (narrow, wide) = (format(original)?, format(value)?);
    // From `f32` up, each format has all the values of the narrower ones. Below, we try them all.
    let survives = |bits| {
        let number = Float::from_bits(narrow, bits);
        number.is_nan() || number.convert(wide, Rounding::NearestEven).1
    };
    let is_exact =
        wide.width() >= 32 || narrow.width() <= 8 && (0..1 << narrow.width()).all(survives);
    is_exact.then_some(original)
}

canonicalize_by! {
    TruncIOp: |op| skip_resize(op).or_else(|| take_high_bits(op));
    TruncFOp: round_once;
}

/// Truncates or extends the original of a value that was truncated or extended already.
fn skip_resize(op: TruncIOp<'_>) -> Option<Term> {
    let truncated = || Some((op.r#in().defined_by::<TruncIOp>()?.r#in(), Unsigned));
    let (original, sign) = extension_of(op.r#in()).or_else(truncated)?;
    match width(original).cmp(&width(op.out())) {
        Ordering::Less => Some(terms::extend(original, sign, op.out().ty())),
        Ordering::Equal => None,
        Ordering::Greater => Some(terms::truncate(original, op.out().ty())),
    }
}

/// Simplifies the truncation of a shift that brings down just the bits that are kept.
fn take_high_bits(op: TruncIOp<'_>) -> Option<Term> {
    let (shifted, narrow) = (op.r#in(), op.out().ty());
    let is_dropped_width = |amount| {
        known_int(amount).and_then(|it| it.to_u64())
            == Some((width(shifted) - width(op.out())).into())
    };
    if let Some(shift) = shifted.defined_by::<ShRSIOp>().filter(|it| is_dropped_width(it.rhs())) {
        return Some(terms::truncate(terms::shift_right(shift.lhs(), shift.rhs()), narrow));
    }
    let shift = shifted.defined_by::<ShRUIOp>().filter(|it| is_dropped_width(it.rhs()))?;
    let product = shift.lhs().defined_by::<MulIOp>()?;
    let ((x, sign), (y, other_sign)) = (extension_of(product.lhs())?, extension_of(product.rhs())?);
    let is_high_half = width(shifted) == 2 * width(op.out());
    if !is_high_half || sign != other_sign || x.ty() != narrow || y.ty() != narrow {
        return None;
    }
    let (x, y) = (x.id(), y.id());
    Some(Term::op(move |b| {
        let wide: opsmith_ir::OpId = match sign {
            Signed => MulSIExtendedOp::build(b, x, y)?.into(),
            Unsigned => MulUIExtendedOp::build(b, x, y)?.into(),
        };
        Ok(b.op(wide).results().ids()[1])
    }))
}

/// Skips a conversion that is exact. Skipping one that rounds would change the result.
fn round_once(op: TruncFOp<'_>) -> Option<Term> {
    let ty = op.out().ty().id();
    if let Some(original) = exactly_extended(op.r#in()).filter(|&it| width(it) > width(op.out())) {
        let mut rounding = TruncFOp::builder(ty, original.id());
        if let Some(mode) = op.roundingmode() {
            rounding = rounding.roundingmode(mode);
        }
        if let Some(flags) = op.fastmath() {
            rounding = rounding.fastmath(flags);
        }
        return Some(Term::op(move |b| Ok(rounding.build(b)?.result())));
    }
    let (integer, sign) = conversion_of(op.r#in()).filter(|_| op.roundingmode().is_none())?;
    holds_integers(format(op.r#in())?, width(integer), sign).then(|| match sign {
        Signed => terms::signed_to_float(integer, ty),
        Unsigned => terms::unsigned_to_float(integer, ty),
    })
}
