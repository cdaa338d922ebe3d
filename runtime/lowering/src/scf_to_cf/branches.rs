//! The ops that become branches. Each splits its block, and puts its regions between the halves.

use opsmith_dialects::arith::{AddIOp, CmpIOp, CmpIPredicate, IndexCastOp};
use opsmith_dialects::cf::{BranchOp, CondBranchOp, SwitchOp};
use opsmith_dialects::scf::{
    ConditionOp, ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp, YieldOp,
};
use opsmith_ir::{
    Block, BlockId, BlockPoint, Builder, DenseElementsAttr, Id, InsertPoint, Op, OpId, Region,
    RegionId, Result, TypeId, ValueId, VectorType,
};

const NO_ROOM: &str = "the op around it allows only one block";

/// The two halves of a block that was split at an op.
struct Halves {
    head: BlockId,
    rest: BlockId,
}

/// Splits the block of an op before it, unless its region cannot have several.
fn split(b: &mut Builder<'_, '_>, op: OpId) -> Result<Option<Halves>> {
    let has_room = |block: &Block<'_>| {
        let is_unknown = block.parent_op().is_some_and(|holder| !holder.is_registered());
        is_unknown || block.region().is_some_and(Region::allows_several_blocks)
    };
    let Some(head) = b.op(op).block().filter(has_room).map(Block::id) else { return Ok(None) };
    Ok(Some(Halves { head, rest: b.split_block(op)? }))
}

/// Gives the block where the regions of an op meet again an argument for each result.
fn receive_results(b: &mut Builder<'_, '_>, op: OpId, block: BlockId) -> Vec<ValueId> {
    let (results, location) = (b.op(op).results().ids().to_vec(), b.location());
    let receive = |result| {
        let ty = b.type_of(result);
        b.add_argument(block, ty, location)
    };
    results.into_iter().map(receive).collect()
}

/// Moves the blocks of a region before `next`, with a branch to that for each `scf.yield`. Returns
/// the first, which is `next` if there is none.
fn lead_to(b: &mut Builder<'_, '_>, region: RegionId, next: BlockId) -> Result<BlockId> {
    let entry = b.region(region).entry().map_or(next, Block::id);
    for exit in yields(b.region(region)) {
        let values = b.op(exit).operands().ids().to_vec();
        BranchOp::build(&mut b.at(InsertPoint::Before(exit)), &values, next)?;
        b.erase_op(exit)?;
    }
    b.move_blocks(region, BlockPoint::Before(next))?;
    Ok(entry)
}

fn yields(region: Region<'_>) -> Vec<OpId> {
    region.blocks().filter_map(Block::last_op).filter(|op| op.is::<YieldOp>()).map(Op::id).collect()
}

pub(super) fn execute_region(op: Id<ExecuteRegionOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(body) = b.get(op).map(|view| view.body().id()) else { return Ok(()) };
    let Some(Halves { head, rest }) = split(b, op.into())? else { return b.decline(NO_ROOM) };
    let results = receive_results(b, op.into(), rest);
    let entry = lead_to(b, body, rest)?;
    BranchOp::build(&mut b.at(InsertPoint::End(head)), &[], entry)?;
    b.replace_op(op, &results)
}

pub(super) fn conditional(op: Id<IfOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let (condition, sides) =
        (view.condition().id(), [view.then_region().id(), view.else_region().id()]);
    let Some(Halves { head, rest }) = split(b, op.into())? else { return b.decline(NO_ROOM) };
    let join = if op.results().len() == 0 { rest } else { block_before(b, rest)? };
    let results = receive_results(b, op.into(), join);
    let (then, otherwise) = (lead_to(b, sides[0], join)?, lead_to(b, sides[1], join)?);
    CondBranchOp::build(&mut b.at(InsertPoint::End(head)), condition, &[], &[], then, otherwise)?;
    b.replace_op(op, &results)
}

/// A block that only goes on to `rest`. MLIR has one here, and tests compare with its output.
fn block_before(b: &mut Builder<'_, '_>, rest: BlockId) -> Result<BlockId> {
    let block = b.create_block();
    b.move_block(block, BlockPoint::Before(rest))?;
    BranchOp::build(&mut b.at(InsertPoint::End(block)), &[], rest)?;
    Ok(block)
}

pub(super) fn index_switch(op: Id<IndexSwitchOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let (key, cases, default) =
        (view.arg().id(), view.cases().to_vec(), view.default_region().id());
    let regions: Vec<_> = view.case_regions().map(Region::id).collect();
    let Some(Halves { head, rest }) = split(b, op.into())? else { return b.decline(NO_ROOM) };
    let results = receive_results(b, op.into(), rest);
    let targets = regions.into_iter().map(|region| lead_to(b, region, rest));
    let targets = targets.collect::<Result<Vec<_>>>()?;
    let default = lead_to(b, default, rest)?;

    // MLIR compares 32 bits, which takes an index of 2^32 for the case 0.
    let context = b.context();
    let key = IndexCastOp::build(&mut b.at(InsertPoint::End(head)), TypeId::I64, key)?.result();
    let mut switch = SwitchOp::builder(key, &[], &vec![&[][..]; targets.len()], default, &targets);
    if !cases.is_empty() {
        let ty = VectorType::get(context, &[cases.len() as i64], TypeId::I64)?;
        switch = switch.case_values(DenseElementsAttr::from_i64s(context, ty, cases)?);
    }
    switch.build(&mut b.at(InsertPoint::End(head)))?;
    b.replace_op(op, &results)
}

/// The block that has the loop's arguments becomes the test, and its ops move to one after it.
pub(super) fn for_loop(op: Id<ForOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let Some((test, counter)) = view.region().entry().zip(view.induction_variable()) else {
        return Ok(());
    };
    let Some((first, last)) = test.first_op().zip(test.last_op()) else { return Ok(()) };
    let (test, first, last, counter) = (test.id(), first.id(), last.id(), counter.id());
    let (upper, step, region) = (view.upper_bound().id(), view.step().id(), view.region().id());
    let initial = [&[view.lower_bound().id()], view.init_args().ids()].concat();
    let (carried, yielded) = (view.carried().ids().to_vec(), view.yielded().ids().to_vec());
    let below = if view.unsigned_cmp() { CmpIPredicate::Ult } else { CmpIPredicate::Slt };
    let Some(Halves { head, rest }) = split(b, op.into())? else { return b.decline(NO_ROOM) };

    let body = b.split_block(first)?;
    b.move_blocks(region, BlockPoint::Before(rest))?;
    b.erase_op(last)?;
    let next = AddIOp::build(&mut b.at(InsertPoint::End(body)), counter, step)?.result();
    BranchOp::build(&mut b.at(InsertPoint::End(body)), &[&[next], &yielded[..]].concat(), test)?;
    BranchOp::build(&mut b.at(InsertPoint::End(head)), &initial, test)?;
    let goes_on = CmpIOp::build(&mut b.at(InsertPoint::End(test)), below, counter, upper)?.result();
    CondBranchOp::build(&mut b.at(InsertPoint::End(test)), goes_on, &[], &[], body, rest)?;
    b.replace_op(op, &carried)
}

pub(super) fn while_loop(op: Id<WhileOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let Some((before, after)) = view.before().entry().zip(view.after().entry()) else {
        return Ok(());
    };
    let Some(test) = before.last_op().and_then(Op::cast::<ConditionOp>) else { return Ok(()) };
    let Some(next) = after.last_op() else { return Ok(()) };
    // A second region that only hands its arguments back needs no block.
    let only_forwards = after.first_op() == Some(next) && next.operands() == after.arguments();
    let (regions, initial) = ([view.before().id(), view.after().id()], view.inits().ids().to_vec());
    let (condition, passed) = (test.condition().id(), test.args().ids().to_vec());
    let (before, after, test, next) = (before.id(), after.id(), test.id(), next.id());
    let Some(Halves { head, rest }) = split(b, op.into())? else { return b.decline(NO_ROOM) };

    BranchOp::build(&mut b.at(InsertPoint::End(head)), &initial, before)?;
    b.move_blocks(regions[0], BlockPoint::Before(rest))?;
    if !only_forwards {
        let values = b.op(next).operands().ids().to_vec();
        b.erase_op(next)?;
        BranchOp::build(&mut b.at(InsertPoint::End(after)), &values, before)?;
        b.move_blocks(regions[1], BlockPoint::Before(rest))?;
    }
    let again = if only_forwards { before } else { after };
    b.erase_op(test)?;
    CondBranchOp::build(&mut b.at(InsertPoint::End(before)), condition, &passed, &[], again, rest)?;
    b.replace_op(op, &passed)
}
