//! The ops of `arith` as [`Term`]s.
//!
//! The new ops carry no overflow flags: regrouping a sum may make a step overflow that did not.

use opsmith_ir::{Sign, Type, TypeId, Value};

use super::*;
pub(super) use crate::terms::Term;

/// Implements `Canonicalize` with a function from the op's view to its replacement.
macro_rules! canonicalize_by {
    ($($op:ident: $pattern:expr;)*) => {$(
        impl opsmith_ir::hooks::Canonicalize for $op<'_> {
            fn canonicalize(
                op: opsmith_ir::Id<Self>,
                rewriter: &mut opsmith_ir::Rewriter<'_, '_>,
            ) -> opsmith_ir::Result {
                $crate::terms::apply(op, rewriter, $pattern)
            }
        }
    )*};
}
pub(super) use canonicalize_by;

macro_rules! binary {
    ($($name:ident $op:ident,)*) => {$(
        pub(super) fn $name(lhs: impl Into<Term>, rhs: impl Into<Term>) -> Term {
            let (lhs, rhs) = (lhs.into(), rhs.into());
            Term::op(move |b| {
                let (lhs, rhs) = (lhs.build(b)?, rhs.build(b)?);
                Ok($op::build(b, lhs, rhs)?.result())
            })
        }
    )*};
}

binary!(add AddIOp, sub SubIOp, mul MulIOp, xor XOrIOp, shift_right ShRUIOp,);

macro_rules! casts {
    ($($name:ident $op:ident,)*) => {$(
        pub(super) fn $name(operand: impl Into<Term>, ty: impl Into<TypeId>) -> Term {
            let (operand, ty) = (operand.into(), ty.into());
            Term::op(move |b| {
                let operand = operand.build(b)?;
                Ok($op::build(b, ty, operand)?.result())
            })
        }
    )*};
}

casts! {
    zero_extend ExtUIOp, sign_extend ExtSIOp, truncate TruncIOp,
    signed_to_float SIToFPOp, unsigned_to_float UIToFPOp,
}

pub(super) fn extend(operand: impl Into<Term>, sign: Sign, ty: Type<'_>) -> Term {
    match sign {
        Sign::Signed => sign_extend(operand, ty),
        Sign::Unsigned => zero_extend(operand, ty),
    }
}

pub(super) fn compare(
    predicate: CmpIPredicate,
    lhs: impl Into<Term>,
    rhs: impl Into<Term>,
) -> Term {
    let (lhs, rhs) = (lhs.into(), rhs.into());
    Term::op(move |b| {
        let (lhs, rhs) = (lhs.build(b)?, rhs.build(b)?);
        Ok(CmpIOp::build(b, predicate, lhs, rhs)?.result())
    })
}

pub(super) fn select(condition: Value<'_>, then: Value<'_>, otherwise: Value<'_>) -> Term {
    let (condition, then, otherwise) = (condition.id(), then.id(), otherwise.id());
    Term::op(move |b| Ok(SelectOp::build(b, condition, then, otherwise)?.result()))
}
