//! Proves that what a format prints reads back the same, or says where the proof fails.
//!
//! The runtime's printer trusts a format that is proven, and tries the text of any other on the
//! parser first. The generator warns of the doubts that an author can mend. So the proof must be
//! **sound**: a doubt too many costs time, and one too few loses IR. Hand-written syntax is trusted.
//!
//! The parser looks one token ahead and never backtracks. So at each point some tokens are
//! *claimed*: by an optional element that was left out, or by one that could go on. `walk` follows
//! the claims through the format, `leaf` knows those of each element, and `op` has the rules that
//! are not about tokens. All of it mirrors `opsmith_ir`'s reader and writer of formats, and a
//! property test there holds the two together.

mod leaf;
mod op;
mod token;
mod walk;

pub use self::token::{Token, is_keyword};
use self::walk::Walk;
use crate::{DefSpec, Element, OpSpec};

/// What a format of one dialect needs to know of the types and attributes that it writes without
/// their mnemonics. There is no answer for one whose syntax is not at hand.
pub trait Definitions<'a> {
    /// The type of a full name.
    fn type_spec(&self, name: &str) -> Option<DefSpec<'a>>;

    /// The attribute of a full name.
    fn attr_spec(&self, name: &str) -> Option<DefSpec<'a>>;
}

/// The number of an element in its format, from 0. The parts of a group or an `oilist`, keywords
/// included, are numbered right after it. Arguments of directives have no number.
pub type Position = usize;

/// Why some text of a format may not read back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt<'a> {
    /// The first element may take this token, with which the second one starts.
    Clash(Position, Position, Token<'a>),
    /// The element may run into the one before it, with no space between them.
    Glued(Position),
    /// The element may hold something while its part of the format is not printed.
    Lost(Position),
    /// A parameter of this list may take the place of an earlier one that is absent.
    Shifted(Position),
    /// Nothing is known to be wrong, but the rules here do not cover the case.
    Unproven,
}

/// What is known of a format.
#[derive(Clone, Debug, Default)]
pub struct Proof<'a> {
    /// Empty if all its text reads back, unless one of `trailing` follows it.
    pub doubts: Vec<Doubt<'a>>,
    /// The tokens that may be taken from what follows, each with the element that takes it.
    pub trailing: Vec<(Token<'a>, Position)>,
}

impl<'a> Proof<'a> {
    /// The proof for an op's format. It holds for the ops whose strings have no type, whose regions
    /// each hold an op, and whose types are equal where they are inferred to be.
    pub fn of_op(spec: &OpSpec<'a>, definitions: &dyn Definitions<'a>) -> Self {
        let Some(format) = spec.format else { return Self::default() };
        let mut walk = Walk::of_op(spec, definitions);
        walk.sequence(format.elements);
        let mut proof = walk.finish();
        if !op::sizes_and_types_follow(spec, &format) {
            proof.doubts.push(Doubt::Unproven);
        }
        proof
    }

    /// The proof for the format of a type or attribute.
    pub fn of_def(spec: &DefSpec<'a>, definitions: &dyn Definitions<'a>) -> Self {
        let mut walk = Walk::of_def(spec, definitions);
        walk.sequence(spec.format);
        let mut proof = walk.finish();
        if !has_one_end(spec.format) {
            proof.doubts.push(Doubt::Unproven);
        }
        proof
    }

    /// Whether the format may take `token` from what follows it.
    pub fn may_take(&self, token: Token<'_>) -> bool {
        self.trailing.iter().any(|(taken, _)| taken.overlaps(token))
    }
}

/// The parser finds the end of `!dialect.mnemonic<...>` by matching brackets. So they must match,
/// and a `<` that stands in no others must be around the whole.
fn has_one_end(format: &[Element<'_>]) -> bool {
    let elements = match format {
        [Element::Optional(group)] if group.otherwise.is_empty() => group.then,
        _ => format,
    };
    match elements {
        [Element::Literal("<"), inner @ .., Element::Literal(">")] => brackets_match(inner, true),
        _ => brackets_match(elements, false),
    }
}

fn brackets_match(elements: &[Element<'_>], is_enclosed: bool) -> bool {
    let mut open = Vec::new();
    for element in elements {
        let is_enclosed = is_enclosed || !open.is_empty();
        let is_fine = match *element {
            Element::Literal(bracket @ ("<" | "(" | "[" | "{")) => {
                open.push(bracket);
                is_enclosed || bracket != "<"
            }
            // It may put the `<` of a parameter right after the mnemonic.
            Element::NoSpace => is_enclosed,
            Element::Literal(">") => open.pop() == Some("<"),
            Element::Literal(")") => open.pop() == Some("("),
            Element::Literal("]") => open.pop() == Some("["),
            Element::Literal("}") => open.pop() == Some("{"),
            Element::Optional(group) => {
                brackets_match(group.then, is_enclosed)
                    && brackets_match(group.otherwise, is_enclosed)
            }
            _ => true,
        };
        if !is_fine {
            return false;
        }
    }
    open.is_empty()
}
