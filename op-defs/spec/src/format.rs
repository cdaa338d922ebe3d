//! An `assemblyFormat`, with every name resolved.

use crate::{Expr, HookRef};

/// The declared syntax of an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Format<'a> {
    /// What is written after the op's name.
    pub elements: &'a [Element<'a>],
    /// The types that are not written. Each depends only on written ones and on earlier ones here.
    /// One type given for a variadic operand group stands for each of its values. Result types that
    /// are neither written nor here come from the `InferTypes` hook.
    pub inferred: &'a [(Typed, Expr<'a>)],
}

impl<'a> Format<'a> {
    /// A format.
    pub const fn new(elements: &'a [Element<'a>], inferred: &'a [(Typed, Expr<'a>)]) -> Self {
        Self { elements, inferred }
    }

    /// Whether some element is the type of just this.
    pub fn writes_type(&self, typed: Typed) -> bool {
        Element::any(self.elements, &|element| match *element {
            Element::Type(other) | Element::BareType(other, _) => other == typed,
            Element::FunctionalType(inputs, outputs) => inputs == typed || outputs == typed,
            _ => false,
        })
    }
}

/// One piece of a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Element<'a> {
    /// A keyword or punctuation.
    Literal(&'a str),
    /// `` ` ` ``: prints a space.
    Space,
    /// Two backticks: prints no space before the next element.
    NoSpace,
    /// `` `\n` ``: starts a new line.
    Newline,
    /// An operand group.
    Operand(u16),
    /// An attribute, property or parameter.
    Attr(u16),
    /// A region group.
    Region(u16),
    /// A successor group.
    Successor(u16),
    /// `operands`.
    Operands,
    /// `regions`.
    Regions,
    /// `successors`.
    Successors,
    /// `type(...)`, in full.
    Type(Typed),
    /// `type(...)` of one value that is always the dialect type of this name, so that the
    /// dialect and the mnemonic are left out where something follows them.
    BareType(Typed, &'a str),
    /// `qualified($attr)`: with its dialect and mnemonic.
    Qualified(u16),
    /// `functional-type(inputs, results)`.
    FunctionalType(Typed, Typed),
    /// `attr-dict`.
    AttrDict,
    /// `attr-dict-with-keyword`.
    AttrDictWithKeyword,
    /// `prop-dict`.
    PropDict,
    /// `(...)?` or `(...):(...)?`.
    Optional(&'a Group<'a>),
    /// `oilist(... | ...)`.
    Oilist(&'a [Clause<'a>]),
    /// `custom<Name>(...)`.
    Custom(HookRef<'a>, &'a [Element<'a>]),
    /// `ref(...)`: an argument of a custom directive that has been read already.
    Ref(&'a Element<'a>),
    /// A string argument of a custom directive.
    Text(&'a str),
    /// `params`: these parameters, between commas.
    Params(&'a [Element<'a>]),
    /// `struct(...)`: these parameters as `name = value`, in any order.
    Struct(&'a [Element<'a>]),
}

impl Element<'_> {
    /// Whether it only decides on white space.
    pub fn is_layout(&self) -> bool {
        matches!(self, Self::Space | Self::NoSpace | Self::Newline)
    }

    /// Whether `test` holds for any of the elements, nested ones included.
    pub fn any(elements: &[Self], test: &dyn Fn(&Self) -> bool) -> bool {
        elements.iter().any(|element| {
            test(element)
                || match *element {
                    Self::Optional(group) => {
                        Self::any(group.then, test) || Self::any(group.otherwise, test)
                    }
                    Self::Oilist(clauses) => clauses.iter().any(|it| Self::any(it.1, test)),
                    Self::Custom(_, inner) | Self::Params(inner) | Self::Struct(inner) => {
                        Self::any(inner, test)
                    }
                    _ => false,
                }
        })
    }
}

/// A `custom<>` directive that the runtime has, for a dialect that does not write its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReadyDirective {
    /// `DynamicIndexList(values, numbers)`, as in `[%i, 4]`. Strings may follow, as in the next two.
    IndexList,
    /// `DynamicIndexList(values, numbers, flags)`, as in `[%i, [4]]`.
    ScalableIndexList,
    /// `DynamicIndexList(values, numbers, type(values))`, as in `[%i : i32, 4]`.
    TypedIndexList,
    /// `OptionalDynamicIndexList(values, numbers)`: an index list, or nothing.
    OptionalIndexList,
    /// `PackedOrDynamicIndexList(packed, values, numbers)`: `*(%all)`, or an index list. With
    /// `type(packed)` and `type(values)` after those, each value has its type.
    PackedIndexList,
    /// `DimensionList(numbers)`, as in `2x?x4`, or `[]` for none.
    DimensionList,
    /// `MNKDimensionList(m, n, k)`, as in `16x16x4`.
    DimensionAttrs,
    /// `SemiFunctionType(type(input), type(results))`: `(input) -> results`, or the input alone
    /// unless the string `"false"` follows.
    SemiFunctionType,
    /// `AsyncDependencies(type(token), values)`, as in `async [%a, %b]`, where both may be absent.
    AsyncDependencies,
}

/// What has a type in a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Typed {
    /// An operand group.
    Operand(u16),
    /// A result group.
    Result(u16),
    /// All operands.
    Operands,
    /// All results.
    Results,
}

/// An optional group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Group<'a> {
    /// Read if its first element is there.
    pub then: &'a [Element<'a>],
    /// Read otherwise.
    pub otherwise: &'a [Element<'a>],
    /// The element marked `^`, whose presence chooses the branch to print.
    pub anchor: Element<'a>,
    /// Whether the anchor is in `otherwise`.
    pub inverted: bool,
}

/// A clause of an `oilist`: its keyword, and what follows that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clause<'a>(pub &'a str, pub &'a [Element<'a>]);
