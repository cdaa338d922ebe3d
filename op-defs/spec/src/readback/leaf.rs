//! The tokens of an element that holds no other.

use super::token::{TYPE, Token, is_keyword};
use super::walk::Walk;
use super::{Proof, has_one_end};
use crate::{
    Arity, Class, DefSpec, Element, EnumSpec, EnumStyle, Hook, Presence, Scalar, Storage, Typed,
};

/// The ready directives that have no spelling for some arguments, such as a negative size.
/// `DynamicIndexList` is too common to rehearse, so the printer looks at its arguments.
const PARTIAL_DIRECTIVES: [&str; 5] = [
    "DimensionList",
    "MNKDimensionList",
    "OptionalDynamicIndexList",
    "PackedOrDynamicIndexList",
    "SemiFunctionType",
];

/// What the text so far would take from the text that follows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim<'a> {
    Token(Token<'a>),
    /// Two colons, as a symbol does.
    Scope,
    /// With no space between: letters and digits, as a keyword or a number does.
    WordEnd,
    /// With no space between: those, and a minus sign, as a name after a sigil does.
    NameEnd,
    /// With no space between: a `<`, as a dialect's type or attribute does.
    Angle,
    /// With no space between: what makes `->` or `{-#` of a minus sign.
    Minus,
    /// Nothing. It marks that nothing has been printed so far.
    Start,
}

const COMMA: Token<'static> = Token::Literal(",");
const COLON: Claim<'static> = Claim::Token(Token::Literal(":"));
const NUMBER: &[Token<'static>] = &[Token::Number, Token::Literal("-")];
const FLAG: &[Token<'static>] = &[Token::Literal("true"), Token::Literal("false")];
const AFTER_TYPE: &[Claim<'static>] = &[Claim::NameEnd, Claim::Angle];

/// The default is the leaf of hand-written syntax, of which nothing is known.
#[derive(Clone, Default)]
pub(super) struct Leaf<'a> {
    /// What the printer may start it with.
    pub(super) starts: Vec<Token<'a>>,
    /// What the parser takes for its start, where it may be absent.
    pub(super) takes: Vec<Token<'a>>,
    /// What it takes once it is whole.
    pub(super) continues: Vec<Claim<'a>>,
    pub(super) may_be_empty: bool,
    /// Some value of it may not read back even alone.
    pub(super) is_unproven: bool,
}

/// Where a value stands in its format.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    InOp,
    /// In a type or attribute, where a list has no brackets of its own.
    Param,
    Qualified,
}

impl<'a> Leaf<'a> {
    pub(super) fn new(starts: &[Token<'a>], continues: &[Claim<'a>]) -> Self {
        let (starts, continues) = (starts.to_vec(), continues.to_vec());
        Self { takes: starts.clone(), starts, continues, ..Self::default() }
    }

    pub(super) fn literal(text: &'a str) -> Self {
        let continues: &[_] = match text {
            "-" => &[Claim::Minus],
            _ if is_keyword(text) => &[Claim::WordEnd],
            _ => &[],
        };
        Self::new(&[Token::Literal(text)], continues)
    }

    fn taking(mut self, more: &[Token<'a>]) -> Self {
        self.takes.extend(more);
        self
    }

    fn unproven_if(mut self, condition: bool) -> Self {
        self.is_unproven |= condition;
        self
    }

    /// As many of these as an arity allows, between commas.
    fn repeated(mut self, arity: Arity) -> Self {
        self.may_be_empty = arity != Arity::Single;
        if matches!(arity, Arity::Variadic | Arity::Nested(_)) {
            self.continues.push(Claim::Token(COMMA));
        }
        self
    }

    /// As many of these as all of some groups hold together.
    fn for_all(self, mut arities: impl Iterator<Item = Arity>) -> Self {
        let may_be_empty = arities.all(|arity| arity != Arity::Single);
        Self { may_be_empty, ..self.repeated(Arity::Variadic) }
    }

    pub(super) fn may_start_with(&self, token: Token<'_>) -> bool {
        self.starts.iter().any(|start| start.overlaps(token))
    }

    /// Whether the parser sees that it is there, whatever is printed.
    pub(super) fn is_recognised(&self) -> bool {
        self.starts.iter().all(|start| self.takes.contains(start))
    }

    /// Whether it can stand between commas.
    pub(super) fn fits_in_list(&self) -> bool {
        let takes_comma = self.continues.contains(&Claim::Token(COMMA));
        !(self.is_unproven || self.may_be_empty || takes_comma)
    }
}

impl<'a> Walk<'_, 'a> {
    pub(super) fn leaf(&self, element: Element<'a>) -> Leaf<'a> {
        let operand = Leaf::new(&[Token::Value], &[Claim::NameEnd, Claim::Token(Token::Hash)]);
        let region = Leaf::new(&[Token::Literal("{")], &[]);
        let successor = Leaf::new(&[Token::Block], &[Claim::NameEnd]);
        let dictionary = |start| Leaf::new(&[Token::Literal(start)], &[]).repeated(Arity::Optional);
        match (element, self.op) {
            (Element::Attr(slot), Some(_)) => self.attr(slot, Place::InOp),
            (Element::Attr(slot), None) => self.attr(slot, Place::Param),
            (Element::Qualified(slot), _) => self.attr(slot, Place::Qualified),
            (Element::Operand(group), Some(op)) => {
                values(operand, op.operands[usize::from(group)].arity)
            }
            (Element::Operands, Some(op)) => operand.for_all(op.operands.iter().map(|it| it.arity)),
            (Element::Region(group), Some(op)) => {
                region.repeated(op.regions[usize::from(group)].arity)
            }
            (Element::Regions, Some(op)) => region.for_all(op.regions.iter().map(|it| it.arity)),
            (Element::Successor(group), Some(op)) => {
                successor.repeated(op.successors[usize::from(group)].arity)
            }
            (Element::Successors, Some(op)) => {
                successor.for_all(op.successors.iter().map(|it| it.arity))
            }
            (Element::Type(typed), Some(op)) => {
                let ty = Leaf::new(TYPE, AFTER_TYPE);
                match typed {
                    Typed::Operand(group) => values(ty, op.operands[usize::from(group)].arity),
                    Typed::Result(group) => values(ty, op.results[usize::from(group)].arity),
                    Typed::Operands => ty.for_all(op.operands.iter().map(|it| it.arity)),
                    Typed::Results => ty.for_all(op.results.iter().map(|it| it.arity)),
                }
            }
            (Element::BareType(_, name), _) => {
                self.bare(self.definitions.type_spec(name), Token::Bang)
            }
            (Element::FunctionalType(..), _) => {
                Leaf::new(&[Token::Literal("(")], AFTER_TYPE).taking(TYPE)
            }
            (Element::AttrDict, _) => dictionary("{"),
            (Element::AttrDictWithKeyword, _) => dictionary("attributes"),
            (Element::PropDict, _) => dictionary("<"),
            (Element::Custom(hook, _), _) => {
                Leaf::default().unproven_if(PARTIAL_DIRECTIVES.contains(&hook.1))
            }
            _ => Leaf::default(),
        }
    }

    fn attr(&self, slot: u16, place: Place) -> Leaf<'a> {
        let spec = &self.attrs[usize::from(slot)];
        let mut leaf = if spec.plain {
            self.plain(spec.storage, place)
        } else {
            self.stored(spec.storage, place)
        };
        if !spec.keyword.is_empty() {
            leaf.starts = vec![Token::Literal(spec.keyword)];
            leaf.takes.push(Token::Literal(spec.keyword));
        }
        let is_flag = spec.storage == Storage::Unit;
        match (self.op, spec.presence) {
            (None, Presence::Required) if !is_flag => {}
            // An empty list would read back as an absent one, or as the default.
            (None, _) => {
                leaf.is_unproven |= leaf.may_be_empty;
                leaf.may_be_empty = true;
            }
            // An absent property is written as a keyword.
            (Some(_), _) if spec.plain && is_flag => {
                leaf.starts.push(Token::Literal("unit_absent"));
                leaf.takes.push(Token::Literal("unit_absent"));
            }
            (Some(_), Presence::Optional) if spec.plain => {
                let none = Token::Literal("none");
                leaf.is_unproven |= place == Place::Qualified || leaf.may_start_with(none);
                leaf.starts.push(none);
                leaf.takes.push(none);
                leaf.continues.push(Claim::WordEnd);
            }
            (Some(_), Presence::OptionalOr(_)) => leaf.is_unproven |= !leaf.is_recognised(),
            (Some(_), presence) => leaf.may_be_empty |= is_flag || presence == Presence::Optional,
        }
        leaf
    }

    /// An attribute, without what its declaration already says.
    fn stored(&self, storage: Storage<'a>, place: Place) -> Leaf<'a> {
        let scalar = |starts: &[Token<'a>]| {
            Leaf::new(starts, &[Claim::WordEnd]).taking(NUMBER).taking(FLAG).taking(&[Token::Hash])
        };
        match storage {
            Storage::Unit => Leaf::literal("unit"),
            Storage::Bool | Storage::Number(Scalar::Int(1, _)) => scalar(&[NUMBER, FLAG].concat()),
            Storage::Number(_) => scalar(NUMBER),
            Storage::String => Leaf::new(&[Token::String], &[]).taking(&[Token::Hash]),
            Storage::SymbolName => Leaf::new(&[Token::Symbol], &[Claim::WordEnd]),
            Storage::SymbolRef => any_of_class(Class::SymbolRefAttr),
            Storage::Type(_) => Leaf::new(TYPE, AFTER_TYPE),
            Storage::Enum(spec) => case(spec),
            Storage::DenseArray(_) if place == Place::Qualified => {
                Leaf::literal("array").taking(&[Token::Literal("["), Token::Hash])
            }
            Storage::Array(_) | Storage::DenseArray(_) => any_of_class(Class::ArrayAttr),
            Storage::EnumAttr(name, _) | Storage::Attr(Class::DialectAttr(name)) => match place {
                Place::Qualified => in_full(Token::Hash),
                _ => self.bare(self.definitions.attr_spec(name), Token::Hash),
            },
            Storage::Attr(class) => any_of_class(class),
        }
    }

    /// The value that an attribute stores.
    fn plain(&self, storage: Storage<'a>, place: Place) -> Leaf<'a> {
        let list = |item: Leaf<'a>| {
            let is_unproven = !item.fits_in_list();
            match place {
                Place::Param => item.repeated(Arity::Variadic).unproven_if(is_unproven),
                _ => any_of_class(Class::ArrayAttr).unproven_if(is_unproven),
            }
        };
        match storage {
            Storage::Enum(spec) | Storage::EnumAttr(_, spec) => {
                let mut leaf = case(spec);
                if let EnumStyle::Flags { separator, .. } = spec.style {
                    leaf.continues.push(Claim::Token(Token::Literal(separator.trim())));
                    leaf.is_unproven |= !spec.cases.iter().all(|(name, _)| is_keyword(name));
                }
                leaf
            }
            Storage::Type(Class::DialectType(name)) if place != Place::Qualified => {
                self.bare(self.definitions.type_spec(name), Token::Bang)
            }
            Storage::Array(&item) => list(self.plain(item, place)),
            Storage::DenseArray(scalar) => list(self.stored(Storage::Number(scalar), place)),
            _ => self.stored(storage, place),
        }
    }

    /// A dialect's type or attribute without its mnemonic. In full it would start with `sigil`.
    fn bare(&self, spec: Option<DefSpec<'a>>, sigil: Token<'a>) -> Leaf<'a> {
        let Some(spec) = spec else { return Leaf::default().unproven_if(true) };
        let has_self_type = spec.self_type.is_some();
        if spec.hooks.contains(&Hook::CustomSyntax) {
            // The parser sees such a one only by its angle bracket.
            let leaf = Leaf::default().taking(&[Token::Literal("<"), sigil]);
            return leaf.unproven_if(has_self_type);
        }
        if spec.format.is_empty() {
            return in_full(sigil);
        }
        let Some(mut walk) = self.inside(&spec) else { return Leaf::default().unproven_if(true) };
        // The parser looks at the first element alone.
        let first_takes = match first_element(spec.format) {
            Some(Element::Literal(text)) => vec![Token::Literal(text)],
            Some(first @ Element::Attr(_)) => walk.leaf(first).takes,
            _ => Vec::new(),
        };
        walk.sequence(spec.format);
        let (starts, mut continues) = walk.ends();
        let may_be_in_full = continues.contains(&Claim::Start);
        continues.retain(|claim| *claim != Claim::Start);
        let Proof { doubts, .. } = walk.finish();

        let mut leaf = Leaf { starts, takes: vec![sigil], continues, ..Leaf::default() };
        leaf.takes.extend(first_takes);
        leaf.is_unproven = has_self_type || !doubts.is_empty() || leaf.may_start_with(sigil);
        // Its brackets count for the type or attribute around it.
        leaf.is_unproven |= !has_one_end(spec.format);
        // Where nothing would be printed, the whole is.
        if may_be_in_full {
            // Anything but an absent group may print a space, which counts as a body.
            let is_group = |it: &Element<'_>| matches!(it, Element::Optional(group) if group.otherwise.is_empty() && matches!(group.then, [Element::Literal(_), ..]));
            leaf.is_unproven |= !spec.format.iter().all(is_group);
            leaf.starts.push(sigil);
            leaf.continues.extend(in_full(sigil).continues);
        }
        leaf
    }
}

fn first_element<'a>(elements: &[Element<'a>]) -> Option<Element<'a>> {
    match *elements.iter().find(|element| !element.is_layout())? {
        Element::Optional(group) => first_element(group.then),
        first => Some(first),
    }
}

/// The values of a group, or their types.
fn values(one: Leaf<'_>, arity: Arity) -> Leaf<'_> {
    match arity {
        Arity::Nested(_) => Leaf::new(&[Token::Literal("(")], &[]).repeated(arity),
        _ => one.repeated(arity),
    }
}

fn in_full(sigil: Token<'_>) -> Leaf<'_> {
    let mut leaf = Leaf::new(&[sigil], AFTER_TYPE);
    if sigil == Token::Hash {
        leaf.continues.push(COLON);
    }
    leaf
}

fn case<'a>(spec: &EnumSpec<'a>) -> Leaf<'a> {
    let keywords = spec.cases.iter().map(|&(name, _)| name).filter(|name| is_keyword(name));
    let starts: Vec<_> = keywords.map(Token::Literal).chain([Token::String]).collect();
    let EnumStyle::Flags { separator, .. } = spec.style else {
        return Leaf::new(&starts, &[Claim::WordEnd]);
    };
    // A bit that is only a part of a group has no spelling.
    let bits = || spec.cases.iter().map(|&(_, bits)| bits);
    let union = |all: u64, bits: u64| all | bits;
    let has_names =
        bits().fold(0, union) == bits().filter(|it| it.is_power_of_two()).fold(0, union);
    let separator = separator.trim();
    let splits =
        matches!(separator, "|" | ",") && spec.cases.iter().all(|it| !it.0.contains(separator));
    Leaf::new(&starts, &[Claim::WordEnd]).unproven_if(!has_names || !splits)
}

/// An attribute in full, of which only the class is known.
fn any_of_class(class: Class<'_>) -> Leaf<'static> {
    let (square, brace) = (Token::Literal("["), Token::Literal("{"));
    let others = [Token::AttrWord, Token::String, Token::Symbol, Token::Hash, square];
    let any = [NUMBER, TYPE, &others].concat();
    let open_ended = [AFTER_TYPE, &[COLON, Claim::Scope]].concat();
    match class {
        Class::ArrayAttr => Leaf::new(&[square], &[]).taking(&[Token::Hash]),
        Class::DictionaryAttr => Leaf::new(&[brace], &[]).taking(&[Token::Hash]),
        Class::SymbolRefAttr | Class::FlatSymbolRefAttr => {
            Leaf::new(&[Token::Symbol], &[Claim::WordEnd, Claim::Scope])
        }
        Class::Attr => Leaf::new(&[&any[..], &[brace]].concat(), &open_ended),
        // These end in their own type or bracket, or are an alias.
        Class::IntegerAttr | Class::FloatAttr | Class::BoolAttr => {
            Leaf::new(&[NUMBER, &[Token::AttrWord]].concat(), &[Claim::WordEnd]).taking(&any)
        }
        Class::AffineMapAttr
        | Class::IntegerSetAttr
        | Class::DenseArrayAttr
        | Class::DenseElementsAttr
        | Class::LocationAttr
        | Class::StridedLayoutAttr => {
            Leaf::new(&[Token::AttrWord, Token::Hash], AFTER_TYPE).taking(&any)
        }
        Class::StringAttr => Leaf::new(&[Token::String], &open_ended).taking(&any),
        _ => Leaf::new(&any, &open_ended),
    }
}
