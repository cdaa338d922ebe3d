//! Lowers structured control flow to branches between blocks.

mod branches;
mod parallel;

use opsmith_ir::passes::Transform;
use opsmith_ir::patterns::{Pattern, PatternSet};
use opsmith_ir::{Ir, OpId, Result};
use opsmith_transforms::Conversion;

use crate::ScfToControlFlow;

/// The patterns of `--convert-scf-to-cf`, for a conversion of your own. They make ops of arith and cf.
pub fn scf_to_cf_patterns() -> PatternSet<'static> {
    PatternSet::from_iter([
        Pattern::new("LowerExecuteRegion", branches::execute_region),
        Pattern::new("LowerFor", branches::for_loop),
        Pattern::new("LowerIf", branches::conditional),
        Pattern::new("LowerIndexSwitch", branches::index_switch),
        Pattern::new("LowerWhile", branches::while_loop),
        Pattern::new("LowerParallel", parallel::parallel),
        Pattern::new("LowerForall", parallel::forall),
    ])
}

impl Transform for ScfToControlFlow {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        if ir.context().dialect("scf").is_none() {
            return Ok(());
        }
        let conversion = Conversion::new().illegal("scf").patterns(scf_to_cf_patterns());
        conversion.last_first(true).apply_partial(ir, root)
    }
}
