//! One way out of a block: where it leads, and what it hands over.

use opsmith_ir::{Block, BlockId, Ir, Op, OpId, Result, Rewriter, ValueDef, ValueId, Values};

use super::BranchOp;

/// How many forwarding blocks a jump is followed through. More than that may be a loop.
const MAX_HOPS: usize = 32;

#[derive(Clone, PartialEq)]
pub(super) struct Jump {
    pub(super) dest: BlockId,
    pub(super) operands: Vec<ValueId>,
}

/// The one branch to a block, and which of its successors that is.
pub(super) fn only_entrance(block: Block<'_>) -> Option<(Op<'_>, usize)> {
    let mut incoming = block.incoming();
    incoming.next().filter(|_| incoming.next().is_none())
}

/// The `cf.br` that is all there is to a block, and the only user of the block's arguments.
fn forwarder(block: Block<'_>) -> Option<BranchOp<'_>> {
    let branch = block.first_op()?.cast::<BranchOp>()?;
    let mut uses = block.arguments().iter().flat_map(|argument| argument.uses());
    uses.all(|it| it.op == *branch).then_some(branch)
}

impl Jump {
    pub(super) fn new(dest: Block<'_>, operands: Values<'_>) -> Self {
        Self { dest: dest.id(), operands: operands.ids().to_vec() }
    }

    /// Where it ends up, if it leads to a block that only branches on.
    pub(super) fn shortcut(&self, ir: &Ir<'_>) -> Option<Self> {
        let mut jump = self.hop(ir)?;
        for _ in 0..MAX_HOPS {
            match jump.hop(ir) {
                Some(further) => jump = further,
                None => return Some(jump),
            }
        }
        None
    }

    fn hop(&self, ir: &Ir<'_>) -> Option<Self> {
        let branch = forwarder(ir.block(self.dest))?;
        let operands = branch.dest_operands().iter().map(|value| match value.def() {
            ValueDef::Argument(block, index) if block.id() == self.dest => {
                self.operands.get(index).copied()
            }
            _ => Some(value.id()),
        });
        Some(Self { dest: branch.dest().id(), operands: operands.collect::<Option<_>>()? })
    }

    /// Makes this the only way out of the block that `terminator` ends.
    pub(super) fn replace(self, terminator: OpId, rewriter: &mut Rewriter<'_, '_>) -> Result {
        BranchOp::build(rewriter, &self.operands, self.dest)?;
        rewriter.erase_op(terminator)
    }
}
