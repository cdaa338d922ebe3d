//! Takes an op that is isolated from above into an IR of its own, where a thread can change it, and
//! takes the outcome back.

use super::clone::Copier;
use super::{BlockPoint, InsertPoint, Ir, Mapping, Op, OpId, OpState, Region, Store};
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
        ir.start_part();
        // Room for the copy, and for as much again that passes make.
        let size = op.walk().count();
        ir.store.ops.reserve(2 * size);
        mapping.reserve(size);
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

    /// Erases the ops that were made or moved outside the one that was taken, and are left there.
    pub(crate) fn erase_strays(&mut self, root: OpId) {
        let outermost = self.op(root).ancestors().last().map_or(root, Op::id);
        let is_stray =
            |op: &Op<'_>| !op.is_erased() && op.parent_op().is_none() && op.id != outermost;
        let strays = self.store.ops.keys().map(|op| self.op(op)).filter(is_stray);
        let strays: Vec<_> = strays.map(Op::id).collect();
        // If one is still in use, the IR is invalid, and the verifier says so.
        _ = self.erase_ops(&strays);
    }

    /// How many times it has been taken apart from another.
    pub(crate) fn depth(&self) -> usize {
        self.outside.as_ref().map_or(0, |outside| outside.ir.depth() + 1)
    }

    /// Gives `op` the regions, attributes and location of `root` in `store`. Its id stays.
    pub(crate) fn adopt(&mut self, op: OpId, mut store: Store, root: OpId) -> Result {
        if store.ops[root].erased {
            return Err(self.op(op).error("was erased by a pass that runs on it"));
        }
        let regions: Vec<_> = self.op(op).regions().map(Region::id).collect();
        regions.iter().try_for_each(|&region| self.clear_region(region))?;
        let limbo = self.limbo();
        let root = self.store.append(&mut store, limbo).op(root);
        let new_regions: Vec<_> = self.op(root).regions().map(Region::id).collect();
        for (new, region) in new_regions.into_iter().zip(regions) {
            self.move_blocks(new, BlockPoint::End(region))?;
        }
        for (index, attr) in self.op(root).slots().to_vec().into_iter().enumerate() {
            self.set_slot(op, index, attr);
        }
        self.set_extra_attrs(op, self.op(root).data().extra_attrs);
        self.set_location(op, self.op(root).location());
        Ok(())
    }
}
