//! Folds and patterns of comparisons.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use opsmith_ir::Sign::{Signed, Unsigned};
use opsmith_ir::hooks::{Fold, Folded};
use opsmith_ir::{Float, Int, Sign, Value};

use super::casts::{conversion_of, extension_of, format, holds_integers};
use super::constants::{filled, int_constant, known_float, known_int, zip};
use super::terms::{Term, canonicalize_by, compare};
use super::{CmpFOp, CmpFPredicate, CmpIOp, CmpIPredicate};

/// The outcomes of a comparison for which a predicate holds: less, equal and greater.
type Outcomes = [bool; 3];

fn includes(outcomes: Outcomes, ordering: Ordering) -> bool {
    outcomes[match ordering {
        Less => 0,
        Equal => 1,
        Greater => 2,
    }]
}

impl CmpIPredicate {
    /// Whether it holds for two integers of one width.
    pub fn holds(self, lhs: &Int, rhs: &Int) -> bool {
        includes(self.outcomes(), lhs.compare(rhs, self.sign()))
    }

    /// The predicate that holds when this does not.
    pub fn inverted(self) -> Self {
        Self::with_outcomes(self.outcomes().map(|holds| !holds), self.sign()).unwrap_or(self)
    }

    /// The predicate that says the same of the operands in the other order.
    pub fn swapped(self) -> Self {
        let [less, equal, greater] = self.outcomes();
        Self::with_outcomes([greater, equal, less], self.sign()).unwrap_or(self)
    }

    fn sign(self) -> Sign {
        if matches!(self, Self::Ult | Self::Ule | Self::Ugt | Self::Uge) {
            Unsigned
        } else {
            Signed
        }
    }

    fn outcomes(self) -> Outcomes {
        match self {
            Self::Eq => [false, true, false],
            Self::Ne => [true, false, true],
            Self::Slt | Self::Ult => [true, false, false],
            Self::Sle | Self::Ule => [true, true, false],
            Self::Sgt | Self::Ugt => [false, false, true],
            Self::Sge | Self::Uge => [false, true, true],
        }
    }

    /// There is none that always or never holds.
    fn with_outcomes(outcomes: Outcomes, sign: Sign) -> Option<Self> {
        let fits = |it: &Self| it.outcomes() == outcomes && (it.is_equality() || it.sign() == sign);
        Self::ALL.iter().copied().find(fits)
    }

    fn is_equality(self) -> bool {
        matches!(self, Self::Eq | Self::Ne)
    }
}

impl CmpFPredicate {
    /// Whether it holds for two floats of one format.
    pub fn holds(self, lhs: Float, rhs: Float) -> bool {
        let (outcomes, if_unordered) = self.outcomes();
        lhs.compare(rhs).map_or(if_unordered, |ordering| includes(outcomes, ordering))
    }

    /// When it holds for numbers, and whether it does for NaN.
    fn outcomes(self) -> (Outcomes, bool) {
        let outcomes = match self {
            Self::AlwaysFalse | Self::Uno => [false; 3],
            Self::AlwaysTrue | Self::Ord => [true; 3],
            Self::Oeq | Self::Ueq => CmpIPredicate::Eq.outcomes(),
            Self::One | Self::Une => CmpIPredicate::Ne.outcomes(),
            Self::Olt | Self::Ult => CmpIPredicate::Slt.outcomes(),
            Self::Ole | Self::Ule => CmpIPredicate::Sle.outcomes(),
            Self::Ogt | Self::Ugt => CmpIPredicate::Sgt.outcomes(),
            Self::Oge | Self::Uge => CmpIPredicate::Sge.outcomes(),
        };
        (outcomes, self as u64 >= Self::Ueq as u64)
    }
}

impl Fold for CmpIOp<'_> {
    fn fold(self) -> Option<Folded> {
        let (predicate, lhs, rhs, ty) =
            (self.predicate(), self.lhs(), self.rhs(), self.result().ty());
        if lhs == rhs {
            return int_constant(ty, includes(predicate.outcomes(), Equal).into())
                .map(Folded::from);
        }
        let computed = zip(lhs, rhs, ty, |a: Int, b| Some(Int::from(predicate.holds(&a, &b))));
        computed.map(Folded::from).or_else(|| {
            // A flag, extended or not, has two values. The comparison may tell just which it is.
            let (other, (flag, sign)) =
                (known_int(rhs)?, extension_of(lhs).unwrap_or((lhs, Signed)));
            let given = |set| predicate.holds(&Int::from(set).resize(other.width(), sign), &other);
            (flag.ty() == ty && given(true) && !given(false)).then(|| flag.into())
        })
    }
}

impl Fold for CmpFOp<'_> {
    fn fold(self) -> Option<Folded> {
        let (predicate, ty) = (self.predicate(), self.result().ty());
        let operands = [self.lhs(), self.rhs()];
        if let Some(nan) = operands.into_iter().filter_map(known_float).find(|it| it.is_nan()) {
            return int_constant(ty, predicate.holds(nan, nan).into()).map(Folded::from);
        }
        let holds = |a, b| Some(Int::from(predicate.holds(a, b)));
        zip(self.lhs(), self.rhs(), ty, holds).map(Folded::from)
    }
}

/// The opposite of a value that is a comparison of integers.
pub(super) fn inverted(value: Value<'_>) -> Option<Term> {
    let op = value.defined_by::<CmpIOp>()?;
    Some(compare(op.predicate().inverted(), op.lhs(), op.rhs()))
}

canonicalize_by! {
    CmpIOp: |op| {
        let (predicate, lhs, rhs) = (op.predicate(), op.lhs(), op.rhs());
        if lhs.constant().is_some() && rhs.constant().is_none() {
            return Some(compare(predicate.swapped(), rhs, lhs));
        }
        let ((lhs, sign), (rhs, other_sign)) = (extension_of(lhs)?, extension_of(rhs)?);
        let are_alike = sign == other_sign && lhs.ty() == rhs.ty();
        (predicate.is_equality() && are_alike).then(|| compare(predicate, lhs, rhs))
    };
    CmpFOp: compare_as_integers;
}

/// Compares an integer itself in place of the float that it converts to exactly.
fn compare_as_integers(op: CmpFOp<'_>) -> Option<Term> {
    let ((integer, sign), bound) = (conversion_of(op.lhs())?, known_float(op.rhs())?);
    let (format, width) = (format(op.lhs())?, integer.ty().scalar_type().bit_width()?);
    let float = |number: &Int| Float::from_int(format, number, sign);
    // Rounding keeps the order, so it cannot matter where all integers near the bound are exact.
    let is_small = bound.to_int(format.precision(), Signed).is_some() && format.has_infinity();
    let is_past_all = bound.is_infinite()
        && [Int::min_value(width, sign), Int::max_value(width, sign)]
            .iter()
            .all(|it| !float(it).is_infinite());
    if !(is_small || is_past_all || holds_integers(format, width, sign)) {
        return None;
    }
    let [less, equal, greater] = op.predicate().outcomes().0;
    let constant = |holds: bool| int_constant(op.result().ty(), holds.into()).map(Term::from);
    if float(&Int::max_value(width, sign)).compare(bound)? == Less {
        return constant(less);
    }
    if float(&Int::min_value(width, sign)).compare(bound)? == Greater {
        return constant(greater);
    }
    let near = bound.to_int(width, sign)?;
    let at_near = includes([less, equal, greater], float(&near).compare(bound)?);
    match CmpIPredicate::with_outcomes([less, at_near, greater], sign) {
        Some(predicate) => Some(compare(predicate, integer, filled(integer.ty(), near)?)),
        None => constant(at_near),
    }
}
