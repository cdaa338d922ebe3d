//! Use lists, linked through the operands or successors themselves.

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

    pub(super) fn set(&mut self, index: usize, target: T) {
        self.unlink(Slot::new(index));
        self.targets[index] = target;
        self.link(Slot::new(index));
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
        match previous.expand() {
            Some(previous) => self.links[previous].next = next,
            None => self.heads[self.targets[slot.index()]] = next,
        }
        if let Some(next) = next.expand() {
            self.links[next].previous = previous;
        }
    }
}
