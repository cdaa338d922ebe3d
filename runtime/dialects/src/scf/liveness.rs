//! Finds the values that a loop hands round only to compute each other.

use std::collections::{HashMap, HashSet};

use opsmith_ir::{Op, OpId, Use, Value, ValueId};

/// Values that nothing else depends on, and the ops that use them.
pub(super) struct Idle {
    values: HashSet<ValueId>,
    pub(super) ops: Vec<OpId>,
}

impl Idle {
    /// Follows the uses of `suspects`, so it costs only as much as depends on them. For a use by
    /// one of the loop's terminators, `receivers` gives the arguments and results that it feeds.
    pub(super) fn among<'a>(
        suspects: impl IntoIterator<Item = Value<'a>>,
        receivers: impl Fn(Use<'a>) -> Option<Vec<Value<'a>>>,
    ) -> Self {
        let mut pending: Vec<_> = suspects.into_iter().collect();
        let mut values: HashSet<_> = pending.iter().map(|value| value.id()).collect();
        let (mut needed, mut users) = (Vec::new(), Vec::new());
        let mut sources = HashMap::<_, Vec<_>>::new();
        while let Some(value) = pending.pop() {
            for used in value.uses() {
                let fed = match receivers(used) {
                    Some(fed) => fed,
                    None if is_plain(used.op) => {
                        users.push(used.op);
                        used.op.results().iter().collect()
                    }
                    None => {
                        needed.push(value.id());
                        break;
                    }
                };
                for next in fed {
                    sources.entry(next.id()).or_default().push(value.id());
                    if values.insert(next.id()) {
                        pending.push(next);
                    }
                }
            }
        }
        while let Some(value) = needed.pop() {
            if values.remove(&value) {
                needed.extend(sources.remove(&value).unwrap_or_default());
            }
        }
        users.retain(|op| op.results().ids().iter().all(|result| values.contains(result)));
        let mut ops: Vec<_> = users.into_iter().map(Op::id).collect();
        ops.sort_unstable();
        ops.dedup();
        Self { values, ops }
    }

    pub(super) fn has(&self, value: Value<'_>) -> bool {
        self.values.contains(&value.id())
    }
}

fn is_plain(op: Op<'_>) -> bool {
    op.regions().len() == 0 && op.is_removable()
}
