//! What follows from an op's table alone, worked out when the op is first met.

use super::eval::mentions;
use super::format::FormatFacts;
use super::storage::default_of;
use crate::context::OpInfo;
use crate::dialect::{Dialect, OpDef};
use crate::spec::{Arity, Expr, Function, Hook, OpSpec, Presence, Trait, ValueSpec};
use crate::{Attr, AttrId, Context, DenseArrayAttr, Op};

#[derive(Default)]
pub(crate) struct Prepared {
    pub(super) operands: Layout,
    pub(super) results: Layout,
    /// The default of each declared attribute.
    pub(super) defaults: Vec<Option<AttrId>>,
    /// The attributes that a new op gets unless it is given others.
    pub(super) filled: Vec<(usize, AttrId)>,
    /// The indices of the declared attributes, in the order of their names.
    pub(super) by_name: Vec<usize>,
    /// The `Rule` traits, each with whether it asks about regions or the ops around.
    pub(super) rules: Vec<(&'static crate::spec::Constraint<'static>, bool)>,
    /// The traits that compare the types of operands and results.
    pub(super) type_traits: Vec<Trait<'static>>,
    /// The traits that MLIR checks before the declared constraints.
    pub(super) structural_traits: Vec<Trait<'static>>,
    /// The checks that the table promises but the definition lacks.
    pub(super) missing_checks: Vec<Hook>,
    /// Whether nothing is left to check once the local checks have passed.
    pub(super) is_all_local: bool,
    pub(super) format: FormatFacts,
}

/// How a flat list of values divides into the declared groups.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Layout {
    /// Each group is one value.
    #[default]
    Fixed,
    /// This many groups share evenly what the single ones leave.
    Even(usize),
    /// The attribute of this index has the size of each.
    Sized(usize),
}

impl Layout {
    fn of(spec: &OpSpec<'_>, groups: &[ValueSpec<'_>], sized: Trait<'_>, sizes: &str) -> Self {
        let slot = spec.attrs.iter().position(|attr| attr.name == sizes);
        match (slot, groups.iter().filter(|group| group.arity != Arity::Single).count()) {
            (Some(slot), _) if spec.traits.contains(&sized) => Self::Sized(slot),
            (_, 0) => Self::Fixed,
            (_, variadic) => Self::Even(variadic),
        }
    }
}

impl OpInfo {
    #[inline]
    pub(crate) fn prepared(&self, context: &Context) -> &Prepared {
        self.prepared.get_or_init(|| match (self.def, self.dialect) {
            (Some(def), Some((dialect, _))) => Prepared::new(context, dialect, def),
            _ => Prepared::default(),
        })
    }
}

impl<'a> Op<'a> {
    #[inline]
    pub(super) fn prepared(self) -> &'a Prepared {
        self.info().prepared(self.context())
    }
}

impl Prepared {
    fn new(context: &Context, dialect: &Dialect, def: &'static OpDef) -> Self {
        let spec = &def.spec;
        let operands =
            Layout::of(spec, spec.operands, Trait::AttrSizedOperandSegments, "operandSegmentSizes");
        let results =
            Layout::of(spec, spec.results, Trait::AttrSizedResultSegments, "resultSegmentSizes");
        let defaults: Vec<_> =
            spec.attrs.iter().map(|attr| default_of(context, attr).map(Attr::id)).collect();
        let is_filled = |&slot: &usize| matches!(spec.attrs[slot].presence, Presence::Default(_));
        let filled =
            (0..defaults.len()).filter(is_filled).filter_map(|it| Some((it, defaults[it]?)));
        let mut filled: Vec<_> = filled.collect();
        for (layout, groups) in [(operands, spec.operands), (results, spec.results)] {
            if let Layout::Sized(slot) = layout {
                filled.push((slot, DenseArrayAttr::get(context, &vec![0i32; groups.len()]).id()));
            }
        }
        let mut by_name: Vec<usize> = (0..spec.attrs.len()).collect();
        by_name.sort_by_key(|&slot| spec.attrs[slot].name);
        let traits = || spec.traits.iter().copied();
        let rules = traits().filter_map(|declared| match declared {
            Trait::Rule(rule) => Some((rule, mentions(&rule.test, &mut looks_around))),
            _ => None,
        });
        let rules: Vec<_> = rules.collect();
        let structural_traits: Vec<_> = traits().filter(is_structural).collect();
        let missing_checks: Vec<_> =
            spec.hooks.iter().copied().filter(|&it| lacks(def, it)).collect();
        Self {
            is_all_local: spec.regions.is_empty()
                && structural_traits.is_empty()
                && missing_checks.is_empty()
                && rules.iter().all(|&(_, is_placed)| !is_placed),
            operands,
            results,
            filled,
            defaults,
            by_name,
            rules,
            type_traits: traits().filter(|&it| super::type_traits::is_one(it)).collect(),
            structural_traits,
            missing_checks,
            format: FormatFacts::new(dialect, def, operands, results),
        }
    }
}

/// A hook that is given the op may look anywhere, so it counts too.
fn looks_around(expr: &Expr<'_>) -> bool {
    match expr {
        Expr::Region(_) | Expr::Call(Function::Parent | Function::Ancestors, _) => true,
        Expr::Hook(_, arguments) => {
            arguments.iter().any(|it| matches!(it, Expr::Op | Expr::Subject))
        }
        _ => false,
    }
}

fn is_structural(declared: &Trait<'_>) -> bool {
    matches!(
        declared,
        Trait::SingleBlock
            | Trait::ImplicitTerminator(_)
            | Trait::NoRegionArguments
            | Trait::Parent(_)
            | Trait::AttrSizedOperandSegments
            | Trait::AttrSizedResultSegments
    )
}

fn lacks(def: &OpDef, check: Hook) -> bool {
    match check {
        Hook::Verify => def.verify.is_none(),
        Hook::VerifyRegions => def.verify_regions.is_none(),
        Hook::VerifySymbolUses => def.verify_symbol_uses.is_none(),
        Hook::InferTypes => def.infer_types.is_none(),
        Hook::Branch => def.successor_operands.is_none(),
        Hook::RegionBranch => def.check_edges.is_none(),
        Hook::CastTypes => def.can_cast.is_none(),
        _ => false,
    }
}
