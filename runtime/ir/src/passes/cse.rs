//! Common subexpression elimination, over the dominator tree of each region.

use std::hash::{BuildHasher, Hash, Hasher};
use std::iter::successors;

use hashbrown::HashTable;
use opsmith_spec::Trait;
use rustc_hash::{FxBuildHasher, FxHasher};
use smallvec::SmallVec;

use crate::analysis::{Buffers, Dominance, Effects, WriteClock};
use crate::base::{Result, recurse};
use crate::graph::{Block, BlockId, Ir, Mapping, Op, OpId, Region, RegionId, Value, ValueId};

pub(super) fn run(ir: &mut Ir<'_>, root: OpId) -> Result {
    Cse::default().regions(ir, root)
}

#[derive(Clone, Copy, PartialEq)]
struct Known {
    hash: u64,
    op: OpId,
    /// For an op that reads memory, the stretch of its block in which nothing changes that.
    stretch: Option<u32>,
}

#[derive(Default)]
struct Cse {
    /// The ops that dominate the current one.
    known: HashTable<Known>,
    /// The same in the order of their arrival, to forget a scope's worth at once.
    trail: Vec<Known>,
    stretches: u32,
    effects: Effects,
    buffers: Buffers,
}

impl Cse {
    fn regions(&mut self, ir: &mut Ir<'_>, op: OpId) -> Result {
        let regions: SmallVec<[RegionId; 2]> = ir.op(op).regions().map(Region::id).collect();
        recurse(|| regions.into_iter().try_for_each(|it| self.region(ir, it)))
    }

    fn region(&mut self, ir: &mut Ir<'_>, region: RegionId) -> Result {
        let start = self.trail.len();
        if let Some(block) = ir.region(region).only_block() {
            self.block(ir, block.id())?;
        } else {
            let mut dominance = Dominance::new();
            let mut scopes: Vec<(BlockId, usize)> = Vec::new();
            for block in dominance.preorder(ir.region(region)) {
                while let Some((_, length)) = scopes.pop_if(|(outer, _)| {
                    !dominance.block_dominates(ir.block(*outer), ir.block(block))
                }) {
                    self.forget(length);
                }
                scopes.push((block, self.trail.len()));
                self.block(ir, block)?;
            }
        }
        self.forget(start);
        Ok(())
    }

    fn forget(&mut self, length: usize) {
        for known in self.trail.drain(length..) {
            if let Ok(entry) = self.known.find_entry(known.hash, |&other| other == known) {
                entry.remove();
            }
        }
    }

    fn new_stretch(&mut self) -> u32 {
        self.stretches += 1;
        self.stretches
    }

    fn block(&mut self, ir: &mut Ir<'_>, block: BlockId) -> Result {
        let mut clock = WriteClock::starting_at(self.new_stretch());
        let mut next = ir.block(block).first_op().map(Op::id);
        while let Some(op) = next {
            let view = ir.op(op);
            next = view.next().map(Op::id);
            if view.regions().len() > 0 {
                let stands_apart = view.may_have_trait(Trait::IsolatedFromAbove)
                    || view.has_trait(Trait::QualifiesInnerOps);
                match stands_apart {
                    true => run(ir, op)?,
                    false => self.regions(ir, op)?,
                }
            }
            let view = ir.op(op);
            let effects = self.effects.of(view);
            if effects.is_observable {
                let stretch = self.new_stretch();
                clock.note_changes(&mut self.buffers, view, stretch);
            } else if !view.is_used() && self.effects.is_removable(view) {
                ir.erase_op(op)?;
            } else if !effects.allocates {
                let stretch = effects.reads.then(|| clock.last_change(&mut self.buffers, view));
                self.share(ir, op, stretch)?;
            }
        }
        Ok(())
    }

    /// Replaces an op by an equal one, or else makes it known.
    fn share(&mut self, ir: &mut Ir<'_>, op: OpId, stretch: Option<u32>) -> Result {
        let view = ir.op(op);
        let branches = |region: Region<'_>| region.blocks().nth(1).is_some();
        if !view.is_used() || view.has_trait(Trait::Terminator) || view.regions().any(branches) {
            return Ok(());
        }
        let hash = hash(view, stretch);
        let equal = |known: &Known| {
            (known.hash, known.stretch) == (hash, stretch)
                && deciding_parent(view) == deciding_parent(ir.op(known.op))
                && equivalent(view, ir.op(known.op), &mut Mapping::default())
        };
        if let Some(known) = self.known.find(hash, equal) {
            let results: SmallVec<[ValueId; 2]> = ir.op(known.op).results().ids().into();
            return ir.replace_op(op, &results);
        }
        let known = Known { hash, op, stretch };
        self.known.insert_unique(hash, known, |known| known.hash);
        self.trail.push(known);
        Ok(())
    }
}

/// The op around it, if its results depend on that.
fn deciding_parent(op: Op<'_>) -> Option<OpId> {
    op.parent_op().filter(|_| op.has_trait(Trait::DependsOnParent)).map(Op::id)
}

/// How many levels of an op's regions its hash covers. Without any, many ops that differ only there
/// would collide; with all, a deep nest would be read once for each level.
const HASHED_LEVELS: usize = 4;

fn hash(root: Op<'_>, stretch: Option<u32>) -> u64 {
    let mut hasher = FxHasher::default();
    (stretch, deciding_parent(root)).hash(&mut hasher);
    hash_part(root, root, 0, &mut hasher);
    hasher.finish()
}

fn hash_part(root: Op<'_>, op: Op<'_>, level: usize, hasher: &mut FxHasher) {
    (op.op_name(), op.slots(), op.extra_attrs()).hash(hasher);
    op.results().iter().for_each(|result| result.type_id().hash(hasher));
    let is_inner = |value: Value<'_>| {
        let holder = value.block().and_then(Block::parent_op);
        successors(holder, |holder| holder.parent_op()).take(level).any(|holder| holder == root)
    };
    let outer = op.operands().iter().filter(|&value| level == 0 || !is_inner(value));
    // The order of the operands is left out, for the sake of commutative ops.
    let mixed = outer.map(|value| FxBuildHasher.hash_one(value)).map(|it| it.wrapping_mul(it | 1));
    mixed.fold(0, u64::wrapping_add).hash(hasher);
    if level < HASHED_LEVELS {
        for inner in op.regions().flat_map(Region::ops) {
            hash_part(root, inner, level + 1, hasher);
        }
    }
}

/// Whether two ops do the same, where `mapping` pairs the values defined so far inside them.
fn equivalent(op: Op<'_>, other: Op<'_>, mapping: &mut Mapping) -> bool {
    let is_alike = op.op_name() == other.op_name()
        && op.slots() == other.slots()
        && op.extra_attrs() == other.extra_attrs()
        && op.results().types().eq(other.results().types())
        && op.regions().len() == other.regions().len()
        && op.successors().len() + other.successors().len() == 0;
    if !is_alike {
        return false;
    }
    let mut operands: SmallVec<[ValueId; 4]> =
        op.operands().ids().iter().map(|&value| mapping.get(value)).collect();
    let mut others: SmallVec<[ValueId; 4]> = other.operands().ids().into();
    if op.has_trait(Trait::Commutative) {
        operands.sort_unstable();
        others.sort_unstable();
    }
    operands == others
        && op.regions().zip(other.regions()).all(|(region, other)| {
            match (region.only_block(), other.only_block()) {
                (Some(block), Some(other)) => recurse(|| equivalent_blocks(block, other, mapping)),
                _ => region.is_empty() && other.is_empty(),
            }
        })
}

fn equivalent_blocks(block: Block<'_>, other: Block<'_>, mapping: &mut Mapping) -> bool {
    let pair = |values: &[ValueId], others: &[ValueId], mapping: &mut Mapping| {
        values.iter().zip(others).for_each(|(&value, &other)| mapping.insert(value, other));
    };
    pair(block.arguments().ids(), other.arguments().ids(), mapping);
    block.arguments().types().eq(other.arguments().types())
        && block.ops().count() == other.ops().count()
        && block.ops().zip(other.ops()).all(|(op, other)| {
            pair(op.results().ids(), other.results().ids(), mapping);
            equivalent(op, other, mapping)
        })
}
