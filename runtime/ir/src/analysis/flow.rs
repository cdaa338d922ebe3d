//! The ways that control takes through the regions of an op.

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
    /// An edge from each `ReturnLike` terminator of a region, which hands over all its operands.
    pub fn leaving(
        region: Region<'a>,
        to: Option<Region<'a>>,
        inputs: Values<'a>,
    ) -> impl Iterator<Item = Self> {
        let terminators = region.blocks().filter_map(|block| block.last_op());
        terminators
            .filter(|op| op.has_trait(opsmith_spec::Trait::ReturnLike))
            .map(move |from| Self { from, values: from.operands(), to, inputs })
    }
}
