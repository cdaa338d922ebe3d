//! Holds an op to its declaration, in MLIR's order: the number of its parts, structural traits,
//! attributes, operands, results, rules, regions, successors, and the other traits.
//!
//! A check is *local* if the op's own operands, results and attributes settle it. Only those are
//! needed for a typed view, run by builders, and remembered in the op.

use std::sync::atomic::Ordering;

use opsmith_spec::{Arity, AttrSpec, Constraint, Presence, Trait, ValueSpec};

use super::create::{has_declared_result_types, infers_from_signature};
use super::eval::EvalScope;
use super::prepared::{GroupLayout, Prepared};
use super::signature::Signature;
use super::{Dynamic, class_of, is_one_of, storage, type_traits};
use crate::base::Result;
use crate::dialect::OpDef;
use crate::graph::{Op, Values};
use crate::interned::{Attr, TypeId};

impl Op<'_> {
    /// Runs the local checks, unless they have passed since the op last changed.
    #[inline]
    pub(crate) fn check_declared(self) -> Result {
        if self.data().checked.load(Ordering::Relaxed) {
            return Ok(());
        }
        self.def().map_or(Ok(()), |def| check_locally(self, def, false))
    }

    /// Whether it is known to be valid, wherever it stands and whatever defines its operands.
    #[inline]
    pub(crate) fn is_valid_by_signature(self) -> bool {
        self.prepared().is_valid_by_signature
            && self.check_declared().is_ok()
            && self.data().has_valid_signature.load(Ordering::Relaxed)
    }

    pub(super) fn mark_valid_signature(self) {
        self.data().checked.store(true, Ordering::Relaxed);
        self.data().has_valid_signature.store(true, Ordering::Relaxed);
    }

    /// Whether its declaration names the ops that may hold it.
    #[doc(hidden)]
    pub fn restricts_parent(self) -> bool {
        self.spec().is_some_and(|spec| spec.traits.iter().any(|it| matches!(it, Trait::Parent(_))))
    }

    /// Whether it declares an interface or trait of this name, or is unknown and so may have any.
    pub fn has_interface(self, name: &str) -> bool {
        !self.is_registered() || self.prepared().interfaces.contains(name)
    }
}

/// Runs every declared check that does not need the ops inside `op` to be valid.
pub(crate) fn check_all(op: Op<'_>, def: &'static OpDef) -> Result {
    let prepared = op.prepared();
    if !op.data().checked.load(Ordering::Relaxed) {
        check_locally(op, def, !prepared.is_all_local)?;
    } else if !prepared.is_all_local {
        Checker::new(&op, def, false, true).run()?;
    }
    for hook in &prepared.missing_checks {
        op.context().note_unchecked(def.spec.name, hook);
    }
    Ok(())
}

/// Runs the local checks unless the op's signature is known, and with `placed` the others too.
fn check_locally(op: Op<'_>, def: &'static OpDef, placed: bool) -> Result {
    let (caches, signature) = (&op.context().caches, Signature::of(op));
    if signature.is_some_and(|it| caches.signatures.get(&it).is_some()) {
        op.mark_valid_signature();
        return if placed { Checker::new(&op, def, false, true).run() } else { Ok(()) };
    }
    let skips = caches.skips.load(Ordering::Relaxed);
    Checker::new(&op, def, true, placed).run()?;
    if let Some(signature) = signature
        && (!infers_from_signature(op, def) || has_declared_result_types(op, def))
        && caches.skips.load(Ordering::Relaxed) == skips
    {
        op.mark_valid_signature();
        caches.signatures.insert(&signature, TypeId::NONE);
    }
    Ok(())
}

/// Runs the local checks that leave the results aside: all that inference relies on.
pub(super) fn check_inputs(op: Op<'_>, def: &'static OpDef) -> Result {
    let checker = Checker::new(&op, def, true, false);
    checker.count_regions()?;
    checker.count_successors()?;
    checker.count_operands()?;
    if let GroupLayout::Sized(slot) = checker.prepared.operands {
        checker.segments(slot, "operand", op.operands().len())?;
    }
    checker.attrs()?;
    checker.operands()
}

/// What is wrong with the value of a declared attribute, if anything.
#[inline]
pub(super) fn attr_fault<'a>(
    scope: EvalScope<'_, 'a>,
    spec: &AttrSpec<'static>,
    value: Attr<'a>,
) -> Option<String> {
    if storage::fits(spec.storage, value) && scope.holds(spec.constraint, Dynamic::Attr(value)) {
        return None;
    }
    let noun = if spec.plain { "property" } else { "attribute" };
    let (name, summary) = (spec.name, spec.constraint.summary);
    Some(format!("{noun} '{name}' failed to satisfy constraint: {summary}"))
}

struct Checker<'s, 'a> {
    op: Op<'a>,
    def: &'static OpDef,
    prepared: &'a Prepared,
    scope: EvalScope<'s, 'a>,
    local: bool,
    /// Whether to run the checks that look at regions or at the IR around the op.
    placed: bool,
}

impl<'s, 'a> Checker<'s, 'a> {
    #[inline]
    fn new(op: &'s Op<'a>, def: &'static OpDef, local: bool, placed: bool) -> Self {
        Self { op: *op, def, prepared: op.prepared(), scope: EvalScope::of(op), local, placed }
    }

    fn run(&self) -> Result {
        let op = self.op;
        if self.local {
            self.count_regions()?;
            self.count_results()?;
            self.count_successors()?;
            self.count_operands()?;
        }
        self.prepared.structural_traits.iter().try_for_each(|&it| self.structural_trait(it))?;
        if self.local {
            self.attrs()?;
            self.operands()?;
            self.values("result", self.def.spec.results, self.prepared.results, op.results())?;
        }
        for &(rule, is_placed) in &self.prepared.rules {
            let applies = if is_placed { self.placed } else { self.local };
            if applies && !self.scope.holds(rule, Dynamic::Op(op)) {
                return Err(op.error(format!("failed to verify that {}", rule.summary)));
            }
        }
        if self.placed && !self.def.spec.regions.is_empty() {
            self.regions()?;
        }
        if self.placed && !self.def.spec.successors.is_empty() {
            self.successors()?;
        }
        if self.local {
            // The table does not say where among the traits a cast interface stands. In MLIR's
            // dialects, only `Elementwise` comes after it.
            let traits = &self.prepared.type_traits;
            let split = traits.iter().position(|it| matches!(it, Trait::Elementwise));
            let (early, late) = traits.split_at(split.unwrap_or(traits.len()));
            early.iter().try_for_each(|&it| type_traits::check(op, it))?;
            self.def.can_cast.map_or(Ok(()), |can_cast| type_traits::check_cast(op, can_cast))?;
            late.iter().try_for_each(|&it| type_traits::check(op, it))?;
            op.data().checked.store(true, Ordering::Relaxed);
        }
        Ok(())
    }

    fn fail(&self, message: impl std::fmt::Display) -> Result {
        Err(self.op.error(message))
    }

    fn count_regions(&self) -> Result {
        let declared = self.def.spec.regions.iter().map(|group| group.arity);
        match shortfall(declared, self.op.regions().len()) {
            None => Ok(()),
            Some(Count::Exactly(0)) => self.fail("requires zero regions"),
            Some(Count::Exactly(1)) => self.fail("requires one region"),
            Some(Count::Exactly(wanted)) => self.fail(format!("expected {wanted} regions")),
            Some(Count::AtLeast(wanted)) => self.fail(format!("expected {wanted} or more regions")),
        }
    }

    fn count_results(&self) -> Result {
        let declared = self.def.spec.results.iter().map(|group| group.arity);
        match shortfall(declared, self.op.results().len()) {
            None => Ok(()),
            Some(Count::Exactly(0)) => self.fail("requires zero results"),
            Some(Count::Exactly(1)) => self.fail("requires one result"),
            Some(Count::Exactly(wanted)) => self.fail(format!("expected {wanted} results")),
            Some(Count::AtLeast(wanted)) => self.fail(format!("expected {wanted} or more results")),
        }
    }

    fn count_successors(&self) -> Result {
        let found = self.op.successors().len();
        let wanted = match shortfall(self.def.spec.successors.iter().map(|it| it.arity), found) {
            None => return Ok(()),
            Some(Count::Exactly(1)) => "1 successor".to_owned(),
            Some(Count::Exactly(wanted)) => format!("{wanted} successors"),
            Some(Count::AtLeast(wanted)) => format!("at least {wanted} successors"),
        };
        self.fail(format!("requires {wanted} but found {found}"))
    }

    fn count_operands(&self) -> Result {
        let found = self.op.operands().len();
        let wanted = match shortfall(self.def.spec.operands.iter().map(|it| it.arity), found) {
            None => return Ok(()),
            Some(Count::Exactly(0)) => return self.fail("requires zero operands"),
            Some(Count::Exactly(1)) => return self.fail("requires a single operand"),
            Some(Count::Exactly(wanted)) => wanted.to_string(),
            Some(Count::AtLeast(wanted)) => format!("{wanted} or more"),
        };
        self.fail(format!("expected {wanted} operands, but found {found}"))
    }

    fn structural_trait(&self, declared: Trait<'static>) -> Result {
        let op = self.op;
        match (declared, self.prepared.operands, self.prepared.results) {
            (Trait::AttrSizedOperandSegments, GroupLayout::Sized(slot), _) if self.local => {
                self.segments(slot, "operand", op.operands().len())
            }
            (Trait::AttrSizedResultSegments, _, GroupLayout::Sized(slot)) if self.local => {
                self.segments(slot, "result", op.results().len())
            }
            _ if !self.placed => Ok(()),
            (Trait::SingleBlock | Trait::ImplicitTerminator(_), ..) => self.single_blocks(),
            (Trait::NoRegionArguments, ..) => {
                match op.regions().position(|region| !region.arguments().is_empty()) {
                    None => Ok(()),
                    Some(_) if op.regions().len() == 1 => {
                        self.fail("region should have no arguments")
                    }
                    Some(index) => self.fail(format!("region #{index} should have no arguments")),
                }
            }
            (Trait::Parent(names), ..) => {
                if op.parent_op().is_some_and(|parent| is_one_of(parent, names, op)) {
                    return Ok(());
                }
                let choice = if names.len() == 1 { "" } else { "to be one of " };
                let names: Vec<_> = names.iter().map(|name| class_of(name)).collect();
                self.fail(format!("expects parent op {choice}'{}'", names.join(", ")))
            }
            _ => Ok(()),
        }
    }

    fn single_blocks(&self) -> Result {
        for (index, region) in self.op.regions().enumerate() {
            let Some(entry) = region.entry() else { continue };
            if entry.next().is_some() {
                return self.fail(format!("expects region #{index} to have 0 or 1 blocks"));
            }
            if entry.first_op().is_none() && !self.op.has_trait(Trait::NoTerminator) {
                return self.fail("expects a non-empty block");
            }
        }
        Ok(())
    }

    /// Checks that the sizes in a declared attribute add up to `count`.
    fn segments(&self, slot: usize, noun: &str, count: usize) -> Result {
        let name = self.def.spec.attrs[slot].name;
        let Some(sizes) = self.op.sizes(slot) else {
            return self.fail(format!("requires dense i32 array attribute '{name}'"));
        };
        if sizes.iter().any(|&size| size < 0) {
            return self.fail(format!("'{name}' attribute cannot have negative elements"));
        }
        match self.op.lengths(slot).fold(0, usize::saturating_add) {
            total if total == count => Ok(()),
            total => self.fail(format!(
                "{noun} count ({count}) does not match with the total size ({total}) specified in \
                 attribute '{name}'"
            )),
        }
    }

    fn attrs(&self) -> Result {
        let (specs, slots) = (self.def.spec.attrs, self.op.slots());
        for &slot in &self.prepared.by_name {
            let spec = &specs[slot];
            let is_needed = matches!(spec.presence, Presence::Required | Presence::Default(_));
            if slots[slot].is_none() && is_needed && spec.storage != opsmith_spec::Storage::Unit {
                return self.fail(format!("requires attribute '{}'", spec.name));
            }
            // A default in IR text is first read here, and an accessor must be able to return it.
            if let (None, Presence::OptionalOr(opsmith_spec::Constant::Text(text))) =
                (slots[slot], spec.presence)
                && !self.op.slot_or_default(slot).is_some_and(|it| storage::fits(spec.storage, it))
            {
                return self.fail(format!("has the invalid default `{text}` for '{}'", spec.name));
            }
        }
        let mut given = specs.iter().zip(slots).filter_map(|(spec, &value)| Some((spec, value?)));
        let fault = |(spec, value)| attr_fault(self.scope, spec, self.op.context().attr(value));
        given.find_map(fault).map_or(Ok(()), |fault| self.fail(fault))
    }

    fn operands(&self) -> Result {
        self.values("operand", self.def.spec.operands, self.prepared.operands, self.op.operands())
    }

    fn values(
        &self,
        noun: &str,
        groups: &[ValueSpec<'static>],
        layout: GroupLayout,
        values: Values<'a>,
    ) -> Result {
        if let GroupLayout::Sized(slot) = layout
            && let found = self.op.lengths(slot).count()
            && found != groups.len()
        {
            let (name, wanted) = (self.def.spec.attrs[slot].name, groups.len());
            return self.fail(format!(
                "'{name}' attribute for specifying {noun} segments must have {wanted} elements, \
                 but got {found}"
            ));
        }
        let mut covered = 0;
        for (index, group) in groups.iter().enumerate() {
            let range = self.op.group_range(layout, groups, values.len(), index);
            let miscounted = |wanted| {
                let (start, found) = (range.start, range.len());
                self.fail(format!(
                    "{noun} group starting at #{start} requires {wanted} element, but found {found}"
                ))
            };
            match group.arity {
                Arity::Single if range.len() != 1 => return miscounted("1"),
                Arity::Optional if range.len() > 1 => return miscounted("0 or 1"),
                Arity::Nested(slot) => self.segments(slot.into(), group.name, range.len())?,
                _ => {}
            }
            covered = range.end;
            for (index, ty) in range.clone().zip(values.slice(range).types()) {
                if !self.scope.accepts(group.constraint, ty) {
                    let wanted = group.constraint.summary;
                    return self.fail(format!("{noun} #{index} must be {wanted}, but got '{ty}'"));
                }
            }
        }
        if covered != values.len() {
            return self.fail(format!("requires all variadic {noun} groups to have the same size"));
        }
        Ok(())
    }

    fn regions(&self) -> Result {
        let specs = self.def.spec.regions;
        for (index, region) in self.op.regions().enumerate() {
            let Some(spec) = specs.get(index).or(specs.last()) else { break };
            self.part(("region", index, spec.name), spec.constraint, region.into())?;
        }
        Ok(())
    }

    fn successors(&self) -> Result {
        let specs = self.def.spec.successors;
        for (index, block) in self.op.successors().enumerate() {
            let Some(spec) = specs.get(index).or(specs.last()) else { break };
            if let Some(constraint) = spec.constraint {
                self.part(("successor", index, spec.name), constraint, block.into())?;
            }
        }
        Ok(())
    }

    /// Holds a region or a successor to its constraint.
    fn part(
        &self,
        (noun, index, name): (&str, usize, &str),
        constraint: &Constraint<'static>,
        part: Dynamic<'a>,
    ) -> Result {
        if self.scope.holds(constraint, part) {
            return Ok(());
        }
        let name = if name.is_empty() { String::new() } else { format!("('{name}') ") };
        self.fail(format!(
            "{noun} #{index} {name}failed to verify constraint: {}",
            constraint.summary
        ))
    }
}

enum Count {
    Exactly(usize),
    AtLeast(usize),
}

/// How many parts groups of these arities take, unless `found` is such a number.
#[inline]
fn shortfall(arities: impl ExactSizeIterator<Item = Arity>, found: usize) -> Option<Count> {
    let groups = arities.len();
    match arities.filter(|&arity| arity == Arity::Single).count() {
        singles if singles == groups => (found != singles).then_some(Count::Exactly(singles)),
        singles => (found < singles).then_some(Count::AtLeast(singles)),
    }
}
