//! What the ops do when a program runs.

use opsmith_ir::run::{Datum, Element, Step, lanewise};
use opsmith_ir::{Context, Float, FloatFormat, Int, Op, Result, Rounding, Sign};

use super::scalar::Complex;
use super::*;
use crate::arith::meaning::{bits_of, is_allowed, with_bits};
use crate::running::{Scalar, attach, binary, element_of, unary};

impl Scalar for Complex {
    fn of(datum: &Datum) -> Option<Self> {
        if let Datum::Complex(parts) = datum {
            Some(Self { re: parts[0], im: parts[1] })
        } else {
            None
        }
    }
}

impl From<Complex> for Datum {
    fn from(z: Complex) -> Self {
        [z.re, z.im].into()
    }
}

pub(crate) fn attach(context: &mut Context) {
    attach!(context.attach_prepared_meaning, |op, _| {
        CreateOp => binary(*op, |re, im| Complex { re, im });
        ReOp => unary(*op, |z: Complex| z.re);
        ImOp => unary(*op, |z: Complex| z.im);
        AbsOp => unary(*op, |z: Complex| rounded(z, |z| Some(Complex { re: scalar::abs(z)?, ..z })).map(|it| it.re));
        AngleOp => unary(*op, |z: Complex| rounded(z, |z| Some(Complex { re: scalar::angle(z)?, ..z })).map(|it| it.re));
        NegOp => {
            let flags = op.fastmath();
            unary(*op, move |z: Complex| (is_allowed(flags, z.re) && is_allowed(flags, z.im)).then(|| scalar::neg(z)))
        };
        ConjOp => unary(*op, scalar::conj);
        EqualOp => binary(*op, scalar::equal);
        NotEqualOp => binary(*op, |a, b| !scalar::equal(a, b));
        AddOp => binary(*op, scalar::add);
        SubOp => binary(*op, scalar::sub);
        MulOp => binary(*op, scalar::mul);
        DivOp => binary(*op, scalar::div);
        PowOp => binary(*op, |base, exponent| rounded(base, |base| scalar::pow(base, exponent)));
        PowiOp => binary(*op, |base, exponent: Int| rounded(base, |base| scalar::whole_power(base, &exponent)));
        Atan2Op => binary(*op, |y, x| rounded(y, |y| scalar::atan2(y, x)));
        SignOp => function(*op, scalar::sign);
        SqrtOp => function(*op, scalar::sqrt);
        RsqrtOp => function(*op, scalar::rsqrt);
        ExpOp => function(*op, scalar::exp);
        Expm1Op => function(*op, scalar::expm1);
        LogOp => function(*op, scalar::log);
        Log1pOp => function(*op, scalar::log1p);
        SinOp => function(*op, scalar::sin);
        CosOp => function(*op, scalar::cos);
        TanOp => function(*op, scalar::tan);
        TanhOp => function(*op, scalar::tanh);
        BitcastOp => {
            let kind = element_of(op.result());
            lanewise([op.operand()], op.result(), move |[x]| Ok(bitcast(x, kind).into()))
        };
    });
}

/// Where a folder cannot tell, the result is that for the nearest pair of `f64`, or else NaN.
fn rounded(z: Complex, compute: impl Fn(Complex) -> Option<Complex>) -> Option<Complex> {
    let convert = |z: Complex, format| {
        let [re, im] = [z.re, z.im].map(|part| part.convert(format, Rounding::NearestEven).0);
        Complex { re, im }
    };
    let nan = Complex { re: f64::NAN.into(), im: f64::NAN.into() };
    compute(z).or_else(|| {
        Some(convert(compute(convert(z, FloatFormat::F64)).unwrap_or(nan), z.re.format()))
    })
}

fn function(op: Op<'_>, compute: fn(Complex) -> Option<Complex>) -> Result<Step<'_>> {
    unary(op, move |z| rounded(z, compute))
}

/// The real part has the low bits.
fn bitcast(x: &Datum, kind: Element) -> Option<Datum> {
    let bits = match Complex::of(x) {
        Some(Complex { re, im }) => {
            let width = re.format().width();
            let [re, im] = [re, im].map(|part| Int::from_unsigned(2 * width, part.to_bits()));
            &re | &im.shift_left(width)
        }
        None => bits_of(x)?,
    };
    let Element::Complex(format) = kind else { return Some(with_bits(kind, bits)) };
    let high = bits.shift_right(format.width(), Sign::Unsigned);
    Some([bits, high].map(|part| Float::from_bits(format, part.low_bits())).into())
}
