//! Finds the values that are always one constant, following only the paths that control can take.
//!
//! It starts from the hope that nothing runs and no value is known, and gives that up bit by bit:
//! a block only ever becomes live, and a value goes from unseen to one constant to varying. So it
//! ends, and sees through loops and calls.

use std::collections::VecDeque;

use opsmith_ir::hooks::Folded;
use opsmith_ir::{
    AttrId, Block, BlockId, Ir, Op, OpId, Region, SymbolTables, Value, ValueId, Values,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::symbol_dce::is_discardable;
use crate::calls;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Knowledge {
    /// Nothing that runs has given it a value yet.
    Unseen,
    /// Its value, and the op whose dialect can make a constant of that.
    Constant(AttrId, OpId),
    Varying,
}

impl Knowledge {
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unseen, known) | (known, Self::Unseen) => known,
            (Self::Constant(own, _), Self::Constant(other, _)) if own == other => self,
            _ => Self::Varying,
        }
    }
}

/// What is known of each of `values`, which are all that are defined inside `root`.
pub(super) fn propagate(
    ir: &mut Ir<'_>,
    root: OpId,
    values: &[ValueId],
) -> FxHashMap<ValueId, Knowledge> {
    let mut solver = Solver::new(ir.op(root), values);
    ir.op(root).regions().for_each(|region| solver.enter_blindly(region));
    while let Some(op) = solver.pending.pop_front() {
        solver.queued.remove(&op);
        if let Some(constants) = solver.constant_operands(ir.op(op)) {
            ir.assuming(constants, |ir| solver.visit(ir.op(op)));
        }
    }
    solver.values
}

#[derive(Default)]
struct Solver {
    /// A value with no entry is defined outside the root, and may be anything.
    values: FxHashMap<ValueId, Knowledge>,
    live: FxHashSet<BlockId>,
    pending: VecDeque<OpId>,
    queued: FxHashSet<OpId>,
    /// The function inside the root that each call leads to.
    callees: FxHashMap<OpId, OpId>,
    /// The calls of each function.
    callers: FxHashMap<OpId, Vec<OpId>>,
    /// For each function, what its returns have given so far.
    returned: FxHashMap<OpId, Vec<Knowledge>>,
    /// The functions that are reached only through those calls.
    closed: FxHashSet<OpId>,
    /// The ops whose edges show all that happens in their regions.
    transparent: FxHashSet<OpId>,
    /// The edges that leave each terminator in those. Asking for them takes as long as listing all.
    exits: FxHashMap<OpId, Vec<Exit>>,
}

#[derive(Clone)]
struct Exit {
    /// Each value that goes along, and what receives it.
    passed: Vec<(ValueId, ValueId)>,
    to: Option<BlockId>,
}

impl Solver {
    fn new(root: Op<'_>, values: &[ValueId]) -> Self {
        let (mut solver, mut symbols, mut escaped) =
            (Self::default(), SymbolTables::new(), Vec::new());
        solver.values.extend(values.iter().map(|&value| (value, Knowledge::Unseen)));
        solver.queued.reserve(values.len());
        for op in root.walk() {
            if calls::body(op).is_some() && op.regions().len() == 1 && is_discardable(op, root) {
                solver.closed.insert(op.id());
            }
            if op != root && op.regions().len() > 0 && is_transparent(op) {
                solver.note_edges(op);
            }
            let callee = calls::callee(op, &mut symbols)
                .filter(|&it| root.contains(it) && can_follow(op, it));
            let mut named: Vec<_> =
                op.symbol_refs().into_iter().flat_map(|it| symbols.referents(op, it)).collect();
            if let Some(callee) = callee {
                solver.callees.insert(op.id(), callee.id());
                solver.callers.entry(callee.id()).or_default().push(op.id());
                named.iter().position(|&it| it == callee).map(|own| named.swap_remove(own));
            }
            escaped.extend(named.into_iter().filter(|&it| root.contains(it)).map(Op::id));
        }
        escaped.iter().for_each(|function| _ = solver.closed.remove(function));
        solver
    }

    fn note_edges(&mut self, holder: Op<'_>) {
        self.transparent.insert(holder.id());
        holder.for_each_edge(|edge, _| {
            if edge.from != holder {
                let passed = edge.values.iter().zip(edge.inputs).map(|(a, b)| (a.id(), b.id()));
                let to = edge.to.and_then(Region::entry).map(Block::id);
                let exit = Exit { passed: passed.collect(), to };
                self.exits.entry(edge.from.id()).or_default().push(exit);
            }
        });
    }

    fn of(&self, value: Value<'_>) -> Knowledge {
        self.values.get(&value.id()).copied().unwrap_or(Knowledge::Varying)
    }

    fn queue(&mut self, op: Op<'_>) {
        let is_live = op.block().is_some_and(|block| self.live.contains(&block.id()));
        if is_live && self.queued.insert(op.id()) {
            self.pending.push_back(op.id());
        }
    }

    fn learn(&mut self, value: Value<'_>, more: Knowledge) {
        let Some(known) = self.values.get_mut(&value.id()) else { return };
        let joined = known.join(more);
        if std::mem::replace(known, joined) != joined {
            value.uses().for_each(|used| self.queue(used.op));
        }
    }

    fn give_up<'a>(&mut self, values: impl IntoIterator<Item = Value<'a>>) {
        values.into_iter().for_each(|value| self.learn(value, Knowledge::Varying));
    }

    fn pass(&mut self, values: Values<'_>, receivers: Values<'_>) {
        for (value, receiver) in values.iter().zip(receivers) {
            self.learn(receiver, self.of(value));
        }
    }

    /// Tells whether the block is new.
    fn enter(&mut self, block: Block<'_>) -> bool {
        let is_new = self.live.insert(block.id());
        if is_new {
            block.ops().for_each(|op| self.queue(op));
        }
        is_new
    }

    fn enter_blindly(&mut self, region: Region<'_>) {
        self.give_up(region.arguments());
        region.entry().map(|entry| self.enter(entry));
    }

    /// The operands that are constants. An op that computes waits until all are seen, unless it is in
    /// a graph, where it may be waiting for itself.
    fn constant_operands(&self, op: Op<'_>) -> Option<Vec<(ValueId, AttrId)>> {
        let mut constants = Vec::new();
        for operand in op.operands() {
            match self.of(operand) {
                Knowledge::Constant(attr, _) => constants.push((operand.id(), attr)),
                Knowledge::Unseen if operand.block().is_some_and(Block::is_ordered) => return None,
                Knowledge::Unseen | Knowledge::Varying => {}
            }
        }
        Some(constants)
    }

    fn visit(&mut self, op: Op<'_>) {
        self.branch(op);
        if let Some(holder) = op.parent_op().filter(|_| op.next().is_none()) {
            if self.transparent.contains(&holder.id()) {
                self.leave(holder, op);
            } else if self.callers.contains_key(&holder.id()) && calls::is_return(op) {
                self.return_from(holder, op);
            }
        }
        if self.transparent.contains(&op.id()) {
            self.follow_edges(op, op);
        } else if let Some(&callee) = self.callees.get(&op.id()) {
            self.call(op, op.ir().op(callee));
        } else if op.regions().len() == 0 {
            self.fold(op);
        } else if !self.closed.contains(&op.id()) {
            self.give_up(op.results());
            op.regions().for_each(|region| self.enter_blindly(region));
        }
    }

    fn fold(&mut self, op: Op<'_>) {
        let folded = op.fold();
        let parts = match &folded {
            Some(Folded::Each(parts)) => parts,
            single => single.as_slice(),
        };
        if parts.len() != op.results().len() {
            return self.give_up(op.results());
        }
        for (part, result) in parts.iter().zip(op.results()) {
            // The op has another turn only when an operand changes, so it can follow no other value.
            let known = match *part {
                Folded::Constant(attr) => Knowledge::Constant(attr, op.id()),
                Folded::Value(value) if op.operands().ids().contains(&value) => {
                    self.of(op.ir().value(value))
                }
                _ => Knowledge::Varying,
            };
            self.learn(result, if known == Knowledge::Unseen { Knowledge::Varying } else { known });
        }
    }

    fn branch(&mut self, op: Op<'_>) {
        let taken = if op.successors().len() > 1 { op.taken_successor() } else { None };
        for (index, successor) in op.successors().enumerate() {
            if taken.is_some_and(|taken| taken != index) {
                continue;
            }
            match op.successor_operands(index) {
                Some(values) => self.pass(values, successor.arguments()),
                None => self.give_up(successor.arguments()),
            }
            self.enter(successor);
        }
    }

    fn leave(&mut self, holder: Op<'_>, terminator: Op<'_>) {
        let (ir, exits) = (holder.ir(), self.exits.get(&terminator.id()).cloned());
        match &exits.unwrap_or_default()[..] {
            [] => {}
            [Exit { passed, to }] => {
                for &(value, receiver) in passed {
                    self.learn(ir.value(receiver), self.of(ir.value(value)));
                }
                to.map(|block| self.enter(ir.block(block)));
            }
            _ => self.follow_edges(holder, terminator),
        }
    }

    /// Follows the edges of `holder` that leave `from`, which is that op or one of its terminators.
    fn follow_edges(&mut self, holder: Op<'_>, from: Op<'_>) {
        let (mut fed, mut entered) = (FxHashSet::default(), FxHashSet::default());
        holder.for_each_edge(|edge, may_take| {
            fed.extend(edge.inputs.ids().iter().copied());
            entered.extend(edge.to.map(Region::id));
            if edge.from == from && may_take {
                self.pass(edge.values, edge.inputs);
                edge.to.and_then(Region::entry).map(|entry| self.enter(entry));
            }
        });
        if from == holder {
            let own = holder.regions().flat_map(Region::arguments).chain(holder.results());
            self.give_up(own.filter(|value| !fed.contains(&value.id())));
            let unlisted = holder.regions().filter(|region| !entered.contains(&region.id()));
            unlisted.for_each(|region| self.enter_blindly(region));
        }
    }

    fn call(&mut self, call: Op<'_>, callee: Op<'_>) {
        if let Some(entry) = calls::body(callee).and_then(Region::entry) {
            self.pass(call.operands(), entry.arguments());
            self.enter(entry);
        }
        let returned = self.returned.get(&callee.id()).cloned().unwrap_or_default();
        call.results().iter().zip(returned).for_each(|(result, known)| self.learn(result, known));
    }

    fn return_from(&mut self, function: Op<'_>, exit: Op<'_>) {
        let given = exit.operands().iter().map(|value| self.of(value));
        let old = self.returned.get(&function.id()).map_or(&[][..], Vec::as_slice);
        let earlier = old.iter().copied().chain(std::iter::repeat(Knowledge::Unseen));
        let joined: Vec<_> =
            earlier.zip(given).map(|(earlier, given)| earlier.join(given)).collect();
        if joined != old {
            self.returned.insert(function.id(), joined);
            let callers = self.callers.get(&function.id()).cloned().unwrap_or_default();
            callers.into_iter().for_each(|call| self.queue(function.ir().op(call)));
        }
    }
}

/// Whether the edges of an op account for each way out of its regions.
fn is_transparent(op: Op<'_>) -> bool {
    let mut listed = FxHashSet::default();
    let has_edges = op.for_each_edge(|edge, _| _ = listed.insert(edge.from.id()));
    let mut exits = op.regions().flat_map(Region::blocks).map(Block::last_op);
    has_edges
        && exits.all(|last| {
            last.is_some_and(|it| it.successors().len() > 0 || listed.contains(&it.id()))
        })
}

/// Whether values go from a call to its callee and back unchanged.
fn can_follow(call: Op<'_>, callee: Op<'_>) -> bool {
    let Some(body) = calls::body(callee) else { return false };
    call.regions().len() == 0
        && call.operands().types().eq(body.arguments().types())
        && calls::has_known_exits(body, call)
        && calls::returns(body).all(|exit| exit.operands().types().eq(call.results().types()))
}
