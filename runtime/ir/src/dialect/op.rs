//! An op's table, and its hooks with their types erased.

use std::ops::Range;

use opsmith_spec::TraitSet;
use opsmith_spec::{Arity, Effect, Hook, OpSpec, Trait, ValueSpec};

use super::written::Owed;
use crate::analysis::{Edge, SymbolTables};
use crate::base::Result;
use crate::declared::{Id, OpKind};
use crate::graph::{Op, OpId, OpState, Value, ValueId};
use crate::hooks::{
    Branch, Canonicalize, CastTypes, CustomSyntax, Evaluate, Fold, InferTypes, MemoryEffects,
    RegionBranch, Speculate, ValueNames, Verify, VerifyRegions, VerifySymbolUses,
};
use crate::interned::{Type, TypeId};
use crate::rewrite::{Folded, Rewriter};
use crate::run::Machine;
use crate::text::{Parser, Printer};

/// A test of two lists of types.
type Relation = fn(&[Type<'_>], &[Type<'_>]) -> bool;
/// Visits each edge, beside a way to ask whether control may take it.
type EdgeWalk = fn(Op<'_>, &mut dyn FnMut(Edge<'_>, &dyn Fn() -> bool) -> Result) -> Result;
type Namer = fn(Op<'_>, &mut dyn FnMut(Value<'_>, &str));

#[derive(Clone, Copy)]
pub(crate) struct Inference {
    pub(crate) infer: fn(Op<'_>) -> Result<Vec<TypeId>>,
    pub(crate) compatible: Relation,
    pub(crate) check_written: fn(Op<'_>, &[Type<'_>], &[Type<'_>]) -> Result,
}

#[derive(Clone, Copy)]
pub(crate) struct OpSyntax {
    pub(crate) parse: fn(&mut Parser<'_>, &mut OpState) -> Result,
    pub(crate) print: fn(Op<'_>, &mut Printer<'_>),
    pub(crate) fits: fn(Op<'_>) -> bool,
}

impl OpSyntax {
    const FUNCTION: Self = Self {
        parse: |parser, state| parser.function(state),
        print: |op, printer| _ = printer.function(op),
        fits: |_| true,
    };

    const FUNCTION_ON_INPUT: Self = Self {
        parse: |parser, state| parser.function_in_doubt(state),
        fits: |_| false,
        ..Self::FUNCTION
    };
}

#[derive(Clone, Copy)]
pub(crate) struct Branching {
    pub(crate) successor_operands: fn(Op<'_>, usize) -> Range<usize>,
    pub(crate) taken_successor: fn(Op<'_>) -> Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct MemoryUse {
    pub(crate) effects: fn(Op<'_>) -> &'static [Effect],
    pub(crate) affected: fn(Op<'_>, Effect) -> Option<Vec<ValueId>>,
}

/// An op's table and its hooks. A family of ops has one too.
// A hook may be given only an op whose declared constraints hold.
pub struct OpDef {
    pub(crate) spec: OpSpec<'static>,
    pub(crate) traits: TraitSet,
    /// Its effects on memory, if it declares them all.
    pub(crate) effects: Option<&'static [Effect]>,
    /// What its first result is called, if it declares that.
    pub(crate) result_name: Option<&'static str>,
    /// Whether each group of operands and results is one value, so that its index is the value's.
    pub(crate) is_flat: bool,
    pub(crate) is_family: bool,
    pub(crate) families: &'static [&'static OpDef],
    pub(crate) owed: Option<Owed>,
    pub(crate) verify: Option<fn(Op<'_>) -> Result>,
    pub(crate) verify_regions: Option<fn(Op<'_>) -> Result>,
    pub(crate) verify_symbol_uses: Option<fn(Op<'_>, &mut SymbolTables) -> Result>,
    pub(crate) infer_types: Option<Inference>,
    pub(crate) fold: Option<fn(Op<'_>) -> Option<Folded>>,
    pub(crate) canonicalize: Option<fn(OpId, &mut Rewriter<'_, '_>) -> Result>,
    pub(crate) evaluate: Option<fn(Op<'_>, &mut Machine<'_>) -> Result>,
    pub(crate) custom_syntax: Option<OpSyntax>,
    pub(crate) value_names: Option<Namer>,
    pub(crate) memory_effects: Option<MemoryUse>,
    pub(crate) speculate: Option<fn(Op<'_>) -> bool>,
    pub(crate) branch: Option<Branching>,
    pub(crate) walk_edges: Option<EdgeWalk>,
    pub(crate) can_cast: Option<Relation>,
}

/// Declares the methods that add a hook which is implemented on a view.
macro_rules! view_hooks {
    ($($method:ident: $hook:ident, $field:ident = $erased:expr;)*) => {$(
        #[doc = concat!("Adds the [`", stringify!($hook), "`] hook of `T`.")]
        pub const fn $method<T: OpKind>(mut self) -> Self
        where
            for<'a> T::View<'a>: $hook,
        {
            self.$field = Some($erased);
            self
        }
    )*};
}

impl OpDef {
    /// An op with no hooks.
    pub const fn new(spec: OpSpec<'static>) -> Self {
        let (mut traits, mut effects, mut rest) = (TraitSet::EMPTY, None, spec.traits);
        let mut result_name = None;
        let mut custom_syntax = None;
        while let [first, later @ ..] = rest {
            traits = traits.with(*first);
            match *first {
                Trait::Effects(all) => effects = Some(all),
                Trait::ResultName(name) => result_name = Some(name),
                Trait::HasFunctionSyntax => custom_syntax = Some(OpSyntax::FUNCTION),
                Trait::ReadsFunctionSyntax => custom_syntax = Some(OpSyntax::FUNCTION_ON_INPUT),
                _ => {}
            }
            rest = later;
        }
        Self {
            spec,
            traits,
            effects,
            result_name,
            is_flat: are_single(spec.operands) && are_single(spec.results),
            is_family: false,
            families: &[],
            owed: None,
            verify: None,
            verify_regions: None,
            verify_symbol_uses: None,
            infer_types: None,
            fold: None,
            canonicalize: None,
            evaluate: None,
            custom_syntax,
            value_names: None,
            memory_effects: None,
            speculate: None,
            branch: None,
            walk_edges: None,
            can_cast: None,
        }
    }

    /// A family of ops, which promises these hooks.
    pub const fn family(name: &'static str, hooks: &'static [Hook]) -> Self {
        Self { is_family: true, ..Self::new(OpSpec::new(name).hooks(hooks)) }
    }

    /// The op's full name.
    pub const fn name(&self) -> &'static str {
        self.spec.name
    }

    /// Gives it the hooks of these families. Checks, folders and canonicalizers add up. Of any other
    /// hook there is one: the op's own or what it declares, or else that of the first family.
    pub const fn families(mut self, families: &'static [&'static OpDef]) -> Self {
        self.families = families;
        let mut rest = families;
        while let [family, later @ ..] = rest {
            if let Some(Owed { hook, message }) = family.owed {
                assert!(self.has(hook), "{}", message);
            }
            macro_rules! inherit {
                ($($hook:ident),*) => {$(
                    if self.$hook.is_none() {
                        self.$hook = family.$hook;
                    }
                )*};
            }
            inherit!(infer_types, evaluate, value_names, speculate, branch, walk_edges, can_cast);
            if self.spec.format.is_none() {
                inherit!(custom_syntax);
            }
            if self.effects.is_none() {
                inherit!(memory_effects);
            }
            rest = later;
        }
        self
    }

    /// Its families and then itself: all that may have a check, a folder or a canonicalizer for it.
    #[inline]
    pub(crate) fn with_families(&self) -> impl DoubleEndedIterator<Item = &Self> {
        self.families.iter().copied().chain([self])
    }

    /// An unregistered op has one slot, for its properties.
    #[inline]
    pub(crate) fn slot_count(def: Option<&Self>) -> usize {
        def.map_or(1, |def| def.spec.attrs.len())
    }

    /// Whether it is `ConstantLike`.
    #[doc(hidden)]
    pub fn is_constant_like(&self) -> bool {
        self.spec.traits.contains(&Trait::ConstantLike)
    }

    /// Whether it is a cast whose `CastTypes` hook takes one type to another.
    pub fn casts(&self, from: Type<'_>, to: Type<'_>) -> bool {
        self.can_cast.is_some_and(|can_cast| can_cast(&[from], &[to]))
    }

    view_hooks! {
        verify: Verify, verify = |op| T::wrap(op).verify();
        verify_regions: VerifyRegions, verify_regions = |op| T::wrap(op).verify_regions();
        verify_symbol_uses: VerifySymbolUses,
            verify_symbol_uses = |op, symbols| T::wrap(op).verify_symbol_uses(symbols);
        infer_types: InferTypes, infer_types = Inference {
            infer: |op| T::wrap(op).infer_types(),
            compatible: <T::View<'static>>::compatible,
            check_written: |op, inferred, written| T::wrap(op).check_written(inferred, written),
        };
        fold: Fold, fold = |op| T::wrap(op).fold();
        evaluate: Evaluate, evaluate = |op, machine| T::wrap(op).evaluate(machine);
        custom_syntax: CustomSyntax, custom_syntax = OpSyntax {
            parse: <T::View<'static>>::parse,
            print: |op, printer| T::wrap(op).print(printer),
            fits: |op| T::wrap(op).fits_custom_syntax(),
        };
        value_names: ValueNames, value_names = |op, name| T::wrap(op).value_names(name);
        memory_effects: MemoryEffects, memory_effects = MemoryUse {
            effects: |op| T::wrap(op).memory_effects(),
            affected: |op, effect| T::wrap(op).affected(effect),
        };
        speculate: Speculate, speculate = |op| T::wrap(op).is_speculatable();
        branch: Branch, branch = Branching {
            successor_operands: |op, successor| {
                op.operands().range_of(T::wrap(op).successor_operands(successor))
            },
            taken_successor: |op| T::wrap(op).taken_successor(),
        };
        region_branch: RegionBranch, walk_edges = |op, visit| {
            let view = T::wrap(op);
            view.edges().into_iter().try_for_each(|edge| visit(edge, &|| view.may_take(&edge)))
        };
        cast_types: CastTypes, can_cast = <T::View<'static>>::can_cast;
    }

    /// Adds the [`Canonicalize`] hook of `T`.
    pub const fn canonicalize<T: Canonicalize>(mut self) -> Self {
        self.canonicalize =
            Some(|op, rewriter| T::canonicalize(Id::new(rewriter.op(op)), rewriter));
        self
    }
}

const fn are_single(mut groups: &[ValueSpec<'_>]) -> bool {
    while let [ValueSpec { arity: Arity::Single, .. }, rest @ ..] = groups {
        groups = rest;
    }
    groups.is_empty()
}
