//! Folds and patterns of arithmetic and bitwise ops on integers.

use std::cmp::Ordering;

use opsmith_ir::Sign::{Signed, Unsigned};
use opsmith_ir::hooks::{Canonicalize, Fold, Folded, ValueNames};
use opsmith_ir::{Attr, Id, Int, Op, OpId, Result, Rewriter, Sign, Value};

use super::casts::extension_of;
use super::constants::{int_constant, is_int, known_int, zip};
use super::terms::{self, Term, add, canonicalize_by, mul, sub};
use super::*;
use crate::integers;

/// The two operands of an op, and what folders ask about them.
#[derive(Clone, Copy)]
struct Pair<'a> {
    lhs: Value<'a>,
    rhs: Value<'a>,
}

macro_rules! pair {
    ($op:expr) => {
        Pair { lhs: $op.lhs(), rhs: $op.rhs() }
    };
}

impl<'a> Pair<'a> {
    fn lhs_if(self, test: fn(&Int) -> bool) -> Option<Folded> {
        is_int(self.rhs, test).then(|| self.lhs.into())
    }

    fn rhs_if(self, test: fn(&Int) -> bool) -> Option<Folded> {
        is_int(self.rhs, test).then(|| self.rhs.into())
    }

    fn constant_if(self, condition: bool, value: i64) -> Option<Folded> {
        if condition { int_constant(self.lhs.ty(), value).map(Folded::from) } else { None }
    }

    fn computed(self, compute: impl Fn(&Int, &Int) -> Option<Int>) -> Option<Folded> {
        zip(self.lhs, self.rhs, self.lhs.ty(), |a: Int, b| compute(&a, &b)).map(Folded::from)
    }

    /// The operand that is not `known`, if one is.
    fn other(self, known: Value<'a>) -> Option<Value<'a>> {
        if self.rhs == known {
            return Some(self.lhs);
        }
        (self.lhs == known).then_some(self.rhs)
    }

    fn either_way<T>(self, find: impl Fn(Value<'a>, Value<'a>) -> Option<T>) -> Option<T> {
        find(self.lhs, self.rhs).or_else(|| find(self.rhs, self.lhs))
    }

    /// Whether one operand is the other with every bit flipped.
    fn are_complements(self) -> bool {
        complement_of(self.lhs) == Some(self.rhs) || complement_of(self.rhs) == Some(self.lhs)
    }
}

/// `x`, if a value is `x ^ -1`.
pub(crate) fn complement_of(value: Value<'_>) -> Option<Value<'_>> {
    value.defined_by::<XOrIOp>().filter(|xor| is_int(xor.rhs(), Int::is_all_ones)).map(XOrIOp::lhs)
}

macro_rules! folders {
    ($($op:ident($pair:ident) => $first:expr $(, $later:expr)*;)*) => {$(
        impl Fold for $op<'_> {
            fn fold(self) -> Option<Folded> {
                let $pair = pair!(self);
                $first$(.or_else(|| $later))*
            }
        }
    )*};
}

// Each op's rules are tried in order.
folders! {
    AddIOp(p) => p.lhs_if(Int::is_zero),
        p.either_way(|a, b| Some(a.defined_by::<SubIOp>().filter(|it| it.rhs() == b)?.lhs().into())),
        p.computed(integers::add);
    SubIOp(p) => p.constant_if(p.lhs == p.rhs, 0),
        p.lhs_if(Int::is_zero),
        Some(pair!(p.lhs.defined_by::<AddIOp>()?).other(p.rhs)?.into()),
        Some(p.rhs.defined_by::<SubIOp>().filter(|it| it.lhs() == p.lhs)?.rhs().into()),
        p.computed(integers::sub);
    MulIOp(p) => p.rhs_if(Int::is_zero),
        p.lhs_if(Int::is_one),
        p.computed(integers::mul);
    DivUIOp(p) => p.lhs_if(Int::is_one),
        other_factor(p, IntegerOverflowFlags::NUW),
        p.computed(integers::div_unsigned);
    DivSIOp(p) => p.lhs_if(Int::is_one),
        other_factor(p, IntegerOverflowFlags::NSW),
        p.computed(integers::div_signed);
    CeilDivUIOp(p) => p.lhs_if(Int::is_one), p.computed(integers::ceil_div_unsigned);
    CeilDivSIOp(p) => p.lhs_if(Int::is_one), p.computed(signed_div_ceil);
    FloorDivSIOp(p) => p.lhs_if(Int::is_one), p.computed(integers::floor_div_signed);
    RemUIOp(p) => p.constant_if(is_int(p.rhs, Int::is_one), 0),
        p.computed(integers::rem_unsigned);
    RemSIOp(p) => p.constant_if(is_int(p.rhs, Int::is_one), 0),
        p.computed(integers::rem_signed);
    AndIOp(p) => p.rhs_if(Int::is_zero),
        p.lhs_if(Int::is_all_ones),
        p.constant_if(p.are_complements(), 0),
        p.either_way(|a, b| pair!(a.defined_by::<AndIOp>()?).other(b).map(|_| a.into())),
        p.computed(integers::and);
    OrIOp(p) => p.lhs_if(Int::is_zero),
        p.rhs_if(Int::is_all_ones),
        p.constant_if(p.are_complements(), -1),
        p.either_way(|a, b| pair!(a.defined_by::<OrIOp>()?).other(b).map(|_| a.into())),
        p.computed(integers::or);
    XOrIOp(p) => p.lhs_if(Int::is_zero),
        p.constant_if(p.lhs == p.rhs, 0),
        p.either_way(|a, b| Some(pair!(a.defined_by::<XOrIOp>()?).other(b)?.into())),
        p.computed(integers::xor);
    ShLIOp(p) => p.lhs_if(Int::is_zero), p.computed(integers::shift_left);
    ShRUIOp(p) => p.lhs_if(Int::is_zero),
        p.computed(integers::shift_right_unsigned);
    ShRSIOp(p) => p.lhs_if(Int::is_zero),
        p.computed(integers::shift_right_signed);
    MaxSIOp(p) => extreme(p, Signed, Ordering::Greater);
    MaxUIOp(p) => extreme(p, Unsigned, Ordering::Greater);
    MinSIOp(p) => extreme(p, Signed, Ordering::Less);
    MinUIOp(p) => extreme(p, Unsigned, Ordering::Less);
    MulSIExtendedOp(p) => wide_product(p, Signed);
    MulUIExtendedOp(p) => wide_product(p, Unsigned);
}

/// `a` in `(a * b) / b`, where the product does not wrap.
fn other_factor(p: Pair<'_>, no_wrap: IntegerOverflowFlags) -> Option<Folded> {
    let product =
        p.lhs.defined_by::<MulIOp>().filter(|it| it.overflow_flags().contains(no_wrap))?;
    pair!(product).other(p.rhs).map(Folded::from)
}

/// Like MLIR, this leaves a division by or of the least number to run time.
fn signed_div_ceil(a: &Int, b: &Int) -> Option<Int> {
    let least = Int::min_value(a.width(), Signed);
    a.checked_div_ceil(b, Signed).filter(|_| a.is_zero() || (*a != least && *b != least))
}

fn extreme(p: Pair<'_>, sign: Sign, wanted: Ordering) -> Option<Folded> {
    if p.lhs == p.rhs {
        return Some(p.rhs.into());
    }
    let at_bound = known_int(p.rhs).and_then(|bound| {
        let (mut wins, mut loses) =
            (Int::max_value(bound.width(), sign), Int::min_value(bound.width(), sign));
        if wanted == Ordering::Less {
            std::mem::swap(&mut wins, &mut loses);
        }
        if bound == wins {
            return Some(p.rhs);
        }
        (bound == loses).then_some(p.lhs)
    });
    let pick = |a: &Int, b: &Int| Some(if a.compare(b, sign) == wanted { a } else { b }.clone());
    at_bound.map(Folded::from).or_else(|| p.computed(pick))
}

fn wide_product(p: Pair<'_>, sign: Sign) -> Option<Folded> {
    let low = p.rhs_if(Int::is_zero).or_else(|| p.lhs_if(Int::is_one).filter(|_| sign == Unsigned));
    Some(Folded::Each(match low {
        Some(low) => vec![low, p.constant_if(true, 0)?],
        None => vec![p.computed(integers::mul)?, p.computed(|a, b| Some(a.mul_high(b, sign)))?],
    }))
}

impl Fold for AddUIExtendedOp<'_> {
    fn fold(self) -> Option<Folded> {
        let (p, flag) = (pair!(self), self.overflow().ty());
        let carries = |a: Int, b| Some(Int::from(a.checked_add(&b, Unsigned).is_none()));
        Some(Folded::Each(match p.lhs_if(Int::is_zero) {
            Some(sum) => vec![sum, int_constant(flag, 0)?.into()],
            None => vec![p.computed(integers::add)?, zip(p.lhs, p.rhs, flag, carries)?.into()],
        }))
    }
}

impl ValueNames for MulIOp<'_> {
    /// Names a multiple of the vector scale, such as `%c4_vscale`.
    fn value_names(self, name: &mut dyn FnMut(Value<'_>, &str)) {
        let factor = |constant: Value<'_>, scale: Value<'_>| {
            scale.defining_op().filter(|op| op.name() == "vector.vscale")?;
            constant.constant()?.to_i64()
        };
        if self.result().ty().is_index()
            && let Some(factor) = pair!(self).either_way(factor)
        {
            name(self.result(), &format!("c{factor}_vscale"));
        }
    }
}

canonicalize_by! {
    AddIOp: |op| regroup(op.result()).or_else(|| pair!(op).either_way(|a, b| Some(sub(a, negation_of(b)?))));
    SubIOp: |op| regroup(op.result()).or_else(|| {
        let inner = op.lhs().defined_by::<SubIOp>().filter(|inner| inner.lhs() == op.rhs())?;
        Some(sub(int_constant(op.lhs().ty(), 0)?, inner.rhs()))
    });
    MulIOp: |op| {
        let inner = op.lhs().defined_by::<MulIOp>()?;
        let factor = known_int(inner.rhs())?.wrapping_mul(&known_int(op.rhs())?);
        Some(mul(inner.lhs(), constant_like(op.lhs(), factor)?))
    };
    XOrIOp: |op| {
        let inverted = || super::compare::inverted(complement_of(op.result())?);
        inverted().or_else(|| before_extending(pair!(op), terms::xor))
    };
}

fn constant_like(value: Value<'_>, number: Int) -> Option<Attr<'_>> {
    super::constants::filled(value.ty(), number)
}

/// `x`, if a value is `x * -1`.
fn negation_of(value: Value<'_>) -> Option<Value<'_>> {
    value.defined_by::<MulIOp>().filter(|it| is_int(it.rhs(), Int::is_all_ones)).map(MulIOp::lhs)
}

/// A value seen as `offset + base` or `offset - base`.
struct Shifted<'a> {
    offset: Int,
    is_negated: bool,
    base: Value<'a>,
}

impl<'a> Shifted<'a> {
    fn of(value: Value<'a>) -> Option<Self> {
        if let Some(sum) = value.defined_by::<AddIOp>() {
            return Some(Self {
                offset: known_int(sum.rhs())?,
                is_negated: false,
                base: sum.lhs(),
            });
        }
        let Pair { lhs, rhs } = pair!(value.defined_by::<SubIOp>()?);
        Some(match known_int(rhs) {
            Some(amount) => Self { offset: amount.wrapping_neg(), is_negated: false, base: lhs },
            None => Self { offset: known_int(lhs)?, is_negated: true, base: rhs },
        })
    }
}

/// Joins the constants of two sums or differences in a row.
fn regroup(result: Value<'_>) -> Option<Term> {
    let outer = Shifted::of(result)?;
    let inner = Shifted::of(outer.base)?;
    let offset = match outer.is_negated {
        true => outer.offset.wrapping_sub(&inner.offset),
        false => outer.offset.wrapping_add(&inner.offset),
    };
    let is_negated = outer.is_negated != inner.is_negated;
    let subtracts = |value: Value<'_>| value.defined_by::<SubIOp>().is_some();
    if !outer.is_negated && !is_negated && subtracts(result) && subtracts(outer.base) {
        return Some(sub(inner.base, constant_like(result, offset.wrapping_neg())?));
    }
    let offset = constant_like(result, offset)?;
    Some(if is_negated { sub(offset, inner.base) } else { add(inner.base, offset) })
}

/// Does a bitwise op on the narrow values that both operands extend in the same way.
fn before_extending<'a>(p: Pair<'a>, bitwise: fn(Value<'a>, Value<'a>) -> Term) -> Option<Term> {
    let ((lhs, sign), (rhs, other_sign)) = (extension_of(p.lhs)?, extension_of(p.rhs)?);
    let are_alike = sign == other_sign && lhs.ty() == rhs.ty();
    are_alike.then(|| terms::extend(bitwise(lhs, rhs), sign, p.lhs.ty()))
}

/// Replaces an op with two results by a plain one, if only its first result is used.
fn keep_first_result(
    op: OpId,
    rewriter: &mut Rewriter<'_, '_>,
    plain: impl for<'a> Fn(Value<'a>, Value<'a>) -> Term,
) -> Result<bool> {
    let find = |op: Op<'_>| {
        let term = plain(op.operands().get(0)?, op.operands().get(1)?);
        (!op.results().get(1)?.is_used()).then_some((op.results().first()?.id(), term))
    };
    let Some((first, term)) = find(rewriter.op(op)) else { return Ok(false) };
    let value = term.build(rewriter)?;
    rewriter.replace_uses(first, value)?;
    rewriter.erase_op(op).map(|()| true)
}

impl Canonicalize for MulSIExtendedOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        if keep_first_result(op.into(), rewriter, |a, b| mul(a, b))? {
            return Ok(());
        }
        // The high half of `x * 1` is the sign of `x`. In one bit, 1 reads as -1.
        let by_one = |op: MulSIExtendedOp<'_>| {
            let (x, ty) = (op.lhs(), op.lhs().ty());
            known_int(op.rhs()).filter(|one| one.is_one() && one.width() > 1)?;
            let is_negative = terms::compare(CmpIPredicate::Slt, x, int_constant(ty, 0)?);
            (!ty.scalar_type().is_index()).then(|| (x.id(), terms::sign_extend(is_negative, ty)))
        };
        let Some((low, high)) = rewriter.get(op).and_then(by_one) else { return Ok(()) };
        let high = high.build(rewriter)?;
        rewriter.replace_op(op, &[low, high])
    }
}
