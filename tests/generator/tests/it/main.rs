//! Uses generated code as an author would.

mod builders;
mod bytecode;
mod families;
mod interfaces;
mod named_ops;
mod passes;
mod ported;
mod reference_pages;
mod rules;
mod values;

use opsmith_ir::{Builder, Context, InsertPoint, Ir, TypeId, ValueId};
use opsmith_opt::Tool;
use sampler::passes::{Elsewhere, Greet, Tally, spelled};
use sampler::{awkward, kin, sample};

static TOOL: Tool = Tool::new("sampler")
    .dialects(&[&sample::DIALECT, &awkward::DIALECT, &kin::DIALECT])
    .passes(&[Tally::PASS, Greet::PASS, Elsewhere::PASS, spelled::SpelledPass::PASS]);

#[test]
fn ir_files() {
    TOOL.test("ir");
}

#[test]
fn instances() {
    TOOL.test_dialect("sample");
    TOOL.test_dialect("awkward");
}

/// Runs `test` with a builder in an empty block that has arguments of these types.
fn in_block<const N: usize>(
    context: &Context,
    types: [TypeId; N],
    test: impl FnOnce(&mut Builder, [ValueId; N]),
) {
    let mut ir = Ir::new(context);
    let (_, block) = Builder::detached(&mut ir).create_body(&types);
    let arguments = ir.block(block).arguments().ids().try_into().unwrap();
    test(&mut Builder::new(&mut ir, InsertPoint::End(block)), arguments);
}
