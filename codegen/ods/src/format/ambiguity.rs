//! Finds where a format prints something that would be read back differently.
//!
//! The parser looks one token ahead and never backtracks. So at each point some tokens are
//! *claimed*: an optional element that was left out, or a list that could go on, would take them.
//! A format is ambiguous if an element can start with a token that is claimed where it stands.
//!
//! These are the clashes for which a format is rejected. The list must not grow, since a format
//! that was once accepted has to stay so: `doubts` warns of all the others.

use std::ops::Range;

use super::syntax::FormatNode;
use super::tokens::IrToken;

/// An element, as far as the tokens that it reads go.
#[derive(Clone)]
pub(super) enum Shape<'a> {
    Nothing,
    /// A space or a new line.
    Gap,
    Leaf(Leaf<'a>),
    Sequence(Vec<Shape<'a>>),
    /// An optional group: `then` if its first token is there, or else `otherwise`.
    Choice {
        then: Vec<Shape<'a>>,
        otherwise: Vec<Shape<'a>>,
    },
    /// Clauses in any order.
    AnyOrder(Vec<Vec<Shape<'a>>>),
}

#[derive(Clone)]
pub(super) struct Leaf<'a> {
    pub(super) range: Range<usize>,
    /// What it starts with. Empty if only hand-written code knows.
    pub(super) first: Vec<IrToken<'a>>,
    /// What it takes as more of itself, once it is whole.
    pub(super) more: Vec<IrToken<'a>>,
    /// Whether it may print nothing.
    pub(super) optional: bool,
}

impl<'a> Shape<'a> {
    pub(super) fn token(node: &FormatNode<'_>, first: impl Into<Vec<IrToken<'a>>>) -> Self {
        Self::leaf(node, (first.into(), Vec::new()), false)
    }

    pub(super) fn leaf(
        node: &FormatNode<'_>,
        (first, more): (Vec<IrToken<'a>>, Vec<IrToken<'a>>),
        optional: bool,
    ) -> Self {
        Self::Leaf(Leaf { range: node.range.clone(), first, more, optional })
    }

    /// Notes that the element is known to print something.
    pub(super) fn require(&mut self) {
        if let Self::Leaf(leaf) = self {
            leaf.optional = false;
        }
    }
}

pub(super) struct Clash<'a> {
    pub(super) earlier: Range<usize>,
    pub(super) later: Range<usize>,
    pub(super) token: IrToken<'a>,
}

/// Each claimed token, beside the element that claims it.
type Claims<'a> = Vec<(IrToken<'a>, Range<usize>)>;

pub(super) fn find<'a>(shapes: &[Shape<'a>]) -> Option<Clash<'a>> {
    sequence(shapes, Vec::new()).err()
}

fn sequence<'a>(shapes: &[Shape<'a>], claims: Claims<'a>) -> Result<Claims<'a>, Clash<'a>> {
    shapes.iter().try_fold(claims, |claims, shape| step(shape, claims))
}

fn step<'a>(shape: &Shape<'a>, mut claims: Claims<'a>) -> Result<Claims<'a>, Clash<'a>> {
    match shape {
        Shape::Nothing => {}
        Shape::Gap => claims.retain(|(token, _)| *token != IrToken::Angle),
        Shape::Sequence(shapes) => return sequence(shapes, claims),
        Shape::Leaf(leaf) => {
            check(leaf, &claims)?;
            if leaf.optional {
                claim(&mut claims, &leaf.first, leaf);
            } else {
                claims.clear();
            }
            claim(&mut claims, &leaf.more, leaf);
        }
        Shape::Choice { then, otherwise } => {
            let taken = sequence(then, claims.clone())?;
            if let Some(first) = first_leaf(then) {
                claim(&mut claims, &first.first, first);
            }
            claims = sequence(otherwise, claims)?;
            merge(&mut claims, taken);
        }
        Shape::AnyOrder(clauses) => {
            for clause in clauses {
                let after = sequence(clause, Vec::new())?;
                merge(&mut claims, after);
            }
            for keyword in clauses.iter().filter_map(|clause| first_leaf(clause)) {
                check(keyword, &claims)?;
                claim(&mut claims, &keyword.first, keyword);
            }
        }
    }
    Ok(claims)
}

fn first_leaf<'s, 'a>(shapes: &'s [Shape<'a>]) -> Option<&'s Leaf<'a>> {
    shapes.iter().find_map(|shape| if let Shape::Leaf(leaf) = shape { Some(leaf) } else { None })
}

fn claim<'a>(claims: &mut Claims<'a>, tokens: &[IrToken<'a>], leaf: &Leaf<'a>) {
    merge(claims, tokens.iter().map(|&token| (token, leaf.range.clone())));
}

fn merge<'a>(claims: &mut Claims<'a>, more: impl IntoIterator<Item = (IrToken<'a>, Range<usize>)>) {
    for claim in more {
        if claims.iter().all(|(token, _)| *token != claim.0) {
            claims.push(claim);
        }
    }
}

fn check<'a>(leaf: &Leaf<'a>, claims: &Claims<'a>) -> Result<(), Clash<'a>> {
    for (claimed, earlier) in claims {
        for &first in &leaf.first {
            let shared =
                [(*claimed, first), (first, *claimed)].into_iter().find(|(a, b)| a.covers(*b));
            if let Some((_, token)) = shared {
                return Err(Clash { earlier: earlier.clone(), later: leaf.range.clone(), token });
            }
        }
    }
    Ok(())
}
