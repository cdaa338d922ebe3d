//! Lowers structured ops: to `linalg.generic`, and to loops.

mod generalize;
#[rustfmt::skip]
mod generated;
mod loops;

use opsmith_dialects::linalg::{GenericOp, StructuredOp};
use opsmith_ir::passes::Transform;
use opsmith_ir::patterns::{Pattern, PatternSet};
use opsmith_ir::{Ir, Op, OpId, Result};
use opsmith_transforms::Conversion;

pub use self::generated::*;

/// The pattern of `--linalg-generalize-named-ops`, for a conversion of your own.
pub fn generalization_patterns() -> PatternSet<'static> {
    PatternSet::from_iter([Pattern::new("Generalize", generalize::generalize)])
}

/// The pattern of `--convert-linalg-to-loops`, for a conversion of your own. It makes ops of
/// affine, arith, memref and scf.
pub fn linalg_to_loops_patterns() -> PatternSet<'static> {
    PatternSet::from_iter([Pattern::new("LowerToLoops", loops::lower)])
}

/// Replaces each structured op that `must_go` picks. Any dialect may have some.
fn convert(
    ir: &mut Ir<'_>,
    root: OpId,
    patterns: PatternSet<'static>,
    must_go: fn(StructuredOp<'_>) -> bool,
) -> Result {
    let may_stay = move |op: Op<'_>| !op.cast().is_some_and(must_go);
    let dialects = ir.context().dialects().map(|dialect| dialect.name());
    let conversion = dialects.fold(Conversion::new(), |it, name| it.legal_if(name, may_stay));
    conversion.patterns(patterns).apply_partial(ir, root)
}

impl Transform for LinalgGeneralizeNamedOps {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        convert(ir, root, generalization_patterns(), |op| !op.is::<GenericOp>())
    }
}

impl Transform for ConvertLinalgToLoops {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        convert(ir, root, linalg_to_loops_patterns(), |op| op.is_on_buffers())
    }
}
