//! Checks that each use can see its definition.

use opsmith_spec::Trait;
use rustc_hash::FxHashMap;

use crate::analysis::Dominance;
use crate::base::{Diagnostic, IdSet, Result};
use crate::graph::{Block, Op, Region, RegionId, Value, ValueDef};

/// How many regions [`all_uses_are_sound`] climbs out of for one use.
const MAX_CLIMB: usize = 16;

/// Whether it is plain to see that both of the checks below pass, as it is for nearly all valid IR.
pub(super) fn all_uses_are_sound(root: Op<'_>) -> bool {
    let (mut dominance, mut pending) = (Dominance::new(), vec![root]);
    while let Some(holder) = pending.pop() {
        for region in holder.regions() {
            for block in region.blocks() {
                for op in block.ops() {
                    if !op.operands().iter().all(|it| sees(op, it, root, &mut dominance)) {
                        return false;
                    }
                    if op.regions().len() > 0 && !op.has_trait(Trait::IsolatedFromAbove) {
                        pending.push(op);
                    }
                }
            }
        }
    }
    true
}

/// Whether a value is surely defined inside `root`, and before `user`.
#[inline]
fn sees<'a>(mut user: Op<'a>, value: Value<'a>, root: Op<'a>, dominance: &mut Dominance) -> bool {
    let Some(home) = value.block() else { return false };
    for _ in 0..MAX_CLIMB {
        let Some(block) = user.block() else { return false };
        if block == home {
            return value.defining_op().map_or_else(|| !value.is_erased(), |it| it.is_before(user));
        }
        if block.region() == home.region() {
            return dominance.block_dominates(home, block);
        }
        match block.parent_op() {
            Some(parent) if parent.id() != root.id() => user = parent,
            _ => return false,
        }
    }
    false
}

/// Checks that the regions of `isolated` use nothing from outside.
pub(super) fn check_isolation(isolated: Op<'_>) -> Result {
    for limit in isolated.regions() {
        let mut pending = vec![limit];
        let mut entered = IdSet::default();
        while let Some(region) = pending.pop() {
            entered.insert(region.id());
            // A `for` loop over a flattened iterator is slower.
            region.ops().try_for_each(|op| {
                for operand in op.operands() {
                    let Some(home) = operand.block().and_then(|block| block.region()) else {
                        return Err(op.plain_error("operation's operand is unlinked"));
                    };
                    if home != region && !entered.contains(home.id()) && !limit.contains(home) {
                        let error = op.error("using value defined outside the region");
                        let reason = "required by region isolation constraints";
                        return Err(error.note_at(isolated.position(), reason));
                    }
                }
                if op.regions().len() > 0 && !op.has_trait(Trait::IsolatedFromAbove) {
                    pending.extend(op.regions());
                }
                Ok(())
            })?;
        }
    }
    Ok(())
}

/// Checks the uses inside `root`, but not those inside the isolated ops that it holds.
pub(super) fn check_dominance(root: Op<'_>) -> Result {
    let mut dominance = Dominance::new();
    let (mut pending, mut nest) = (vec![(root, 0)], Nest::default());
    while let Some((holder, depth)) = pending.pop() {
        nest.enter(holder, depth);
        for block in holder.regions().flat_map(Region::blocks) {
            let is_reachable = dominance.is_reachable(block);
            for op in block.ops() {
                let mut operands = op.operands().iter().enumerate();
                if is_reachable
                    && let Some((index, operand)) = operands.find(|&(_, operand)| {
                        !dominance.dominates(operand, nest.user_beside(operand, op))
                    })
                {
                    return Err(undominated(op, index, operand));
                }
                if op.regions().len() > 0 && !op.has_trait(Trait::IsolatedFromAbove) {
                    pending.push((op, depth + 1));
                }
            }
        }
    }
    Ok(())
}

/// The ops around the one being checked, so that a use from far inside need not climb out of each.
#[derive(Default)]
struct Nest<'a> {
    /// The outermost first.
    holders: Vec<Op<'a>>,
    /// For a region, the place in `holders` of the op in it. An entry may be outdated.
    depths: FxHashMap<RegionId, usize>,
}

impl<'a> Nest<'a> {
    fn enter(&mut self, holder: Op<'a>, depth: usize) {
        self.holders.truncate(depth);
        self.holders.push(holder);
        if let Some(region) = holder.block().and_then(Block::region).filter(|_| depth > 0) {
            self.depths.insert(region.id(), depth);
        }
    }

    /// The op around `user` that is in the region of `value`, or else `user`.
    #[inline]
    fn user_beside(&self, value: Value<'a>, user: Op<'a>) -> Op<'a> {
        if self.holders.len() < 3 {
            return user;
        }
        let Some(home) = value.block().and_then(Block::region) else { return user };
        let holder = self.depths.get(&home.id()).and_then(|&depth| self.holders.get(depth));
        holder
            .copied()
            .filter(|it| it.block().and_then(Block::region) == Some(home))
            .unwrap_or(user)
    }
}

fn undominated(op: Op<'_>, index: usize, operand: Value<'_>) -> Diagnostic {
    let error = op.plain_error(format!("operand #{index} does not dominate this use"));
    let (Some(block), Some(home)) = (op.block(), operand.block()) else { return error };
    let (Some(region), Some(home_region)) = (block.region(), home.region()) else { return error };
    let place = if region == home_region {
        Some("in the same region")
    } else if home_region.contains(region) {
        Some("in a parent region")
    } else {
        region.contains(home_region).then_some("in a child region")
    };
    match operand.def() {
        ValueDef::Result(definer, _) => {
            let place = if block == home { Some("in the same block") } else { place };
            let place = place.unwrap_or("is neither in a parent nor in a child region");
            error.note_at(definer.position(), format!("operand defined here (op {place})"))
        }
        ValueDef::Argument(..) => {
            let number = home_region.blocks().take_while(|&other| other != home).count();
            let place = place.unwrap_or("neither in a parent nor in a child region");
            let note = format!("operand defined as a block argument (block #{number} {place})");
            error.note_at(home.parent_op().and_then(Op::position), note)
        }
    }
}
