//! Gives an op that only passes values on their new types: a function, a call, a branch, a loop.

use opsmith_ir::patterns::TypeConverter;
use opsmith_ir::{
    ArrayAttr, Attr, Block, BlockId, BlockPoint, Builder, FunctionType, Op, OpId, OpState, Region,
    Result, Trait, Type, TypeAttr, TypeId, TypeList, Value, ValueId,
};
use rustc_hash::FxHashSet;

/// Which of an op's values get new types.
struct Plan {
    operands: Vec<bool>,
    /// The results and the arguments of its blocks.
    definitions: FxHashSet<ValueId>,
}

impl Plan {
    fn of(op: Op<'_>, types: &TypeConverter<'_>) -> Self {
        let passed_on = forwarded_operands(op);
        let keeps_counts = takes_part_in_reduction(op);
        let may_change = |value: &Value<'_>| {
            !types.keeps(value.ty()) && (!keeps_counts || types.convert(value.ty()).len() == 1)
        };
        let (mut operands, mut pinned, mut changed) =
            (Vec::new(), FxHashSet::default(), FxHashSet::default());
        for (index, operand) in op.operands().iter().enumerate() {
            let is_passed_on = passed_on.as_ref().is_none_or(|passed| passed[index]);
            let can_change = is_passed_on && op.admits_operand(index, &types.convert(operand.ty()));
            if can_change { &mut changed } else { &mut pinned }.insert(operand.ty().id());
            operands.push(can_change && may_change(&operand));
        }

        // The counter of a loop stays as its bounds do, but what flows along an edge never has to,
        // and a result follows its initial value.
        let mut flowing = FxHashSet::default();
        op.for_each_edge(|edge, _| flowing.extend(edge.inputs.ids().iter().copied()));
        let is_free = |value: &Value<'_>| {
            let follows = match value.defining_op() {
                Some(_) => changed.contains(&value.ty().id()),
                None => value.block().is_some_and(|block| !block.is_entry()),
            };
            follows || flowing.contains(&value.id()) || !pinned.contains(&value.ty().id())
        };
        let arguments = op.regions().flat_map(Region::blocks).flat_map(Block::arguments);
        let changing = op.results().iter().chain(arguments).filter(may_change);
        Self { operands, definitions: changing.filter(is_free).map(Value::id).collect() }
    }
}

/// Whether an op is a terminator with regions, ends in one, or ends a region of one. Such a terminator has a region
/// for each value that it combines, so a value there cannot become several.
fn takes_part_in_reduction(op: Op<'_>) -> bool {
    let combines = |op: Op<'_>| op.has_trait(Trait::Terminator) && op.regions().len() > 0;
    let mut exits = op.regions().flat_map(Region::blocks).filter_map(Block::last_op);
    let ends_a_combiner = op.has_trait(Trait::Terminator) && op.parent_op().is_some_and(combines);
    combines(op) || ends_a_combiner || exits.any(combines)
}

/// For a branch, whether each operand goes to a successor.
fn forwarded_operands(op: Op<'_>) -> Option<Vec<bool>> {
    let mut forwarded = vec![false; op.operands().len()];
    op.successor_range(0)?;
    for range in (0..op.successors().len()).filter_map(|successor| op.successor_range(successor)) {
        forwarded[range].fill(true);
    }
    Some(forwarded)
}

fn signature(op: Op<'_>) -> Option<FunctionType<'_>> {
    let ty = op.attr("function_type")?.cast::<TypeAttr>()?.value();
    ty.cast().filter(|_| op.has_trait(Trait::FunctionOpInterface))
}

pub(super) fn is_done(op: Op<'_>, types: &TypeConverter<'_>) -> bool {
    if signature(op).is_some_and(|signature| !types.keeps(*signature)) {
        return false;
    }
    types.keeps_types_of(op) || {
        let plan = Plan::of(op, types);
        plan.definitions.is_empty() && !plan.operands.contains(&true)
    }
}

pub(super) fn apply(op: OpId, b: &mut Builder<'_, '_>, types: &TypeConverter<'_>) -> Result {
    let view = b.op(op);
    let plan = Plan::of(view, types);
    let operand = |(&value, &changes)| if changes { b.converted_parts(value) } else { vec![value] };
    let operands: Vec<_> = view.operands().ids().iter().zip(&plan.operands).map(operand).collect();
    let result = |value: Value<'_>| match plan.definitions.contains(&value.id()) {
        true => types.convert(value.ty()),
        false => vec![value.ty().id()],
    };
    let results: Vec<_> = view.results().iter().map(result).collect();

    let mut state = view.state_with_operands(&operands);
    state.result_types = results.concat().into();
    let old_regions: Vec<_> = view.regions().map(Region::id).collect();
    let blocks: Vec<BlockId> = view.regions().flat_map(Region::blocks).map(Block::id).collect();
    match signature(view) {
        Some(signature) => retype_signature(view, signature, types, &mut state),
        None => {
            repeat_attrs(view, "arg_attrs", operands.iter().map(Vec::len), &mut state);
            repeat_attrs(view, "res_attrs", results.iter().map(Vec::len), &mut state);
        }
    }
    state.regions.extend(old_regions.iter().map(|_| b.create_region()));
    let new_regions = state.regions.clone();
    let new = b.insert(state)?;

    for (old, new) in old_regions.into_iter().zip(new_regions) {
        b.move_blocks(old, BlockPoint::End(new))?;
    }
    for block in blocks {
        let arguments = b.block(block).arguments().ids().to_vec();
        b.convert_arguments(block, |index| plan.definitions.contains(&arguments[index]))?;
    }
    let mut values = b.op(new).results().ids().iter().copied();
    let lists = results.iter().map(|types| values.by_ref().take(types.len()).collect());
    let lists: Vec<Vec<_>> = lists.collect();
    b.replace_op_with_lists(op, &lists)
}

fn retype_signature(
    op: Op<'_>,
    old: FunctionType<'_>,
    types: &TypeConverter<'_>,
    state: &mut OpState,
) {
    let convert = |list: TypeList<'_>| -> Vec<Vec<TypeId>> {
        list.iter().map(|ty: Type<'_>| types.convert(ty)).collect()
    };
    let (inputs, results, context) = (convert(old.inputs()), convert(old.results()), op.context());
    let new = FunctionType::get(context, inputs.concat(), results.concat());
    state.set_attr(context, "function_type", TypeAttr::get(context, new));
    repeat_attrs(op, "arg_attrs", inputs.iter().map(Vec::len), state);
    repeat_attrs(op, "res_attrs", results.iter().map(Vec::len), state);
}

/// Repeats the dictionary of each argument or result for each value that it becomes. A callee
/// among the operands has none, so the dictionaries are those of the last values.
fn repeat_attrs(
    op: Op<'_>,
    name: &str,
    counts: impl ExactSizeIterator<Item = usize>,
    state: &mut OpState,
) {
    let Some(old) = op.attr(name).and_then(Attr::cast::<ArrayAttr>) else { return };
    let Some(without) = counts.len().checked_sub(old.len()) else { return };
    let new =
        old.iter().zip(counts.skip(without)).flat_map(|(attr, n)| std::iter::repeat_n(attr, n));
    state.set_attr(op.context(), name, ArrayAttr::get(op.context(), new));
}
