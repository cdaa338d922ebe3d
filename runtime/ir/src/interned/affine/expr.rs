//! Affine expressions, interned in the context.

use std::hash::{Hash, Hasher};
use std::ops::{Add, Mul, Neg, Rem, Sub};

use hashbrown::Equivalent;

use super::simplify;
use crate::context::Context;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ExprId(u32);

/// An operator of affine expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    /// `+`.
    Add,
    /// `*`.
    Mul,
    /// `mod`.
    Mod,
    /// `floordiv`.
    FloorDiv,
    /// `ceildiv`.
    CeilDiv,
}

/// The top of an [`AffineExpr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AffineKind<'a> {
    /// `d0`, `d1`, ...
    Dim(usize),
    /// `s0`, `s1`, ...
    Symbol(usize),
    /// A number.
    Constant(i64),
    /// An operator and its operands.
    Binary(AffineOp, AffineExpr<'a>, AffineExpr<'a>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Term {
    Dim(usize),
    Symbol(usize),
    Constant(i64),
    Binary(AffineOp, ExprId, ExprId),
}

/// A term beside the facts that simplification asks for, so that asking walks no tree.
pub(crate) struct AffineNode {
    term: Term,
    symbolic: bool,
    divisor: u64,
    depth: u32,
}

impl Equivalent<AffineNode> for Term {
    fn equivalent(&self, node: &AffineNode) -> bool {
        *self == node.term
    }
}

/// An expression over dimensions and symbols, such as `d0 * 4 + s0`.
///
/// The operators simplify as they build, just as MLIR's do, so that equal text means equal maps.
#[derive(Clone, Copy)]
pub struct AffineExpr<'a> {
    pub(crate) context: &'a Context,
    pub(crate) id: ExprId,
}

impl<'a> AffineExpr<'a> {
    /// The dimension at a position.
    pub fn dim(context: &'a Context, position: usize) -> Self {
        Self::intern(context, Term::Dim(position))
    }

    /// The symbol at a position.
    pub fn symbol(context: &'a Context, position: usize) -> Self {
        Self::intern(context, Term::Symbol(position))
    }

    /// A number.
    pub fn constant(context: &'a Context, value: i64) -> Self {
        Self::intern(context, Term::Constant(value))
    }

    /// An operator applied to two expressions.
    pub fn binary(op: AffineOp, lhs: Self, rhs: Self) -> Self {
        simplify::binary(op, lhs, rhs).unwrap_or_else(|| {
            let (lhs, rhs) = simplify::order(op, lhs, rhs);
            Self::intern(lhs.context, Term::Binary(op, lhs.id, rhs.id))
        })
    }

    /// The quotient, rounded down.
    pub fn floor_div(self, rhs: Self) -> Self {
        Self::binary(AffineOp::FloorDiv, self, rhs)
    }

    /// The quotient, rounded up.
    pub fn ceil_div(self, rhs: Self) -> Self {
        Self::binary(AffineOp::CeilDiv, self, rhs)
    }

    fn intern(context: &'a Context, term: Term) -> Self {
        let index = context.affine.intern_with(term, |term| {
            let (symbolic, divisor, depth) = match term {
                Term::Dim(_) => (false, 1, 0),
                Term::Symbol(_) => (true, 1, 0),
                Term::Constant(value) => (true, value.unsigned_abs(), 0),
                Term::Binary(op, lhs, rhs) => {
                    let [lhs, rhs] = [lhs, rhs].map(|id| Self { context, id });
                    let symbolic = lhs.is_symbolic() && rhs.is_symbolic();
                    let depth = lhs.depth().max(rhs.depth()) + 1;
                    (symbolic, simplify::known_divisor(op, lhs, rhs), depth)
                }
            };
            AffineNode { term, symbolic, divisor, depth }
        });
        Self { context, id: ExprId(index) }
    }

    fn node(self) -> &'a AffineNode {
        self.context.affine.get(self.id.0)
    }

    /// What it is at the top.
    pub fn kind(self) -> AffineKind<'a> {
        match self.node().term {
            Term::Dim(position) => AffineKind::Dim(position),
            Term::Symbol(position) => AffineKind::Symbol(position),
            Term::Constant(value) => AffineKind::Constant(value),
            Term::Binary(op, lhs, rhs) => {
                AffineKind::Binary(op, Self { id: lhs, ..self }, Self { id: rhs, ..self })
            }
        }
    }

    /// Its position, if it is a dimension.
    pub fn as_dim(self) -> Option<usize> {
        if let Term::Dim(position) = self.node().term { Some(position) } else { None }
    }

    /// Its value, if it is a number.
    pub fn as_constant(self) -> Option<i64> {
        if let Term::Constant(value) = self.node().term { Some(value) } else { None }
    }

    /// Its operands, if `op` is at the top.
    pub(crate) fn operands_of(self, op: AffineOp) -> Option<(Self, Self)> {
        match self.kind() {
            AffineKind::Binary(top, lhs, rhs) if top == op => Some((lhs, rhs)),
            _ => None,
        }
    }

    /// Its left operand and the number on the right, if `op` is at the top with one.
    pub(crate) fn with_constant(self, op: AffineOp) -> Option<(Self, i64)> {
        let (lhs, rhs) = self.operands_of(op)?;
        Some((lhs, rhs.as_constant()?))
    }

    /// Whether it has no dimension in it.
    pub fn is_symbolic(self) -> bool {
        self.node().symbolic
    }

    /// The greatest number that is known to divide it.
    pub(super) fn known_divisor(self) -> u64 {
        self.node().divisor
    }

    /// How many operators are above its deepest leaf.
    pub(crate) fn depth(self) -> u32 {
        self.node().depth
    }

    /// The dimensions, symbols and numbers in it, from left to right.
    pub fn leaves(self) -> impl Iterator<Item = AffineKind<'a>> {
        let mut pending = smallvec::SmallVec::<[Self; 4]>::from_slice(&[self]);
        std::iter::from_fn(move || {
            loop {
                match pending.pop()?.kind() {
                    AffineKind::Binary(_, lhs, rhs) => pending.extend([rhs, lhs]),
                    leaf => return Some(leaf),
                }
            }
        })
    }

    /// This expression with others in place of its dimensions. Those past the list stay.
    pub fn replace_dims(self, dims: &[Self]) -> Self {
        self.replace(dims, &[])
    }

    /// The same for both its dimensions and its symbols.
    pub fn replace(self, dims: &[Self], symbols: &[Self]) -> Self {
        match self.kind() {
            AffineKind::Dim(position) => dims.get(position).copied().unwrap_or(self),
            AffineKind::Symbol(position) => symbols.get(position).copied().unwrap_or(self),
            AffineKind::Constant(_) => self,
            AffineKind::Binary(op, lhs, rhs) => {
                Self::binary(op, lhs.replace(dims, symbols), rhs.replace(dims, symbols))
            }
        }
    }

    /// Its value at a point. There is none if an input is missing, if a step overflows, or if a
    /// divisor is not positive.
    pub fn evaluate(self, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        match self.kind() {
            AffineKind::Dim(position) => dims.get(position).copied(),
            AffineKind::Symbol(position) => symbols.get(position).copied(),
            AffineKind::Constant(value) => Some(value),
            AffineKind::Binary(op, lhs, rhs) => {
                let (lhs, rhs) = (lhs.evaluate(dims, symbols)?, rhs.evaluate(dims, symbols)?);
                let is_defined = rhs > 0 || matches!(op, AffineOp::Add | AffineOp::Mul);
                simplify::evaluate(op, lhs, rhs).filter(|_| is_defined)
            }
        }
    }
}

macro_rules! operators {
    ($($name:ident $method:ident |$lhs:ident, $rhs:ident| $result:expr,)*) => {$(
        impl $name for AffineExpr<'_> {
            type Output = Self;

            fn $method(self, $rhs: Self) -> Self {
                let $lhs = self;
                $result
            }
        }

        impl $name<i64> for AffineExpr<'_> {
            type Output = Self;

            fn $method(self, rhs: i64) -> Self {
                self.$method(Self::constant(self.context, rhs))
            }
        }
    )*};
}

operators! {
    Add add |lhs, rhs| Self::binary(AffineOp::Add, lhs, rhs),
    Sub sub |lhs, rhs| Self::binary(AffineOp::Add, lhs, rhs.neg()),
    Mul mul |lhs, rhs| Self::binary(AffineOp::Mul, lhs, rhs),
    Rem rem |lhs, rhs| Self::binary(AffineOp::Mod, lhs, rhs),
}

impl Neg for AffineExpr<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.mul(-1)
    }
}

impl PartialEq for AffineExpr<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for AffineExpr<'_> {}

impl Hash for AffineExpr<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl std::fmt::Debug for AffineExpr<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}
