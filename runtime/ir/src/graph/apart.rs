//! Takes an op that is isolated from above into an IR of its own, where a thread can change it, and
//! takes the outcome back.

use super::clone::Copier;
use super::{InsertPoint, Ir, Mapping, Op, OpId, OpState, Region, Store};
use crate::base::Result;

/// What an IR that holds one op of another still knows of that other.
pub(crate) struct Outside<'c> {
    pub(crate) ir: &'c Ir<'c>,
    /// Each op around the one that was taken, as an otherwise empty copy and as the original.
    pub(crate) shells: Vec<(OpId, OpId)>,
    /// Finds a name in a symbol table of `ir`. All that were taken share its index.
    pub(crate) lookup: &'c (dyn Fn(OpId, &str) -> Option<OpId> + Sync),
}

impl<'c> Ir<'c> {
    /// An IR with a copy of `op`, inside copies of the ops around it that hold nothing else.
    pub(crate) fn take_apart(
        op: Op<'c>,
        lookup: &'c (dyn Fn(OpId, &str) -> Option<OpId> + Sync),
    ) -> (Self, OpId) {
        let (mut ir, mut mapping) = (Self::new(op.context()), Mapping::default());
        let mut copier = Copier::new(&mut ir, Some(op.ir), &mut mapping);
        let root = copier.op(op.id);
        copier.finish();
        let (mut inner, mut shells) = (root, Vec::new());
        for holder in op.ancestors() {
            let region = ir.create_region();
            let block = ir.append_block(region);
            ir.link_op(inner, block, InsertPoint::End(block));
            let mut state = OpState::new(holder.op_name(), holder.location());
            (state.slots, state.extra_attrs) = (holder.slots().into(), holder.data().extra_attrs);
            state.regions.push(region);
            inner = ir.push_op(&state);
            shells.push((inner, holder.id));
        }
        ir.outside = Some(Outside { ir: op.ir, shells, lookup });
        (ir, root)
    }

    /// How many times it has been taken apart from another.
    pub(crate) fn depth(&self) -> usize {
        self.outside.as_ref().map_or(0, |outside| outside.ir.depth() + 1)
    }

    /// Gives `op` the regions, attributes and location of `root` in `store`. Its id stays.
    pub(crate) fn adopt(&mut self, op: OpId, store: Store, root: OpId) -> Result {
        let other = Ir { context: self.context, store, outside: None };
        let root = other.op(root);
        if root.is_erased() {
            return Err(self.op(op).error("was erased by a pass that runs on it"));
        }
        let regions: Vec<_> = self.op(op).regions().map(Region::id).collect();
        regions.iter().try_for_each(|&region| self.clear_region(region))?;
        let mut mapping = Mapping::default();
        let mut copier = Copier::new(self, Some(&other), &mut mapping);
        root.regions().zip(regions).for_each(|(new, region)| copier.region(new.id, region));
        copier.finish();
        for (index, &attr) in root.slots().iter().enumerate() {
            self.set_slot(op, index, attr);
        }
        self.set_extra_attrs(op, root.data().extra_attrs);
        self.set_location(op, root.location());
        Ok(())
    }
}
