//! Tests the dialect through its text and its builders.

mod building;

use opsmith_opt::Tool;

static TOOL: Tool = Tool::new("stablehlo-opt").setup(opsmith_stablehlo::register);

#[test]
fn ir_files() {
    TOOL.test("tests/ir");
}

#[test]
fn instances() {
    TOOL.test_dialect("stablehlo");
}
