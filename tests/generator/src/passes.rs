//! Passes that only tell what they are given.

use opsmith_ir::passes::Transform;
use opsmith_ir::{Ir, OpId, Result};

opsmith_ir::include_dialect!("tally");

impl Transform for Tally {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        let TallyOptions { label, scale, limit, names, .. } = &self.options;
        let root = ir.op(root);
        let seen = root.walk().filter(|op| names.iter().any(|name| name == op.name())).count();
        self.statistics.num_seen += seen as u64;
        self.state += 1;
        root.emit_remark(format!("run {}: {} {label}", self.state, seen as f32 * scale));
        if limit.is_some_and(|limit| seen > limit.into()) {
            root.emit_warning("too many");
        }
        Ok(())
    }
}

impl Transform for Greet {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        ir.op(root).emit_remark("hello");
        Ok(())
    }
}

impl Transform for Elsewhere {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        ir.op(root).emit_remark("in shape");
        Ok(())
    }
}

/// A pass as MLIR's files spell it.
pub mod spelled {
    use opsmith_ir::passes::Transform;
    use opsmith_ir::{Ir, OpId, Result};

    opsmith_ir::include_dialect!("spelled");

    impl Transform for SpelledPass {
        fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
            ir.op(root).emit_remark(format!("{:?}", self.options));
            Ok(())
        }
    }
}
