//! Makes ops, types and attributes that satisfy their declarations, and infers result types.

use std::sync::atomic::Ordering;

use opsmith_spec::{Hook, Presence, Storage};
use smallvec::SmallVec;

use super::Dynamic;
use super::check::check_inputs;
use super::eval::{EvalScope, Missing};
use super::signature::Signature;
use super::storage::{default_of, fits, has_typed_string};
use super::type_traits::quoted;
use crate::base::{Diagnostic, Result};
use crate::context::Context;
use crate::dialect::{OpDef, ParamDef};
use crate::graph::{Ir, Op, OpId, OpState, RegionId};
use crate::interned::{Attr, AttrId, DialectAttr, DialectType, Type, TypeId};

type Types<'a> = SmallVec<[Type<'a>; 2]>;

/// Makes an op, in no block yet, whose local checks pass. With `infer`, its result types are
/// computed. On failure the IR is as it was, and the regions in `state` are free again.
pub(crate) fn create_checked(ir: &mut Ir<'_>, state: &OpState, infer: bool) -> Result<OpId> {
    check_parts(ir, state)?;
    let op = ir.create_without_results(state);
    let checked = match infer {
        true => add_inferred_results(ir, op),
        false => add_written_results(ir, op, &state.result_types),
    };
    checked.map(|()| op).inspect_err(|_| ir.discard_op(op))
}

fn add_written_results(ir: &mut Ir<'_>, op: OpId, types: &[TypeId]) -> Result {
    ir.set_results(op, types);
    let view = ir.op(op);
    view.check_declared()?;
    if view.regions().len() == 0 { check_inferred(view) } else { Ok(()) }
}

fn add_inferred_results(ir: &mut Ir<'_>, op: OpId) -> Result {
    let (caches, view) = (&ir.context().caches, ir.op(op));
    let is_remembered = view.def().is_some_and(|def| infers_from_signature(view, def));
    let inputs = Signature::of(view).filter(|_| is_remembered).map(Signature::before_inference);
    if let Some(ty) = inputs.and_then(|inputs| caches.signatures.get(&inputs)) {
        ir.set_results(op, &[ty]);
        ir.op(op).mark_valid_signature();
        return Ok(());
    }
    let skips = caches.skips.load(Ordering::Relaxed);
    let types = infer_from_inputs(view)?;
    ir.set_results(op, &types);
    ir.op(op).check_declared()?;
    if let (Some(inputs), &[ty]) = (inputs, &types[..])
        && caches.skips.load(Ordering::Relaxed) == skips
    {
        caches.signatures.insert(&inputs, ty);
    }
    Ok(())
}

/// Whether the op's signature settles what is inferred. A hook may look past that, at what defines
/// the operands.
pub(super) fn infers_from_signature(op: Op<'_>, def: &OpDef) -> bool {
    def.infer_types.is_none() && op.regions().len() == 0
}

/// Whether it has the result types that its declaration states, if that states any.
pub(super) fn has_declared_result_types(op: Op<'_>, def: &OpDef) -> bool {
    let is_own = |types: Types<'_>| types.into_iter().eq(op.results().types());
    infer(op, def).is_ok_and(|inferred| inferred.is_none_or(is_own))
}

fn check_parts(ir: &Ir<'_>, state: &OpState) -> Result {
    let is_taken = |(index, &region): (usize, &RegionId)| {
        ir.region(region).parent_op().is_some() || state.regions[..index].contains(&region)
    };
    let fault = if state.operands.iter().any(|&value| ir.value(value).is_erased()) {
        "cannot use an erased value"
    } else if state.successors.iter().any(|&block| ir.block(block).is_erased()) {
        "cannot branch to an erased block"
    } else if state.regions.iter().enumerate().any(is_taken) {
        "cannot take a region that already belongs to an op"
    } else {
        return Ok(());
    };
    let (context, name) = (ir.context(), &ir.context().op_info(state.name).name);
    Err(Diagnostic::error(format!("'{name}' op {fault}")).or_at(state.location.position(context)))
}

impl Ir<'_> {
    /// Makes an op that is in no block yet, with its defaults. Nothing about it is checked.
    pub(crate) fn create_op(&mut self, state: &OpState) -> OpId {
        let op = self.create_without_results(state);
        self.set_results(op, &state.result_types);
        op
    }

    fn create_without_results(&mut self, state: &OpState) -> OpId {
        let (context, op) = (self.context(), self.push_op(state));
        let slots = self.fresh_slots(op);
        if !slots.is_empty() {
            state.complete(context, slots);
        }
        op
    }

    /// Sets the result types of `state` from its other parts, as the op's declaration or its
    /// `InferTypes` hook says. This is for custom syntax: builders do it by themselves.
    pub fn infer_result_types(&mut self, state: &mut OpState) -> Result {
        check_parts(self, state)?;
        let op = self.create_without_results(state);
        let types = infer_from_inputs(self.op(op));
        self.discard_op(op);
        state.result_types = types?;
        Ok(())
    }
}

pub(crate) fn infer_from_inputs(op: Op<'_>) -> Result<SmallVec<[TypeId; 4]>> {
    let unknown = || op.error("has no way to infer its result types");
    let def = op.def().ok_or_else(unknown)?;
    check_inputs(op, def)?;
    Ok(infer(op, def)?.ok_or_else(unknown)?.into_iter().map(Type::id).collect())
}

/// The result types of an op whose inputs are valid, if it has the means to tell.
fn infer<'a>(op: Op<'a>, def: &OpDef) -> Result<Option<Types<'a>>> {
    if let Some(hook) = def.infer_types {
        let types = (hook.infer)(op).map_err(|error| op.locate(error))?;
        return Ok(Some(types.into_iter().map(|ty| op.context().ty(ty)).collect()));
    }
    let Some(exprs) = def.spec.result_types else { return Ok(None) };
    let mut types = Types::new();
    for expr in exprs {
        match EvalScope::of(&op).eval(expr).map(|found| push_types(found, &mut types)) {
            Ok(Some(())) => {}
            Ok(None) => return Err(op.error("failed to infer returned types")),
            Err(Missing(hook)) => {
                op.context().note_unchecked(def.spec.name, hook);
                return Ok(None);
            }
        }
    }
    Ok(Some(types))
}

/// Whether inference gives just the result types that a valid op has.
pub(crate) fn infers_own_results(op: Op<'_>) -> bool {
    let inferred = op.def().and_then(|def| infer(op, def).ok()?);
    inferred.is_some_and(|types| types.into_iter().eq(op.results().types()))
}

/// Adds a type, or a list of them.
pub(crate) fn push_types<'a>(found: Dynamic<'a>, types: &mut impl Extend<Type<'a>>) -> Option<()> {
    match found {
        Dynamic::Type(ty) => types.extend([ty]),
        Dynamic::List(items) => items.into_iter().try_for_each(|it| push_types(it, types))?,
        _ => return None,
    }
    Some(())
}

/// Checks the written result types of an op against those that can be inferred.
pub(crate) fn check_inferred(op: Op<'_>) -> Result {
    let Some(def) = op.def() else { return Ok(()) };
    if op.data().has_valid_signature.load(Ordering::Relaxed) && infers_from_signature(op, def) {
        return Ok(());
    }
    let Some(inferred) = infer(op, def)? else { return Ok(()) };
    if def.infer_types.is_none() && inferred.iter().copied().eq(op.results().types()) {
        return Ok(());
    }
    let written: Types<'_> = op.results().types().collect();
    if let Some(hook) = def.infer_types {
        (hook.check_written)(op, &inferred, &written).map_err(|error| op.locate(error))?;
        if (hook.compatible)(&inferred, &written) {
            return Ok(());
        }
    }
    Err(op.error(format!(
        "inferred type(s) {} are incompatible with return type(s) of operation {}",
        quoted(&inferred),
        quoted(&written)
    )))
}

/// A dialect's type with these parameters, and defaults for those left out.
pub(crate) fn create_type<'a>(
    context: &'a Context,
    def: &'static ParamDef,
    params: &[Option<AttrId>],
) -> Result<Type<'a>> {
    let ty = *DialectType::intern(context, def, &complete(context, def, params)?);
    verify(context, def, Dynamic::Type(ty)).map(|()| ty)
}

/// A dialect's attribute with these parameters, and defaults for those left out.
pub(crate) fn create_attr<'a>(
    context: &'a Context,
    def: &'static ParamDef,
    params: &[Option<AttrId>],
) -> Result<Attr<'a>> {
    let attr = *DialectAttr::intern(context, def, &complete(context, def, params)?);
    verify(context, def, Dynamic::Attr(attr)).map(|()| attr)
}

/// The parameters with their defaults, once they satisfy their constraints.
fn complete(
    context: &Context,
    def: &'static ParamDef,
    params: &[Option<AttrId>],
) -> Result<SmallVec<[Option<AttrId>; 4]>> {
    let complete = |(index, spec): (usize, &opsmith_spec::AttrSpec<'static>)| {
        let given = params.get(index).copied().flatten().map(|id| context.attr(id));
        let (name, summary) = (spec.name, spec.constraint.summary);
        let Some(value) = given.or_else(|| default_of(context, spec)) else {
            if spec.presence == Presence::Optional || spec.storage == Storage::Unit {
                return Ok(None);
            }
            return Err(Diagnostic::error(format!(
                "'{}' needs its parameter '{name}'",
                def.name()
            )));
        };
        let dialect = context.dialect_of_def(def);
        let scope = EvalScope { context, dialect, owner: def.name(), parts: &() };
        if fits(spec.storage, value)
            && !has_typed_string(spec.storage, value)
            && scope.holds(spec.constraint, Dynamic::Attr(value))
        {
            return Ok(Some(value.id()));
        }
        Err(Diagnostic::error(format!("failed to verify '{name}': {summary}")))
    };
    def.spec.params.iter().enumerate().map(complete).collect()
}

fn verify(context: &Context, def: &'static ParamDef, value: Dynamic<'_>) -> Result {
    for rule in def.spec.rules {
        let dialect = context.dialect_of_def(def);
        if !(EvalScope { context, dialect, owner: def.name(), parts: &() })
            .holds(rule, value.clone())
        {
            return Err(Diagnostic::error(format!("failed to verify that {}", rule.summary)));
        }
    }
    if def.verify.is_none() && def.spec.hooks.contains(&Hook::Verify) {
        context.note_unchecked(def.name(), Hook::Verify.name());
    }
    def.verify.map_or(Ok(()), |verify| verify(value))
}
