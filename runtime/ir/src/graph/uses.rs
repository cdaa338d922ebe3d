//! Use lists, linked through the operands or successors themselves.

use std::ops::Range;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};

use super::{OpId, Run};

/// One operand or successor of one op.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Slot(u32);
entity_impl!(Slot);

struct Link {
    user: OpId,
    previous: PackedOption<Slot>,
    next: PackedOption<Slot>,
}

/// All operands, or all successors, of all ops. `T` is what they refer to.
pub(super) struct UseLists<T: EntityRef> {
    targets: Vec<T>,
    links: PrimaryMap<Slot, Link>,
    heads: SecondaryMap<T, PackedOption<Slot>>,
}

impl<T: EntityRef> Default for UseLists<T> {
    fn default() -> Self {
        Self { targets: Vec::new(), links: PrimaryMap::new(), heads: SecondaryMap::new() }
    }
}

impl<T: EntityRef> UseLists<T> {
    pub(super) fn push(&mut self, user: OpId, targets: &[T]) -> Run {
        let start = self.targets.len();
        for &target in targets {
            self.targets.push(target);
            let slot = self.links.push(Link { user, previous: None.into(), next: None.into() });
            self.link(slot);
        }
        Run::new(start..self.targets.len())
    }

    #[inline]
    pub(super) fn targets(&self, run: Run) -> &[T] {
        &self.targets[run.range()]
    }

    /// Changes one target, and returns the old one.
    pub(super) fn set(&mut self, index: usize, target: T) -> T {
        self.unlink(Slot::new(index));
        let old = std::mem::replace(&mut self.targets[index], target);
        self.link(Slot::new(index));
        old
    }

    /// Gives the op of `run` other targets, in the same slots where they fit.
    pub(super) fn replace(&mut self, user: OpId, run: Run, targets: &[T]) -> Run {
        if targets.len() > run.range().len() {
            self.release(run);
            return self.push(user, targets);
        }
        let Range { start, end } = run.range();
        for (index, &target) in (start..).zip(targets) {
            if self.targets[index] != target {
                self.set(index, target);
            }
        }
        self.release(Run::new(start + targets.len()..end));
        Run::new(start..start + targets.len())
    }

    pub(super) fn release(&mut self, run: Run) {
        run.range().for_each(|index| self.unlink(Slot::new(index)));
    }

    /// Each use of `target`, the newest first: the op, and the index in this pool.
    pub(super) fn uses(&self, target: T) -> impl Iterator<Item = (OpId, usize)> + Clone {
        std::iter::successors(self.heads[target].expand(), |&slot| self.links[slot].next.expand())
            .map(|slot| (self.links[slot].user, slot.index()))
    }

    fn link(&mut self, slot: Slot) {
        let next = std::mem::replace(&mut self.heads[self.targets[slot.index()]], slot.into());
        if let Some(next) = next.expand() {
            self.links[next].previous = slot.into();
        }
        self.links[slot].previous = None.into();
        self.links[slot].next = next;
    }

    fn unlink(&mut self, slot: Slot) {
        let Link { previous, next, .. } = self.links[slot];
        debug_assert!(
            previous.is_some() || self.heads[self.targets[slot.index()]] == slot.into(),
            "a slot is on the list of its target"
        );
        match previous.expand() {
            Some(previous) => self.links[previous].next = next,
            None => self.heads[self.targets[slot.index()]] = next,
        }
        if let Some(next) = next.expand() {
            self.links[next].previous = previous;
        }
    }
}
