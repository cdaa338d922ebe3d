//! Checks that each use can see its definition.

use opsmith_spec::Trait;

use crate::analysis::Dominance;
use crate::base::{Diagnostic, Result};
use crate::graph::{Op, Region, Value, ValueDef};

/// Checks that the regions of `isolated` use nothing from outside.
pub(super) fn check_isolation(isolated: Op<'_>) -> Result {
    for limit in isolated.regions() {
        let mut pending = vec![limit];
        while let Some(region) = pending.pop() {
            // A `for` loop over a flattened iterator is slower.
            region.ops().try_for_each(|op| {
                for operand in op.operands() {
                    let Some(home) = operand.block().and_then(|block| block.region()) else {
                        return Err(op.plain_error("operation's operand is unlinked"));
                    };
                    if home != region && !limit.contains(home) {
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
    let mut pending = vec![root];
    while let Some(holder) = pending.pop() {
        for block in holder.regions().flat_map(Region::blocks) {
            let is_reachable = dominance.is_reachable(block);
            for op in block.ops() {
                let mut operands = op.operands().iter().enumerate();
                if is_reachable
                    && let Some((index, operand)) =
                        operands.find(|&(_, operand)| !dominance.dominates(operand, op))
                {
                    return Err(undominated(op, index, operand));
                }
                if op.regions().len() > 0 && !op.has_trait(Trait::IsolatedFromAbove) {
                    pending.push(op);
                }
            }
        }
    }
    Ok(())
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
