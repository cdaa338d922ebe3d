//! Verifies again only what has been edited.
//!
//! An isolated op that was valid stays so if nothing in it and nothing beside it has changed, other
//! than the insides of its isolated siblings.

use opsmith_spec::Trait;
use rustc_hash::FxHashSet;

use crate::base::{Diagnostic, IdSet};
use crate::graph::{Ir, Op, OpId, Region, RegionId};

/// Where an IR has been edited.
pub struct Edited(Option<FxHashSet<RegionId>>);

impl Edited {
    /// Runs `edit`, and also tells where it has edited.
    pub fn by<'c, T>(ir: &mut Ir<'c>, edit: impl FnOnce(&mut Ir<'c>) -> T) -> (T, Self) {
        let (outcome, regions) = ir.with_edited_regions(edit);
        (outcome, Self(regions))
    }

    /// What [`Op::errors`] gives for an op that had none before the edits.
    pub fn errors(&self, root: Op<'_>) -> Vec<Diagnostic> {
        root.errors_trusting(self.untouched_children(root).unwrap_or_default())
    }

    /// There are none to trust if an edit is outside the isolated children of `root`.
    fn untouched_children(&self, root: Op<'_>) -> Option<IdSet<OpId>> {
        let mut untouched: IdSet<_> = root.regions().flat_map(Region::ops).map(Op::id).collect();
        let (outermost, mut seen) = (root.ancestors().last().unwrap_or(root), IdSet::default());
        for &region in self.0.as_ref()? {
            let mut holder = root.ir().region(region).parent_op();
            while let Some(op) = holder.filter(|op| seen.insert(op.id())) {
                if op == root || op == outermost {
                    return None;
                }
                holder = op.parent_op();
                if holder == Some(root) {
                    if !op.has_trait(Trait::IsolatedFromAbove) {
                        return None;
                    }
                    untouched.remove(op.id());
                    break;
                }
            }
        }
        Some(untouched)
    }
}
