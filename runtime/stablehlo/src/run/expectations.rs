//! The custom calls with which StableHLO's tests compare a result with what it should be.

use opsmith_ir::run::row_major_strides;
use opsmith_ir::{Float, Result};

use super::numbers::{Codec, Floats, Kind};
use super::tensor::{Tensor, same_shape};

/// How many floats apart two close ones may be.
const CLOSE_STEPS: u128 = 3;

/// How far apart two almost equal floats may be.
const ALMOST: f64 = 1e-3;

/// How alike floats must be. Any NaN is like any other, and integers must be equal.
#[derive(Clone, Copy)]
pub(super) enum Expectation {
    Equal,
    Close,
    AlmostEqual,
}

impl Expectation {
    pub(super) fn named(target: &str) -> Option<Self> {
        [Self::Equal, Self::Close, Self::AlmostEqual].into_iter().find(|it| it.name() == target)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Equal => "check.expect_eq",
            Self::Close => "check.expect_close",
            Self::AlmostEqual => "check.expect_almost_eq",
        }
    }

    pub(super) fn check(self, actual: &Tensor, expected: &Tensor) -> Result {
        let (shape, kind) = (same_shape([actual, expected])?, actual.kind());
        ensure!(kind == expected.kind(), "needs operands of one element type");
        let differs =
            |&place: &usize| !self.holds(kind, actual.run(place, 1), expected.run(place, 1));
        let Some(place) = (0..actual.len()).find(differs) else { return Ok(()) };
        let strides = row_major_strides(&shape);
        let index = Vec::from_iter(
            strides.iter().zip(&shape).map(|(stride, size)| place as i64 / stride % size),
        );
        let [actual, expected] = [actual, expected].map(|tensor| shown(kind, tensor.run(place, 1)));
        fail!("fails @{} at {index:?}: got {actual}, but expected {expected}", self.name());
    }

    fn holds(self, kind: Kind, a: &[u8], b: &[u8]) -> bool {
        match kind {
            Kind::Int(ints) => ints.read(a) == ints.read(b),
            Kind::Float(floats) => self.holds_of(floats.read_exactly(a), floats.read_exactly(b)),
            Kind::Complex(complexes) => {
                let (a, b) = (complexes.read(a), complexes.read(b));
                self.holds_of(a.re, b.re) && self.holds_of(a.im, b.im)
            }
        }
    }

    fn holds_of(self, a: Float, b: Float) -> bool {
        if a.to_f64() == b.to_f64() || (a.is_nan() && b.is_nan()) {
            return true;
        }
        match self {
            _ if !a.is_finite() || !b.is_finite() => false,
            Self::Equal => false,
            Self::Close => steps_from_zero(a).abs_diff(steps_from_zero(b)) <= CLOSE_STEPS,
            Self::AlmostEqual => (a.to_f64() - b.to_f64()).abs() <= ALMOST,
        }
    }
}

fn steps_from_zero(number: Float) -> i128 {
    let steps = number.abs().to_bits() as i128;
    if number.is_negative() { -steps } else { steps }
}

fn shown(kind: Kind, bytes: &[u8]) -> String {
    let float = |floats: Floats, bytes: &[u8]| match Kind::Float(floats) {
        Kind::F64 => format!("{:?}", floats.read(bytes)),
        _ => format!("{:?}", floats.read(bytes) as f32),
    };
    match kind {
        Kind::Int(ints) if ints.width == 1 => (ints.read(bytes) != 0).to_string(),
        Kind::Int(ints) => ints.value(ints.read(bytes)).to_string(),
        Kind::Float(floats) => float(floats, bytes),
        Kind::Complex(complexes) => {
            let (re, im) = bytes.split_at(bytes.len() / 2);
            format!("({}, {})", float(complexes.parts(), re), float(complexes.parts(), im))
        }
    }
}
