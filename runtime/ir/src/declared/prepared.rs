//! What follows from an op's table alone, worked out when the op is first met.

use opsmith_spec::{Arity, Expr, Function, Hook, OpSpec, Presence, Trait, ValueSpec};
use rustc_hash::FxHashSet;

use super::eval::mentions;
use super::storage::default_of;
use crate::context::{Context, OpInfo};
use crate::dialect::OpDef;
use crate::graph::Op;
use crate::interned::{Attr, AttrId, DenseArrayAttr};

#[derive(Default)]
pub(crate) struct Prepared {
    pub(crate) operands: GroupLayout,
    pub(crate) results: GroupLayout,
    /// The default of each declared attribute.
    pub(crate) defaults: Vec<Option<AttrId>>,
    /// The attributes that a new op gets unless it is given others.
    pub(crate) filled: Vec<(usize, AttrId)>,
    /// The indices of the declared attributes, in the order of their names.
    pub(crate) by_name: Vec<usize>,
    /// The `Rule` traits, each with whether it asks about regions or the ops around.
    pub(crate) rules: Vec<(&'static opsmith_spec::Constraint<'static>, bool)>,
    /// The traits that compare the types of operands and results.
    pub(crate) type_traits: Vec<Trait<'static>>,
    /// The traits that MLIR checks before the declared constraints.
    pub(crate) structural_traits: Vec<Trait<'static>>,
    /// The checks that the table promises but the definition lacks, by hook or by family.
    pub(crate) missing_checks: Vec<&'static str>,
    /// Whether nothing is left to check once the local checks have passed.
    pub(crate) is_all_local: bool,
    /// Whether its constraints and result types look only at the types and attributes that it has.
    pub(crate) has_signature: bool,
    /// Whether the verifier has nothing more to check in an op whose signature is valid.
    pub(crate) is_valid_by_signature: bool,
    /// The interfaces and traits that a constraint may ask for by name.
    pub(crate) interfaces: FxHashSet<&'static str>,
}

/// How a flat list of values divides into the declared groups.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum GroupLayout {
    /// Each group is one value.
    #[default]
    Fixed,
    /// This many groups share evenly what the single ones leave.
    Even(usize),
    /// The attribute of this index has the size of each.
    Sized(usize),
}

impl GroupLayout {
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
        self.prepared.get_or_init(|| match self.def {
            Some(def) => Box::new(Prepared::new(context, def)),
            None => Box::default(),
        })
    }
}

impl<'a> Op<'a> {
    #[inline]
    pub(crate) fn prepared(self) -> &'a Prepared {
        self.info().prepared(self.context())
    }
}

impl Prepared {
    fn new(context: &Context, def: &'static OpDef) -> Self {
        let spec = &def.spec;
        let operands = GroupLayout::of(
            spec,
            spec.operands,
            Trait::AttrSizedOperandSegments,
            "operandSegmentSizes",
        );
        let results = GroupLayout::of(
            spec,
            spec.results,
            Trait::AttrSizedResultSegments,
            "resultSegmentSizes",
        );
        let defaults: Vec<_> =
            spec.attrs.iter().map(|attr| default_of(context, attr).map(Attr::id)).collect();
        let is_filled = |&slot: &usize| matches!(spec.attrs[slot].presence, Presence::Default(_));
        let filled =
            (0..defaults.len()).filter(is_filled).filter_map(|it| Some((it, defaults[it]?)));
        let mut filled: Vec<_> = filled.collect();
        for (layout, groups) in [(operands, spec.operands), (results, spec.results)] {
            if let GroupLayout::Sized(slot) = layout {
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
        let missing_checks = missing_checks(def);
        let is_all_local = spec.regions.is_empty()
            && spec.successors.iter().all(|it| it.constraint.is_none())
            && structural_traits.is_empty()
            && missing_checks.is_empty()
            && rules.iter().all(|&(_, is_placed)| !is_placed);
        Self {
            is_all_local,
            has_signature: !has_constraints_on_op(spec),
            is_valid_by_signature: is_all_local && !has_checks_in_verifier(def),
            operands,
            results,
            filled,
            defaults,
            by_name,
            rules,
            type_traits: traits().filter(|&it| super::type_traits::is_one(it)).collect(),
            structural_traits,
            missing_checks,
            interfaces: interface_names(def),
        }
    }
}

/// Whether `verify` has any check of its own for this kind of op.
fn has_checks_in_verifier(def: &OpDef) -> bool {
    let traits = [
        Trait::Terminator,
        Trait::Symbol,
        Trait::SymbolTable,
        Trait::FunctionOpInterface,
        Trait::HasOffsetsSizesAndStrides,
    ];
    traits.iter().any(|it| def.spec.traits.contains(it))
        || !def.spec.successors.is_empty()
        || def.infer_types.is_some()
        || def.walk_edges.is_some()
        || def.with_families().any(|def| def.verify.is_some() || def.verify_regions.is_some())
}

/// Whether the constraint of a part, or a result type, is given the whole op or a region.
fn has_constraints_on_op(spec: &OpSpec<'static>) -> bool {
    let values = spec.operands.iter().chain(spec.results).map(|it| &it.constraint.test);
    let attrs = spec.attrs.iter().map(|it| &it.constraint.test);
    let mut exprs = values.chain(attrs).chain(spec.result_types.unwrap_or_default());
    exprs.any(|expr| mentions(expr, &mut |part| matches!(part, Expr::Op | Expr::Region(_))))
}

fn interface_names(def: &'static OpDef) -> FxHashSet<&'static str> {
    let markers = def.spec.traits.iter().filter_map(|declared| match *declared {
        Trait::Marker(name) => Some(name),
        _ => None,
    });
    let hooks = Hook::ALL.iter().filter(|&&hook| def.spec.has_hook(hook));
    let hooks = hooks.filter_map(|hook| match hook {
        Hook::Branch => Some("BranchOpInterface"),
        Hook::RegionBranch => Some("RegionBranchOpInterface"),
        Hook::CastTypes => Some("CastOpInterface"),
        Hook::InferTypes => Some("InferTypeOpInterface"),
        Hook::VerifySymbolUses => Some("SymbolUserOpInterface"),
        _ => None,
    });
    let simple = Trait::SIMPLE.iter().filter(|(_, simple)| def.spec.traits.contains(simple));
    markers.chain(hooks).chain(simple.map(|&(name, _)| name)).collect()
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

fn missing_checks(def: &'static OpDef) -> Vec<&'static str> {
    let own = def.spec.hooks.iter().filter(|&&hook| is_check(hook) && !def.has(hook));
    let shared = def.spec.families.iter().filter(|member| {
        let family = def.families.iter().copied().find(|it| it.name() == member.family);
        let is_missing = |&hook: &Hook| match hook {
            // These add up, so the op's own does not replace the family's, unless that owes it.
            Hook::Verify | Hook::VerifyRegions | Hook::VerifySymbolUses => {
                family.is_none_or(|family| !family.has(hook) && family.owed.is_none())
            }
            _ => is_check(hook) && !def.has(hook),
        };
        member.hooks.iter().any(is_missing)
    });
    own.map(|hook| hook.name()).chain(shared.map(|member| member.family)).collect()
}

fn is_check(hook: Hook) -> bool {
    use Hook::{
        Branch, CastTypes, InferTypes, RegionBranch, Verify, VerifyRegions, VerifySymbolUses,
    };
    [Verify, VerifyRegions, VerifySymbolUses, InferTypes, Branch, RegionBranch, CastTypes]
        .contains(&hook)
}
