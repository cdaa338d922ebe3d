//! Lowers affine to arithmetic, structured control flow and plain accesses.

mod control;
mod expand;
#[rustfmt::skip]
mod generated;
mod indices;
mod memory;

use opsmith_ir::passes::Transform;
use opsmith_ir::patterns::{Pattern, PatternSet};
use opsmith_ir::{Ir, OpId, Result};
use opsmith_transforms::Conversion;

pub use self::expand::expand_affine_map;
pub use self::generated::*;

/// The patterns of `--lower-affine`, for a conversion of your own. They make ops of arith, memref,
/// scf and vector.
pub fn lower_affine_patterns() -> PatternSet<'static> {
    PatternSet::from_iter([
        Pattern::new("LowerApply", indices::apply),
        Pattern::new("LowerMin", indices::min),
        Pattern::new("LowerMax", indices::max),
        Pattern::new("LowerDelinearizeIndex", indices::delinearize),
        Pattern::new("LowerLinearizeIndex", indices::linearize),
        Pattern::new("LowerAffineFor", control::for_loop),
        Pattern::new("LowerAffineIf", control::conditional),
        Pattern::new("LowerAffineParallel", control::parallel),
        Pattern::new("LowerLoad", memory::load),
        Pattern::new("LowerStore", memory::store),
        Pattern::new("LowerVectorLoad", memory::vector_load),
        Pattern::new("LowerVectorStore", memory::vector_store),
        Pattern::new("LowerPrefetch", memory::prefetch),
        Pattern::new("LowerDmaStart", memory::dma_start),
        Pattern::new("LowerDmaWait", memory::dma_wait),
    ])
}

impl Transform for LowerAffine {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        if ir.context().dialect("affine").is_none() {
            return Ok(());
        }
        // A bound is composed with the ops that define its operands, so those go after it.
        Conversion::new()
            .illegal("affine")
            .patterns(lower_affine_patterns())
            .last_first(true)
            .apply_partial(ir, root)
    }
}
