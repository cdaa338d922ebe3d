//! The table of one rewrite rule.
//!
//! A rule is two short programs over numbered slots, which [`Expr::Bound`] reads. Slot 0 holds the
//! op that the rule is offered, and every other slot is written before it is read. Matching only
//! reads the IR.
//!
//! Ops and attributes go by name, so a rule also runs on another definition of the same dialect.

use crate::{Expr, HookRef};

/// Where a rule keeps something that it has found or made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot(pub u16);

impl Slot {
    /// The slot of the op that the rule is offered.
    pub const ROOT: Self = Self(0);
}

/// A rewrite rule.
#[derive(Clone, Copy, Debug)]
pub struct PatternSpec<'a> {
    /// The name of its def, or else its file and line.
    pub name: &'a str,
    /// The name of the op that it replaces.
    pub root: &'a str,
    /// Of two rules that match, the one with the greater benefit is applied.
    pub benefit: u16,
    /// How many slots it uses.
    pub slots: u16,
    /// It applies if all of these succeed.
    pub matching: &'a [MatchStep<'a>],
    /// What it then does.
    pub building: &'a [BuildStep<'a>],
    /// The values, or lists of them, that replace the results of the root.
    pub replacements: &'a [Expr<'a>],
}

/// A step of matching. Its string says what is amiss if it fails.
#[derive(Clone, Copy, Debug)]
pub enum MatchStep<'a> {
    /// Keeps what an expression yields.
    Let(Slot, Expr<'a>),
    /// Keeps the op that defines a value, which must have this name.
    DefiningOp(Slot, Expr<'a>, &'a str, &'a str),
    /// An expression must yield true.
    Require(Expr<'a>, &'a str),
    /// Runs steps, and if they fail, runs them again with two slots exchanged.
    Either(Slot, Slot, &'a [MatchStep<'a>]),
}

/// A step of building.
#[derive(Clone, Copy, Debug)]
pub enum BuildStep<'a> {
    /// Keeps what an expression yields.
    Let(Slot, Expr<'a>),
    /// Inserts an op before the root, and keeps it.
    Op(Slot, &'a NewOp<'a>),
    /// Calls hand-written code that may change the IR, and keeps what it returns.
    Action(Slot, HookRef<'a>, &'a [Expr<'a>]),
}

/// An op that a rule makes.
#[derive(Clone, Copy, Debug)]
pub struct NewOp<'a> {
    /// Its name.
    pub name: &'a str,
    /// For each operand group, a value, a list of them or nothing.
    pub operands: &'a [Expr<'a>],
    /// Attributes by name. Each is an attribute, the plain value that one stores, or nothing.
    pub attrs: &'a [(&'a str, Expr<'a>)],
    /// For each result group, a type, a list of them or nothing. With none, they are inferred.
    pub result_types: &'a [Expr<'a>],
    /// The values and ops whose locations it has, and a name. With none, those of all matched ops.
    pub location: &'a [Expr<'a>],
}
