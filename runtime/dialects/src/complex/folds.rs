//! Each op folds by its function in [`scalar`].

use opsmith_ir::hooks::{Fold, Folded};
use opsmith_ir::{ArrayAttr, BoolAttr, Float, FloatAttr, Op, Value};

use super::scalar::Complex;
use super::*;
use crate::arith::constants::{known_float, known_int};

fn known(value: Value<'_>) -> Option<Complex> {
    let mut parts = value.constant()?.cast::<ArrayAttr>()?.iter();
    let mut part = || Some(parts.next()?.cast::<FloatAttr>()?.value());
    Some(Complex { re: part()?, im: part()? })
}

/// Whether arithmetic on a number is the same on every target. A format with no infinity would
/// hide an overflow.
fn is_ordinary(part: &Float) -> bool {
    part.is_finite() && part.format().has_infinity()
}

fn ordinary(z: impl Into<Option<Complex>>) -> Option<Complex> {
    z.into().filter(|z| is_ordinary(&z.re) && is_ordinary(&z.im))
}

fn constant(op: Op<'_>, z: Complex) -> Folded {
    ArrayAttr::get(op.context(), [z.re, z.im].map(|it| FloatAttr::get(op.context(), it))).into()
}

fn real(op: Op<'_>, x: Float) -> Folded {
    FloatAttr::get(op.context(), x).into()
}

macro_rules! folders {
    ($($op:ident($it:ident) => $fold:expr;)*) => {$(
        impl Fold for $op<'_> {
            fn fold(self) -> Option<Folded> {
                let $it = self;
                $fold
            }
        }
    )*};
}

folders! {
    ConstantOp(op) => Some(op.value().into());
    BitcastOp(op) => (op.operand().ty() == op.result().ty()).then(|| op.operand().into());
    CreateOp(op) => {
        let (re, im) = (known_float(op.real())?, known_float(op.imaginary())?);
        Some(constant(*op, Complex { re, im }))
    };
    ReOp(op) => Some(real(*op, known(op.complex())?.re));
    ImOp(op) => Some(real(*op, known(op.complex())?.im));
    NegOp(op) => Some(constant(*op, scalar::neg(known(op.complex())?)));
    ConjOp(op) => Some(constant(*op, scalar::conj(known(op.complex())?)));
    AbsOp(op) => Some(real(*op, scalar::abs(ordinary(known(op.complex()))?)?));
    AngleOp(op) => Some(real(*op, scalar::angle(ordinary(known(op.complex()))?)?));
    EqualOp(op) => {
        Some(BoolAttr::get(op.context(), scalar::equal(known(op.lhs())?, known(op.rhs())?)).into())
    };
    NotEqualOp(op) => {
        Some(BoolAttr::get(op.context(), !scalar::equal(known(op.lhs())?, known(op.rhs())?)).into())
    };
    PowiOp(op) => {
        let power = scalar::whole_power(ordinary(known(op.lhs()))?, &known_int(op.rhs())?);
        Some(constant(*op, ordinary(power)?))
    };
}

macro_rules! unary {
    ($($op:ident $function:ident,)*) => {$(
        impl Fold for $op<'_> {
            fn fold(self) -> Option<Folded> {
                let z = ordinary(known(self.complex()))?;
                Some(constant(*self, ordinary(scalar::$function(z))?))
            }
        }
    )*};
}

unary! {
    SignOp sign, SqrtOp sqrt, RsqrtOp rsqrt, ExpOp exp, Expm1Op expm1, LogOp log, Log1pOp log1p,
    SinOp sin, CosOp cos, TanOp tan, TanhOp tanh,
}

/// An op may also name the number that changes nothing if it is both parts of the right operand.
macro_rules! binary {
    ($($op:ident $function:ident $(neutral $neutral:literal)?,)*) => {$(
        impl Fold for $op<'_> {
            fn fold(self) -> Option<Folded> {
                let rhs = ordinary(known(self.rhs()))?;
                $(if [rhs.re, rhs.im] == [Float::new(rhs.re.format(), $neutral); 2] {
                    return Some(self.lhs().into());
                })?
                let lhs = ordinary(known(self.lhs()))?;
                Some(constant(*self, ordinary(scalar::$function(lhs, rhs))?))
            }
        }
    )*};
}

binary! {
    AddOp add neutral -0.0, SubOp sub neutral 0.0, MulOp mul, DivOp div, PowOp pow, Atan2Op atan2,
}
