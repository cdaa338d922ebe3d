//! Which values may be dimensions, and which symbols.

use std::collections::HashSet;

use opsmith_ir::passes::Effects;
use opsmith_ir::{Block, DYNAMIC, MemRefType, Op, Region, Result, Trait, Value, ValueDef, Values};

use super::{ApplyOp, DelinearizeIndexOp, ForOp, LinearizeIndexOp, ParallelOp};
use crate::{memref, tensor};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Dim,
    Symbol,
}

impl Role {
    /// The role of the operand at a position, for a map with so many dimensions.
    pub(super) fn at(position: usize, dims: usize) -> Self {
        if position < dims { Self::Dim } else { Self::Symbol }
    }

    /// The narrowest role that a value may have wherever it is used, if any.
    pub(super) fn of(value: Value<'_>) -> Option<Self> {
        let scope = Scope::of_region(home(value));
        [Self::Symbol, Self::Dim].into_iter().find(|&role| scope.admits(value, role))
    }
}

fn home(value: Value<'_>) -> Option<Region<'_>> {
    value.block().and_then(Block::region)
}

fn is_scope(region: Region<'_>) -> bool {
    region.parent_op().is_some_and(|op| op.has_trait(Trait::Marker("AffineScope")))
}

/// The `affine.for` that counts with a value.
pub(super) fn loop_of(value: Value<'_>) -> Option<ForOp<'_>> {
    let ValueDef::Argument(block, 0) = value.def() else { return None };
    block.parent_op()?.cast()
}

fn is_counter(value: Value<'_>) -> bool {
    let ValueDef::Argument(block, _) = value.def() else { return false };
    loop_of(value).is_some() || block.parent_op().is_some_and(Op::is::<ParallelOp>)
}

/// The nearest region of an op with the trait `AffineScope`.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a>(Option<Region<'a>>);

impl<'a> Scope<'a> {
    pub(super) fn around(op: Op<'a>) -> Self {
        Self::of_region(op.block().and_then(Block::region))
    }

    fn of_region(region: Option<Region<'a>>) -> Self {
        Self(std::iter::successors(region, |it| it.parent_region()).find(|&it| is_scope(it)))
    }

    /// It keeps a list rather than recurse, as a value may rest on a long chain, or on a cycle.
    pub(super) fn admits(self, value: Value<'a>, role: Role) -> bool {
        let (mut next, mut pending, mut seen) = (Some((value, role)), Vec::new(), HashSet::new());
        while let Some((value, role)) = next {
            let Some((inputs, role)) = self.rests_on(value, role) else { return false };
            pending.extend(inputs.filter(|it| seen.insert((it.id(), role))).map(|it| (it, role)));
            next = pending.pop();
        }
        true
    }

    /// The values that must have a role for `value` to have one, unless it cannot in any case.
    fn rests_on(
        self,
        value: Value<'a>,
        role: Role,
    ) -> Option<(impl Iterator<Item = Value<'a>>, Role)> {
        let needs = |inputs: Option<Values<'a>>, role| Some((inputs.into_iter().flatten(), role));
        if !value.ty().is_index() {
            return None;
        }
        let is_outer = home(value).zip(self.0).is_some_and(|(home, scope)| home.contains(scope));
        if is_outer || (role == Role::Dim && is_counter(value)) {
            return needs(None, role);
        }
        let op = value.defining_op()?;
        if op.is::<ApplyOp>() || op.is::<LinearizeIndexOp>() || op.is::<DelinearizeIndexOp>() {
            return needs(Some(op.operands()), role);
        }
        if op.is::<memref::DimOp>() || op.is::<tensor::DimOp>() {
            return needs(Some(size_behind(op)?), Role::Symbol);
        }
        let effects = Effects::new().of(op);
        let is_pure = effects.has_no_effects() && !effects.may_fail;
        if is_pure || op.has_trait(Trait::ConstantLike) {
            return needs(Some(op.operands()), Role::Symbol);
        }
        None
    }
}

/// The value, if any, that settles what a `dim` op gives. There is no answer if that may vary.
fn size_behind(dim_op: Op<'_>) -> Option<Values<'_>> {
    let (mut source, fixed) = (dim_op.operands().first()?, dim_op.operands().slice(..0));
    if home(source).is_some_and(is_scope) {
        return Some(fixed);
    }
    let dim = usize::try_from(dim_op.operands().get(1)?.constant()?.to_i64()?).ok()?;
    let mut seen = HashSet::new();
    while let Some(cast) =
        source.defined_by::<memref::CastOp>().filter(|_| seen.insert(source.id()))
    {
        source = cast.source();
        source.ty().cast::<MemRefType>()?;
    }
    let sizes = (source.defined_by().map(memref::AllocOp::dynamic_sizes))
        .or_else(|| source.defined_by().map(memref::ViewOp::sizes))
        .or_else(|| source.defined_by().map(memref::SubViewOp::sizes))?;
    let shape = source.ty().cast::<MemRefType>()?.shape();
    if *shape.get(dim)? != DYNAMIC {
        return Some(fixed);
    }
    let position = shape[..dim].iter().filter(|&&size| size == DYNAMIC).count();
    Some(sizes.slice(position..=position))
}

/// Checks that the first `dims` operands may be dimensions, and the rest symbols.
pub(super) fn check_roles<'a>(op: Op<'a>, operands: Values<'a>, dims: usize) -> Result {
    let scope = Scope::around(op);
    operands.iter().enumerate().try_for_each(|(position, operand)| {
        let role = Role::at(position, dims);
        let fault = match role {
            Role::Dim => "operand cannot be used as a dimension id",
            Role::Symbol => "operand cannot be used as a symbol",
        };
        op.require(scope.admits(operand, role), fault)
    })
}
