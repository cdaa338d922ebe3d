//! The edits that ops with regions have in common, in any dialect.

use opsmith_ir::hooks::Edge;
use opsmith_ir::spec::Trait;
use opsmith_ir::{
    Block, BlockPoint, Id, InsertPoint, Op, OpId, OpKind, OpState, Region, RegionId, Result,
    Rewriter, TypeId, Value, ValueId,
};

/// The op that ends the first block of a region.
pub(crate) fn terminator(region: Region<'_>) -> Option<Op<'_>> {
    region.entry()?.last_op()
}

/// Whether a region holds nothing but its terminator.
pub(crate) fn is_bare(region: Region<'_>) -> bool {
    region.ops().nth(1).is_none()
}

pub(crate) fn is_defined_outside(value: Value<'_>, op: Op<'_>) -> bool {
    !value.block().and_then(Block::parent_op).is_some_and(|holder| op.contains(holder))
}

/// The operands of `user` that are `value`. This stays quick where a value has many uses.
pub(crate) fn uses_by(user: Op<'_>, value: ValueId) -> impl Iterator<Item = (OpId, usize)> {
    let operands = user.operands().ids().iter().enumerate();
    operands
        .filter(move |&(_, &operand)| operand == value)
        .map(move |(index, _)| (user.id(), index))
}

/// Moves the ops of a region's one block to `to`, and returns the operands of its terminator, which
/// is erased.
pub(crate) fn splice(
    rewriter: &mut Rewriter<'_, '_>,
    region: RegionId,
    to: InsertPoint,
    arguments: &[ValueId],
) -> Result<Vec<ValueId>> {
    let Some(block) = rewriter.region(region).entry() else { return Ok(Vec::new()) };
    let (block, last) = (block.id(), block.last_op().map(Op::id));
    rewriter.inline_block(block, to, arguments)?;
    let Some(last) = last else { return Ok(Vec::new()) };
    let values = rewriter.op(last).operands().ids().to_vec();
    rewriter.erase_op(last).map(|()| values)
}

/// Replaces an op by one run of one of its regions.
pub(crate) fn inline(
    rewriter: &mut Rewriter<'_, '_>,
    op: OpId,
    region: RegionId,
    arguments: &[ValueId],
) -> Result {
    let values = splice(rewriter, region, InsertPoint::Before(op), arguments)?;
    rewriter.replace_op(op, &values)
}

/// A new region with the blocks that `region` had.
pub(crate) fn take(rewriter: &mut Rewriter<'_, '_>, region: RegionId) -> Result<RegionId> {
    let taken = rewriter.create_region();
    rewriter.move_blocks(region, BlockPoint::End(taken)).map(|()| taken)
}

/// Makes an op like `op`, as `edit` changes it, and moves the regions over. `op` stays.
pub(crate) fn remake(
    rewriter: &mut Rewriter<'_, '_>,
    op: OpId,
    edit: impl FnOnce(&mut OpState),
) -> Result<OpId> {
    let mut state = rewriter.op(op).state();
    for region in rewriter.op(op).regions().map(Region::id).collect::<Vec<_>>() {
        state.regions.push(take(rewriter, region)?);
    }
    edit(&mut state);
    rewriter.insert(state)
}

/// Makes an op like `op` whose one result has another type, and moves the regions over. `op` stays.
pub(crate) fn retyped<T: OpKind>(
    rewriter: &mut Rewriter<'_, '_>,
    op: Id<T>,
    ty: TypeId,
) -> Result<Id<T>> {
    let new = remake(rewriter, op.into(), |state| state.result_types.fill(ty))?;
    Ok(opsmith_ir::support::id(rewriter.op(new)))
}

/// Replaces an op by one without the unused results that `dropped` marks.
pub(crate) fn drop_results(rewriter: &mut Rewriter<'_, '_>, op: OpId, dropped: &[bool]) -> Result {
    let new = remake(rewriter, op, |state| {
        let mut dropped = dropped.iter();
        state.result_types.retain(|_| dropped.next() != Some(&true));
    })?;
    let kept =
        rewriter.op(op).results().ids().iter().zip(dropped).filter(|(_, dropped)| !**dropped);
    let pairs = kept.map(|(&old, _)| old).zip(rewriter.op(new).results().ids().iter().copied());
    replace_all(rewriter, pairs.collect())?;
    rewriter.erase_op(op)
}

/// Replaces the uses of each first value by the second, and tells whether there were any.
pub(crate) fn replace_all(
    rewriter: &mut Rewriter<'_, '_>,
    mut pairs: Vec<(ValueId, ValueId)>,
) -> Result<bool> {
    pairs.retain(|&(old, new)| old != new && rewriter.value(old).is_used());
    pairs.iter().try_for_each(|&(old, new)| rewriter.replace_uses(old, new))?;
    Ok(!pairs.is_empty())
}

/// The ways through an op that runs one of its regions once.
pub(crate) fn edges_of_choice(op: Op<'_>) -> Vec<Edge<'_>> {
    let entering = op.regions().map(|region| Edge::entering(op, region));
    entering
        .chain(op.regions().flat_map(|region| Edge::leaving(region, None, op.results())))
        .collect()
}

/// The terminators whose operands become the results of an op that runs one of its regions once.
fn yields(op: Op<'_>) -> impl Iterator<Item = Op<'_>> + Clone {
    let terminators = op.regions().flat_map(Region::blocks).filter_map(Block::last_op);
    terminators.filter(|last| last.has_trait(Trait::ReturnLike) || !last.is_registered())
}

/// For such an op, bypasses each result that is always one value from outside, and drops those that
/// nothing uses. Tells whether anything changed.
pub(crate) fn simplify_results(rewriter: &mut Rewriter<'_, '_>, op: OpId) -> Result<bool> {
    let view = rewriter.op(op);
    // What an unknown terminator does with its operands is not known.
    if !yields(view).all(Op::is_registered) {
        return Ok(false);
    }
    let bypass = |(index, result): (usize, Value<'_>)| {
        let mut given = yields(view).map(|last| last.operands().get(index));
        let value = given.next()?.filter(|&value| is_defined_outside(value, view))?;
        given.all(|other| other == Some(value)).then(|| (result.id(), value.id()))
    };
    let pairs = view.results().iter().enumerate().filter_map(bypass).collect();
    let bypassed = replace_all(rewriter, pairs)?;
    let unused: Vec<bool> = rewriter.op(op).results().iter().map(|it| !it.is_used()).collect();
    if !unused.contains(&true) {
        return Ok(bypassed);
    }
    for last in yields(rewriter.op(op)).map(Op::id).collect::<Vec<_>>() {
        rewriter.erase_operands(last, |index| unused.get(index) == Some(&true))?;
    }
    drop_results(rewriter, op, &unused).map(|()| true)
}
