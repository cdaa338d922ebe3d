//! Loops that compute each element of a result from those of some operands, and conversions.

use std::iter::zip;

use opsmith_ir::{Float, FloatFormat, Int, Sign};

use super::numbers::{Codec, Ints, Kind};

/// Gets the bytes of as many elements of each operand as it is to write. The operands that it does
/// not have are empty.
pub(super) type Kernel = Box<dyn Fn([&[u8]; 3], &mut [u8])>;

pub(super) fn unary<A: Codec, R: Codec>(
    from: A,
    to: R,
    compute: impl Fn(A::Number) -> R::Number + 'static,
) -> Kernel {
    Box::new(move |[operand, ..], result| {
        for (x, out) in zip(operand.chunks_exact(from.size()), result.chunks_exact_mut(to.size())) {
            to.write(compute(from.read(x)), out);
        }
    })
}

pub(super) fn binary<A: Codec, R: Codec>(
    from: A,
    to: R,
    compute: impl Fn(A::Number, A::Number) -> R::Number + 'static,
) -> Kernel {
    Box::new(move |[lhs, rhs, _], result| {
        let pairs = zip(lhs.chunks_exact(from.size()), rhs.chunks_exact(from.size()));
        for ((a, b), out) in zip(pairs, result.chunks_exact_mut(to.size())) {
            to.write(compute(from.read(a), from.read(b)), out);
        }
    })
}

pub(super) fn ternary<A: Codec>(
    codec: A,
    compute: impl Fn(A::Number, A::Number, A::Number) -> A::Number + 'static,
) -> Kernel {
    Box::new(move |operands, result| {
        let [a, b, c] = operands.map(|bytes| bytes.chunks_exact(codec.size()));
        for (((a, b), c), out) in zip(a, b).zip(c).zip(result.chunks_exact_mut(codec.size())) {
            codec.write(compute(codec.read(a), codec.read(b), codec.read(c)), out);
        }
    })
}

/// Takes elements of the second operand where the first is true, and else of the third.
pub(super) fn select(kind: Kind) -> Kernel {
    let size = kind.size();
    Box::new(move |[flags, on_true, on_false], result| {
        let pairs = zip(on_true.chunks_exact(size), on_false.chunks_exact(size));
        for ((flag, (a, b)), out) in zip(flags, pairs).zip(result.chunks_exact_mut(size)) {
            out.copy_from_slice(if flag & 1 == 1 { a } else { b });
        }
    })
}

/// An integer wraps to a narrower one. A float saturates, and NaN gives 0.
pub(super) fn convert(from: Kind, to: Kind) -> Kernel {
    let whole = |ints: Ints, x: f64| match ints {
        Ints::BOOL => i64::from(x != 0.0),
        _ => ints.saturated(x as i128),
    };
    match (from, to) {
        (Kind::Int(from), Kind::Int(Ints::BOOL)) => unary(from, Ints::BOOL, |x| i64::from(x != 0)),
        (Kind::Int(from), Kind::Int(to)) => unary(from, to, |x| x),
        (Kind::Int(from), Kind::Float(to)) => unary(from, to, move |x| rounded(from, x, to.0)),
        (Kind::Int(from), Kind::Complex(to)) => {
            unary(from, to, move |x| to.number(rounded(from, x, to.0), 0.0))
        }
        (Kind::Float(from), Kind::Int(to)) => unary(from, to, move |x| whole(to, x)),
        (Kind::Float(from), Kind::Float(to)) => unary(from, to, |x| x),
        (Kind::Float(from), Kind::Complex(to)) => unary(from, to, move |x| to.number(x, 0.0)),
        (Kind::Complex(from), Kind::Int(to)) => unary(from, to, move |z| whole(to, z.re.to_f64())),
        (Kind::Complex(from), Kind::Float(to)) => unary(from, to, |z| z.re.to_f64()),
        (Kind::Complex(from), Kind::Complex(to)) => unary(from, to, |z| z),
    }
}

/// An `f64` that rounds to a format as an integer does.
fn rounded(ints: Ints, number: i64, format: FloatFormat) -> f64 {
    if ints.width <= f64::MANTISSA_DIGITS {
        return number as f64;
    }
    let sign = if ints.is_signed { Sign::Signed } else { Sign::Unsigned };
    Float::from_int(format, &Int::new(64, number), sign).to_f64()
}
