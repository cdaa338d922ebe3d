//! Follows the claims on tokens through a format.

use super::leaf::{Claim, Leaf};
use super::{Definitions, Doubt, Position, Proof, Token};
use crate::{
    Arity, AttrSpec, Clause, DefSpec, Element, Group, OpSpec, Presence, Spacing, Storage, Typed,
};

/// How deeply types and attributes are followed into each other. One may hold itself.
const MAX_DEPTH: usize = 4;

type Claims<'a> = Vec<(Claim<'a>, Position)>;

pub(super) struct Walk<'w, 'a> {
    /// The op, unless the format is that of a type or attribute.
    pub(super) op: Option<&'w OpSpec<'a>>,
    pub(super) attrs: &'a [AttrSpec<'a>],
    pub(super) definitions: &'w dyn Definitions<'a>,
    depth: usize,
    spacing: Spacing,
    /// That of the next element.
    position: Position,
    /// What may be claimed here, on any way through the format so far, and by which element.
    claims: Claims<'a>,
    /// What the format may start with.
    starts: Vec<Token<'a>>,
    doubts: Vec<Doubt<'a>>,
}

impl<'w, 'a> Walk<'w, 'a> {
    pub(super) fn of_op(spec: &'w OpSpec<'a>, definitions: &'w dyn Definitions<'a>) -> Self {
        Self { op: Some(spec), ..Self::new(spec.attrs, definitions) }
    }

    pub(super) fn of_def(spec: &DefSpec<'a>, definitions: &'w dyn Definitions<'a>) -> Self {
        Self::new(spec.params, definitions)
    }

    /// The walk of a type or attribute that this format writes.
    pub(super) fn inside(&self, spec: &DefSpec<'a>) -> Option<Self> {
        let depth = self.depth + 1;
        (depth <= MAX_DEPTH).then(|| Self { depth, ..Self::new(spec.params, self.definitions) })
    }

    fn new(attrs: &'a [AttrSpec<'a>], definitions: &'w dyn Definitions<'a>) -> Self {
        Self {
            op: None,
            attrs,
            definitions,
            depth: 0,
            spacing: Spacing::AFTER_WORD,
            position: 0,
            // The name or the mnemonic comes first.
            claims: vec![(Claim::Start, 0), (Claim::NameEnd, 0)],
            starts: Vec::new(),
            doubts: Vec::new(),
        }
    }

    /// What the text so far may start with, and what it claims.
    pub(super) fn ends(&self) -> (Vec<Token<'a>>, Vec<Claim<'a>>) {
        (self.starts.clone(), self.claims.iter().map(|&(claim, _)| claim).collect())
    }

    pub(super) fn finish(self) -> Proof<'a> {
        let token = |(claim, position)| match claim {
            Claim::Token(token) => Some((token, position)),
            _ => None,
        };
        Proof { trailing: self.claims.into_iter().filter_map(token).collect(), doubts: self.doubts }
    }

    pub(super) fn sequence(&mut self, elements: &[Element<'a>]) {
        for &element in elements {
            self.element(element, false);
        }
    }

    fn next_position(&mut self) -> Position {
        self.position += 1;
        self.position - 1
    }

    /// `is_present` says that the element is known to hold something. Returns what the parser takes
    /// for its start.
    fn element(&mut self, element: Element<'a>, is_present: bool) -> Vec<Token<'a>> {
        let position = self.next_position();
        let (mut leaf, is_spaced) = match element {
            Element::Space | Element::Newline | Element::NoSpace => {
                self.layout(element);
                return Vec::new();
            }
            Element::Optional(group) => {
                self.group(group);
                return Vec::new();
            }
            Element::Oilist(clauses) => {
                self.oilist(clauses);
                return Vec::new();
            }
            Element::Literal(text) => (Leaf::literal(text), self.spacing.literal(text)),
            Element::AttrDict | Element::AttrDictWithKeyword | Element::PropDict => {
                self.spacing.dictionary();
                (self.leaf(element), true)
            }
            Element::Params(params) => (self.params(params, position), self.spacing.item()),
            Element::Struct(params) => (self.members(params), self.spacing.item()),
            _ => (self.leaf(element), self.spacing.item()),
        };
        // The parser asks whether a parameter is there even where the format knows it.
        if leaf.is_unproven || (leaf.may_be_empty && !leaf.is_recognised()) {
            self.doubts.push(Doubt::Unproven);
        }
        leaf.may_be_empty &= !is_present;
        self.pass(&leaf, is_spaced, position);
        leaf.takes
    }

    fn layout(&mut self, element: Element<'a>) {
        match element {
            Element::NoSpace => return self.spacing = Spacing::TIGHT,
            Element::Space => self.spacing = Spacing::AFTER_SPACE,
            _ => {}
        }
        self.claims
            .retain(|(claim, _)| matches!(claim, Claim::Token(_) | Claim::Scope | Claim::Start));
    }

    /// Checks a leaf against the claims, and adds its own.
    fn pass(&mut self, leaf: &Leaf<'a>, is_spaced: bool, position: Position) {
        let mut after = if leaf.may_be_empty { self.claims.clone() } else { Vec::new() };
        let starts_with = |text| leaf.starts.contains(&Token::Literal(text));
        let extends_word =
            leaf.starts.iter().any(|it| it.is_word() || *it == Token::Number) || starts_with("...");
        for &(claim, earlier) in &self.claims {
            let clash = |token| Some(Doubt::Clash(earlier, position, token));
            let doubt = match claim {
                Claim::Start => {
                    self.starts.extend(&leaf.starts);
                    None
                }
                Claim::Token(token) => {
                    leaf.starts.iter().find(|it| it.overlaps(token)).and_then(|&it| clash(it))
                }
                Claim::Scope if starts_with(":") => {
                    after.push((Claim::Token(Token::Literal(":")), earlier));
                    None
                }
                _ if is_spaced => None,
                Claim::Angle if starts_with("<") => clash(Token::Literal("<")),
                Claim::WordEnd | Claim::NameEnd if extends_word => Some(Doubt::Glued(position)),
                Claim::NameEnd if starts_with("-") || starts_with("->") => {
                    Some(Doubt::Glued(position))
                }
                Claim::Minus if starts_with(">") || leaf.may_start_with(Token::Hash) => {
                    Some(Doubt::Glued(position))
                }
                _ => None,
            };
            self.doubts.extend(doubt);
        }
        self.claims = after;
        if leaf.may_be_empty {
            self.claim(leaf.takes.iter().map(|&token| (Claim::Token(token), position)));
        }
        self.claim(leaf.continues.iter().map(|&claim| (claim, position)));
    }

    fn claim(&mut self, claims: impl IntoIterator<Item = (Claim<'a>, Position)>) {
        for (claim, position) in claims {
            if self.claims.iter().all(|&(known, _)| known != claim) {
                self.claims.push((claim, position));
            }
        }
    }

    /// The printer goes by the anchor, and the parser by the first element.
    fn group(&mut self, group: &Group<'a>) {
        let anchored = subjects(group.anchor);
        let (then_shows, otherwise_shows) =
            if group.inverted { (&[][..], &anchored[..]) } else { (&anchored[..], &[][..]) };
        if self.hides_something(group.anchor) {
            self.doubts.push(Doubt::Unproven);
        }
        // A flag that is not first in its branch is not printed.
        let is_implied =
            |index, element| index > 0 && element == group.anchor && self.is_flag(element);
        let then: Vec<_> =
            (0..).zip(group.then).map(|(at, &it)| (it, is_implied(at, it))).collect();
        let otherwise: Vec<_> =
            (0..).zip(group.otherwise).map(|(at, &it)| (it, is_implied(at, it))).collect();

        let leader = then.iter().position(|(element, _)| !element.is_layout()).unwrap_or(0);
        let is_led = then.get(leader).is_some_and(|&(element, is_implied)| match element {
            Element::Literal(_) => true,
            _ => !is_implied && element == group.anchor && self.leaf(element).is_recognised(),
        });
        if !is_led {
            self.doubts.push(Doubt::Unproven);
        }

        let (before, leader_position) = (self.claims.clone(), self.position + leader);
        let mut leader_takes = Vec::new();
        for (index, &(element, is_implied)) in then.iter().enumerate() {
            let takes = self.part(element, then_shows, is_implied);
            if index == leader {
                leader_takes = takes;
            }
        }
        let after_then = std::mem::replace(&mut self.claims, before);
        self.claim(leader_takes.into_iter().map(|token| (Claim::Token(token), leader_position)));
        for (element, is_implied) in otherwise {
            self.part(element, otherwise_shows, is_implied);
        }
        self.claim(after_then);
    }

    /// An element of a branch that is printed just if one of `shown` holds something.
    fn part(
        &mut self,
        element: Element<'a>,
        shown: &[Element<'a>],
        is_implied: bool,
    ) -> Vec<Token<'a>> {
        if is_implied {
            self.next_position();
            return Vec::new();
        }
        let own = subjects(element);
        if own.iter().any(|subject| !shown.contains(subject)) {
            self.doubts.push(Doubt::Lost(self.position));
        } else if shown.len() > 1 && !own.is_empty() && !matches!(element, Element::Custom(..)) {
            // It may be absent where the parser expects it.
            self.doubts.push(Doubt::Unproven);
        }
        self.element(element, own == shown)
    }

    /// Whether an element can hold something while the printer takes it to be absent.
    fn hides_something(&self, anchor: Element<'a>) -> bool {
        let is_nested = |subject: &Element<'_>| match (*subject, self.op) {
            // It may have lists, which are all empty.
            (Element::Operand(group), Some(op)) => {
                matches!(op.operands[usize::from(group)].arity, Arity::Nested(_))
            }
            _ => false,
        };
        matches!(anchor, Element::FunctionalType(..) | Element::Optional(_) | Element::Oilist(_))
            || subjects(anchor).iter().any(is_nested)
            || self.op.is_none() && self.leaf(anchor).is_unproven
    }

    fn is_flag(&self, element: Element<'a>) -> bool {
        matches!(element, Element::Attr(slot) if self.attrs[usize::from(slot)].storage == Storage::Unit)
    }

    /// Clauses are printed in order, each if it holds something, and are read in any order.
    fn oilist(&mut self, clauses: &[Clause<'a>]) {
        let mut keywords = Vec::new();
        for &Clause(keyword, elements) in clauses {
            let before = self.claims.clone();
            if keywords.iter().any(|&(known, _)| known == Claim::Token(Token::Literal(keyword))) {
                self.doubts.push(Doubt::Unproven);
            }
            keywords.push((Claim::Token(Token::Literal(keyword)), self.position));
            self.element(Element::Literal(keyword), false);

            let mut shown: Vec<_> = elements.iter().flat_map(|&it| subjects(it)).collect();
            shown.dedup();
            let is_implied = matches!(*elements, [only] if self.is_flag(only));
            for &element in elements {
                if self.hides_something(element) {
                    self.doubts.push(Doubt::Unproven);
                }
                self.part(element, &shown, is_implied);
            }
            self.claim(before);
        }
        self.claim(keywords);
    }

    /// `params`: the values between commas.
    fn params(&mut self, params: &[Element<'a>], position: Position) -> Leaf<'a> {
        let leaves: Vec<_> = params.iter().map(|&param| self.leaf(param)).collect();
        let (Some(first), Some((last, others))) = (leaves.first(), leaves.split_last()) else {
            return Leaf { may_be_empty: true, ..Leaf::default() };
        };
        let is_optional = |param: &Element<'a>| self.presence(*param) == Presence::Optional;
        let takes_comma =
            |leaf: &Leaf<'_>| leaf.continues.contains(&Claim::Token(Token::Literal(",")));
        if params[..others.len()].iter().any(is_optional) || others.iter().any(takes_comma) {
            self.doubts.push(Doubt::Shifted(position));
        }
        let is_plain =
            leaves.iter().all(Leaf::fits_in_list) || others.is_empty() && !last.is_unproven;
        Leaf { continues: last.continues.clone(), is_unproven: !is_plain, ..first.clone() }
    }

    /// `struct`: `name = value` between commas.
    fn members(&mut self, params: &[Element<'a>]) -> Leaf<'a> {
        let mut all = Leaf { may_be_empty: true, takes: vec![Token::Word], ..Leaf::default() };
        for &param in params {
            let is_required = self.presence(param) == Presence::Required;
            let mut leaf = self.leaf(param);
            // The name shows that an optional one is there.
            leaf.may_be_empty &= is_required;
            all.is_unproven |=
                !leaf.fits_in_list() || matches!(param, Element::Custom(..)) && !is_required;
            all.may_be_empty &= !is_required;
            all.continues.extend(leaf.continues);
            if !is_required {
                all.continues.push(Claim::Token(Token::Literal(",")));
            }
            for subject in subjects(param) {
                if let Element::Attr(slot) = subject {
                    all.starts.push(Token::Literal(self.attrs[usize::from(slot)].name));
                }
            }
        }
        all.takes.extend(all.starts.clone());
        all
    }

    fn presence(&self, param: Element<'a>) -> Presence<'a> {
        match subjects(param)[..] {
            [Element::Attr(slot), ..] if self.is_flag(Element::Attr(slot)) => Presence::Optional,
            [Element::Attr(slot), ..] => self.attrs[usize::from(slot)].presence,
            _ => Presence::Required,
        }
    }
}

/// The parts of an op that an element shows. An operand and its type are one part.
fn subjects(element: Element<'_>) -> Vec<Element<'_>> {
    let of_type = |typed| match typed {
        Typed::Operand(group) => Element::Operand(group),
        Typed::Operands => Element::Operands,
        Typed::Result(_) | Typed::Results => Element::Type(typed),
    };
    let of_all = |elements: &[_]| elements.iter().flat_map(|&it| subjects(it)).collect::<Vec<_>>();
    let mut all = match element {
        Element::Literal(_) | Element::Text(_) | Element::Ref(_) => Vec::new(),
        Element::Space | Element::NoSpace | Element::Newline => Vec::new(),
        Element::Qualified(slot) => vec![Element::Attr(slot)],
        Element::Type(typed) | Element::BareType(typed, _) => vec![of_type(typed)],
        Element::FunctionalType(inputs, results) => vec![of_type(inputs), of_type(results)],
        Element::Custom(_, inner) | Element::Params(inner) | Element::Struct(inner) => {
            of_all(inner)
        }
        Element::Optional(group) => [of_all(group.then), of_all(group.otherwise)].concat(),
        Element::Oilist(clauses) => clauses.iter().flat_map(|clause| of_all(clause.1)).collect(),
        _ => vec![element],
    };
    all.dedup();
    all
}
