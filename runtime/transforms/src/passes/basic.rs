//! The passes that take a few lines each.

use opsmith_dialects::builtin::UnrealizedConversionCastOp;
use opsmith_ir::passes::{CSE, OptionValue, PassInstance, Transform, canonicalize_with};
use opsmith_ir::patterns::RewriteOptions;
use opsmith_ir::{Block, Ir, Location, Op, OpId, Region, Result, Value};

use super::{ApplyPatterns, Canonicalizer, Cse, ReconcileUnrealizedCasts, StripDebugInfo};
use crate::casts;

/// What stands for no limit on the rounds, since patterns that undo each other must still end.
const MOST_ROUNDS: usize = 1000;

/// Whether `--canonicalize` erases unreachable blocks, unused block arguments and dead cycles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RegionSimplification {
    /// It does not.
    Disabled,
    /// It does. MLIR's `aggressive` means the same here.
    #[default]
    Normal,
}

impl OptionValue for RegionSimplification {
    fn from_option(text: &str) -> Result<Self, String> {
        match text {
            "disabled" => Ok(Self::Disabled),
            "normal" | "aggressive" => Ok(Self::Normal),
            _ => Err("one of disabled, normal, aggressive".to_owned()),
        }
    }
}

impl Transform for ApplyPatterns {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        let options = RewriteOptions::default().fold(false).top_down(false);
        if !ir.context().patterns().apply_with(ir, root, options)? {
            let error = ir.op(root).plain_error("the patterns do not converge");
            return Err(error.note("`--trace-patterns` shows which ones keep firing"));
        }
        Ok(())
    }
}

impl Transform for Canonicalizer {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        let own = &self.options;
        let mut options = RewriteOptions::default()
            .top_down(own.top_down)
            .simplify_regions(own.region_simplify != RegionSimplification::Disabled)
            .max_rounds(own.max_iterations.try_into().unwrap_or(MOST_ROUNDS));
        if let Ok(steps) = own.max_num_rewrites.try_into() {
            options = options.max_steps(steps);
        }
        if !canonicalize_with(ir, root, options)? && own.test_convergence {
            return Err(ir.op(root).plain_error("canonicalization did not reach a fixed point"));
        }
        Ok(())
    }
}

impl Transform for Cse {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        PassInstance::from(CSE).run(ir, root)
    }
}

impl Transform for ReconcileUnrealizedCasts {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        let all = ir.op(root).walk().filter(|op| op.is::<UnrealizedConversionCastOp>());
        let all: Vec<_> = all.map(Op::id).collect();
        casts::reconcile(ir, &all).map(drop)
    }
}

impl Transform for StripDebugInfo {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        let ops = ir.op(root).walk();
        let arguments =
            ops.clone().flat_map(Op::regions).flat_map(Region::blocks).flat_map(Block::arguments);
        let arguments = arguments.filter(|argument| argument.location() != Location::UNKNOWN);
        let arguments: Vec<_> = arguments.map(Value::id).collect();
        let ops: Vec<_> = ops.filter(|op| op.location() != Location::UNKNOWN).map(Op::id).collect();
        ops.into_iter().for_each(|op| ir.set_location(op, Location::UNKNOWN));
        arguments.into_iter().for_each(|it| ir.set_argument_location(it, Location::UNKNOWN));
        Ok(())
    }
}
