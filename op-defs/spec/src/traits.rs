//! The traits that the runtime understands.

use crate::{Constraint, Typed};

macro_rules! traits {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// A property of an op. Most are also checked.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Trait<'a> {
            $($(#[$doc])* $name,)*
            /// Each region has at most one block, which ends in the op of this name. Syntax may
            /// leave that op out.
            ImplicitTerminator(&'a str),
            /// The parent is one of these ops. A name with no dot is the path of a C++ class.
            Parent(&'a [&'a str]),
            /// Ops of this dialect need no prefix in the op's regions.
            DefaultDialect(&'a str),
            /// Its first result is printed with this name.
            ResultName(&'a str),
            /// With `HasSomeGraphRegions`: the indices of those regions.
            GraphRegions(&'a [u16]),
            /// These are all its effects on memory. An op that states none may have any.
            Effects(&'a [Effect]),
            /// With `Effects`: the groups that an effect is on. One that is not here may be on any memory.
            EffectsOn(&'a [(Typed, Effect)]),
            /// A condition on the whole op, checked with the declared constraints.
            Rule(&'a Constraint<'a>),
            /// An interface or trait that is known by its name alone.
            Marker(&'a str),
        }

        impl Trait<'_> {
            /// Its place in [`SIMPLE`](Self::SIMPLE), unless it takes an argument.
            #[inline(always)]
            const fn place(self) -> Option<usize> {
                enum Place { $($name,)* }
                match self { $(Self::$name => Some(Place::$name as usize),)* _ => None }
            }
        }

        impl Trait<'static> {
            /// The traits that take no argument, by name.
            pub const SIMPLE: &'static [(&'static str, Self)] =
                &[$((stringify!($name), Self::$name)),*];
        }
    };
}

traits! {
    /// It ends a block.
    Terminator,
    /// Its blocks need no terminator.
    NoTerminator,
    /// It hands all its operands to the op around it.
    ReturnLike,
    /// Its regions use no value from outside.
    IsolatedFromAbove,
    /// Each region has at most one block.
    SingleBlock,
    /// Its regions take no arguments.
    NoRegionArguments,
    /// In its regions a use may come before the definition.
    HasOnlyGraphRegion,
    /// The parser wraps a file's ops in this op.
    TopLevel,
    /// It defines the symbol that `sym_name` names.
    Symbol,
    /// With `Symbol`: it may have no name, and then defines none.
    OptionalSymbol,
    /// Its one block is a scope of symbols.
    SymbolTable,
    /// It is a function: it has `function_type`, `arg_attrs`, `res_attrs` and a body.
    FunctionOpInterface,
    /// It has no operands, and folds to a constant.
    ConstantLike,
    /// The order of its operands does not matter.
    Commutative,
    /// Applying it twice is applying it once.
    IsIdempotent,
    /// Applying it twice does nothing.
    IsInvolution,
    /// It applies to each element of vectors and tensors of one shape.
    Elementwise,
    /// All operands have one type.
    SameTypeOperands,
    /// All operands have one shape.
    SameOperandsShape,
    /// All operands have one element type.
    SameOperandsElementType,
    /// All operands and results have one type.
    SameOperandsAndResultType,
    /// All operands and results have one shape.
    SameOperandsAndResultShape,
    /// All operands and results have one element type.
    SameOperandsAndResultElementType,
    /// All operands and results have one rank.
    SameOperandsAndResultRank,
    /// The operands broadcast to the shape of the results.
    ResultsBroadcastableShape,
    /// The attribute `operandSegmentSizes` holds the size of each operand group.
    AttrSizedOperandSegments,
    /// The attribute `resultSegmentSizes` holds the size of each result group.
    AttrSizedResultSegments,
    /// All variadic operand groups have one size.
    SameVariadicOperandSize,
    /// All variadic result groups have one size.
    SameVariadicResultSize,
    /// It has the effects of the ops in its regions, beside any that it states.
    HasRecursiveMemoryEffects,
    /// It changes what the ops in its regions mean, so none of them stands for an op elsewhere.
    QualifiesInnerOps,
    /// It may run where it would not have: it always ends, and has no undefined behaviour.
    AlwaysSpeculatable,
    /// It may do so if the ops in its regions may.
    RecursivelySpeculatable,
    /// The regions that `GraphRegions` lists are graphs. Without that list, any of them may be.
    HasSomeGraphRegions,
    /// With `FunctionOpInterface`: it may be public though it has no body.
    FunctionMayBeExternal,
    /// With `FunctionOpInterface`: the arguments of its body need not be those of its type.
    FunctionChecksOwnBody,
    /// Unless a hook gives it another, it has the syntax of `func.func`.
    HasFunctionSyntax,
    /// Unless a hook gives it a syntax, that of `func.func` is read, and the generic form printed.
    ReadsFunctionSyntax,
    /// In its regions the ops of its own dialect are read with no prefix too, but printed with one.
    ReadsOwnOpsWithoutPrefix,
    /// With `Symbol`: it may have results, as before MLIR 22.
    SymbolMayHaveResults,
    /// Its results that are buffers are views of its first operand.
    ViewsFirstOperand,
    /// It has `offsets`, `sizes` and `strides`, each beside a `static_` list of numbers.
    HasOffsetsSizesAndStrides,
    /// What it gives depends on the op directly around it, so it stands for no op in another.
    DependsOnParent,
}

impl Trait<'_> {
    /// A bit that no other trait has, or 0 for a trait that takes an argument or comes after the
    /// first 64.
    #[deprecated = "compare traits, or ask `Op::has_trait`"]
    pub const fn bit(self) -> u64 {
        match self.place() {
            Some(place @ ..64) => 1 << place,
            _ => 0,
        }
    }
}

/// The op that a file's ops are wrapped in where no registered op is [`Trait::TopLevel`], as when
/// all pass through unread. MLIR's tools expect this one.
pub const DEFAULT_TOP_LEVEL: &str = "builtin.module";

/// A set of the traits that take no argument. It has a bit for each, however many there are.
#[derive(Clone, Copy, Debug)]
pub struct TraitSet([u32; Trait::SIMPLE.len().div_ceil(32)]);

impl TraitSet {
    /// No trait.
    pub const EMPTY: Self = Self([0; _]);

    /// This set and one more trait, unless that takes an argument.
    pub const fn with(mut self, added: Trait<'_>) -> Self {
        if let Some(place) = added.place() {
            self.0[place / 32] |= 1 << (place % 32);
        }
        self
    }

    /// Whether it holds a trait. There is no answer for one that takes an argument.
    #[inline(always)]
    pub fn contains(&self, wanted: Trait<'_>) -> Option<bool> {
        let place = wanted.place()?;
        Some(self.0[place / 32] & 1 << (place % 32) != 0)
    }
}

/// An effect on memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// It allocates.
    Allocate,
    /// It frees.
    Free,
    /// It reads.
    Read,
    /// It writes.
    Write,
}
