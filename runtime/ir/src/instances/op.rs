//! Builds an op with its regions, in the parents that it needs, in a file. Nothing is checked.

use opsmith_spec::{Arity, Trait};

use super::menus::Menus;
use super::recipe::Choices;
use super::signature::{Signature, TypeDrawer};
use crate::context::Context;
use crate::declared::is_named;
use crate::dialect::OpDef;
use crate::graph::{BlockId, InsertPoint, Ir, OpId, OpState, RegionId, ValueId};
use crate::interned::{AttrId, FunctionType, Location, Type, TypeAttr, TypeId};

/// How deeply ops nest. A parent may need a parent, and a terminator may have a region.
const MAX_DEPTH: usize = 4;

pub(super) struct File<'c> {
    pub(super) ir: Ir<'c>,
    pub(super) top: OpId,
    pub(super) outermost: OpId,
    pub(super) op: OpId,
}

/// A file with one op that has nothing.
pub(super) fn plain_file(context: &Context) -> File<'_> {
    let mut ir = Ir::new(context);
    let (top, block) = holder(&mut ir);
    let op = any_op(&mut ir, "any.op", &[], None, InsertPoint::End(block));
    File { ir, top, outermost: op, op }
}

pub(super) fn file_with<'c>(
    def: &'static OpDef,
    menus: &mut Menus<'c>,
    choices: &mut Choices<'_>,
) -> Option<File<'c>> {
    let mut ir = Ir::new(menus.context);
    let (top, block) = holder(&mut ir);
    let mut drawer = OpDrawer { ir, menus, choices, subject: None };
    let lineage = drawer.lineage(def)?;
    // What the top-level op defines may be an affine dimension or symbol.
    let is_affine = def.spec.traits.contains(&Trait::Marker("UsesAffineScope"));
    let outermost_block = drawer.ir.op(top).region(0)?.entry()?.id();
    let definitions = if is_affine { outermost_block } else { block };
    let scope = Scope { block, definitions, depth: 0, earlier: Vec::new() };
    let outermost = drawer.op(lineage[0], Some(&lineage[1..]), &scope)?;
    if !drawer.ir.op(outermost).has_trait(Trait::Terminator) {
        drawer.follow(outermost, block);
    }
    Some(File { op: drawer.subject?, ir: drawer.ir, top, outermost })
}

/// The op at the top of a file, and the first block of an op in it that allows anything.
fn holder(ir: &mut Ir<'_>) -> (OpId, BlockId) {
    let context = ir.context();
    let [top, holder] = [context.top_level_op(), context.op_name("any.holder")].map(|name| {
        let mut state = OpState::new(name, Location::UNKNOWN);
        state.regions.push(ir.create_region());
        (ir.append_block(state.regions[0]), ir.create_op(&state))
    });
    ir.link_op(holder.1, top.0, InsertPoint::End(top.0));
    (top.1, holder.0)
}

fn any_op(
    ir: &mut Ir<'_>,
    name: &str,
    operands: &[ValueId],
    result: Option<TypeId>,
    point: InsertPoint,
) -> OpId {
    let mut state = OpState::new(ir.context().op_name(name), Location::UNKNOWN);
    state.operands.extend_from_slice(operands);
    state.result_types.extend(result);
    let op = ir.create_op(&state);
    let (InsertPoint::Start(block) | InsertPoint::End(block)) = point else { return op };
    ir.link_op(op, block, point);
    op
}

/// Where an op is being put.
struct Scope<'c> {
    block: BlockId,
    /// The block in which its operands are defined. That is as far out as they can be seen from,
    /// since some regions may hold one op only.
    definitions: BlockId,
    depth: usize,
    /// The lists of types in the op around it.
    earlier: Vec<Vec<Type<'c>>>,
}

/// The ops that remain to be put inside one, down to the subject. `None` is for an op off that path.
type Descent<'d> = Option<&'d [&'static OpDef]>;

struct OpDrawer<'d, 'r, 'c> {
    ir: Ir<'c>,
    menus: &'d mut Menus<'c>,
    choices: &'d mut Choices<'r>,
    subject: Option<OpId>,
}

impl<'c> OpDrawer<'_, '_, 'c> {
    /// The parents that an op needs, the outermost first, and then the op.
    fn lineage(&mut self, def: &'static OpDef) -> Option<Vec<&'static OpDef>> {
        let mut lineage = vec![def];
        while let Some(names) = parent_names(lineage[0]) {
            if lineage.len() == MAX_DEPTH {
                return None;
            }
            let parents: Vec<_> = names.iter().filter_map(|name| self.named(name, def)).collect();
            self.choices.start_part();
            lineage.insert(0, self.choices.pick(&parents)?);
        }
        Some(lineage)
    }

    /// The op that a trait of `user` names, in full or by its class.
    fn named(&mut self, name: &str, user: &OpDef) -> Option<&'static OpDef> {
        let context = self.ir.context();
        if name.contains('.') {
            return context.op_def(name);
        }
        context.dialect_of(user.name())?.dialect.ops.iter().copied().find(|def| {
            let probe =
                self.ir.create_op(&OpState::new(context.op_name(def.name()), Location::UNKNOWN));
            is_named(self.ir.op(probe), name)
        })
    }

    fn op(&mut self, def: &'static OpDef, descent: Descent<'_>, scope: &Scope<'c>) -> Option<OpId> {
        let (context, spec) = (self.ir.context(), &def.spec);
        let mut types =
            TypeDrawer { menus: self.menus, choices: self.choices, earlier: scope.earlier.clone() };
        let signature = types.signature(spec)?;

        let mut state = OpState::new(context.op_name(spec.name), Location::UNKNOWN);
        state.slots = signature.attrs.iter().copied().collect();
        for group in &signature.operands {
            for ty in group {
                let point = InsertPoint::Start(scope.definitions);
                let source = any_op(&mut self.ir, "any.value", &[], Some(ty.id()), point);
                state.operands.extend_from_slice(self.ir.op(source).results().ids());
            }
            state.end_operand_group();
        }
        for group in &signature.results {
            state.push_result_group(&group.iter().map(|ty| ty.id()).collect::<Vec<_>>());
        }
        self.choices.start_part();
        if self.choices.below(2) == 1 {
            state.set_attr(context, "any.note", AttrId::UNIT);
        }
        for group in spec.successors {
            for _ in 0..self.count(group.arity) {
                let block = self.ir.append_block(self.ir.block(scope.block).region()?.id());
                any_op(&mut self.ir, "any.end", &[], None, InsertPoint::End(block));
                state.successors.push(block);
            }
        }

        let count = spec.regions.iter().map(|group| self.count(group.arity)).sum();
        let child = descent.and_then(<[_]>::split_first);
        let home = child.map(|_| self.choices.below(usize::max(count, 1)));
        for index in 0..count {
            let child = child.filter(|_| home == Some(index));
            state.regions.push(self.region(def, &signature, child, scope)?);
        }

        let op = self.ir.create_op(&state);
        self.ir.link_op(op, scope.block, InsertPoint::End(scope.block));
        if descent.is_some_and(<[_]>::is_empty) {
            self.subject = Some(op);
        }
        Some(op)
    }

    /// How many regions or successors a group has.
    fn count(&mut self, arity: Arity) -> usize {
        self.choices.start_part();
        if arity == Arity::Single { 1 } else { self.choices.below(4) }
    }

    /// `child` is the op that must be in it, with those that must be in that.
    fn region(
        &mut self,
        owner: &'static OpDef,
        signature: &Signature<'c>,
        child: Option<(&&'static OpDef, &[&'static OpDef])>,
        outer: &Scope<'c>,
    ) -> Option<RegionId> {
        #[derive(Clone, Copy, PartialEq)]
        enum Contents {
            Terminator,
            NoBlock,
            OpAndTerminator,
            EmptyBlock,
            TwoBlocks,
        }
        use Contents::{EmptyBlock, NoBlock, OpAndTerminator, Terminator, TwoBlocks};

        let region = self.ir.create_region();
        self.choices.start_part();
        let contents =
            self.choices.pick(&[Terminator, NoBlock, OpAndTerminator, EmptyBlock, TwoBlocks])?;
        if contents == NoBlock && child.is_none() {
            return Some(region);
        }
        let mut earlier = type_lists(self.ir.context(), signature);
        earlier.splice(0..0, outer.earlier.iter().cloned());
        let (block, arguments) = (self.ir.append_block(region), self.arguments(&earlier));
        for &ty in &arguments {
            self.ir.add_argument(block, ty, Location::UNKNOWN);
        }
        earlier.insert(0, arguments);
        let is_isolated = owner.spec.traits.contains(&Trait::IsolatedFromAbove);
        let definitions = if is_isolated { block } else { outer.definitions };
        let scope = Scope { block, definitions, depth: outer.depth + 1, earlier };

        if contents == OpAndTerminator {
            any_op(&mut self.ir, "any.op", &[], None, InsertPoint::End(block));
        }
        let mut has_ended = contents == EmptyBlock;
        if let Some((&child, descent)) = child {
            self.op(child, Some(descent), &scope)?;
            has_ended |= child.spec.traits.contains(&Trait::Terminator);
        }
        if !has_ended {
            self.terminator(owner, &scope)?;
        }
        if contents == TwoBlocks {
            let second = self.ir.append_block(region);
            any_op(&mut self.ir, "any.end", &[], None, InsertPoint::End(second));
        }
        Some(region)
    }

    /// Some induction variables, and then one of the lists, once or twice.
    fn arguments(&mut self, lists: &[Vec<Type<'c>>]) -> Vec<Type<'c>> {
        self.choices.start_part();
        let list =
            self.choices.below(lists.len() + 1).checked_sub(1).map_or(&[][..], |it| &lists[it]);
        let counters = self.choices.below(3);
        let index = self.ir.context().ty(TypeId::INDEX);
        let types: Vec<_> = [index].into_iter().chain(lists.iter().flatten().copied()).collect();
        let counter = self.choices.pick(&types).unwrap_or(index);
        [vec![counter; counters], list.repeat(1 + self.choices.below(2))].concat()
    }

    fn terminator(&mut self, owner: &'static OpDef, scope: &Scope<'c>) -> Option<()> {
        let candidates = if scope.depth < MAX_DEPTH { self.terminators(owner) } else { Vec::new() };
        self.choices.start_part();
        match candidates.get(self.choices.below(candidates.len() + 1)) {
            Some(&def) => _ = self.op(def, None, scope)?,
            None => _ = any_op(&mut self.ir, "any.end", &[], None, InsertPoint::End(scope.block)),
        }
        Some(())
    }

    /// The ops of the same dialect that may end the regions of `owner`.
    fn terminators(&mut self, owner: &'static OpDef) -> Vec<&'static OpDef> {
        for declared in owner.spec.traits {
            if let Trait::ImplicitTerminator(name) = declared {
                return Vec::from_iter(self.named(name, owner));
            }
        }
        let ops = self.ir.context().dialect_of(owner.name()).map_or(&[][..], |it| it.dialect.ops);
        let may_end = |def: &&'static OpDef| {
            let is_owner = |name| self.named(name, def).is_some_and(|it| std::ptr::eq(it, owner));
            def.spec.traits.contains(&Trait::Terminator)
                && def.spec.successors.is_empty()
                && parent_names(def).is_none_or(|names| names.iter().copied().any(is_owner))
        };
        ops.iter().copied().filter(may_end).collect()
    }

    /// Puts after an op each kind of text that may follow it, and a user of its results.
    fn follow(&mut self, op: OpId, block: BlockId) {
        let (context, end) = (self.ir.context(), InsertPoint::End(block));
        self.choices.start_part();
        match self.choices.below(4) {
            0 => return,
            1 => {}
            2 => _ = any_op(&mut self.ir, "any.value", &[], Some(TypeId::I32), end),
            // Its name is a bare word.
            _ => {
                let mut state = OpState::new(context.top_level_op(), Location::UNKNOWN);
                state.regions.push(self.ir.create_region());
                self.ir.append_block(state.regions[0]);
                let next = self.ir.create_op(&state);
                self.ir.link_op(next, block, end);
            }
        }
        let results = self.ir.op(op).results().ids().to_vec();
        any_op(&mut self.ir, "any.end", &results, None, end);
    }
}

fn parent_names(def: &OpDef) -> Option<&'static [&'static str]> {
    def.spec.traits.iter().find_map(|declared| match *declared {
        Trait::Parent(names) => Some(names),
        _ => None,
    })
}

/// The lists of types that the arguments of a region, or what it yields, may have to match.
fn type_lists<'c>(context: &'c Context, signature: &Signature<'c>) -> Vec<Vec<Type<'c>>> {
    let mut lists: Vec<_> =
        signature.operands.iter().filter(|it| !it.is_empty()).cloned().collect();
    lists.push(signature.results.concat());
    for &id in signature.attrs.iter().flatten() {
        let ty = context.attr(id).cast().map(TypeAttr::value);
        if let Some(function) = ty.and_then(Type::cast::<FunctionType>) {
            lists.extend([function.inputs(), function.results()].map(|it| it.iter().collect()));
        }
    }
    lists
}
