//! Puts a copy of a function's body in the place of one call.

use opsmith_dialects::cf::BranchOp;
use opsmith_ir::dialect::OpDef;
use opsmith_ir::{
    Block, BlockId, BlockPoint, Builder, InsertPoint, Ir, Location, Mapping, Op, OpId, OpKind,
    Region, RegionId, Result, Trait, Type, TypeId, Value, ValueDef, ValueId, Values,
};

use crate::calls;

/// A call that can be inlined.
pub(super) struct Site {
    call: OpId,
    body: RegionId,
    /// Whether the body is one block that ends in a return, and so needs no branch.
    is_straight: bool,
}

impl Site {
    pub(super) fn new(call: Op<'_>, callee: Op<'_>) -> Option<Self> {
        let (body, home) = (calls::body(callee)?, call.block()?.region()?);
        let is_straight = body.only_block().and_then(Block::last_op).is_some_and(calls::is_return);
        let is_possible = [call, callee].iter().all(|op| op.attr("no_inline").is_none())
            && is_plain_call(call)
            && callee.has_trait(Trait::IsolatedFromAbove)
            && takes_other_ops(home)
            && (is_straight || takes_branches(home))
            && calls::has_known_exits(body, call)
            && can_move(body, call.symbol_table() == callee.parent_op()?.symbol_table())
            && keeps_affine_inputs(body, home)
            && can_pass(call, call.operands(), body.arguments())
            && calls::returns(body).all(|exit| can_pass(call, exit.operands(), call.results()));
        is_possible.then(|| Self { call: call.id(), body: body.id(), is_straight })
    }

    /// Returns the outermost of the new ops, some of which are erased again.
    pub(super) fn inline(self, ir: &mut Ir<'_>) -> Result<Vec<OpId>> {
        let copy = ir.create_region();
        ir.clone_region(self.body, BlockPoint::End(copy), &mut Mapping::default())?;
        relocate(ir, copy, ir.op(self.call).location());
        let ops: Vec<_> = ir.region(copy).ops().map(Op::id).collect();
        let exits: Vec<_> = calls::returns(ir.region(copy)).map(Op::id).collect();
        let Some(entry) = ir.region(copy).entry().map(Block::id) else { return Ok(ops) };

        let parameters = type_ids(ir.block(entry).arguments());
        let arguments = self.operands_as(ir, self.call, &parameters)?;
        let results = type_ids(ir.op(self.call).results());
        let values = if self.is_straight {
            ir.inline_block(entry, InsertPoint::Before(self.call), &arguments)?;
            let values = self.operands_as(ir, exits[0], &results)?;
            ir.erase_op(exits[0])?;
            values
        } else {
            let head = ir.op(self.call).block().map_or(entry, Block::id);
            let rest = ir.split_block(self.call)?;
            ir.move_blocks(copy, BlockPoint::Before(rest))?;
            ir.inline_block(entry, InsertPoint::End(head), &arguments)?;
            self.return_to(ir, &exits, rest, &results)?
        };
        ir.replace_op(self.call, &values)?;
        Ok(ops)
    }

    /// Makes each return a branch to `rest`, and gives the arguments that receive its values.
    fn return_to(
        &self,
        ir: &mut Ir<'_>,
        exits: &[OpId],
        rest: BlockId,
        types: &[TypeId],
    ) -> Result<Vec<ValueId>> {
        let location = ir.op(self.call).location();
        let received = types.iter().map(|&ty| ir.add_argument(rest, ty, location)).collect();
        for &exit in exits {
            let values = self.operands_as(ir, exit, types)?;
            BranchOp::build(&mut builder_before(ir, exit), &values, rest)?;
            ir.erase_op(exit)?;
        }
        Ok(received)
    }

    /// The operands of `user`, each with a cast before it unless it has the wanted type.
    fn operands_as(&self, ir: &mut Ir<'_>, user: OpId, types: &[TypeId]) -> Result<Vec<ValueId>> {
        let mut values = ir.op(user).operands().ids().to_vec();
        for (value, &ty) in values.iter_mut().zip(types) {
            let (from, to) = (ir.type_of(*value), ir.context().ty(ty));
            if let Some(cast) = cast_op(ir.op(self.call), from, to).filter(|_| from != to) {
                let mut b = builder_before(ir, user);
                let mut state = b.state(cast.name());
                state.operands.push(*value);
                state.result_types.push(ty);
                let cast = b.insert(state)?;
                *value = ir.op(cast).results().ids()[0];
            }
        }
        Ok(values)
    }
}

fn builder_before<'a, 'c>(ir: &'a mut Ir<'c>, op: OpId) -> Builder<'a, 'c> {
    let location = ir.op(op).location();
    let mut builder = Builder::new(ir, InsertPoint::Before(op));
    builder.set_location(location);
    builder
}

fn type_ids(values: Values<'_>) -> Vec<TypeId> {
    values.types().map(Type::id).collect()
}

/// Makes each location in a region say that it was reached through the call at `caller`.
fn relocate(ir: &mut Ir<'_>, region: RegionId, caller: Location) {
    let (context, region) = (ir.context(), ir.region(region));
    let called = |callee| Location::call_site(context, callee, caller);
    let ops = region.ops().flat_map(Op::walk);
    let blocks = region.blocks().chain(ops.clone().flat_map(Op::regions).flat_map(Region::blocks));
    let moved = |argument: Value<'_>| (argument.id(), called(argument.location()));
    let arguments: Vec<_> = blocks.flat_map(Block::arguments).map(moved).collect();
    let ops: Vec<_> = ops.map(|op| (op.id(), called(op.location()))).collect();
    ops.into_iter().for_each(|(op, location)| ir.set_location(op, location));
    arguments.into_iter().for_each(|(value, location)| ir.set_argument_location(value, location));
}

fn is_plain_call(call: Op<'_>) -> bool {
    // In a graph, or where control never gets, a call may take its own result.
    let feeds_itself = call.operands().iter().any(|value| value.defining_op() == Some(call));
    !call.has_trait(Trait::Terminator) && call.regions().len() == 0 && !feeds_itself
}

/// What an unknown op asks of its regions is not known.
fn takes_other_ops(region: Region<'_>) -> bool {
    region
        .parent_op()
        .is_some_and(|op| op.is_registered() && !op.has_trait(Trait::QualifiesInnerOps))
}

fn takes_branches(region: Region<'_>) -> bool {
    region.allows_several_blocks() && region.context().op_def(BranchOp::def().name()).is_some()
}

/// Whether the ops of a body mean the same in another function.
fn can_move(body: Region<'_>, sees_same_symbols: bool) -> bool {
    let is_bound = |op: Op<'_>| !calls::is_return(op) && op.restricts_parent();
    let is_movable =
        |op: Op<'_>| op.is_registered() && (sees_same_symbols || op.symbol_refs().is_empty());
    !body.ops().any(is_bound) && body.ops().flat_map(Op::walk).all(is_movable)
}

/// Whether what ops of the body take as dimensions and symbols can still be those in `home`.
fn keeps_affine_inputs(body: Region<'_>, home: Region<'_>) -> bool {
    let is_scoped = |op: Op<'_>| op.has_trait(Trait::Marker("UsesAffineScope"));
    let is_valid_anywhere = |value: Value<'_>| match value.def() {
        ValueDef::Argument(block, _) => block.parent_op().is_some_and(is_scoped),
        _ => value.constant().is_some(),
    };
    let scoped = body.ops().flat_map(Op::walk).filter(|&op| is_scoped(op));
    home.parent_op().is_some_and(|op| op.has_trait(Trait::Marker("AffineScope")))
        || scoped.flat_map(Op::operands).filter(|it| it.ty().is_index()).all(is_valid_anywhere)
}

fn can_pass(call: Op<'_>, values: Values<'_>, receivers: Values<'_>) -> bool {
    let fits = |(from, to): (Type<'_>, Type<'_>)| from == to || cast_op(call, from, to).is_some();
    values.len() == receivers.len() && values.types().zip(receivers.types()).all(fits)
}

/// The one op of the call's dialect that casts between two types.
fn cast_op(call: Op<'_>, from: Type<'_>, to: Type<'_>) -> Option<&'static OpDef> {
    let dialect = call.context().dialect(call.name().split_once('.')?.0)?;
    let mut casts = dialect.ops().iter().copied().filter(|def| def.casts(from, to));
    casts.next().filter(|_| casts.next().is_none())
}
