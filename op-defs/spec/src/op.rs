//! The table of one op.

use crate::{AttrSpec, Constant, Constraint, Expr, Format, Trait, named_enum};

/// All that is declared about an op.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OpSpec<'a> {
    /// The full name, such as `shape.add`.
    pub name: &'a str,
    /// The operand groups.
    pub operands: &'a [ValueSpec<'a>],
    /// The result groups.
    pub results: &'a [ValueSpec<'a>],
    /// Attributes and properties as declared, then those that hold segment sizes.
    pub attrs: &'a [AttrSpec<'a>],
    /// The regions. Only the last may be variadic.
    pub regions: &'a [RegionSpec<'a>],
    /// The successors. Only the last may be variadic.
    pub successors: &'a [SuccessorSpec<'a>],
    /// The traits as declared, with trait lists flattened.
    pub traits: &'a [Trait<'a>],
    /// The hand-written code that the declaration promises.
    pub hooks: &'a [Hook],
    /// The families whose hooks it has too.
    pub families: &'a [Member<'a>],
    /// One expression for each result, where operands and attributes settle all result types.
    pub result_types: Option<&'a [Expr<'a>]>,
    /// The declared syntax.
    pub format: Option<Format<'a>>,
}

macro_rules! setters {
    ($($field:ident: $ty:ty),*) => {$(
        #[doc = concat!("Sets `", stringify!($field), "`.")]
        pub const fn $field(mut self, $field: &'a [$ty]) -> Self {
            self.$field = $field;
            self
        }
    )*};
}

pub(crate) use setters;

impl<'a> OpSpec<'a> {
    /// An op with nothing but a name.
    pub const fn new(name: &'a str) -> Self {
        Self {
            name,
            operands: &[],
            results: &[],
            attrs: &[],
            regions: &[],
            successors: &[],
            traits: &[],
            hooks: &[],
            families: &[],
            result_types: None,
            format: None,
        }
    }

    setters!(
        operands: ValueSpec<'a>,
        results: ValueSpec<'a>,
        attrs: AttrSpec<'a>,
        regions: RegionSpec<'a>,
        successors: SuccessorSpec<'a>,
        traits: Trait<'a>,
        hooks: Hook,
        families: Member<'a>
    );

    /// Whether the op or one of its families promises this hook.
    pub fn has_hook(&self, hook: Hook) -> bool {
        self.hooks.contains(&hook) || self.families.iter().any(|it| it.hooks.contains(&hook))
    }

    /// Sets `result_types`.
    pub const fn result_types(mut self, types: &'a [Expr<'a>]) -> Self {
        self.result_types = Some(types);
        self
    }

    /// Sets `format`.
    pub const fn format(mut self, format: Format<'a>) -> Self {
        self.format = Some(format);
        self
    }
}

/// An op's place in a family, whose hooks are written once for all its members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Member<'a> {
    /// The family's full name, such as `linalg.NamedOp`.
    pub family: &'a str,
    /// The hooks that the family promises.
    pub hooks: &'a [Hook],
    /// The op's value for each field that the family reads.
    pub fields: &'a [Constant<'a>],
}

impl<'a> Member<'a> {
    /// A member of the family of this name.
    pub const fn new(family: &'a str, hooks: &'a [Hook], fields: &'a [Constant<'a>]) -> Self {
        Self { family, hooks, fields }
    }
}

/// How many values a group holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arity {
    /// Exactly one.
    Single,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
    /// Any number of lists, whose lengths are in the attribute of this index.
    Nested(u16),
}

/// A group of operands or results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ValueSpec<'a> {
    /// The declared name, which may be empty.
    pub name: &'a str,
    /// How many values it holds.
    pub arity: Arity,
    /// What the type of each value satisfies.
    pub constraint: &'a Constraint<'a>,
}

impl<'a> ValueSpec<'a> {
    /// A group of values.
    pub const fn new(name: &'a str, arity: Arity, constraint: &'a Constraint<'a>) -> Self {
        Self { name, arity, constraint }
    }
}

/// A region, or a run of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RegionSpec<'a> {
    /// The declared name, which may be empty.
    pub name: &'a str,
    /// `Single` or `Variadic`.
    pub arity: Arity,
    /// What each region satisfies.
    pub constraint: &'a Constraint<'a>,
}

impl<'a> RegionSpec<'a> {
    /// A group of regions.
    pub const fn new(name: &'a str, arity: Arity, constraint: &'a Constraint<'a>) -> Self {
        Self { name, arity, constraint }
    }
}

/// A successor, or a run of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SuccessorSpec<'a> {
    /// The declared name, which may be empty.
    pub name: &'a str,
    /// `Single` or `Variadic`.
    pub arity: Arity,
    /// What each successor satisfies, unless any will do.
    pub constraint: Option<&'a Constraint<'a>>,
}

impl<'a> SuccessorSpec<'a> {
    /// A group of successors.
    pub const fn new(name: &'a str, arity: Arity) -> Self {
        Self { name, arity, constraint: None }
    }

    /// Sets `constraint`.
    pub const fn constraint(mut self, constraint: &'a Constraint<'a>) -> Self {
        self.constraint = Some(constraint);
        self
    }
}

named_enum! {
    /// A kind of hand-written code, by the name of its trait in `opsmith_ir::hooks`.
    Hook {
        /// Checks that run before nested ops are verified.
        Verify = "Verify",
        /// Checks that run after nested ops are verified.
        VerifyRegions = "VerifyRegions",
        /// Checks of the symbols that an op refers to.
        VerifySymbolUses = "VerifySymbolUses",
        /// Computes result types.
        InferTypes = "InferTypes",
        /// Computes results without making ops.
        Fold = "Fold",
        /// Rewrites an op into a simpler form.
        Canonicalize = "Canonicalize",
        /// Parses and prints.
        CustomSyntax = "CustomSyntax",
        /// Suggests names for results and block arguments.
        ValueNames = "ValueNames",
        /// Lists the effects on memory, where they depend on the op at hand.
        MemoryEffects = "MemoryEffects",
        /// Says which operands go to which successor.
        Branch = "Branch",
        /// Says how control and values flow through regions.
        RegionBranch = "RegionBranch",
        /// Says which types a cast converts between.
        CastTypes = "CastTypes",
        /// Says whether an op may run where it would not have.
        Speculate = "Speculate",
        /// Says what an op does when a program runs.
        Evaluate = "Evaluate",
        /// Checks an attribute against the tensor type whose encoding it is.
        VerifyEncoding = "VerifyEncoding",
    }
}
