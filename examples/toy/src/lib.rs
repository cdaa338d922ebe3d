//! A small language of matrices. `README.md` has the way through it.

mod front;
mod lower;
mod meaning;
mod shapes;

use opsmith_ir::{Context, Ir, OpId, Result};
use opsmith_lowering::ConvertLinalgToLoops;
use opsmith_opt::Tool;
use opsmith_transforms::Pipeline;
use opsmith_transforms::passes::{Canonicalizer, Cse, Inliner, SymbolDce};

opsmith_ir::include_dialect!("toy");

/// `opsmith-opt`, with this dialect and its passes.
pub static TOOL: Tool =
    Tool::new("toy").dialects(&[&DIALECT]).passes(&[InferShapes::PASS, ToyToLinalg::PASS]);

/// How far a program is lowered.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, clap::ValueEnum)]
pub enum Level {
    /// As it is written
    Toy,
    /// One function, in which every size is known
    Shaped,
    /// linalg on buffers
    Linalg,
    /// Loops of scalar ops
    Loops,
}

/// The module of a program, which starts at `@main`.
pub fn compile<'c>(
    context: &'c Context,
    file: &str,
    source: &str,
    level: Level,
) -> Result<(Ir<'c>, OpId)> {
    let mut ir = Ir::new(context);
    let module = front::read(&mut ir, file, source)?;
    ir.op(module).verify()?;

    let mut pipeline = Pipeline::new();
    if level >= Level::Shaped {
        pipeline = pipeline.pass(Inliner::default()).pass(SymbolDce::default());
        pipeline = pipeline
            .pass(InferShapes::default())
            .pass(Canonicalizer::default())
            .pass(Cse::default());
    }
    if level >= Level::Linalg {
        pipeline = pipeline.pass(ToyToLinalg::default()).pass(Cse::default());
    }
    if level >= Level::Loops {
        pipeline = pipeline.pass(ConvertLinalgToLoops::default()).pass(Canonicalizer::default());
    }
    pipeline.run(&mut ir, module)?;
    Ok((ir, module))
}
