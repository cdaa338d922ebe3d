//! Turns a block into steps, once, however often it runs.

use opsmith_spec::{Hook, Trait};
use smallvec::SmallVec;

use super::{Machine, Step, Stop, folding, step};
use crate::base::{Diagnostic, Result};
use crate::graph::{Block, Op, OpId, Value, ValueId};
use crate::interned::{BaseMemRefType, ShapedType};

pub(super) struct Plan<'a> {
    pub(super) steps: Vec<(OpId, Step<'a>)>,
    /// The op that ends the block.
    pub(super) last: Option<Op<'a>>,
    /// For each of its successors, that block and what becomes the arguments.
    pub(super) exits: Vec<(Block<'a>, &'a [ValueId])>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(block: Block<'a>, machine: &mut Machine<'a>) -> Self {
        let mut released = note_last_uses(block, machine);
        let mut steps = Vec::new();
        for op in block.ops() {
            let Some(run) = meaning(op, machine) else { continue };
            // An op that cannot run is no error until control gets there.
            let run = run.unwrap_or_else(|error| postponed(error, machine));
            let dead = released.remove(&op.id()).filter(|_| op.next().is_some());
            steps.push((op.id(), if let Some(dead) = dead { releasing(run, dead) } else { run }));
        }
        let last = block.last_op();
        let exit = |op: Op<'a>, (index, to)| {
            (to, op.successor_operands(index).map_or(&[][..], |it| it.ids()))
        };
        let exits =
            last.into_iter().flat_map(|op| op.successors().enumerate().map(move |it| exit(op, it)));
        Self { steps, last, exits: exits.collect() }
    }
}

/// There is no step for a terminator that only hands over its operands.
fn meaning<'a>(op: Op<'a>, machine: &mut Machine<'a>) -> Option<Result<Step<'a>>> {
    let def = op.def().filter(|_| op.check_declared().is_ok());
    if let Some(prepare) = def.and_then(|def| op.context().meanings.of_op(def)) {
        return Some(prepare(op, machine));
    }
    if let Some(evaluate) = def.and_then(|def| def.evaluate) {
        return Some(step(move |machine| {
            evaluate(op, machine).and_then(|()| check_results(op, machine))
        }));
    }
    if op.has_trait(Trait::Terminator) && op.successors().len() <= 1 {
        return None;
    }
    let folds = def.is_some_and(|def| def.with_families().any(|def| def.fold.is_some()));
    if folds && op.regions().len() == 0 && !op.results().is_empty() {
        return Some(folding::prepare(op, machine));
    }
    let advice = match def {
        None => "its dialect is not registered",
        Some(def) if def.spec.has_hook(Hook::Evaluate) => "a loaded op has no hooks",
        Some(_) => {
            "add `let hasEvaluator = 1;` to its definition, or attach a meaning to the context"
        }
    };
    Some(Err(machine.stop(Stop::NoMeaning, format!("has no meaning, and cannot run: {advice}"))))
}

fn check_results(op: Op<'_>, machine: &Machine<'_>) -> Result {
    match op.results().iter().find(|&result| !machine.get(result).fits(result.ty())) {
        Some(result) => Err(Diagnostic::error(format!(
            "was evaluated to {:?}, which is no '{}'",
            machine.get(result),
            result.ty()
        ))),
        None => Ok(()),
    }
}

fn postponed<'a>(error: Diagnostic, machine: &mut Machine<'a>) -> Step<'a> {
    let reason = machine.take_reason();
    Box::new(move |machine| Err(machine.stop(reason, error.message())))
}

type Released = SmallVec<[ValueId; 2]>;

fn releasing<'a>(run: Step<'a>, dead: Released) -> Step<'a> {
    Box::new(move |machine| {
        run(machine)?;
        dead.iter().for_each(|&value| machine.set(value, super::Datum::Poison));
        Ok(())
    })
}

/// Finds the op after which each array of a block is dead. That op may take it, and so change it in
/// place. Returns the arrays by that op.
fn note_last_uses(
    block: Block<'_>,
    machine: &mut Machine<'_>,
) -> rustc_hash::FxHashMap<OpId, Released> {
    let mut released = rustc_hash::FxHashMap::<OpId, Released>::default();
    let is_array =
        |value: &Value<'_>| value.ty().is::<ShapedType>() && !value.ty().is::<BaseMemRefType>();
    for value in block.arguments().iter().chain(block.ops().flat_map(Op::results)).filter(is_array)
    {
        let in_block = |user| {
            std::iter::once(user).chain(Op::ancestors(user)).find(|op| op.block() == Some(block))
        };
        let Some(users) = value.uses().map(|used| in_block(used.op)).collect::<Option<Vec<_>>>()
        else {
            continue;
        };
        let Some(last) = users.iter().copied().reduce(|a, b| if a.is_before(b) { b } else { a })
        else {
            continue;
        };
        released.entry(last.id()).or_default().push(value.id());
        if users.iter().filter(|&&user| user == last).count() == 1
            && last.operands().ids().contains(&value.id())
        {
            machine.allow_taking(value.id(), last.id());
        }
    }
    released
}
