//! Which buffers an op reads and changes, as far as their origins tell them apart.

use opsmith_spec::{Effect, Trait, Typed};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::base::recurse;
use crate::graph::{Block, Op, OpId, Region, Value, ValueId};

/// How many views are followed back. It also ends a cycle of them.
const MAX_VIEWS: usize = 64;
/// How many origins an op has before it counts as using any, so that a nest costs linear time.
const MAX_ORIGINS: usize = 16;

/// Where a buffer comes from. Two of different origins do not overlap, unless one is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Origin {
    /// This op allocated it.
    Allocation(OpId),
    /// It was there before the function began: an argument, or a global.
    Outside,
    Unknown,
}

impl Origin {
    fn of(mut buffer: Value<'_>) -> Self {
        for _ in 0..MAX_VIEWS {
            let Some(op) = buffer.defining_op() else { return Self::of_argument(buffer) };
            match op.operands().first() {
                Some(source) if op.has_trait(Trait::ViewsFirstOperand) => buffer = source,
                _ if op
                    .affected_by(Effect::Allocate)
                    .is_some_and(|it| it.contains(&buffer.id())) =>
                {
                    return Self::Allocation(op.id());
                }
                None if op.regions().len() == 0 && op.has_no_effects() => return Self::Outside,
                _ => break,
            }
        }
        Self::Unknown
    }

    fn of_argument(argument: Value<'_>) -> Self {
        let holder = argument.block().filter(|block| block.is_entry()).and_then(Block::parent_op);
        match holder {
            Some(holder) if holder.has_trait(Trait::FunctionOpInterface) => Self::Outside,
            _ => Self::Unknown,
        }
    }

    fn may_overlap(self, other: Self) -> bool {
        self == other || self == Self::Unknown || other == Self::Unknown
    }
}

impl Op<'_> {
    /// The operands and results that one of its own effects is on, unless that may be any memory.
    fn affected_by(self, effect: Effect) -> Option<Vec<ValueId>> {
        let def = self.def()?;
        self.check_declared().ok()?;
        if let Some(hook) = def.memory_effects {
            return (hook.effects)(self)
                .contains(&effect)
                .then(|| (hook.affected)(self, effect))?;
        }
        let groups = def.spec.traits.iter().find_map(|declared| match declared {
            Trait::EffectsOn(groups) => Some(*groups),
            _ => None,
        })?;
        let mut affected: Option<Vec<ValueId>> = None;
        for &(group, _) in groups.iter().filter(|(_, other)| *other == effect) {
            let values = match group {
                Typed::Operand(index) => self.operand_group(index.into()),
                Typed::Result(index) => self.result_group(index.into()),
                Typed::Operands => self.operands(),
                Typed::Results => self.results(),
            };
            affected.get_or_insert_default().extend(values.ids());
        }
        affected
    }
}

type Origins = SmallVec<[Origin; 2]>;

/// What an op uses, with the ops that it runs.
#[derive(Clone, Debug, Default)]
struct Uses {
    read: Origins,
    /// What it writes or frees.
    changed: Origins,
}

impl Uses {
    fn anything() -> Self {
        Self { read: smallvec![Origin::Unknown], changed: smallvec![Origin::Unknown] }
    }

    fn own(op: Op<'_>) -> Self {
        let effects = match op.own_effects() {
            Some(effects) => effects,
            None if op.has_trait(Trait::HasRecursiveMemoryEffects) => &[],
            None => return Self::anything(),
        };
        let mut uses = Self::default();
        for &effect in effects {
            let origins = match effect {
                Effect::Allocate if !op.results().is_empty() => continue,
                Effect::Read => &mut uses.read,
                Effect::Allocate | Effect::Write | Effect::Free => &mut uses.changed,
            };
            match op.affected_by(effect) {
                Some(buffers) => {
                    add(origins, buffers.iter().map(|&it| Origin::of(op.ir().value(it))))
                }
                None => add(origins, [Origin::Unknown]),
            }
        }
        uses
    }
}

fn add(origins: &mut Origins, more: impl IntoIterator<Item = Origin>) {
    for origin in more {
        if origins.len() == MAX_ORIGINS {
            *origins = smallvec![Origin::Unknown];
        }
        if !origins.contains(&origin) {
            origins.push(origin);
        }
    }
}

/// Tells whether ops use the same memory. A buffer that an op allocates is apart from all that other
/// ops allocate, from the function's arguments and from globals. Any others may overlap.
///
/// What it knows stays right while ops move and go, but not once an op gains one with effects.
#[derive(Debug, Default)]
pub struct Buffers {
    holders: FxHashMap<OpId, Uses>,
}

impl Buffers {
    /// Whether `writer` may write or free what `reader` reads. Both are in one function.
    pub fn may_clobber(&mut self, writer: Op<'_>, reader: Op<'_>) -> bool {
        let (changed, read) = (self.uses(writer).changed, self.uses(reader).read);
        changed.iter().any(|changed| read.iter().any(|&read| changed.may_overlap(read)))
    }

    /// Whether an op may end the program, as an assertion or a call may. Such an op declares a write
    /// to no buffer in particular, or nothing at all.
    pub fn may_exit(&mut self, op: Op<'_>) -> bool {
        self.uses(op).changed.contains(&Origin::Unknown)
    }

    fn uses(&mut self, op: Op<'_>) -> Uses {
        if op.regions().len() == 0 || !op.has_trait(Trait::HasRecursiveMemoryEffects) {
            return Uses::own(op);
        }
        // Its arguments would be taken for those of the function around it.
        if op.has_trait(Trait::FunctionOpInterface) {
            return Uses::anything();
        }
        if let Some(known) = self.holders.get(&op.id()) {
            return known.clone();
        }
        let mut uses = Uses::own(op);
        for inner in op.regions().flat_map(Region::ops) {
            let inner = recurse(|| self.uses(inner));
            add(&mut uses.read, inner.read);
            add(&mut uses.changed, inner.changed);
        }
        self.holders.insert(op.id(), uses.clone());
        uses
    }
}

/// When each buffer was last changed, in a walk along one block. Times only grow.
pub(crate) struct WriteClock {
    latest: u32,
    by_origin: FxHashMap<Origin, u32>,
    start: u32,
}

impl WriteClock {
    pub(crate) fn starting_at(start: u32) -> Self {
        Self { latest: start, by_origin: FxHashMap::default(), start }
    }

    pub(crate) fn note_changes(&mut self, buffers: &mut Buffers, op: Op<'_>, time: u32) {
        debug_assert!(time > self.latest);
        self.latest = time;
        self.by_origin.extend(buffers.uses(op).changed.into_iter().map(|origin| (origin, time)));
    }

    /// The last time at which something that an op reads may have changed.
    pub(crate) fn last_change(&self, buffers: &mut Buffers, reader: Op<'_>) -> u32 {
        let time_of = |origin| self.by_origin.get(&origin).copied().unwrap_or(self.start);
        let times = buffers.uses(reader).read.into_iter().map(|origin| match origin {
            Origin::Unknown => self.latest,
            known => time_of(known),
        });
        times.fold(time_of(Origin::Unknown), u32::max)
    }
}
