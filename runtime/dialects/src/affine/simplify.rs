//! Simplifies an expression by writing it as a sum of multiples, in which like terms cancel.
//!
//! Any step that would overflow gives `None`, and the expression then stays as it is.

use opsmith_ir::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use opsmith_ir::{AffineExpr, AffineKind, AffineOp, Context};

use super::formula::{Formula, MAX_TERMS, size};
use super::range::gcd;

/// A number, and multiples of expressions that are no sums.
#[derive(Clone, Default)]
struct Sum<'a> {
    terms: Vec<(AffineExpr<'a>, i64)>,
    constant: i64,
}

impl<'a> Sum<'a> {
    fn number(constant: i64) -> Self {
        Self { terms: Vec::new(), constant }
    }

    /// Takes an expression as one term, whatever is in it.
    fn term(expr: AffineExpr<'a>) -> Self {
        let term = match expr.kind() {
            AffineKind::Constant(value) => return Self::number(value),
            AffineKind::Binary(Mul, base, factor) => factor.as_constant().map(|it| (base, it)),
            _ => None,
        };
        Self { terms: vec![term.unwrap_or((expr, 1))], constant: 0 }
    }

    fn as_number(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    /// `self + other * factor`.
    fn plus(mut self, other: &Self, factor: i64) -> Option<Self> {
        self.constant = self.constant.checked_add(other.constant.checked_mul(factor)?)?;
        for &(expr, multiple) in &other.terms {
            let added = multiple.checked_mul(factor)?;
            match self.terms.iter_mut().find(|(it, _)| *it == expr) {
                Some((_, so_far)) => *so_far = so_far.checked_add(added)?,
                None => self.terms.push((expr, added)),
            }
        }
        self.terms.retain(|&(_, multiple)| multiple != 0);
        Some(self)
    }

    /// Takes out the terms that pass a test.
    fn split_off(&mut self, test: impl Fn(AffineExpr<'a>, i64) -> bool) -> Self {
        let terms = self.terms.extract_if(.., |&mut (expr, multiple)| test(expr, multiple));
        Self { terms: terms.collect(), constant: 0 }
    }

    /// `divisor` is positive, and divides each multiple and the number.
    fn over(mut self, divisor: i64) -> Self {
        self.terms.iter_mut().for_each(|(_, multiple)| *multiple /= divisor);
        self.constant /= divisor;
        self
    }

    /// Dimensions come first, then symbols, the other terms as they came, and the number.
    fn to_expr(&self, context: &'a Context) -> AffineExpr<'a> {
        let mut terms = self.terms.clone();
        terms.sort_by_key(|(expr, _)| match expr.kind() {
            AffineKind::Dim(position) => (0, position),
            AffineKind::Symbol(position) => (1, position),
            _ => (2, 0),
        });
        let zero = AffineExpr::constant(context, 0);
        terms.into_iter().fold(zero, |sum, (expr, multiple)| sum + expr * multiple) + self.constant
    }
}

impl<'a> Formula<'a> {
    /// The shortest form that is found. Among equals, that is the sum.
    pub(super) fn simplest(&self, expr: AffineExpr<'a>) -> AffineExpr<'a> {
        let as_sum = |expands_remainders| {
            let sum = Flattener { formula: self, expands_remainders }.sum(expr)?;
            Some(sum.to_expr(self.context))
        };
        let forms = [as_sum(false), as_sum(true), Some(expr)];
        forms.into_iter().flatten().min_by_key(|&form| size([form])).unwrap_or(expr)
    }
}

struct Flattener<'f, 'a> {
    formula: &'f Formula<'a>,
    /// Whether `x mod c` becomes `x - (x floordiv c) * c`, which may cancel with other terms.
    expands_remainders: bool,
}

impl<'a> Flattener<'_, 'a> {
    fn sum(&self, expr: AffineExpr<'a>) -> Option<Sum<'a>> {
        let AffineKind::Binary(op, lhs, rhs) = expr.kind() else { return Some(Sum::term(expr)) };
        let (lhs, rhs) = (self.sum(lhs)?, self.sum(rhs)?);
        let sum = match (op, lhs.as_number(), rhs.as_number()) {
            (Add, _, _) => lhs.plus(&rhs, 1)?,
            (Mul, _, Some(factor)) => Sum::default().plus(&lhs, factor)?,
            (Mul, Some(factor), _) => Sum::default().plus(&rhs, factor)?,
            (Mod, _, Some(modulus @ 1..)) => self.remainder(lhs, modulus)?,
            (FloorDiv | CeilDiv, _, Some(divisor @ 1..)) => self.quotient(op, lhs, divisor)?,
            (Mod, _, None) if self.expands_remainders => {
                let (dividend, modulus) = (self.expr(&lhs), self.expr(&rhs));
                match self.exact_quotient(dividend, modulus) {
                    Some(_) => Sum::default(),
                    None => lhs.plus(&Sum::term(dividend.floor_div(modulus) * modulus), -1)?,
                }
            }
            _ => Sum::term(self.by_symbol(op, self.expr(&lhs), self.expr(&rhs))),
        };
        // Expanding remainders inside each other doubles the size each time.
        (size(sum.terms.iter().map(|&(term, _)| term)) <= MAX_TERMS).then_some(sum)
    }

    fn expr(&self, sum: &Sum<'a>) -> AffineExpr<'a> {
        sum.to_expr(self.formula.context)
    }

    /// Takes out the terms that are multiples of `divisor` only because of how a loop counts.
    fn split_aligned(&self, sum: &mut Sum<'a>, divisor: i64) -> Sum<'a> {
        sum.split_off(|expr, multiple| {
            multiple.checked_mul(self.formula.stride(expr)).is_some_and(|it| it % divisor == 0)
        })
    }

    /// The quotient, if it is the same for all values that the sum can have.
    fn fixed_quotient(&self, op: AffineOp, sum: &Sum<'a>, divisor: i64) -> Option<i64> {
        self.formula.range(self.expr(sum)).divided(divisor, op == CeilDiv).only_value()
    }

    fn quotient(&self, op: AffineOp, mut sum: Sum<'a>, divisor: i64) -> Option<Sum<'a>> {
        let mut whole = sum.split_off(|_, multiple| multiple % divisor == 0).over(divisor);
        let mut rest = sum.clone();
        let aligned = self.split_aligned(&mut rest, divisor);
        if let Some(fixed) = self.fixed_quotient(op, &rest, divisor) {
            (whole.constant, sum) = (fixed, aligned);
        }
        let numbers = sum.terms.iter().map(|&(_, multiple)| multiple).chain([sum.constant]);
        let common = numbers.map(i64::unsigned_abs).fold(divisor.unsigned_abs(), gcd);
        let common = i64::try_from(common).ok()?;
        let divisor = AffineExpr::constant(self.formula.context, divisor / common);
        whole.plus(&Sum::term(AffineExpr::binary(op, self.expr(&sum.over(common)), divisor)), 1)
    }

    fn remainder(&self, mut sum: Sum<'a>, modulus: i64) -> Option<Sum<'a>> {
        self.split_aligned(&mut sum, modulus);
        if self.expands_remainders || self.fixed_quotient(FloorDiv, &sum, modulus).is_some() {
            let quotient = self.quotient(FloorDiv, sum.clone(), modulus)?;
            return sum.plus(&quotient, -modulus);
        }
        Some(Sum::term(self.expr(&sum) % modulus))
    }

    fn by_symbol(&self, op: AffineOp, lhs: AffineExpr<'a>, rhs: AffineExpr<'a>) -> AffineExpr<'a> {
        let exact = self.exact_quotient(lhs, rhs).filter(|_| rhs.as_constant().is_none());
        match (op, exact) {
            (FloorDiv | CeilDiv, Some(quotient)) => quotient,
            (Mod, Some(_)) => AffineExpr::constant(self.formula.context, 0),
            _ => AffineExpr::binary(op, lhs, rhs),
        }
    }

    /// `expr / divisor`, if each term has that as a factor.
    fn exact_quotient(
        &self,
        expr: AffineExpr<'a>,
        divisor: AffineExpr<'a>,
    ) -> Option<AffineExpr<'a>> {
        let divided = |part| self.exact_quotient(part, divisor);
        match expr.kind() {
            _ if expr == divisor => Some(AffineExpr::constant(self.formula.context, 1)),
            AffineKind::Constant(0) => Some(expr),
            AffineKind::Binary(Add, lhs, rhs) => Some(divided(lhs)? + divided(rhs)?),
            AffineKind::Binary(Mul, lhs, rhs) => {
                divided(lhs).map(|it| it * rhs).or_else(|| Some(lhs * divided(rhs)?))
            }
            _ => None,
        }
    }
}
