//! The ways that control takes between blocks, and through the regions of an op.

use opsmith_spec::{Expr, Trait};

use crate::graph::{Op, Region, Values};

/// One way that control takes into, between or out of an op's regions.
#[derive(Clone, Copy, Debug)]
pub struct Edge<'a> {
    /// The op itself, or the terminator that control leaves.
    pub from: Op<'a>,
    /// What that hands over.
    pub values: Values<'a>,
    /// The region that control enters, or `None` if it leaves the op.
    pub to: Option<Region<'a>>,
    /// The arguments or results that receive the values.
    pub inputs: Values<'a>,
}

impl<'a> Edge<'a> {
    /// An edge from an op into one of its regions, along which no value goes.
    pub fn entering(from: Op<'a>, region: Region<'a>) -> Self {
        let none = from.operands().slice(..0);
        Self { from, values: none, to: Some(region), inputs: none }
    }

    /// An edge from each `ReturnLike` terminator of a region, which hands over all its operands.
    pub fn leaving(
        region: Region<'a>,
        to: Option<Region<'a>>,
        inputs: Values<'a>,
    ) -> impl Iterator<Item = Self> {
        let terminators = region.blocks().filter_map(|block| block.last_op());
        terminators.filter(|op| op.has_trait(Trait::ReturnLike)).map(move |from| Self {
            from,
            values: from.operands(),
            to,
            inputs,
        })
    }
}

impl Op<'_> {
    /// The one successor that control goes to, if its `Branch` hook can tell.
    pub fn taken_successor(self) -> Option<usize> {
        let branch = self.def()?.branch?;
        self.check_declared().ok()?;
        (branch.taken_successor)(self)
    }

    /// Visits each way through its regions, with whether constant operands leave that way open.
    /// Tells whether it has a `RegionBranch` hook to list them.
    pub fn for_each_edge(self, mut visit: impl FnMut(Edge<'_>, bool)) -> bool {
        let Some(walk) = self.def().and_then(|def| def.walk_edges) else { return false };
        let mut visit = |edge: Edge<'_>, may_take: &dyn Fn() -> bool| {
            visit(edge, may_take());
            Ok(())
        };
        self.check_declared().and_then(|()| walk(self, &mut visit)).is_ok()
    }
}

impl Region<'_> {
    /// Whether the declaration of its op lets it have several blocks.
    #[doc(hidden)]
    pub fn allows_several_blocks(self) -> bool {
        let Some((op, spec)) = self.parent_op().and_then(|op| Some((op, op.spec()?))) else {
            return false;
        };
        let index = op.regions().position(|region| region == self).unwrap_or_default();
        let declared = spec.regions.get(index).or(spec.regions.last());
        !op.has_trait(Trait::SingleBlock)
            && !op.has_trait(Trait::HasOnlyGraphRegion)
            && declared.is_some_and(|region| region.constraint.test == Expr::Bool(true))
    }
}
