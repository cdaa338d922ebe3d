//! The ops that compute each element of their result from the elements at the same place.

use std::cmp::Ordering;

use opsmith_dialects::complex::scalar::{self as complex, Complex};
use opsmith_ir::run::{Machine, Step, step};
use opsmith_ir::{Context, Float, Op, Result, Type, Value};

use super::kernel::{self, Kernel, binary, ternary, unary};
use super::numbers::{Complexes, Ints, Kind};
use super::scalar;
use super::tensor::{Tensor, same_shape, spend};
use crate::checks::quoted;
use crate::*;

/// For each op, the kernel for each kind of its last operand.
macro_rules! kernels {
    (|$op:ident, $result:ident| $($name:ident { $($kind:pat => $kernel:expr,)+ })*) => {
        /// There is none if the op is not elementwise, or is not defined for its elements.
        #[allow(unreachable_patterns)]
        pub(super) fn kernel_of(op: Op<'_>) -> Option<Kernel> {
            use Kind::{Complex as C, Float as F, Int as I};
            let kind = Kind::of(op.operands().iter().next_back()?).ok()?;
            let $result = Kind::of(op.results().first()?).ok()?;
            $(if let Some($op) = op.cast::<$name>() {
                _ = $op;
                return match kind {
                    $($kind => Some($kernel),)+
                    _ => None,
                };
            })*
            None
        }

        pub(super) fn attach(context: &mut Context) {
            $(context.attach_prepared_meaning::<$name<'static>>(|op, _| prepare(*op));)*
        }
    };
}

kernels! {
    |op, result|
    AbsOp {
        I(t) => unary(t, t, i64::wrapping_abs),
        F(t) => unary(t, t, f64::abs),
        C(t) => unary(t, t.parts(), |z| complex::abs(z).map_or(f64::NAN, Float::to_f64)),
    }
    NegOp {
        I(t) => unary(t, t, i64::wrapping_neg),
        F(t) => unary(t, t, |x| -x),
        C(t) => unary(t, t, complex::neg),
    }
    SignOp {
        I(t) => unary(t, t, i64::signum),
        F(t) => unary(t, t, scalar::sign),
        C(t) => function(t, complex::sign),
    }
    RealOp {
        F(t) => unary(t, t, |x| x),
        C(t) => unary(t, t.parts(), |z| z.re.to_f64()),
    }
    ImagOp {
        F(t) => unary(t, t, |_| 0.0),
        C(t) => unary(t, t.parts(), |z| z.im.to_f64()),
    }
    NotOp { I(t) => unary(t, t, |x| !x), }
    ClzOp { I(t) => unary(t, t, move |x| (t.bits(x).leading_zeros() - (64 - t.width)).into()), }
    PopulationCountOp { I(t) => unary(t, t, move |x| t.bits(x).count_ones().into()), }
    CeilOp { F(t) => unary(t, t, f64::ceil), }
    FloorOp { F(t) => unary(t, t, f64::floor), }
    RoundOp { F(t) => unary(t, t, f64::round), }
    RoundNearestEvenOp { F(t) => unary(t, t, f64::round_ties_even), }
    IsFiniteOp { F(t) => unary(t, Ints::BOOL, |x| x.is_finite().into()), }
    ConvertOp { kind => kernel::convert(kind, result), }
    ReducePrecisionOp {
        F(t) => {
            let [exponent, mantissa] = [op.exponent_bits(), op.mantissa_bits()].map(i32::unsigned_abs);
            unary(t, t, move |x| scalar::reduce_precision(t.0, x, exponent, mantissa))
        },
    }

    SqrtOp { F(t) => unary(t, t, f64::sqrt), C(t) => function(t, complex::sqrt), }
    RsqrtOp { F(t) => unary(t, t, |x| x.sqrt().recip()), C(t) => function(t, complex::rsqrt), }
    CbrtOp { F(t) => unary(t, t, libm::cbrt), C(t) => function(t, scalar::complex_cbrt), }
    ExpOp { F(t) => unary(t, t, libm::exp), C(t) => function(t, complex::exp), }
    Expm1Op { F(t) => unary(t, t, libm::expm1), C(t) => function(t, complex::expm1), }
    LogOp { F(t) => unary(t, t, libm::log), C(t) => function(t, complex::log), }
    Log1pOp { F(t) => unary(t, t, libm::log1p), C(t) => function(t, complex::log1p), }
    SineOp { F(t) => unary(t, t, libm::sin), C(t) => function(t, complex::sin), }
    CosineOp { F(t) => unary(t, t, libm::cos), C(t) => function(t, complex::cos), }
    TanOp { F(t) => unary(t, t, libm::tan), C(t) => function(t, complex::tan), }
    TanhOp { F(t) => unary(t, t, libm::tanh), C(t) => function(t, complex::tanh), }
    LogisticOp {
        F(t) => unary(t, t, |x| 1.0 / (1.0 + libm::exp(-x))),
        C(t) => function(t, scalar::complex_logistic),
    }

    AddOp {
        I(t @ Ints::BOOL) => binary(t, t, |a, b| a | b),
        I(t) => binary(t, t, i64::wrapping_add),
        F(t) => binary(t, t, |a, b| a + b),
        C(t) => binary(t, t, complex::add),
    }
    SubtractOp {
        I(t) => binary(t, t, i64::wrapping_sub),
        F(t) => binary(t, t, |a, b| a - b),
        C(t) => binary(t, t, complex::sub),
    }
    MulOp {
        I(t) => binary(t, t, i64::wrapping_mul),
        F(t) => binary(t, t, |a, b| a * b),
        C(t) => binary(t, t, complex::mul),
    }
    DivOp {
        I(t) => on_ints(t, scalar::quotient),
        F(t) => binary(t, t, |a, b| a / b),
        C(t) => binary(t, t, scalar::complex_quotient),
    }
    RemOp {
        I(t) => on_ints(t, scalar::remainder),
        F(t) => binary(t, t, libm::fmod),
    }
    PowOp {
        I(t) => on_ints(t, scalar::power),
        F(t) => binary(t, t, libm::pow),
        C(t) => binary(t, t, move |a, b| or_nan(t, scalar::complex_power(a, b))),
    }
    Atan2Op {
        F(t) => binary(t, t, libm::atan2),
        C(t) => binary(t, t, move |y, x| or_nan(t, complex::atan2(y, x))),
    }
    MaxOp {
        I(t) => on_ints(t, scalar::int_maximum),
        F(t) => binary(t, t, scalar::maximum),
        C(t) => binary(t, t, scalar::complex_maximum),
    }
    MinOp {
        I(t) => on_ints(t, scalar::int_minimum),
        F(t) => binary(t, t, scalar::minimum),
        C(t) => binary(t, t, scalar::complex_minimum),
    }
    AndOp { I(t) => binary(t, t, |a, b| a & b), }
    OrOp { I(t) => binary(t, t, |a, b| a | b), }
    XorOp { I(t) => binary(t, t, |a, b| a ^ b), }
    ShiftLeftOp { I(t) => on_ints(t, scalar::shift_left), }
    ShiftRightArithmeticOp { I(t) => on_ints(t, scalar::shift_right_arithmetic), }
    ShiftRightLogicalOp { I(t) => on_ints(t, scalar::shift_right_logical), }
    ComplexOp { F(t) => binary(t, Complexes(t.0), move |re, im| Complexes(t.0).number(re, im)), }
    CompareOp { kind => compare(op, kind), }

    SelectOp { kind => kernel::select(kind), }
    ClampOp {
        I(t) => ternary(t, move |low, x, high| {
            scalar::int_minimum(t, scalar::int_maximum(t, x, low), high)
        }),
        F(t) => ternary(t, |low, x, high| scalar::minimum(scalar::maximum(x, low), high)),
        C(t) => ternary(t, |low, x, high| {
            scalar::complex_minimum(scalar::complex_maximum(x, low), high)
        }),
    }
}

fn on_ints(ints: Ints, compute: impl Fn(Ints, i64, i64) -> i64 + 'static) -> Kernel {
    binary(ints, ints, move |a, b| compute(ints, a, b))
}

fn function(complexes: Complexes, compute: fn(Complex) -> Option<Complex>) -> Kernel {
    unary(complexes, complexes, move |z| or_nan(complexes, compute(z)))
}

fn or_nan(complexes: Complexes, number: Option<Complex>) -> Complex {
    number.unwrap_or_else(|| complexes.number(f64::NAN, f64::NAN))
}

fn compare(op: CompareOp<'_>, kind: Kind) -> Kernel {
    let direction = op.comparison_direction();
    let holds = move |order: Option<Ordering>| {
        i64::from(match direction {
            ComparisonDirection::Eq => order.is_some_and(Ordering::is_eq),
            ComparisonDirection::Ne => order.is_none_or(Ordering::is_ne),
            ComparisonDirection::Ge => order.is_some_and(Ordering::is_ge),
            ComparisonDirection::Gt => order.is_some_and(Ordering::is_gt),
            ComparisonDirection::Le => order.is_some_and(Ordering::is_le),
            ComparisonDirection::Lt => order.is_some_and(Ordering::is_lt),
        })
    };
    let flags = Ints::BOOL;
    match kind {
        Kind::Int(t) => binary(t, flags, move |a, b| holds(Some(t.value(a).cmp(&t.value(b))))),
        Kind::Float(t) if op.compare_type() == Some(ComparisonType::TotalOrder) => {
            binary(t, flags, move |a, b| holds(Some(a.total_cmp(&b))))
        }
        Kind::Float(t) => binary(t, flags, move |a, b| holds(a.partial_cmp(&b))),
        Kind::Complex(t) => binary(t, flags, move |a, b| holds(scalar::complex_order(a, b))),
    }
}

fn prepare(op: Op<'_>) -> Result<Step<'_>> {
    let (Some(kernel), Some(result)) = (kernel_of(op), op.results().first()) else {
        let elements = op.operands().types().take(1).map(Type::scalar_type);
        fail!("is not defined for elements of {}", quoted(elements));
    };
    let kind = Kind::of(result)?;
    step(move |machine| apply(machine, op, &kernel, kind, result))
}

fn apply(
    machine: &mut Machine<'_>,
    op: Op<'_>,
    kernel: &Kernel,
    kind: Kind,
    result: Value<'_>,
) -> Result {
    let mut operands = Tensor::take_all(machine, op.operands())?;
    // Some operands of `select` and `clamp` may be scalars.
    let shape = same_shape(operands.iter().filter(|operand| operand.rank() > 0))?;
    for scalar in operands.iter_mut().filter(|operand| operand.rank() < shape.len()) {
        *scalar = scalar.repeated(&shape, &[])?;
    }
    let bytes = std::array::from_fn(|index| operands.get(index).map_or(&[][..], Tensor::bytes));
    let tensor = Tensor::new(machine.memory(), kind, &shape, |out| kernel(bytes, out))?;
    spend(machine, [tensor.len()])?;
    super::set_result(machine, result, tensor.into())
}
