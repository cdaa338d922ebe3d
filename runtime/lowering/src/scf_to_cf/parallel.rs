//! The parallel loops, which become nests of `scf.for` that run the points in order.

use opsmith_dialects::scf::{ForOp, ForallOp, ParallelOp};
use opsmith_ir::{
    Block, BlockId, Builder, DYNAMIC, Id, InsertPoint, Op, OpId, Region, Result, ValueId,
};

use crate::constants::constant;

/// Each dimension becomes a level of nesting.
const MAX_LOOPS: usize = 256;

/// The lower bound, the upper bound and the step of one loop.
type Bounds = [ValueId; 3];

/// Gets the counters and the carried values, and returns the next of those.
type Body<'b> = &'b dyn Fn(&mut Builder<'_, '_>, &[ValueId], &[ValueId]) -> Result<Vec<ValueId>>;

fn nest(
    b: &mut Builder<'_, '_>,
    loops: &[Bounds],
    counters: &mut Vec<ValueId>,
    carried: &[ValueId],
    body: Body<'_>,
) -> Result<Vec<ValueId>> {
    let Some((&bounds, inner)) = loops.split_first() else { return body(b, counters, carried) };
    let built = ForOp::build_with(b, bounds, carried, |b, counter, carried| {
        counters.push(counter);
        nest(b, inner, counters, carried, body)
    })?;
    Ok(built.results().collect())
}

/// Moves the ops of a block to where `b` builds, and returns its terminator, which goes along.
fn inline(b: &mut Builder<'_, '_>, block: BlockId, arguments: &[ValueId]) -> Result<Option<OpId>> {
    let last = b.block(block).last_op().map(Op::id);
    let point = b.insert_point().unwrap_or(InsertPoint::End(block));
    b.inline_block(block, point, arguments).map(|()| last)
}

pub(super) fn parallel(op: Id<ParallelOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let Some(block) = view.region().entry().map(Block::id) else { return Ok(()) };
    let lists = [view.lower_bound(), view.upper_bound(), view.step()];
    if lists.iter().any(|list| list.len() != view.step().len()) {
        return b.decline("it lacks a bound for each step");
    }
    let loops: Vec<_> =
        (0..view.step().len()).map(|dim| lists.map(|list| list.ids()[dim])).collect();
    if loops.len() > MAX_LOOPS {
        return b.decline(format_args!("it has more than the limit of {MAX_LOOPS} dimensions"));
    }
    let initial = view.init_vals().ids().to_vec();
    let results = nest(b, &loops, &mut Vec::new(), &initial, &|b, counters, carried| {
        let Some(reduce) = inline(b, block, counters)? else { return Ok(Vec::new()) };
        let combiners = b.op(reduce).regions().filter_map(Region::entry).map(Block::id);
        let given = combiners.zip(b.op(reduce).operands().ids().iter().copied());
        let mut next = Vec::new();
        for ((combiner, value), &so_far) in given.collect::<Vec<_>>().into_iter().zip(carried) {
            let Some(exit) = inline(b, combiner, &[so_far, value])? else { continue };
            next.extend(b.op(exit).operands().ids());
            b.erase_op(exit)?;
        }
        b.erase_op(reduce).map(|()| next)
    })?;
    b.replace_op(op, &results)
}

pub(super) fn forall(op: Id<ForallOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let Some(block) = view.region().entry().map(Block::id) else { return Ok(()) };
    if !view.outputs().is_empty() {
        return b.decline("it has shared outputs, which must become buffers first");
    }
    if view.static_step().len() > MAX_LOOPS {
        return b.decline(format_args!("it has more than the limit of {MAX_LOOPS} dimensions"));
    }
    let stored = [
        (view.static_lower_bound(), view.dynamic_lower_bound()),
        (view.static_upper_bound(), view.dynamic_upper_bound()),
        (view.static_step(), view.dynamic_step()),
    ];
    let stored = stored.map(|(numbers, values)| (numbers.to_vec(), values.ids().to_vec()));
    let mut lists = Vec::new();
    for (numbers, values) in stored {
        lists.push(as_values(b, &numbers, &values)?);
    }
    let loops: Vec<_> = (0..lists[0].len()).map(|dim| [0, 1, 2].map(|it| lists[it][dim])).collect();
    nest(b, &loops, &mut Vec::new(), &[], &|b, counters, _| {
        let last = inline(b, block, counters)?;
        b.erase_ops(last.as_slice()).map(|()| Vec::new())
    })?;
    b.erase_op(op)
}

/// A constant for each number, and the next of `values` for each that is dynamic.
fn as_values(b: &mut Builder<'_, '_>, numbers: &[i64], values: &[ValueId]) -> Result<Vec<ValueId>> {
    let mut values = values.iter().copied().peekable();
    let value = |&number: &i64| match values.next_if(|_| number == DYNAMIC) {
        Some(value) => Ok(value),
        None => constant(b, number),
    };
    numbers.iter().map(value).collect()
}
