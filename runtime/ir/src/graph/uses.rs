//! Use lists, linked through the operands or successors themselves.

use std::ops::Range;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};

use super::{OpId, Run, Shift};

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

    pub(super) fn clear(&mut self) {
        self.targets.clear();
        self.links.clear();
        self.heads.clear();
    }

    /// Adds the lists of a part, whose targets have no uses here. Returns where its slots start.
    pub(super) fn append(
        &mut self,
        part: &Self,
        shift: Shift,
        target: impl Fn(Shift, T) -> T,
    ) -> usize {
        let start = self.targets.len();
        let slot = |slot: PackedOption<Slot>| slot.map(|it| Slot::new(it.index() + start)).into();
        self.targets.extend(part.targets.iter().map(|&it| target(shift, it)));
        self.links.reserve(part.links.len());
        for &Link { user, previous, next } in part.links.values() {
            self.links.push(Link {
                user: shift.op(user),
                previous: slot(previous),
                next: slot(next),
            });
        }
        // The last first, so that the table grows once.
        for (used, &head) in part.heads.iter().rev().filter(|(_, head)| head.is_some()) {
            self.heads[target(shift, used)] = slot(head);
        }
        start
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
